//! Why a declaration could not be made or appended to.

use alloc::boxed::Box;
use alloc::string::{String, ToString};

use super::attribute::Attribute;
use super::slot::Slot;

/// Why a declaration could not be made or appended to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Text is not the attribute, type or declaration that it should be.
    Syntax(String),
    /// The triple's architecture is not known.
    UnknownTarget(String),
    /// The LLVM version is not supported.
    UnknownVersion(u32),
    /// The target lacks a type, or attrgen has no rule for its layout there.
    Unsupported(String),
    /// The function or variable with this symbol has a `when` that does not hold.
    Absent(String),
    /// Two attributes cannot both hold. Two calling conventions are such a pair too.
    Conflict(Box<Conflict>),
    /// A declaration has another symbol or other types than the table's.
    #[non_exhaustive]
    Signature {
        /// What is there, as LLVM IR without attributes.
        existing: String,
        /// What the table has, likewise.
        expected: String,
    },
    /// An attribute or a type is refused where it stands, or cannot be said for this target.
    #[non_exhaustive]
    Invalid {
        /// The function's symbol.
        function: String,
        /// Where the trouble is.
        slot: Slot,
        /// What it is.
        reason: String,
    },
}

/// Two attributes that cannot both hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The function's symbol.
    pub function: String,
    /// Where `added` was to stand.
    pub slot: Slot,
    /// The attribute that the declaration has.
    pub existing: Attribute,
    /// Where that stands. For most rules it is the same slot.
    pub existing_slot: Slot,
    /// The attribute that was to be added.
    pub added: Attribute,
}

impl Error {
    pub(crate) fn invalid(symbol: &str, slot: Slot, reason: impl ToString) -> Self {
        Self::Invalid { function: symbol.into(), slot, reason: reason.to_string() }
    }
}
