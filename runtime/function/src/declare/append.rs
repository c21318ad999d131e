//! Appends one declaration's attributes to another's, under LLVM's rules and a project's own.

use alloc::format;
use alloc::vec::Vec;

use super::compare::{self, Side};
use crate::abi::Offsets;
use crate::ir::{Attribute, Declaration, Error, Fault, Kind, Lint, Rule, Slot, Value};
use crate::rules::{self, Pattern, denormals};
use crate::targets::Target;

/// Whether a declaration may have calls that nobody has looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Calls {
    None,
    /// It cannot gain `byval` and its kin, which those calls would lack.
    Unseen,
    /// Likewise, and it is known to have uses.
    Some,
}

impl Declaration {
    /// Adds an attribute by the rules of [`append`](Self::append). `optnone` needs its `noinline`
    /// first. It is for building a declaration, so unlike `append` it adds `byval` and its kin.
    pub fn add(&mut self, slot: Slot, attribute: Attribute) -> Result<(), Error> {
        let mut added = self.bare();
        let refusal = match (added.slots.get_mut(slot.position()), &attribute.value) {
            (None, _) => "there is no such parameter".into(),
            (_, Value::Deferred(_)) => format!("`{attribute}` has no value without a target"),
            (Some(attributes), _) => {
                attributes.set(attribute);
                return merged(self, &added, &[]).map(|result| *self = result);
            }
        };
        Err(Error::invalid(self.symbol(), slot, refusal))
    }

    /// Merges another declaration's attributes into this one's, and keeps what is here.
    ///
    /// It is all or nothing. This one stays as it was if the symbol, the types or the convention
    /// differ, if it would gain `byval` or its kin, or if the result would break a rule.
    pub fn append(&mut self, other: &Self) -> Result<(), Error> {
        compare::same_prototype(self, other)?;
        let result = consistent(self, other, &[])?;
        let is_on_calls = |kind: Kind| {
            kind.is_abi() && !matches!(kind, Kind::SignExt | Kind::ZeroExt | Kind::NoExt)
        };
        for (slot, attributes) in other.slots().skip(1) {
            if let Some(gained) = attributes
                .iter()
                .find(|it| is_on_calls(it.kind) && !self.attributes(slot).has(it.kind))
            {
                return Err(unseen_calls(self, slot, gained));
            }
        }
        *self = result;
        Ok(())
    }
}

fn unseen_calls(existing: &Declaration, slot: Slot, gained: &Attribute) -> Error {
    Error::invalid(
        existing.symbol(),
        slot,
        format!("it lacks `{gained}`, and so would any call that it has"),
    )
}

/// The table's declaration as it is appended to `existing`: in the terms of the target's LLVM,
/// and with `byval` and its kin as they are spelt there. A table's own output then gains nothing.
pub fn spelt_like(mut table: Declaration, existing: &Declaration, target: &Target) -> Declaration {
    // The other promises that a version lacks are only left out, which makes no new one.
    let function = table.attributes_mut(Slot::Function);
    if function.has(Kind::Memory) {
        function.set(function.memory().weakened(target.llvm()).into());
    }
    denormals::respell(function, target.llvm());
    compare::adopt(&mut table, existing, target);
    table
}

/// `existing` with the attributes of a table's function, in LLVM 22's spellings.
pub(crate) fn append_table(
    existing: &Declaration,
    table: &Declaration,
    own_rules: &[[Pattern; 2]],
    calls: Calls,
    target: &Target,
) -> Result<Declaration, Error> {
    let table =
        spelt_like(compare::respelt(existing, table, target, Offsets::Kept)?, existing, target);
    let mut result = consistent(existing, &table, own_rules)?;
    if let Some(fault) = compare::surplus(existing, &table, target) {
        return Err(fault.into_error(existing));
    }
    if let Some(Fault { slot, attribute: Some(gained), .. }) =
        compare::lack(existing, &table, target)
    {
        let in_use = format!("it is in use already, without `{gained}`");
        match calls {
            Calls::None => {}
            Calls::Unseen => return Err(unseen_calls(existing, slot, &gained)),
            Calls::Some => return Err(Error::invalid(existing.symbol(), slot, in_use)),
        }
    }
    result.lowering = table.lowering;
    Ok(result)
}

