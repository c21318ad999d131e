//! Appends one declaration's attributes to another's, under LLVM's rules and a project's own.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Fault, Rule, memory_clash, merge, verify};
use crate::function::value::Quoted;
use crate::function::{Attribute, Attributes, Declaration, Error, Kind, Slot, Value};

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
        match (text.parse::<Attribute>(), Kind::from_name(text)) {
            (Ok(Attribute { value: Value::String(key, value), .. }), _) if value.is_empty() => {
                Ok(Self::Key(key))
            }
            (Ok(Attribute { kind: Kind::UwTable, .. }) | Err(_), Some(kind)) => {
                Ok(Self::Kind(kind))
            }
            (attribute, _) => attribute.map(Self::Exact),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => f.write_str(kind.name()),
            Self::Key(key) => Quoted(key).fmt(f),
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

/// Requires the same symbol, types and calling convention, which calls that exist rely on.
pub fn same_prototype(existing: &Declaration, table: &Declaration) -> Result<(), Error> {
    if existing.bare() != table.bare() {
        let (existing, expected) = (existing.bare().to_string(), table.bare().to_string());
        return Err(Error::Signature { existing, expected });
    }
    let [old, new] = [existing, table].map(|declaration| Attribute {
        kind: Kind::Convention,
        value: Value::Convention(declaration.attributes(Slot::Function).convention()),
    });
    if old == new {
        return Ok(());
    }
    let fault = Fault::between(Rule::Twice, (Slot::Function, &new), (Slot::Function, &old));
    Err(fault.into_error(existing))
}

pub(in crate::function) fn append(
    existing: &mut Declaration,
    added: &Declaration,
    own_rules: &[[Pattern; 2]],
) -> Result<(), Error> {
    let (mut result, mut faults) = (existing.bare(), Vec::new());
    for (slot, old) in existing.slots() {
        let written: Vec<&Attribute> = old.iter().chain(added.attributes(slot)).collect();
        let (merged, on_slot) = merge(slot, &written);
        result.slots[slot.position()] = merged;
        faults.extend(on_slot);
        if slot == Slot::Function
            && let Some((first, second)) = memory_clash(&written)
        {
            faults.push(Fault::between(
                Rule::Pair,
                (slot, written[second]),
                (slot, written[first]),
            ));
        }
    }
    faults.extend(verify(&result));
    faults.extend(own_rules.iter().flat_map(|rule| broken_rules(&result, rule)));
    match faults.into_iter().next() {
        Some(fault) => Err(fault.into_error(existing)),
        None => {
            *existing = result;
            Ok(())
        }
    }
}
