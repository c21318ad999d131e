//! A project's own `conflict` rules.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::merge::merge;
use crate::ir::{Attribute, Attributes, Declaration, Fault, Kind, Rule, Slot};

/// One side of a project's own `conflict` rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A kind, whatever its value.
    Kind(Kind),
    /// The key of a string attribute or of a private one, whatever its value.
    Key(Kind, String),
    /// Just this attribute.
    Exact(Attribute),
}

impl Pattern {
    /// The [key](Attribute::key) of what it matches.
    pub fn key(&self) -> (Kind, &str) {
        match self {
            Self::Kind(kind) => (*kind, ""),
            Self::Key(kind, key) => (*kind, key),
            Self::Exact(attribute) => attribute.key(),
        }
    }

    /// Whether LLVM lets both stand on such a slot, given a type that suits them.
    pub fn can_share(&self, other: &Self, slot: Slot) -> bool {
        let (one, other) = (self.key().0, other.key().0);
        let has_type = slot == Slot::Function || one.row().operand.overlaps(other.row().operand);
        one.may_stand_on(slot) && other.may_stand_on(slot) && has_type
    }

    /// Whether it is about an attribute as that is written on a slot, in an old spelling or not.
    pub fn names(&self, slot: Slot, written: &Attribute) -> bool {
        match self {
            Self::Kind(_) | Self::Key(..) => {
                written.key() == self.key()
                    || written.upgraded(slot).is_some_and(|it| it.key() == self.key())
            }
            Self::Exact(attribute) => {
                let upgraded = written.upgraded(slot);
                let found = upgraded.as_ref().unwrap_or(written);
                attribute == written
                    || attribute
                        .upgraded(slot)
                        .is_some_and(|it| it.key() == found.key() && implies(found, &it))
            }
        }
    }

    fn find<'a>(&self, slot: Slot, attributes: &'a Attributes) -> Option<&'a Attribute> {
        match self {
            Self::Kind(_) | Self::Key(..) => attributes.find(self.key()),
            Self::Exact(attribute) => {
                let upgraded = attribute.upgraded(slot);
                let wanted = upgraded.as_ref().unwrap_or(attribute);
                attributes.find(wanted.key()).filter(|found| implies(found, wanted))
            }
        }
    }
}

/// Whether `found` promises at least what `wanted` does, so that merging hides no conflict.
fn implies(found: &Attribute, wanted: &Attribute) -> bool {
    found == wanted || {
        let slot = if found.kind.may_stand_on(Slot::Function) {
            Slot::Function
        } else {
            Slot::Parameter(0)
        };
        let (merged, faults) = merge(slot, &[found, wanted]);
        faults.is_empty() && merged.find(found.key()) == Some(found)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => f.write_str(kind.name()),
            Self::Key(Kind::Private, name) => f.write_str(name),
            Self::Key(_, key) => Attribute::string(key, "").fmt(f),
            Self::Exact(attribute) => attribute.fmt(f),
        }
    }
}

/// A fault for each slot that has both sides of a project's own rule.
pub fn broken_rules(declaration: &Declaration, [one, other]: &[Pattern; 2]) -> Vec<Fault> {
    let broken = |(slot, attributes): (Slot, &Attributes)| {
        let (one, other) = (one.find(slot, attributes)?, other.find(slot, attributes)?);
        Some(Fault::between(Rule::Pair, (slot, one), (slot, other)))
    };
    declaration.slots().filter_map(broken).collect()
}

/// As `broken_rules`, for a definition or a call, which never gains the table's attributes. It
/// breaks the rule if it has one side, and either it or the table has the other. Its own attribute
/// is the one at fault.
pub fn broken_beside(found: &Declaration, table: &Declaration, rule: &[Pattern; 2]) -> Vec<Fault> {
    let broken = |(slot, attributes): (Slot, &Attributes)| {
        [(0, 1), (1, 0)].into_iter().find_map(|(one, other)| {
            let own = rule[one].find(slot, attributes)?;
            let in_table = rule[other].find(slot, table.attributes(slot));
            let other = in_table.or_else(|| rule[other].find(slot, attributes))?;
            Some(Fault::between(Rule::Pair, (slot, own), (slot, other)))
        })
    };
    found.slots().filter_map(broken).collect()
}
