//! One row under one combination of profiles: merges its attributes, and traces each fault back to
//! what was written.

use std::borrow::Cow;

use attrgen_runtime_function::__compiler::{
    Fault, VARIABLE_KINDS, broken_rules, memory_clash, merge,
};
use attrgen_runtime_function::{Attribute, Attributes, Declaration, Kind, Slot, Type, Value};
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::diagnostic::{Help, suggest};
use attrgen_tablegen::source::Span;

use super::sets::{Reached, Sets};
use super::verdict::Verdict;
use crate::model::{Function, Leaf, Member, Place, Tables};

/// A function gets no more findings than this, since no one would read them.
const MOST_FINDINGS: usize = 50;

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
    pub(super) member: Member<'a>,
    /// The attributes that reach each slot.
    uses: Vec<Vec<Use<'a>>>,
    pub(super) findings: Vec<Finding<'a>>,
}

impl<'a> Case<'a> {
    pub(super) fn new(member: Member<'a>, profiles: u64, sets: &mut Sets<'a>) -> Self {
        let uses = Vec::with_capacity(member.slots.len());
        let mut case = Self { tables: sets.tables, member, uses, findings: Vec::new() };
        for (slot, listed) in member.row().slots() {
            let reached = sets.on_slot(slot, &listed.items, profiles);
            let uses = reached.into_iter().filter_map(|each| case.admit(slot, each)).collect();
            case.uses.push(uses);
        }
        case
    }

    /// Applies the rules that concern a definition's own types and attributes, and not LLVM's.
    fn admit(&mut self, slot: Slot, reached: Reached<'a>) -> Option<Use<'a>> {
        let function = self.member.function();
        let attribute = match &reached.leaf.value {
            leaf if is_misplaced(leaf, self.member) => {
                let can = if function.is_none() { "cannot stand" } else { "can stand only" };
                let message =
                    format!("`{}` {can} on a variable", self.side(slot, reached).spelling);
                self.refuse(Verdict::Error(code::MISPLACED), slot, reached, message);
                return None;
            }
            Leaf::Llvm(attribute) => Cow::Borrowed(attribute),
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
            Leaf::AllocSize(arguments) => {
                Cow::Owned(self.alloc_size(function?, slot, reached, arguments)?)
            }
        };
        let kind = attribute.kind();
        let ty = function
            .and_then(|function| function.signature.ty(slot))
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
        function: &Function,
        slot: Slot,
        reached: Reached<'a>,
        arguments: &[(String, Option<String>)],
    ) -> Option<Attribute> {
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

    /// The attributes of each slot, and what keeps them from standing together.
    pub(super) fn merged(&mut self) -> (Vec<Attributes>, Vec<Fault>) {
        let (mut slots, mut faults) = (Vec::with_capacity(self.uses.len()), Vec::new());
        for ((slot, _), uses) in self.member.slots().zip(&self.uses) {
            let written: Vec<&Attribute> = uses.iter().map(|each| &*each.attribute).collect();
            let (attributes, on_slot) = merge(slot, &written);
            slots.push(attributes);
            faults.extend(on_slot);
        }
        self.memory_clash();
        (slots, faults)
    }

    pub(super) fn faults(&mut self, faults: Vec<Fault>) {
        faults.into_iter().take(MOST_FINDINGS).for_each(|fault| _ = self.fault(fault));
    }

    /// Finds what the project's `conflict` rules refuse.
    pub(super) fn conflicts(&mut self, declaration: &Declaration) {
        for conflict in self.tables.conflicts.concerning(&[declaration]) {
            for fault in broken_rules(declaration, &conflict.sides) {
                self.fault(fault).label = Some((conflict.statement, "this rule forbids it"));
            }
        }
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

    pub(super) fn fault(&mut self, fault: Fault) -> &mut Finding<'a> {
        let involved = fault
            .attribute
            .map(|attribute| (fault.slot, *attribute))
            .into_iter()
            .chain(fault.other.map(|other| *other));
        let involved: Vec<(Slot, Attribute)> = involved.collect();
        let involved: Vec<(Slot, &Attribute)> =
            involved.iter().map(|(slot, attribute)| (*slot, attribute)).collect();
        let finding = self.finding(fault.rule.into(), fault.slot, fault.message, &involved);
        finding.help = fault.help.map(Help::from);
        finding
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
                // The attribute was merged from several, so each of those is a side.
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
            Leaf::Llvm(attribute) => attribute.to_string(),
            Leaf::Own(_, attribute) if attribute.kind() == Kind::Private => attribute.to_string(),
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
fn is_misplaced(leaf: &Leaf, member: Member<'_>) -> bool {
    match (leaf, member) {
        (Leaf::Llvm(attribute), Member::Function(_)) => {
            matches!(attribute.kind(), Kind::ThreadLocal | Kind::Constant)
        }
        (Leaf::Llvm(attribute), Member::Variable(_)) => {
            !VARIABLE_KINDS.concat().contains(&attribute.kind())
        }
        (Leaf::Own(..) | Leaf::AllocSize(_), _) => member.function().is_none(),
    }
}
