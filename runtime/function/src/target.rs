//! What a target triple and an LLVM version mean for a declaration.

use alloc::string::String;
use core::ops::RangeInclusive;

use super::Error;
use super::facts::Facts;
use super::triple::Platform;

/// A target triple and an LLVM version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    triple: String,
    llvm: u32,
    pub(super) platform: Platform,
    pub(super) facts: Facts,
}

impl Target {
    /// The LLVM major versions that attrgen knows. What each one added is in the rows of `kind.rs`
    /// and `keywords.rs`.
    pub(super) const KNOWN_LLVM: RangeInclusive<u32> = 16..=23;

    /// The version that is meant where none is named.
    #[doc(hidden)]
    pub const DEFAULT_LLVM: u32 = 22;

    /// Takes a triple as LLVM or rustc spells it, and an LLVM major version from 16 to 23.
    pub fn new(triple: &str, llvm: u32) -> Result<Self, Error> {
        if !Self::KNOWN_LLVM.contains(&llvm) {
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
        self.platform.os != super::triple::Os::Darwin
    }

    /// Whether C functions follow the x86-64 convention of Windows.
    pub(super) fn is_win64(&self) -> bool {
        self.platform.is_win64()
    }
}
