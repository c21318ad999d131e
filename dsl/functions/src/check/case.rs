//! One function under one combination of profiles: asks the runtime's rules, and traces each
//! fault back to what was written.

use std::borrow::Cow;

use attrgen_runtime_function::__compiler::{
    Fault, Pattern, Rule, VARIABLE_KINDS, broken_rules, lacks_rule, memory_clash, merge, verify,
};
use attrgen_runtime_function::{
    Attribute, Attributes, Declaration, Global, Kind, Slot, Target, Type, Value,
};
use attrgen_tablegen::diagnostic::catalog::{Code, Lint, function as code, types};
use attrgen_tablegen::diagnostic::{Help, suggest};
use attrgen_tablegen::source::Span;

use super::sets::{Reached, Sets};
use crate::model::function::{Function, Item, Leaf, Place, Tables};

/// A table that is wrong in more ways than this in one function is not worth reading on.
const MOST_FINDINGS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Error(&'static Code),
    Lint(&'static Lint),
}

/// An attribute that is part of a finding, as its author spelt it.
#[derive(PartialEq)]
pub(super) struct Side<'a> {
    pub(super) slot: Slot,
    pub(super) spelling: String,
    pub(super) reached: Reached<'a>,
}

#[derive(PartialEq)]
pub(super) struct Finding<'a> {
    pub(super) verdict: Verdict,
    pub(super) slot: Slot,
    pub(super) message: String,
    /// The first is the main one. If there are none, the slot's type is at fault.
    pub(super) sides: Vec<Side<'a>>,
    pub(super) label: Option<(Span, &'static str)>,
    pub(super) help: Option<Help>,
}

struct Use<'a> {
    attribute: Cow<'a, Attribute>,
    reached: Reached<'a>,
}

pub(super) struct Case<'a> {
    pub(super) tables: &'a Tables,
    pub(super) function: &'a Function,
    /// For each slot.
    uses: Vec<Vec<Use<'a>>>,
    pub(super) findings: Vec<Finding<'a>>,
    /// The merged slots, if a value in them waits for a target.
    pub(super) deferred: Option<Vec<Attributes>>,
    /// The declaration for the target, if that had to be made.
    pub(super) lowered: Option<Declaration>,
}

impl<'a> Case<'a> {
    pub(super) fn new(function: &'a Function, profiles: u64, sets: &mut Sets<'a>) -> Self {
        let uses = Vec::with_capacity(function.slots.len());
        let mut case = Self {
            tables: sets.tables,
            function,
            uses,
            findings: Vec::new(),
            deferred: None,
            lowered: None,
        };
        let mut reached = Vec::new();
        for (slot, listed) in function.slots() {
            for item in &listed.items {
                match item {
                    Item::Without(words) => take_away(words, slot, &mut reached, sets),
                    _ => sets.expand(std::slice::from_ref(item), profiles, &mut reached),
                }
            }
            let uses = reached.drain(..).filter_map(|each| case.admit(slot, each)).collect();
            case.uses.push(uses);
        }
        case
    }

