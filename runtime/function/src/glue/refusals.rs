//! The errors that both glues give.

use alloc::format;
use core::fmt::Display;

use crate::ir::{Error, Slot, Type};

/// For an argument or a returned value that has another type than its slot.
pub(super) fn wrong_type(
    symbol: &str,
    slot: Slot,
    expected: &dyn Display,
    found: &dyn Display,
) -> Error {
    let noun = if let Slot::Parameter(_) = slot { "argument" } else { "value" };
    Error::invalid(symbol, slot, format!("the {noun} is `{found}`, but should be `{expected}`"))
}

/// For a call with too few or too many arguments.
pub(super) fn wrong_count(symbol: &str, expected: usize, found: usize) -> Error {
    let noun = if expected == 1 { "argument" } else { "arguments" };
    let reason = format!("it takes {expected} {noun}, but the call has {found}");
    Error::invalid(symbol, Slot::Function, reason)
}

/// For a return with a value where the function has no result, or the other way round.
pub(super) fn wrong_return(symbol: &str, result: &Type) -> Error {
    let reason = match result {
        Type::Void => "it has no result, but the return has a value".into(),
        _ => format!("it returns `{result}`, but the return has no value"),
    };
    Error::invalid(symbol, Slot::Function, reason)
}

pub(super) fn store_to_constant(symbol: &str) -> Error {
    Error::invalid(symbol, Slot::Function, "it is `constant`, so nothing may store to it")
}