/// Holds the header of a definition against a table's function. Nothing is added to it.
pub(crate) fn check_definition(
    definition: &Declaration,
    table: &Declaration,
    own_rules: &[[Pattern; 2]],
    target: &Target,
) -> Result<(), Error> {
    let table = compare::same_types(definition, table, target)?;
    let difference = compare::difference(definition, &table, Side::Definition, target);
    let broken = own_rules.iter().flat_map(|rule| rules::broken_beside(definition, &table, rule));
    let mut faults =
        difference.into_iter().chain(broken).chain(definition.never_returns_beside(&table));
    faults.next().map_or(Ok(()), |fault| Err(fault.into_error(definition)))
}

impl Declaration {
    /// The fault of a body or a call that is `noreturn` where the table says `willreturn`, or the
    /// reverse. No other difference counts, since a body may do less than the table allows.
    #[doc(hidden)]
    pub fn never_returns_beside(&self, table: &Self) -> Option<Fault> {
        let slot = Slot::Function;
        let (own, tables) = (self.attributes(slot), table.attributes(slot));
        [(Kind::NoReturn, Kind::WillReturn), (Kind::WillReturn, Kind::NoReturn)]
            .into_iter()
            .find_map(|(one, other)| {
                let pair = ((slot, own.get(one)?), (slot, tables.get(other)?));
                (!own.has(other) && !tables.has(one))
                    .then(|| Fault::between(Rule::Pair, pair.0, pair.1))
            })
    }
}

/// The contradictions that only the merger of some declarations has. One that a side has by itself
/// is a risk that its author took.
pub fn new_contradictions(merger: &Declaration, sides: [&Declaration; 2]) -> Vec<Fault> {
    let mut faults = rules::contradictions(merger);
    if !faults.is_empty() {
        let old: Vec<Fault> = sides.into_iter().flat_map(rules::contradictions).collect();
        faults.retain(|new| !old.iter().any(|old| (old.rule, old.slot) == (new.rule, new.slot)));
    }
    faults
}

/// As [`merged`], unless the two contradict each other in a way that would miscompile.
fn consistent(
    existing: &Declaration,
    added: &Declaration,
    own_rules: &[[Pattern; 2]],
) -> Result<Declaration, Error> {
    let result = merged(existing, added, own_rules)?;
    let mut faults = new_contradictions(&result, [existing, added]).into_iter();
    match faults.find(|fault| fault.rule != Rule::Lint(Lint::OppositeHints)) {
        Some(fault) => Err(fault.into_error(existing)),
        None => Ok(result),
    }
}

/// The attributes of both, unless LLVM or a rule of the project's refuses them.
fn merged(
    existing: &Declaration,
    added: &Declaration,
    own_rules: &[[Pattern; 2]],
) -> Result<Declaration, Error> {
    let (mut result, mut faults) = (existing.bare(), Vec::new());
    for (slot, old) in existing.slots() {
        let written: Vec<&Attribute> = old.iter().chain(added.attributes(slot)).collect();
        let (merged, on_slot) = rules::merge(slot, &written);
        *result.attributes_mut(slot) = merged;
        faults.extend(on_slot);
        if slot == Slot::Function
            && let Some((first, second)) = rules::memory_clash(&written)
        {
            faults.push(Fault::between(
                Rule::Pair,
                (slot, written[second]),
                (slot, written[first]),
            ));
        }
    }
    faults.extend(rules::verify(&result));
    faults.extend(own_rules.iter().flat_map(|rule| rules::broken_rules(&result, rule)));
    faults.into_iter().next().map_or(Ok(result), |fault| Err(fault.into_error(existing)))
}
