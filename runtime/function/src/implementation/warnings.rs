//! The warnings: a Rust signature that says the function may do what its row rules out.
//!
//! A stable macro cannot warn, but the use of a deprecated item does. So a `const` chooses one of the
//! `impl`s of [`Warning`], and all but the one for 0 are deprecated.

use super::abi_type::{Description, Pointer, Zero};
use super::signature::EXTENDS_32_BITS;
use crate::Slot;
use crate::global::CONSTANT;
use crate::table::Row;
use crate::text::{after, equal, is_among};

pub struct Warning<const NUMBER: u8>;

const NONE: u8 = 0;

impl Warning<NONE> {
    pub const LINT: () = ();
}

macro_rules! warnings {
    ($($name:ident = $number:literal: $note:literal;)*) => {$(
        const $name: u8 = $number;

        impl Warning<$number> {
            #[deprecated(note = $note)]
            pub const LINT: () = ();
        }
    )*};
}

warnings! {
    UNWINDS = 1: "[broken-promise] this convention may unwind, but the table says `nounwind`";
    NEVER_RETURNS = 2: "[broken-promise] this never returns, but the table says `willreturn`";
    WRITES = 3: "[broken-promise] this may be written through, but the table says `readonly` or \
                 `readnone`, or its `memory` forbids it";
    FREES = 4: "[broken-promise] this `Box` may be freed, but the table says `nofree`";
    MAY_BE_NULL = 5: "[broken-promise] this may be `None`, but the table says `nonnull` or \
                      `dereferenceable`";
    UNEXTENDED = 6: "[unextended-integer] rustc relies on the caller to extend this, but the table \
                     has neither `signext` nor `zeroext`";
    CHANGES = 7: "[broken-promise] this may change, but the table says `constant`";
}

/// Each gives the number of a [`Warning`]. A promise counts if any combination of profiles makes it.
impl Row {
    pub const fn warn_of_unwinding(self) -> u8 {
        if self.may_have(Slot::Function, &["nounwind"]) { UNWINDS } else { NONE }
    }

    pub const fn warn_of_change(self, may_change: bool) -> u8 {
        if may_change && self.count_of(CONSTANT) > 0 { CHANGES } else { NONE }
    }

    pub const fn warn_of_never(self) -> u8 {
        if self.may_have(Slot::Function, &["willreturn"]) { NEVER_RETURNS } else { NONE }
    }

    pub const fn warn_of_access(self, slot: Slot, found: &Description) -> u8 {
        match found.pointer {
            Pointer::Frees
                if self.may_have(slot, &["nofree"])
                    || self.may_have(Slot::Function, &["nofree"]) =>
            {
                FREES
            }
            Pointer::Frees | Pointer::Writes
                if self.may_have(slot, &["readonly", "readnone"])
                    || self.may_only_read_arguments() =>
            {
                WRITES
            }
            _ => NONE,
        }
    }

    pub const fn warn_of_null(self, slot: Slot, found: &Description) -> u8 {
        let is_optional = matches!(found.zero, Zero::None);
        if is_optional && self.may_have(slot, &["nonnull", "dereferenceable"]) {
            MAY_BE_NULL
        } else {
            NONE
        }
    }

    pub const fn warn_of_extension(self, slot: Slot) -> u8 {
        let Some(word) = self.type_name(slot) else { return NONE };
        let is_narrow = is_among(word, &["llvm(i1)", "llvm(i8)", "llvm(i16)"])
            || (EXTENDS_32_BITS && equal(word, "llvm(i32)"));
        let (mut words, mut extended) = (self.in_any_combination(slot), 0);
        while is_narrow && words.find(&["signext", "zeroext"]).is_some() {
            extended += 1;
        }
        if is_narrow && extended < self.combinations() { UNEXTENDED } else { NONE }
    }

    const fn may_have(self, slot: Slot, names: &[&'static str]) -> bool {
        self.in_any_combination(slot).find(names).is_some()
    }

    /// A table spells `memory` as LLVM prints it: the access to all else, then that to `argmem`.
    const fn may_only_read_arguments(self) -> bool {
        let mut words = self.in_any_combination(Slot::Function);
        while let Some(word) = words.next() {
            let Some(all) = after(word, "memory(") else { continue };
            let (mut access, mut rest) = (all, all);
            while !rest.is_empty() {
                if let Some(own) = after(rest, "argmem: ") {
                    access = own;
                }
                rest = rest.split_at(1).1;
            }
            if after(access, "write").is_none() && after(access, "readwrite").is_none() {
                return true;
            }
        }
        false
    }
}
