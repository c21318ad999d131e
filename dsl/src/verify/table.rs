//! A checked table as `verify` needs it: the rows that a target has, and what each promises.

use std::ops::Range;

use attrgen_functions::check::{CheckedTables, Resolved, place};
use attrgen_functions::model::{Function, Item, Leaf, Member, OwnAttribute, Runtime, Tables};
use attrgen_runtime::function::__compiler::{Fault, symbol_on};
use attrgen_runtime::function::{Attribute, Attributes, Declaration, Kind, Slot, Target};
use attrgen_tablegen::diagnostic::error::{self, Error};
use attrgen_tablegen::diagnostic::{Report, suggest};
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::is_about_the_body;
use crate::conditions::tests_on;

pub(super) struct Table<'a> {
    tables: &'a Tables,
    pub(super) rows: Vec<Row<'a>>,
    /// The symbols of its variables.
    pub(super) variables: Vec<String>,
    pub(super) trusted: Vec<Named<'a>>,
    /// The names after every `reaches`.
    pub(super) watched: Vec<Named<'a>>,
    pub(super) watches: Vec<Watch<'a>>,
}

/// A function's name after `trust` or `reaches`.
pub(super) struct Named<'a> {
    pub(super) name: &'a Spanned<String>,
    /// The statement whose `allow` comment counts for it.
    pub(super) statement: Option<Span>,
}

/// An attribute with `reaches`.
pub(super) struct Watch<'a> {
    own: &'a OwnAttribute,
    /// The positions of its names in [`Table::watched`].
    pub(super) functions: Range<usize>,
}

impl Watch<'_> {
    pub(super) fn name(&self) -> &str {
        &self.own.name.value
    }

    fn is_among(&self, attributes: &Attributes) -> bool {
        self.own.keys().iter().any(|key| attributes.find((self.own.kind(), key)).is_some())
    }
}

pub(super) struct Row<'a> {
    pub(super) function: &'a Function,
    runtime: &'a Runtime,
    pub(super) symbol: String,
    /// The profiles and tests that hold in each case that is verified, and its attributes.
    cases: Vec<(u64, &'a [Attributes])>,
}

/// What a promise says.
#[derive(Clone, PartialEq)]
pub(super) enum Claim {
    Has(Attribute),
    /// The row lacks the attribute in this position of [`Table::watches`].
    Lacks(usize),
}

/// A promise of a row. It counts once, even if the row makes it under several combinations of
/// profiles.
pub(super) struct Made {
    pub(super) slot: Slot,
    pub(super) claim: Claim,
    /// The parameters that callers must not pass null for, in each of those cases.
    pub(super) never_null: Vec<Slot>,
    /// What holds in the first of them.
    holding: u64,
}

/// The bits of the profiles with these names, or `None` if there is no name.
pub(super) fn profiles(checked: &CheckedTables, names: &[String]) -> Result<Option<u64>, Error> {
    let tables = checked.tables();
    names.iter().try_fold(None, |mask, name| {
        let known = tables.profiles_in(u64::MAX).map(|(_, name)| name);
        let unknown = || error::unknown("profile", name, suggest(name, known));
        Ok(Some(mask.unwrap_or(0) | tables.profile(name).ok_or_else(unknown)?))
    })
}

