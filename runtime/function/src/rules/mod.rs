//! The rules, which exist only here. The compiler calls them for each combination of profiles, and
//! `append` calls them at run time.

mod append;
mod merge;
mod passing;
mod pattern;
mod pointee;
mod strings;
mod target_types;
mod vector_variant;
mod verify;
mod versions;

use alloc::boxed::Box;
use alloc::string::String;

pub use append::spelt_like;
pub(super) use append::{append, append_table, check_definition};
pub use merge::{memory_clash, merge};
pub use passing::{difference, same_prototype, surplus};
pub use pattern::{Pattern, broken_beside, broken_rules};
pub use pointee::can_be_global;
pub use strings::{verify_variant, zeroed_variant};
pub use verify::{verify, verify_on};
pub use versions::weaken;

use super::{Attribute, Conflict, Declaration, Error, Slot};

/// Which sort of rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Two attributes exclude each other.
    Pair,
    /// One kind has two values.
    Twice,
    /// An attribute cannot stand on this sort of slot.
    Place,
    /// An attribute does not suit the slot's type.
    Operand,
    /// An attribute's value is refused.
    Value,
    /// An attribute needs something else of the declaration.
    Context,
    /// A type cannot stand in a signature.
    Type,
    /// The LLVM version cannot say it.
    Version,
    /// The target lacks a type, or there is no rule for passing it.
    Lowering,
}

/// A broken rule.
#[derive(Clone, Debug)]
pub struct Fault {
    pub rule: Rule,
    pub slot: Slot,
    /// The attribute at fault; if none, the slot's type is.
    pub attribute: Option<Box<Attribute>>,
    /// What it conflicts with.
    pub other: Option<Box<(Slot, Attribute)>>,
    pub message: String,
}

impl Fault {
    /// A fault of a slot's type.
    pub(super) fn at(rule: Rule, slot: Slot, message: String) -> Self {
        Self { rule, slot, attribute: None, other: None, message }
    }

    fn new(rule: Rule, slot: Slot, attribute: &Attribute, message: String) -> Self {
        Self { rule, slot, attribute: Some(Box::new(attribute.clone())), other: None, message }
    }

    fn between(rule: Rule, one: (Slot, &Attribute), other: (Slot, &Attribute)) -> Self {
        let message = alloc::format!("`{}` conflicts with `{}`", one.1, other.1);
        let other = Some(Box::new((other.0, other.1.clone())));
        Self { other, ..Self::new(rule, one.0, one.1, message) }
    }

    /// The error for adding to `existing`.
    pub(super) fn into_error(self, existing: &Declaration) -> Error {
        let (Some(one), Some(other)) = (self.attribute, self.other) else {
            return existing.invalid(self.slot, self.message);
        };
        let is_there = |(slot, attribute): &(Slot, Attribute)| {
            existing.attributes(*slot).iter().any(|each| each == attribute)
        };
        let (one, other) = ((self.slot, *one), *other);
        let (old, new) =
            if is_there(&one) && !is_there(&other) { (one, other) } else { (other, one) };
        Error::Conflict(Box::new(Conflict {
            function: existing.symbol().into(),
            slot: new.0,
            existing: old.1,
            existing_slot: old.0,
            added: new.1,
        }))
    }
}
