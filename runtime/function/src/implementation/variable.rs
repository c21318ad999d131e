//! Holds a Rust `static` against a variable's row.

use core::sync::atomic;

use super::abi_type::{AbiType, Description};
use super::probe::Probe;
use super::verdict::Verdict;
use crate::Slot;
use crate::global::{CONSTANT, THREAD_LOCAL};
use crate::table::{Row, Spelling};
use crate::text::after;

macro_rules! atomics {
    ($($width:literal: $($atomic:ident = $plain:ty),*;)*) => {$($(
        #[cfg(target_has_atomic = $width)]
        impl Probe<atomic::$atomic> {
            pub const ATOMIC: Option<Description> = Some(<$plain>::__DESCRIPTION);
        }
    )*)*};
}

atomics! {
    "8": AtomicBool = bool, AtomicI8 = i8, AtomicU8 = u8;
    "16": AtomicI16 = i16, AtomicU16 = u16;
    "32": AtomicI32 = i32, AtomicU32 = u32;
    "64": AtomicI64 = i64, AtomicU64 = u64;
    "ptr": AtomicIsize = isize, AtomicUsize = usize;
}

#[cfg(target_has_atomic = "ptr")]
impl<T> Probe<atomic::AtomicPtr<T>> {
    pub const ATOMIC: Option<Description> = Some(<*mut u8>::__DESCRIPTION);
}

impl Row {
    /// `may_change` says that it is a `static mut` or an atomic.
    pub const fn check_static(
        self,
        found: &Description,
        align: usize,
        may_change: bool,
    ) -> Verdict {
        let (verdict, expected) = (Verdict::about(self), self.type_name(Slot::Result));
        let expected = expected.expect("a variable has a type");
        if !self.is_variable() {
            verdict.text("is a function, which takes an `extern \"C\" fn`")
        } else if self.is_mixed() {
            verdict.text("has rows that differ by profile, so no one `static` implements it")
        } else if self.is_thread_local() {
            verdict.text("is `thread_local`, which stable Rust cannot export")
        } else if !may_change && self.count_of(CONSTANT) < self.combinations() {
            verdict.text("is not `constant`, so this must be a `static mut` or an atomic")
        } else if self.greatest_align() > align {
            let verdict = verdict.text("has `align ").number(self.greatest_align());
            verdict.text("`, but this type is aligned to ").number(align)
        } else if !found.is_known() {
            found.check_known()
        } else {
            let verdict = verdict.text("is `").text(Spelling::new(expected).name());
            self.check_type(Slot::Result, expected, found, verdict)
        }
    }

    pub(super) const fn is_thread_local(self) -> bool {
        self.count_of(THREAD_LOCAL) > 0
    }

    /// Under how many combinations of profiles it has one of a variable's own words.
    pub(super) const fn count_of(self, key: &str) -> usize {
        let (mut words, mut count) = (self.in_any_combination(Slot::Function), 0);
        while let Some(word) = words.next() {
            if let Some(rest) = after(word, key) {
                count += after(rest, "=").is_some() as usize;
            }
        }
        count
    }

    const fn greatest_align(self) -> usize {
        let (mut words, mut greatest) = (self.in_any_combination(Slot::Function), 1);
        while let Some(word) = words.next() {
            if let Some(digits) = after(word, "align ")
                && let Ok(bytes) = usize::from_str_radix(digits, 10)
                && bytes > greatest
            {
                greatest = bytes;
            }
        }
        greatest
    }
}
