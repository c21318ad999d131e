//! A broken rule, which the compiler turns into a diagnostic and the runtime into an [`Error`].

use alloc::boxed::Box;
use alloc::string::String;

use super::attribute::Attribute;
use super::declaration::Declaration;
use super::error::{Conflict, Error};
use super::slot::Slot;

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
    /// LLVM takes it, but nobody can mean it.
    Lint(Lint),
}

/// What LLVM takes though nobody can mean it. Each is the compiler's lint of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`attrgen explain` describes each")]
pub enum Lint {
    Allocator,
    ForbiddenAccess,
    ImpossibleValue,
    LlvmAggregate,
    LossyUnion,
    MissingExtension,
    MissingReturnsTwice,
    NeverReturns,
    NoEffect,
    OppositeHints,
    ReturnedPointer,
    UnreadPointer,
}

/// A broken rule.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The sort of rule.
    pub rule: Rule,
    /// Where it is broken.
    pub slot: Slot,
    /// The attribute at fault; if none, the slot's type is.
    pub attribute: Option<Box<Attribute>>,
    /// What it conflicts with.
    pub other: Option<Box<(Slot, Attribute)>>,
    /// What is wrong.
    pub message: String,
    /// Why that matters, or what to write instead.
    pub help: Option<&'static str>,
}

impl Fault {
    /// A fault of a slot's type.
    pub(crate) fn at(rule: Rule, slot: Slot, message: String) -> Self {
        Self { rule, slot, attribute: None, other: None, message, help: None }
    }

    pub(crate) fn new(rule: Rule, slot: Slot, attribute: &Attribute, message: String) -> Self {
        Self { attribute: Some(Box::new(attribute.clone())), ..Self::at(rule, slot, message) }
    }

    pub(crate) fn between(rule: Rule, one: (Slot, &Attribute), other: (Slot, &Attribute)) -> Self {
        let message = alloc::format!("`{}` conflicts with `{}`", one.1, other.1);
        let other = Some(Box::new((other.0, other.1.clone())));
        Self { other, ..Self::new(rule, one.0, one.1, message) }
    }

    /// The error for adding to `existing`.
    pub(crate) fn into_error(self, existing: &Declaration) -> Error {
        let (Some(one), Some(other)) = (self.attribute, self.other) else {
            return Error::invalid(existing.symbol(), self.slot, self.message);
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
