//! The row that a function or a variable has on one target, under one choice of profiles.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::profiles::Profiles;
use super::row::Row;
use super::variant::Variant;
use crate::declare::{self, Calls, Prototype};
use crate::ir::{Attributes, Declaration, Error, Fault, Global, Signature, Slot, Type};
use crate::targets::Target;

/// A function as a [`View`](super::View) has it.
#[derive(Clone, Copy)]
pub struct FunctionRow<'a> {
    row: Row,
    target: &'a Target,
}

impl<'a> FunctionRow<'a> {
    pub(super) fn new(
        variant: Variant,
        profiles: &Profiles,
        target: &'a Target,
    ) -> Result<Self, Error> {
        Ok(Self { row: variant.on(profiles, target)?, target })
    }

    /// Its symbol.
    pub fn name(&self) -> Cow<'static, str> {
        declare::symbol_on(self.row.symbol(), self.target)
    }

    /// Its types.
    pub fn signature(&self) -> Signature {
        self.row.signature()
    }

    /// The name of a parameter, counted from 0, if it has one.
    pub fn parameter_name(&self, index: usize) -> Option<&'static str> {
        self.row.parameter_name(index)
    }

    /// The attributes that the definitions give a slot, as LLVM 22 spells them.
    pub fn attributes(&self, slot: Slot) -> Attributes {
        self.row.public_attributes(slot)
    }

    /// As [`Runtime::declaration`](super::Runtime::declaration).
    pub fn declaration(&self) -> Result<Declaration, Error> {
        self.lowered()?.spelt_for(self.target).map_err(|fault| self.invalid(fault))
    }

    /// As [`Runtime::append`](super::Runtime::append).
    pub fn append(&self, existing: &mut Declaration) -> Result<(), Error> {
        self.append_with(existing, Calls::Unseen)
    }

    pub(crate) fn append_with(
        &self,
        existing: &mut Declaration,
        calls: Calls,
    ) -> Result<(), Error> {
        let result = declare::append_table(
            existing,
            &self.lowered()?,
            &self.row.conflicts(),
            calls,
            self.target,
        )?;
        *existing = result.spelt_for(self.target).map_err(|fault| fault.into_error(existing))?;
        Ok(())
    }

    /// Holds the header of a definition against it.
    pub(crate) fn check_definition(&self, definition: &Declaration) -> Result<(), Error> {
        declare::check_definition(definition, &self.lowered()?, &self.row.conflicts(), self.target)
    }

    fn lowered(&self) -> Result<Declaration, Error> {
        let (row, signature) = (self.row, &self.signature());
        let slots: Vec<_> =
            Slot::all(signature.parameters.len()).map(|slot| row.attributes(slot)).collect();
        let prototype =
            Prototype { symbol: row.symbol(), signature, slots: &slots, policy: row.policy() };
        prototype.lowered(self.target).map_err(|fault| self.invalid(fault))
    }

    fn invalid(&self, fault: Fault) -> Error {
        Error::invalid(self.row.symbol(), fault.slot, fault.message)
    }
}

/// A variable as a [`View`](super::View) has it.
#[derive(Clone, Copy)]
pub struct VariableRow<'a> {
    row: Row,
    target: &'a Target,
}

impl<'a> VariableRow<'a> {
    pub(super) fn new(
        variant: Variant,
        profiles: &Profiles,
        target: &'a Target,
    ) -> Result<Self, Error> {
        Ok(Self { row: variant.on(profiles, target)?, target })
    }

    /// Its symbol.
    pub fn name(&self) -> &'static str {
        self.row.symbol()
    }

    /// Its type.
    pub fn ty(&self) -> Type {
        self.row.ty()
    }

    /// As [`Variable::declaration`](super::Variable::declaration).
    pub fn declaration(&self) -> Result<Global, Error> {
        Global::on_target(
            self.name(),
            &self.ty(),
            &self.row.attributes(Slot::Function),
            self.target,
        )
        .map_err(|fault| Error::invalid(self.name(), Slot::Function, fault.message))
    }
}
