//! Appends one declaration's attributes to another's, under LLVM's rules and a project's own.

use alloc::vec::Vec;

use super::strings::denormals;
use super::{
    Fault, Pattern, Rule, broken_beside, broken_rules, memory_clash, merge, passing, verify,
};
use crate::{Attribute, Declaration, Error, Kind, Slot, Target};

/// The table's declaration as it is appended to `existing`: in the terms of the target's LLVM,
/// and with `byval` and its kin as they are spelt there. A table's own output then gains nothing.
pub fn spelt_like(mut table: Declaration, existing: &Declaration, target: &Target) -> Declaration {
    // The other promises that a version lacks are only left out, which makes no new one.
    let function = &mut table.slots[Slot::Function.position()];
    if function.has(Kind::Memory) {
        function.set(function.memory().weakened(target.llvm()).into());
    }
    denormals::respell(function, target.llvm());
    passing::adopt(&mut table, existing, target);
    table
}

/// `existing` with the attributes of a table's function, in LLVM 22's spellings.
pub(crate) fn append_table(
    existing: &Declaration,
    table: Declaration,
    own_rules: &[[Pattern; 2]],
    target: &Target,
) -> Result<Declaration, Error> {
    passing::same_prototype(existing, &table)?;
    let (table, mut result) = (spelt_like(table, existing, target), existing.clone());
    append(&mut result, &table, own_rules)?;
    if let Some(fault) = passing::surplus(existing, &table, target) {
        return Err(fault.into_error(existing));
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
    passing::same_prototype(definition, table)?;
    let broken = own_rules.iter().flat_map(|rule| broken_beside(definition, table, rule));
    match passing::difference(definition, table, target).into_iter().chain(broken).next() {
        Some(fault) => Err(fault.into_error(definition)),
        None => Ok(()),
    }
}

pub(crate) fn append(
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
