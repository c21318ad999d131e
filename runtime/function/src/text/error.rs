//! Words an [`Error`].

use core::fmt;

use crate::ir::{Conflict, Error, KNOWN_LLVM, Slot};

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
                let (first, last) = KNOWN_LLVM.into_inner();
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
