//! Checks each function under every combination of the profiles that it mentions.

mod aggregates;
mod case;
mod conflicts;
mod limits;
mod lints;
mod names;
mod report;
mod sets;
mod variants;

use attrgen_runtime::function::__compiler::{MIXED_CONVENTIONS, combination};
use attrgen_runtime::function::Declaration;
use attrgen_runtime::function::{Attributes, Slot, Target};

pub use self::aggregates::llvm_aggregates;
use self::case::{Case, Finding};
pub use self::report::{condition, place};
use self::sets::Sets;
use self::variants::Choice;
use crate::diagnostic::Diagnostics;
use crate::model::function::{Function, Runtime, Tables};

/// Tables, and the attributes that each function ends up with.
#[derive(Debug)]
pub struct Checked {
    tables: Tables,
    resolved: Vec<Vec<Resolved>>,
}

impl Checked {
    pub(super) fn new(tables: Tables, resolved: Vec<Vec<Resolved>>) -> Self {
        Self { tables, resolved }
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn runtimes(&self) -> impl Iterator<Item = (&Runtime, &[Resolved])> {
        self.tables.runtimes.iter().zip(self.resolved.iter().map(Vec::as_slice))
    }

    pub fn functions(&self) -> impl Iterator<Item = (&Function, &Resolved)> {
        self.runtimes().flat_map(|(runtime, resolved)| runtime.functions.iter().zip(resolved))
    }
}

/// The attributes of one function.
#[derive(Debug)]
pub struct Resolved {
    pub mentioned: u64,
    /// For each combination, in the order of [`combinations`], those of each slot.
    pub combinations: Vec<Vec<Attributes>>,
}

impl Resolved {
    pub fn under(&self, profiles: u64) -> &[Attributes] {
        &self.combinations[combination(profiles, self.mentioned)]
    }

    /// The calling convention's number, if all combinations agree on it.
    pub fn convention(&self) -> u64 {
        let of = |slots: &Vec<Attributes>| slots[Slot::Function.position()].convention();
        let first = of(&self.combinations[0]);
        if self.combinations.iter().all(|slots| of(slots) == first) {
            first.into()
        } else {
            MIXED_CONVENTIONS
        }
    }

    /// The declaration of a function that was checked for this target.
    pub fn declaration(&self, function: &Function, profiles: u64, target: &Target) -> Declaration {
        let slots = self.under(profiles).to_vec();
        let declaration =
            Declaration::on_target(&function.symbol.value, &function.signature, slots, target)
                .expect("the checker has lowered it for this target");
        declaration.clone().spelt_for(target).unwrap_or(declaration)
    }
}

/// Each subset of a mask, in the order in which a table numbers them.
pub fn combinations(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset| {
        (subset != mask).then(|| subset.wrapping_sub(mask) & mask)
    })
}

/// The attributes of each function of each runtime. They mean nothing after an error.
pub(super) fn run(
    tables: &Tables,
    target: Option<&Target>,
    diagnostics: &mut Diagnostics,
) -> Vec<Vec<Resolved>> {
    names::check(tables, diagnostics);
    conflicts::check(tables, diagnostics);
    let mut sets = Sets::new(tables, diagnostics);
    let functions = tables.runtimes.iter().flat_map(|runtime| &runtime.functions);
    let mut admitted =
        limits::admit(functions.clone(), &sets, diagnostics).unwrap_or_default().into_iter();
    let mut resolved: Vec<Vec<Resolved>> = Vec::new();
    for runtime in &tables.runtimes {
        let each = runtime.functions.iter().map(|function| match admitted.next() {
            Some(true) if !function.is_broken => {
                check(runtime, function, &mut sets, target, diagnostics)
            }
            _ => Resolved {
                mentioned: 0,
                combinations: vec![vec![Attributes::default(); function.slots.len()]],
            },
        });
        resolved.push(each.collect());
    }
    if diagnostics.error_count() == 0 {
        let choices = functions.zip(resolved.iter().flatten()).flat_map(|(function, resolved)| {
            let mentioned = resolved.mentioned;
            let each = combinations(mentioned).zip(&resolved.combinations);
            each.map(move |(profiles, slots)| Choice { function, mentioned, profiles, slots })
        });
        variants::check(&choices.collect::<Vec<_>>(), diagnostics);
    }
    resolved
}

fn check<'a>(
    runtime: &Runtime,
    function: &'a Function,
    sets: &mut Sets<'a>,
    target: Option<&Target>,
    diagnostics: &mut Diagnostics,
) -> Resolved {
    let mentioned = function.slots.iter().fold(0, |mask, slot| mask | sets.mentioned(&slot.items));
    // Each finding, and the combinations under which it holds.
    let mut findings: Vec<(Finding<'a>, Vec<u64>)> = Vec::new();
    let mut resolve = |profiles: u64| {
        let mut case = Case::new(function, profiles, sets);
        let declaration = case.verify(target);
        lints::check(&mut case, &declaration);
        aggregates::check(&mut case, &declaration, target);
        for finding in case.findings {
            match findings.iter_mut().find(|(known, _)| *known == finding) {
                Some((_, under)) => under.push(profiles),
                None => findings.push((finding, vec![profiles])),
            }
        }
        case.deferred.unwrap_or_else(|| declaration.into_slots())
    };
    let combinations = combinations(mentioned).map(&mut resolve).collect();
    for (finding, mut under) in findings {
        under.dedup();
        let when = condition(sets.tables, mentioned, &under);
        report::report(&finding, function, under[0], when.as_deref(), sets, diagnostics)
            .within(runtime.statement);
    }
    Resolved { mentioned, combinations }
}

/// Checks functions that a module has added attributes to, under just the profiles in use. Each
/// gives its declaration in LLVM 22's spellings.
pub fn appended(
    tables: &Tables,
    functions: &[Function],
    profiles: u64,
    diagnostics: &mut Diagnostics,
) -> Vec<Declaration> {
    let mut sets = Sets::new(tables, diagnostics);
    let mut declarations = Vec::new();
    for function in functions {
        let mentioned =
            function.slots.iter().fold(0, |mask, slot| mask | sets.mentioned(&slot.items));
        let mut case = Case::new(function, profiles, &mut sets);
        declarations.push(case.verify(None));
        let when = condition(tables, mentioned & profiles, &[mentioned & profiles]);
        for finding in &case.findings {
            report::report(finding, function, profiles, when.as_deref(), &mut sets, diagnostics);
        }
    }
    declarations
}
