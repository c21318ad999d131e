//! What the compiler says of one row, for a table to be packed from.

use alloc::string::String;

use crate::declare::Policy;
use crate::ir::{Attributes, Signature, Type};

/// What a row declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item<'a> {
    /// A function of these types.
    Function(&'a Signature),
    /// A variable of this type.
    Variable(&'a Type),
}

/// A row under one combination of profiles, on one sort of target.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// Its symbol.
    pub symbol: &'a str,
    /// Its types.
    pub item: Item<'a>,
    /// The name of each parameter.
    pub names: &'a [Option<String>],
    /// The attributes of each slot. A variable has one.
    pub slots: &'a [Attributes],
    /// How it is lowered.
    pub policy: Policy,
    /// Whether someone else has its body.
    pub is_extern: bool,
}
