//! A project's own `conflict` rules.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Fault, Rule, merge};
use crate::syntax::Reader;
use crate::value::Quoted;
use crate::{Attribute, Attributes, Declaration, Error, Kind, Slot, Value};

/// One side of a project's own `conflict` rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A kind, whatever its value.
    Kind(Kind),
    /// A string attribute's key, whatever its value.
    Key(String),
    /// Just this attribute.
    Exact(Attribute),
}

impl Pattern {
    /// The key, if it is about a string attribute.
    pub fn string_key(&self) -> Option<&str> {
        match self {
            Self::Key(key) | Self::Exact(Attribute { value: Value::String(key, _), .. }) => {
                Some(key)
            }
            _ => None,
        }
    }

    /// Whether LLVM lets both stand on such a slot, given a type that suits them.
    pub fn can_share(&self, other: &Self, slot: Slot) -> bool {
        let [one, other] = [self, other].map(|pattern| match pattern {
            Self::Kind(kind) => *kind,
            Self::Key(_) => Kind::String,
            Self::Exact(attribute) => attribute.kind,
        });
        let has_type = slot == Slot::Function || one.row().operand.overlaps(other.row().operand);
        one.may_stand_on(slot) && other.may_stand_on(slot) && has_type
    }

    /// Whether it is about an attribute as that is written on a slot, in an old spelling or not.
    pub fn names(&self, slot: Slot, written: &Attribute) -> bool {
        match self {
            Self::Kind(kind) => {
                written.kind == *kind || written.upgraded(slot).is_some_and(|it| it.kind == *kind)
            }
            Self::Key(key) => written.key() == (Kind::String, key),
            Self::Exact(attribute) => attribute == written,
        }
    }

    fn find<'a>(&self, slot: Slot, attributes: &'a Attributes) -> Option<&'a Attribute> {
        match self {
            Self::Kind(kind) => attributes.get(*kind),
            Self::Key(key) => attributes.find((Kind::String, key)),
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

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (Reader::whole(text, Reader::stored_attribute), Kind::from_name(text)) {
            (Ok(Attribute { value: Value::String(key, value), .. }), _) if value.is_empty() => {
                Ok(Self::Key(key))
            }
            (Ok(Attribute { kind: Kind::UwTable, .. }) | Err(_), Some(kind)) => {
                Ok(Self::Kind(kind))
            }
            (attribute, _) => Ok(Self::Exact(attribute?)),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => f.write_str(kind.name()),
            Self::Key(key) => Quoted(key).fmt(f),
            Self::Exact(Attribute { value: value @ Value::String(..), .. }) => value.fmt(f),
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

/// As `broken_rules`, for a definition or a call. Nothing is merged into one, so it has one side of
/// the rule, which is the attribute at fault, and the other side is its own or the table's.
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