    /// Applies the rules that concern a definition's own types and attributes, and not LLVM's.
    fn admit(&mut self, slot: Slot, reached: Reached<'a>) -> Option<Use<'a>> {
        let is_variable = self.function.is_variable;
        let attribute = match &reached.leaf.value {
            leaf if is_misplaced(leaf, is_variable) => {
                let can = if is_variable { "cannot stand" } else { "can stand only" };
                let message =
                    format!("`{}` {can} on a variable", self.side(slot, reached).spelling);
                self.refuse(Verdict::Error(code::MISPLACED), slot, reached, message);
                return None;
            }
            Leaf::Llvm(attribute) | Leaf::Storage(attribute) => Cow::Borrowed(attribute),
            Leaf::Own(own, attribute)
                if self.tables.own[*own].places.contains(&Place::of(slot)) =>
            {
                Cow::Borrowed(attribute)
            }
            Leaf::Own(own, _) => {
                let own = &self.tables.own[*own];
                let places: Vec<&str> = own.places.iter().map(|place| place.keyword()).collect();
                let message =
                    format!("`{}` is declared `on {}`", own.name.value, places.join(", "));
                self.refuse(Verdict::Error(code::MISPLACED), slot, reached, message).label =
                    Some((own.name.span, "declared here"));
                return None;
            }
            Leaf::AllocSize(arguments) => Cow::Owned(self.alloc_size(slot, reached, arguments)?),
        };
        let kind = attribute.kind();
        let ty = self
            .function
            .signature
            .ty(slot)
            .filter(|_| matches!(kind, Kind::SignExt | Kind::ZeroExt | Kind::Range));
        let (verdict, message) = match (kind, ty.map(|ty| (ty, ty.is_signed()))) {
            (
                Kind::Range,
                Some((ty @ (Type::Usize | Type::Isize | Type::CLong | Type::CUlong), _)),
            ) if !matches!(attribute.value(), Value::Deferred(_)) => {
                let message =
                    format!("the width of `{ty}` depends on the target, so write `range({ty} …)`");
                (Verdict::Error(code::WRONG_OPERAND), message)
            }
            (Kind::SignExt | Kind::ZeroExt, Some((Type::CChar, _))) => (
                Verdict::Error(code::WRONG_EXTENSION),
                format!("`{attribute}` contradicts the sign that `c_char` has on some targets"),
            ),
            (Kind::SignExt, Some((ty, Some(true)))) | (Kind::ZeroExt, Some((ty, Some(false)))) => (
                Verdict::Lint(code::REDUNDANT_EXTENSION),
                format!(
                    "`{attribute}` adds nothing to `{ty}`, which the target extends where it must"
                ),
            ),
            (Kind::SignExt | Kind::ZeroExt, Some((ty, Some(_)))) => (
                Verdict::Error(code::WRONG_EXTENSION),
                format!("`{attribute}` contradicts the sign of `{ty}`"),
            ),
            _ => return Some(Use { attribute, reached }),
        };
        self.refuse(verdict, slot, reached, message);
        None
    }

    fn alloc_size(
        &mut self,
        slot: Slot,
        reached: Reached<'a>,
        arguments: &[(String, Option<String>)],
    ) -> Option<Attribute> {
        let function = self.function;
        let mut indices = Vec::new();
        for (word, value) in arguments {
            let by_name = |name: &String| function.parameter(name).map(|index| index.to_string());
            let Some(index) = by_name(word)
                .or_else(|| value.as_ref().and_then(by_name))
                .or_else(|| value.clone())
            else {
                let message = format!("`allocsize` names `{word}`, which is no parameter");
                let near =
                    suggest(word, function.parameter_names.iter().flatten().map(String::as_str));
                self.refuse(Verdict::Error(code::UNKNOWN_NAME), slot, reached, message).help =
                    near.map(|near| Help::near_miss(word, near));
                return None;
            };
            indices.push(index);
        }
        let parsed = format!("allocsize({})", indices.join(",")).parse::<Attribute>();
        parsed
            .map_err(|error| {
                _ = self.refuse(
                    Verdict::Error(code::INVALID_VALUE),
                    slot,
                    reached,
                    error.to_string(),
                )
            })
            .ok()
    }

    /// Merges each slot and finds what LLVM or a `conflict` rule refuses.
    pub(super) fn verify(&mut self, target: Option<&Target>) -> Declaration {
        let function = self.function;
        let (mut slots, mut faults) = (Vec::with_capacity(self.uses.len()), Vec::new());
        for ((slot, _), uses) in function.slots().zip(&self.uses) {
            let written: Vec<&Attribute> = uses.iter().map(|each| &*each.attribute).collect();
            let (attributes, on_slot) = merge(slot, &written);
            slots.push(attributes);
            faults.extend(on_slot);
        }
        self.memory_clash();
        let (symbol, signature) = (&function.symbol.value, &function.signature);
        self.deferred = slots.iter().any(Attributes::has_deferred).then(|| slots.clone());
        let is_portable = self.deferred.is_none()
            && signature.types().all(|(_, ty)| ty.is_basic())
            && !slots.iter().any(|each| each.has(Kind::ByRef) || each.are_past_default());
        let as_variable = target.filter(|_| function.is_variable).and_then(|target| {
            let header = &slots[Slot::Function.position()];
            Global::on_target(symbol, &signature.result, header, target).err()
        });
        let for_target = target
            .filter(|_| !function.is_variable)
            .filter(|target| {
                target.llvm() != Target::DEFAULT_LLVM || target.pointer_bits() != 64 || !is_portable
            })
            .map(|target| {
                Declaration::on_target(symbol, signature, slots.clone(), target)?.spelt_for(target)
            });
        let declaration = Declaration::portable(symbol, signature, slots, &mut faults);
        faults.extend(verify(&declaration));
        if faults.is_empty() && function.is_variable {
            faults.extend(as_variable);
        } else if faults.is_empty() {
            match lacks_rule(&declaration, signature).map(Err).or(for_target) {
                Some(Err(fault)) => faults.push(fault),
                lowered => self.lowered = lowered.and_then(Result::ok),
            }
        }
        faults.into_iter().take(MOST_FINDINGS).for_each(|fault| _ = self.fault(fault));
        for conflict in &self.tables.conflicts {
            for fault in broken_rules(&declaration, &conflict.sides) {
                self.fault(fault).label = Some((conflict.statement, "this rule forbids it"));
            }
        }
        declaration
    }

    fn memory_clash(&mut self) {
        let uses = &self.uses[Slot::Function.position()];
        let written: Vec<&Attribute> = uses.iter().map(|each| &*each.attribute).collect();
        let Some((first, second)) = memory_clash(&written) else {
            return;
        };
        let (result, _) = merge(Slot::Function, &written);
        let sides = [second, first].map(|index| self.side(Slot::Function, uses[index].reached));
        let message = format!(
            "LLVM would turn `{}` and `{}` into `memory({})`",
            sides[1].spelling,
            sides[0].spelling,
            result.memory()
        );
        self.push(Verdict::Lint(code::MEMORY_CLASH), Slot::Function, message, sides.into());
    }

    fn fault(&mut self, fault: Fault) -> &mut Finding<'a> {
        let code = match fault.rule {
            Rule::Pair => code::CONFLICT,
            Rule::Twice => code::TWO_VALUES,
            Rule::Place => code::MISPLACED,
            Rule::Operand => code::WRONG_OPERAND,
            Rule::Value => code::INVALID_VALUE,
            Rule::Context => code::UNMET_NEED,
            Rule::Type => code::INVALID_TYPE,
            Rule::Version => code::UNSUPPORTED,
            Rule::Lowering => types::NO_RULE,
        };
        let involved = fault
            .attribute
            .map(|attribute| (fault.slot, *attribute))
            .into_iter()
            .chain(fault.other.map(|other| *other));
        let involved: Vec<(Slot, Attribute)> = involved.collect();
        let involved: Vec<(Slot, &Attribute)> =
            involved.iter().map(|(slot, attribute)| (*slot, attribute)).collect();
        self.finding(Verdict::Error(code), fault.slot, fault.message, &involved)
    }

