//! Holds a runtime's Rust functions against its table, in `const`. `#[implements]` expands to this.

use core::marker::PhantomData;

use super::table::Row;
use super::text::equal;
use super::{Runtime, Slot};

/// Rust's types that an integer without a sign stands for, and the attribute that rules each out.
const SIGNLESS: &[(&str, &str, Option<&str>)] = &[
    ("llvm(i1)", "bool", Some("signext")),
    ("llvm(i8)", "i8", Some("zeroext")),
    ("llvm(i8)", "u8", Some("signext")),
    ("llvm(i16)", "i16", Some("zeroext")),
    ("llvm(i16)", "u16", Some("signext")),
    ("llvm(i32)", "i32", Some("zeroext")),
    // RISC-V, MIPS and LoongArch sign-extend a `u32` too.
    ("llvm(i32)", "u32", None),
    ("llvm(i64)", "i64", None),
    ("llvm(i64)", "u64", None),
];

/// The text of a compile error, put together in `const`. It is empty if all is well.
pub struct Verdict {
    bytes: [u8; 512],
    length: usize,
}

impl Verdict {
    const FINE: Self = Self { bytes: [0; 512], length: 0 };

    const fn text(mut self, text: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length);
        let text = if text.len() <= free.len() { text } else { "" };
        free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    const fn number(self, number: usize) -> Self {
        let start = if number >= 10 { self.number(number / 10) } else { self };
        start.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    const fn about(row: Row) -> Self {
        Self::FINE.text("in the table, `").text(row.symbol).text("` ")
    }

    pub const fn message(&self) -> Option<&str> {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(message) if !message.is_empty() => Some(message),
            _ => None,
        }
    }
}

impl Row {
    pub const fn check_count(self, found: usize) -> Verdict {
        let expected = self.parameter_count();
        if self.is_variadic() {
            Verdict::about(self).text("is variadic, which a Rust function cannot be")
        } else if found == expected {
            Verdict::FINE
        } else {
            let noun = if expected == 1 { " parameter" } else { " parameters" };
            let verdict = Verdict::about(self).text("has ").number(expected).text(noun);
            verdict.text(", but this function has ").number(found)
        }
    }

    pub const fn check_type(self, slot: Slot, found: &str) -> Verdict {
        // A parameter too many is `check_count`'s to report.
        let Some(expected) = self.type_name(slot) else {
            return Verdict::FINE;
        };
        let (mut fits, mut against) = (equal(expected, found), None);
        let mut rows = SIGNLESS;
        while let [(signless, rust, opposite), rest @ ..] = rows {
            if equal(signless, expected) && equal(rust, found) {
                match opposite {
                    Some(opposite) if self.may_have(slot, opposite) => against = Some(*opposite),
                    _ => fits = true,
                }
            }
            rows = rest;
        }
        if fits {
            return Verdict::FINE;
        }
        let verdict = match slot {
            Slot::Parameter(index) => {
                Verdict::about(self).text("takes as parameter ").number(index).text(" `")
            }
            _ => Verdict::about(self).text("returns `"),
        };
        let verdict = match against {
            Some(attribute) => verdict.text(expected).text(" [").text(attribute).text("]"),
            None => verdict.text(expected),
        };
        verdict.text("`, but this is `").text(found).text("`")
    }

    pub const fn check_symbol(self, found: &str) -> Verdict {
        if equal(self.symbol, found) {
            return Verdict::FINE;
        }
        let verdict = Verdict::FINE.text("the table's symbol is `").text(self.symbol);
        verdict.text("`, but this function is exported as `").text(found).text("`")
    }

    pub const fn check_convention(self, found: u64, spelt: &str) -> Verdict {
        if self.convention() == found {
            return Verdict::FINE;
        }
        let verdict = Verdict::about(self).text("has another calling convention than `extern \"");
        verdict.text(spelt).text("\"`")
    }
}

/// What `#[implements]` says of a function, through a type of the same name.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not marked as implementing a function of `{R}`"
)]
pub trait Implementation<R> {
    const INDEX: usize;
    const ADDRESS: fn() -> *const u8;
}

pub struct Entry<R> {
    pub(super) index: usize,
    pub(super) address: fn() -> *const u8,
    runtime: PhantomData<fn() -> R>,
}

impl<R: Runtime> Entry<R> {
    pub const fn of<I: Implementation<R>>() -> Self {
        Self { index: I::INDEX, address: I::ADDRESS, runtime: PhantomData }
    }

    /// `seen` has a `false` for each function.
    pub const fn check_all(mut entries: &[Self], seen: &mut [bool]) -> Verdict {
        while let [entry, rest @ ..] = entries {
            if seen[entry.index] {
                return Verdict::about(R::TABLE.row(entry.index)).text("has two implementations");
            }
            (seen[entry.index], entries) = (true, rest);
        }
        let (mut verdict, mut index) = (Verdict::FINE, 0);
        while index < seen.len() {
            if !seen[index] {
                let lead =
                    if verdict.length == 0 { "there is no implementation of `" } else { ", `" };
                verdict = verdict.text(lead).text(R::TABLE.symbol(index)).text("`");
            }
            index += 1;
        }
        verdict
    }
}
