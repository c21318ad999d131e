//! Glue for code generators. Each macro expands in the user's crate, against the user's version of
//! the library, and leaves what needs no library to the module beside it.

mod cranelift;
mod inkwell;

#[doc(hidden)]
pub mod cranelift_support;
#[doc(hidden)]
pub mod inkwell_support;

use alloc::string::ToString;
use core::fmt::Display;

use super::{Error, Slot};

/// An [`Error::Invalid`], which other crates cannot construct.
pub fn invalid(symbol: &str, slot: Slot, reason: impl Display) -> Error {
    Error::Invalid { function: symbol.into(), slot, reason: reason.to_string() }
}
