//! Glue for code generators. Each macro expands in the user's crate, against the user's version of
//! the library, and leaves what needs no library to the module beside it.

mod cranelift;
mod cranelift_calls;
mod inkwell;
mod inkwell_callee;
mod inkwell_calls;
mod inkwell_seen;
mod inkwell_variables;
mod memo;

#[doc(hidden)]
pub mod cranelift_support;
#[doc(hidden)]
pub mod inkwell_support;

use core::fmt::Display;

pub use memo::{Key, Memo};

use crate::ir::{Error, Slot};

/// For a call whose argument has another type than its parameter.
fn wrong_argument(
    symbol: &str,
    index: usize,
    expected: &dyn Display,
    found: &dyn Display,
) -> Error {
    invalid(
        symbol,
        Slot::Parameter(index),
        format_args!("the argument is `{found}`, but should be `{expected}`"),
    )
}

/// For a call with too few or too many arguments.
fn wrong_count(symbol: &str, expected: usize, found: usize) -> Error {
    let noun = if expected == 1 { "argument" } else { "arguments" };
    invalid(
        symbol,
        Slot::Function,
        format_args!("it takes {expected} {noun}, but the call has {found}"),
    )
}

/// An [`Error::Invalid`], which other crates cannot construct.
pub fn invalid(symbol: &str, slot: Slot, reason: impl Display) -> Error {
    Error::invalid(symbol, slot, reason)
}