    /// A finding about merged attributes, which `message` quotes as LLVM prints them.
    pub(super) fn finding(
        &mut self,
        verdict: Verdict,
        slot: Slot,
        mut message: String,
        involved: &[(Slot, &Attribute)],
    ) -> &mut Finding<'a> {
        let mut sides = Vec::new();
        for &(slot, attribute) in involved {
            let upgraded = |each: &Use<'a>| {
                each.attribute.upgraded(slot).unwrap_or_else(|| each.attribute.as_ref().clone())
            };
            let uses = self.uses[slot.position()].iter().enumerate();
            let exact = uses
                .clone()
                .find(|(_, each)| *each.attribute == *attribute || upgraded(each) == *attribute);
            if let Some((position, exact)) = exact {
                let side = self.side(slot, exact.reached);
                message =
                    message.replace(&format!("`{attribute}`"), &format!("`{}`", side.spelling));
                sides.push((position, side));
            } else {
                // It is the merger of several.
                let parts = uses.filter(|(_, each)| upgraded(each).key() == attribute.key());
                sides.extend(
                    parts.map(|(position, each)| (position, self.side(slot, each.reached))),
                );
            }
        }
        // What came last, from an `extend` or a module, is the likeliest to be the mistake.
        if sides.iter().all(|(_, side)| side.slot == slot) {
            sides.sort_by_key(|(position, _)| std::cmp::Reverse(*position));
        }
        self.push(verdict, slot, message, sides.into_iter().map(|(_, side)| side).collect())
    }

    fn refuse(
        &mut self,
        verdict: Verdict,
        slot: Slot,
        reached: Reached<'a>,
        message: String,
    ) -> &mut Finding<'a> {
        self.push(verdict, slot, message, vec![self.side(slot, reached)])
    }

    fn push(
        &mut self,
        verdict: Verdict,
        slot: Slot,
        message: String,
        sides: Vec<Side<'a>>,
    ) -> &mut Finding<'a> {
        self.findings.truncate(MOST_FINDINGS);
        let index = self.findings.len();
        self.findings.push(Finding { verdict, slot, message, sides, label: None, help: None });
        &mut self.findings[index]
    }

    fn side(&self, slot: Slot, reached: Reached<'a>) -> Side<'a> {
        let spelling = match &reached.leaf.value {
            Leaf::Llvm(attribute) | Leaf::Storage(attribute) => attribute.to_string(),
            Leaf::Own(_, attribute) if attribute.private().is_some() => attribute.to_string(),
            Leaf::Own(_, attribute) => match attribute.value() {
                Value::String(key, value) if !value.is_empty() => format!("{key}({value})"),
                _ => attribute.key().1.to_owned(),
            },
            Leaf::AllocSize(arguments) => {
                let words: Vec<&str> = arguments.iter().map(|(word, _)| word.as_str()).collect();
                format!("allocsize({})", words.join(", "))
            }
        };
        Side { slot, spelling, reached }
    }
}

/// Whether it is for a variable and stands on a function, or the other way round.
fn is_misplaced(leaf: &Leaf, is_variable: bool) -> bool {
    match leaf {
        Leaf::Storage(_) => !is_variable,
        Leaf::Llvm(attribute) => {
            is_variable && !VARIABLE_KINDS.concat().contains(&attribute.kind())
        }
        Leaf::Own(..) | Leaf::AllocSize(_) => is_variable,
    }
}

/// Takes what the words of a `without` name from the attributes that have reached a slot.
fn take_away(words: &[usize], slot: Slot, reached: &mut Vec<Reached<'_>>, sets: &mut Sets<'_>) {
    reached.retain(|each| {
        let names = |pattern: &Pattern| match &each.leaf.value {
            Leaf::Llvm(it) | Leaf::Own(_, it) | Leaf::Storage(it) => pattern.names(slot, it),
            Leaf::AllocSize(_) => *pattern == Pattern::Kind(Kind::AllocSize),
        };
        let mut is_kept = true;
        for &word in words {
            if sets.tables.withouts[word].patterns.iter().any(names) {
                (sets.has_taken[word], is_kept) = (true, false);
            }
        }
        is_kept
    });
}