impl<'a> Table<'a> {
    /// With no `profiles`, a row has the cases of every combination.
    pub(super) fn new(
        checked: &'a CheckedTables,
        profiles: Option<u64>,
        target: &Target,
    ) -> Result<Self, Error> {
        let tables = checked.tables();
        let holding = tests_on(tables, target)? | profiles.unwrap_or(0);
        let settled = if profiles.is_some() { u64::MAX } else { tables.tests.mask() };
        let cases = |resolved: &'a Resolved| -> Vec<_> {
            let all = resolved.cases.iter().map(|(case, slots)| (*case, &slots[..]));
            all.filter(|(case, _)| (case ^ holding) & settled & resolved.mentioned == 0).collect()
        };
        let rows = checked.runtimes().flat_map(|(runtime, resolved)| {
            runtime.functions.iter().zip(resolved).map(move |(function, resolved)| Row {
                function,
                runtime,
                symbol: symbol_on(&function.symbol.value, target).into_owned(),
                cases: cases(resolved),
            })
        });
        let variables = checked.variables().filter(|(_, resolved)| !cases(resolved).is_empty());
        let (mut watched, mut watches) = (Vec::new(), Vec::new());
        for own in tables.own.iter().filter(|own| !own.reaches.is_empty()) {
            watches
                .push(Watch { own, functions: watched.len()..watched.len() + own.reaches.len() });
            watched.extend(
                own.reaches.iter().map(|name| Named { name, statement: Some(own.statement) }),
            );
        }
        Ok(Self {
            tables,
            rows: rows.filter(|row| !row.cases.is_empty()).collect(),
            variables: variables.map(|(variable, _)| variable.symbol.value.clone()).collect(),
            trusted: tables.trusted.iter().map(|name| Named { name, statement: None }).collect(),
            watched,
            watches,
        })
    }

    /// The promises that a row makes about its body, in the order of its slots.
    pub(super) fn promises(&self, row: &Row<'_>) -> Vec<Made> {
        let mut all: Vec<Made> = Vec::new();
        for &(holding, slots) in &row.cases {
            let on_function = &slots[Slot::Function.position()];
            let slots = || Slot::all(slots.len() - 2).zip(slots);
            let attributes = slots().flat_map(|(slot, all)| all.iter().map(move |it| (slot, it)));
            let had = attributes.filter(|&(slot, it)| is_about_the_body(slot, it.kind()));
            let had = had.map(|(slot, attribute)| (slot, Claim::Has(attribute.clone())));
            let lacked =
                self.watches.iter().enumerate().filter(|(_, it)| !it.is_among(on_function));
            let lacked = lacked.map(|(watch, _)| (Slot::Function, Claim::Lacks(watch)));
            let never_null: Vec<Slot> =
                slots().filter(|(_, it)| is_never_null(it)).map(|(slot, _)| slot).collect();
            for (slot, claim) in had.chain(lacked) {
                match all.iter_mut().find(|made| made.slot == slot && made.claim == claim) {
                    Some(made) => made.never_null.retain(|it| never_null.contains(it)),
                    None => all.push(Made { slot, claim, never_null: never_null.clone(), holding }),
                }
            }
        }
        all.sort_by_key(|made| made.slot);
        all
    }

    /// A promise as the report spells it.
    pub(super) fn spelt(&self, claim: &Claim) -> String {
        match claim {
            Claim::Has(attribute) => attribute.to_string(),
            Claim::Lacks(watch) => format!("!{}", self.watches[*watch].name()),
        }
    }

    /// Where the row makes a promise and, if that is a set's name, where the set has it.
    pub(super) fn spans(&self, row: &Row<'_>, made: &Made) -> (Span, Option<Span>) {
        let listed = &row.function.slots[made.slot.position()];
        let Claim::Has(attribute) = &made.claim else { return (row.function.name.span, None) };
        let mut pending: Vec<(&Item, Option<Span>)> =
            listed.items.iter().map(|it| (it, None)).collect();
        let mut seen = FxHashSet::default();
        // The last item is looked at first, since a `without` may have taken an earlier one back.
        while let Some((item, set)) = pending.pop() {
            match item {
                Item::Leaf(Spanned { value: Leaf::Llvm(written), span }) => {
                    let upgraded = written.upgraded(made.slot);
                    if upgraded.as_ref().unwrap_or(written).kind() == attribute.kind() {
                        return set.map_or((*span, None), |set| (set, Some(*span)));
                    }
                }
                Item::Set(name) if seen.insert(name.value) => {
                    let items = &self.tables.sets[name.value.0].items;
                    pending.extend(items.iter().map(|it| (it, set.or(Some(name.span)))));
                }
                Item::If(condition, then, otherwise) => {
                    let items = if condition.holds(made.holding) { then } else { otherwise };
                    pending.extend(items.iter().map(|it| (it, set)));
                }
                _ => {}
            }
        }
        (listed.span, None)
    }

    /// What an `extend` calls each row, unless it would change another row too.
    pub(super) fn names_to_extend(&self) -> Vec<Option<String>> {
        let mut namesakes = FxHashMap::<&str, Vec<&str>>::default();
        for runtime in &self.tables.runtimes {
            for function in &runtime.functions {
                namesakes.entry(&function.name.value).or_default().push(&runtime.name.value);
            }
        }
        let name = |row: &Row<'_>| {
            let (runtime, name) = (&*row.runtime.name.value, &*row.function.name.value);
            match &namesakes[name][..] {
                [_] => Some(name.to_owned()),
                all => (all.iter().filter(|&&it| it == runtime).count() == 1)
                    .then(|| format!("{runtime}.{name}")),
            }
        };
        self.rows.iter().map(name).collect()
    }
}

fn is_never_null(attributes: &Attributes) -> bool {
    attributes.has(Kind::NonNull) || attributes.has(Kind::Dereferenceable)
}

impl Row<'_> {
    /// Whether something outside the runtime has its body. An intrinsic's is LLVM's own.
    pub(super) fn is_extern(&self) -> bool {
        self.function.is_extern || self.function.is_intrinsic()
    }

    /// Its declaration in each case.
    pub(super) fn lowered(&self, target: &Target) -> Result<Vec<Declaration>, Fault> {
        self.cases.iter().map(|(_, slots)| self.function.prototype(slots).lowered(target)).collect()
    }

    /// The attributes that a slot has in any case.
    pub(super) fn attributes(&self, slot: Slot) -> impl Iterator<Item = &Attribute> {
        self.cases.iter().flat_map(move |(_, slots)| &slots[slot.position()])
    }

    /// The parameters that callers must never pass null for.
    pub(super) fn never_null(&self) -> Vec<Slot> {
        let always =
            |slot: &Slot| self.cases.iter().all(|it| is_never_null(&it.1[slot.position()]));
        Slot::all(self.function.parameter_names.len()).filter(always).collect()
    }

    /// A slot in words, such as "parameter `text` of `rt_length`".
    pub(super) fn place(&self, slot: Slot) -> String {
        place(Member::Function(self.function), slot)
    }

    /// Lets an `allow` comment on the row, on its runtime or on an `extend` of it excuse a lint.
    pub(super) fn excuses(&self, report: &mut Report) {
        let (statements, extensions) = (&self.function.statements, &self.function.extensions);
        let all = statements.iter().chain(extensions).chain([&self.runtime.statement]);
        all.for_each(|&statement| _ = report.within(statement));
    }
}
