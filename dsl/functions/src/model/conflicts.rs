//! The project's `conflict` rules, indexed so that a function is held only against those that name
//! one of its attributes.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Attribute, Declaration, Kind, Slot};
use attrgen_tablegen::source::Span;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Debug)]
pub struct Conflict {
    pub statement: Span,
    pub sides: [Pattern; 2],
}

/// The hash of an attribute's key, or of a whole attribute. A collision only costs a needless try.
type Trigger = u64;

#[derive(Debug, Default)]
pub struct Conflicts {
    all: Vec<Conflict>,
    /// Positions in `all`. A rule needs both of its sides, so it is listed only under the one that
    /// fewer rules share.
    by_trigger: FxHashMap<Trigger, Vec<usize>>,
    most_for_one_trigger: usize,
}

impl Conflicts {
    pub(crate) fn new(all: Vec<Conflict>) -> Self {
        let sides: Vec<[BTreeSet<Trigger>; 2]> =
            all.iter().map(|rule| rule.sides.each_ref().map(triggers_of_pattern)).collect();
        let mut uses: FxHashMap<Trigger, usize> = FxHashMap::default();
        for &trigger in sides.iter().flatten().flatten() {
            *uses.entry(trigger).or_default() += 1;
        }
        let uses_of = |side: &BTreeSet<Trigger>| side.iter().map(|it| uses[it]).sum::<usize>();
        let mut by_trigger: FxHashMap<Trigger, Vec<usize>> = FxHashMap::default();
        for (position, [one, other]) in sides.into_iter().enumerate() {
            for trigger in std::cmp::min_by_key(one, other, uses_of) {
                by_trigger.entry(trigger).or_default().push(position);
            }
        }
        let most_for_one_trigger = by_trigger.values().map(Vec::len).max().unwrap_or(0);
        Self { all, by_trigger, most_for_one_trigger }
    }

    /// In the order of their statements.
    pub fn all(&self) -> &[Conflict] {
        &self.all
    }

    /// In that order, the rules that the attributes of these declarations may break together.
    pub fn concerning(&self, declarations: &[&Declaration]) -> Vec<&Conflict> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let attributes = declarations.iter().flat_map(|it| it.slots()).flat_map(|slot| slot.1);
        let triggers: BTreeSet<Trigger> =
            attributes.flat_map(|it| [of_key(it.key()), of_attribute(it)]).collect();
        let listed = triggers.iter().filter_map(|trigger| self.by_trigger.get(trigger)).flatten();
        let positions: BTreeSet<usize> = listed.copied().collect();
        positions.into_iter().map(|position| &self.all[position]).collect()
    }

    /// The most rules that can concern a slot with this many attributes.
    pub(crate) fn most_concerning(&self, attributes: usize) -> usize {
        self.all.len().min(attributes.saturating_mul(2 * self.most_for_one_trigger))
    }
}

fn of_key(key: (Kind, &str)) -> Trigger {
    FxBuildHasher.hash_one(key)
}

fn of_attribute(attribute: &Attribute) -> Trigger {
    FxBuildHasher.hash_one(attribute)
}

/// An attribute that matches the pattern has one of these triggers.
fn triggers_of_pattern(pattern: &Pattern) -> BTreeSet<Trigger> {
    let Pattern::Exact(written) = pattern else { return [of_key(pattern.key())].into() };
    let on_slot = |slot: Slot| match written.upgraded(slot).as_ref().unwrap_or(written) {
        // A string matches only itself, whereas `align 16` also matches `align 8`.
        wanted if matches!(wanted.kind(), Kind::String | Kind::Private) => of_attribute(wanted),
        wanted => of_key(wanted.key()),
    };
    Slot::all(1).map(on_slot).collect()
}
