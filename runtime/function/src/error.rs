//! Why a declaration could not be made or appended to.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use super::{Attribute, Slot, Target};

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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(message) | Self::Unsupported(message) => f.write_str(message),
            Self::UnknownTarget(triple) if triple.is_empty() => {
                f.write_str("the target triple is not set")
            }
            Self::UnknownTarget(triple) => {
                write!(f, "the target `{triple}` does not start with a known architecture")
            }
            Self::UnknownVersion(llvm) => {
                let (first, last) = Target::KNOWN_LLVM.into_inner();
                if *llvm > last {
                    write!(
                        f,
                        "LLVM {llvm} is newer than this version of attrgen, which knows {first} to {last}"
                    )
                } else {
                    write!(f, "LLVM {llvm} is not supported; {first} to {last} are")
                }
            }
            Self::Absent(symbol) => {
                write!(f, "`{symbol}` is absent on this target or under these profiles")
            }
            Self::Conflict(conflict) => {
                let Conflict { function, slot, existing, existing_slot, added } = &**conflict;
                write!(f, "`{function}`: `{added}` on {slot} conflicts with `{existing}`")?;
                if existing_slot == slot { Ok(()) } else { write!(f, " on {existing_slot}") }
            }
            Self::Signature { existing, expected } => {
                write!(f, "the declaration is `{existing}`, but the table has `{expected}`")
            }
            Self::Invalid { function, slot, reason } => {
                write!(f, "`{function}`: {reason}")?;
                if *slot == Slot::Function { Ok(()) } else { write!(f, " ({slot})") }
            }
        }
    }
}

impl core::error::Error for Error {}
