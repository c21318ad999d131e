//! What a target triple and an LLVM version mean for a declaration.

mod data_model;
mod encoding;
mod extension;
mod facts;
mod systems;
mod triple;

use alloc::string::String;

pub(crate) use data_model::{Abi, DataModel};
pub use facts::{FACT_KEYS, Facts, Test};
pub use systems::possible_triples;
use triple::Platform;
pub(crate) use triple::{Arch, Os, is_among};

use crate::ir::{Error, KNOWN_LLVM};

/// A target triple and an LLVM version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    triple: String,
    llvm: u32,
    pub(crate) platform: Platform,
    facts: Facts,
}

impl Target {
    /// Takes a triple as LLVM or rustc spells it, and an LLVM major version from 16 to 23.
    pub fn new(triple: &str, llvm: u32) -> Result<Self, Error> {
        if !KNOWN_LLVM.contains(&llvm) {
            return Err(Error::UnknownVersion(llvm));
        }
        let platform = Platform::of(triple).ok_or_else(|| Error::UnknownTarget(triple.into()))?;
        Ok(Self { triple: triple.into(), llvm, facts: Facts::new(triple, &platform), platform })
    }

    /// The triple, as it was given.
    pub fn triple(&self) -> &str {
        &self.triple
    }

    /// The LLVM major version.
    pub fn llvm(&self) -> u32 {
        self.llvm
    }

    /// The width of `ptr`, `usize` and `isize`.
    pub fn pointer_bits(&self) -> u32 {
        self.platform.pointer_bits
    }

    /// Whether its object files have comdats, as far as it has a rule for structs.
    #[doc(hidden)]
    pub fn has_comdats(&self) -> bool {
        self.platform.os != Os::Darwin
    }

    /// What a condition can ask of it.
    #[doc(hidden)]
    #[inline]
    pub fn facts(&self) -> Facts {
        self.facts
    }

    /// Whether the low byte of an integer comes last in memory.
    #[doc(hidden)]
    pub fn is_big_endian(&self) -> bool {
        self.platform.is_big_endian
    }

    /// Whether the two triples mean the same to attrgen, however they are spelt.
    #[doc(hidden)]
    pub fn is_like(&self, other: &Self) -> bool {
        (self.platform, self.facts) == (other.platform, other.facts)
    }
}
