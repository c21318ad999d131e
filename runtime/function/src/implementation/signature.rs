//! The errors: a Rust function that would take or give a value in another way than its row.

use super::abi_type::{Description, Form};
use super::layout::{Shape, in_rust};
use super::verdict::Verdict;
use crate::Slot;
use crate::keywords::{FASTCALL, STDCALL, SYSTEM_V, WIN64};
use crate::table::{Row, Spelling};
use crate::text::{equal, is_among};

/// LLVM's number for `extern "system"` on the target being compiled for.
pub const SYSTEM_CONVENTION: u64 =
    if cfg!(all(windows, target_arch = "x86")) { STDCALL as u64 } else { 0 };

const SIGN_EXTENDS_U32: bool = cfg!(any(
    target_arch = "loongarch64",
    target_arch = "mips64",
    target_arch = "mips64r6",
    target_arch = "riscv64"
));
const ZERO_EXTENDS_U32: bool =
    cfg!(any(target_arch = "powerpc64", target_arch = "s390x", target_arch = "sparc64"));
pub(super) const EXTENDS_32_BITS: bool = SIGN_EXTENDS_U32 || ZERO_EXTENDS_U32;
const AGAINST_U32: &[&str] = match (SIGN_EXTENDS_U32, ZERO_EXTENDS_U32) {
    (true, _) => &["zeroext"],
    (_, true) => &["signext"],
    _ => &[],
};

/// Rust's types that an integer without a sign stands for, and the attribute that rules each out.
const SIGNLESS: &[(&str, &str, &[&str])] = &[
    ("llvm(i1)", "bool", &["signext"]),
    ("llvm(i8)", "i8", &["zeroext"]),
    ("llvm(i8)", "u8", &["signext"]),
    ("llvm(i16)", "i16", &["zeroext"]),
    ("llvm(i16)", "u16", &["signext"]),
    ("llvm(i32)", "i32", &["zeroext"]),
    ("llvm(i32)", "u32", AGAINST_U32),
    ("llvm(i64)", "i64", &[]),
    ("llvm(i64)", "u64", &[]),
    ("llvm(i128)", "i128", &[]),
    ("llvm(i128)", "u128", &[]),
];

/// What sends a value through memory. A Rust function has these only where rustc adds them.
const IN_MEMORY: &[&str] = &["byref", "byval", "inalloca", "preallocated", "sret"];
/// What sends a value to a register or a place of its own.
const ELSEWHERE: &[&str] = &["alignstack", "nest", "swiftasync", "swifterror", "swiftself"];

/// The registers that `fastcall` has for parameters.
const FASTCALL_REGISTERS: usize = 2;

impl Description {
    pub const fn check_known(&self) -> Verdict {
        if self.is_known() {
            return Verdict::FINE;
        }
        Verdict::FINE.text("`").text(self.word).text(
            "` has no known type in a runtime's table; derive or implement `AbiType` for it, or pass \
             it behind a thin pointer",
        )
    }
}

impl Row {
    pub const fn check_count(self, found: usize) -> Verdict {
        let expected = self.parameter_count();
        if self.is_variable() {
            Verdict::about(self).text("is a variable, which takes a `static`")
        } else if self.is_mixed() {
            Verdict::about(self).text("has rows that differ by profile, so no one function fits")
        } else if self.is_variadic() {
            Verdict::about(self).text("is variadic, which a Rust function cannot be")
        } else if found == expected {
            Verdict::FINE
        } else {
            let noun = if expected == 1 { " parameter" } else { " parameters" };
            let verdict = Verdict::about(self).text("has ").number(expected).text(noun);
            verdict.text(", but this function has ").number(found)
        }
    }

    pub const fn check_value(self, slot: Slot, found: &Description) -> Verdict {
        // A parameter too many is `check_count`'s to report.
        let Some(expected) = self.type_name(slot) else {
            return Verdict::FINE;
        };
        let verdict = Verdict::about_slot(self, slot).text(Spelling::new(expected).name());
        if let Some(attribute) = self.in_any_combination(slot).find(IN_MEMORY) {
            let advice = "]`, which Rust cannot say; declare a `struct`, and pass that by value";
            verdict.text(" [").text(attribute).text(advice)
        } else if let Some(attribute) = self.in_any_combination(slot).find(ELSEWHERE) {
            verdict.text(" [").text(attribute).text("]`, which a Rust function looks for elsewhere")
        } else if let Some(trouble) = self.register_trouble(slot) {
            verdict.text(trouble)
        } else if !found.is_known() {
            found.check_known()
        } else if equal(expected, "llvm(i128)") && self.is_win64() {
            verdict.text("`, which rustc passes in another way on Win64; write `i128` or `u128`")
        } else {
            self.check_type(slot, expected, found, verdict)
        }
    }

    /// `verdict` is the start of a message, up to the expected type.
    pub(super) const fn check_type(
        self,
        slot: Slot,
        expected: &'static str,
        found: &Description,
        mut verdict: Verdict,
    ) -> Verdict {
        let (wanted, name) = (Spelling::new(expected), Spelling::new(found.word).name());
        let is_spelt = matches!(found.form, Form::Spelt);
        if (is_spelt && equal(in_rust(expected), in_rust(found.word)))
            || (wanted.is_aggregate() && Shape::Spelt(wanted).travels_as(Shape::of(found)))
        {
            return Verdict::FINE;
        }
        let mut rows = SIGNLESS;
        while let [(signless, rust, opposite), rest @ ..] = rows {
            if is_spelt && equal(signless, expected) && equal(rust, in_rust(found.word)) {
                match self.in_any_combination(slot).find(opposite) {
                    Some(attribute) => verdict = verdict.text(" [").text(attribute).text("]"),
                    None => return Verdict::FINE,
                }
            }
            rows = rest;
        }
        let verdict = verdict.text("`, but this is `").text(name).text("`");
        match (wanted.layout(), Shape::of(found).layout()) {
            (Some(one), Some(other)) if wanted.is_aggregate() && one.0 == other.0 => {
                verdict.text(", which is as large but has other fields or another alignment")
            }
            _ if !wanted.is_aggregate() && matches!(found.form, Form::Derived { .. }) => {
                verdict.text("; only `repr(transparent)` passes a struct as its field")
            }
            _ => verdict,
        }
    }

    /// A function that never returns fits any result that leaves the parameters where they are.
    pub const fn check_never(self) -> Verdict {
        match self.type_name(Slot::Result) {
            Some(result) if !is_narrow(result) && !is_among(result, OTHER_SCALARS) => {
                let verdict =
                    Verdict::about_slot(self, Slot::Result).text(Spelling::new(result).name());
                verdict.text(
                    "`, which may come through a hidden parameter; write that in place of `!`",
                )
            }
            _ => Verdict::FINE,
        }
    }

    /// The rest of a message, if `inreg` is not just where rustc puts it.
    const fn register_trouble(self, slot: Slot) -> Option<&'static str> {
        let (mut words, mut marked) = (self.in_any_combination(slot), 0);
        while words.find(&["inreg"]).is_some() {
            marked += 1;
        }
        match self.takes_fastcall_register(slot) {
            Some(false) if marked > 0 => {
                Some(" [inreg]`, which a Rust function looks for elsewhere")
            }
            Some(true) if marked < self.combinations() => {
                Some("` without `inreg`, but `extern \"fastcall\"` looks for it in a register")
            }
            Some(_) => None,
            None => Some("` after a wide one, and compilers disagree on where `fastcall` puts it"),
        }
    }

    /// `None` after a value that some compilers let use the registers up.
    const fn takes_fastcall_register(self, slot: Slot) -> Option<bool> {
        let (Slot::Parameter(index), Some(own)) = (slot, self.type_name(slot)) else {
            return Some(false);
        };
        if self.convention() != FASTCALL as u64 || !is_narrow(own) {
            return Some(false);
        }
        let (mut earlier, mut used) = (0, 0);
        while earlier < index && used < FASTCALL_REGISTERS {
            match self.type_name(Slot::Parameter(earlier)) {
                Some(word) if is_narrow(word) => used += 1,
                Some(word) if is_among(word, &["f32", "f64"]) => {}
                _ => return None,
            }
            earlier += 1;
        }
        Some(used < FASTCALL_REGISTERS)
    }

    const fn is_win64(self) -> bool {
        let is_default = cfg!(all(
            target_arch = "x86_64",
            any(windows, target_os = "cygwin", target_os = "uefi")
        ));
        self.convention() == WIN64 as u64 || (is_default && self.convention() != SYSTEM_V as u64)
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

/// The results that come back in registers on every target, besides those that are narrow.
const OTHER_SCALARS: &[&str] = &["void", "f32", "f64", "i64", "u64", "llvm(i64)"];

/// Whether it is a pointer or an integer that fills one register of 32-bit x86.
const fn is_narrow(word: &str) -> bool {
    const NARROW: &[&str] = &[
        "bool",
        "i8",
        "i16",
        "i32",
        "isize",
        "u8",
        "u16",
        "u32",
        "usize",
        "ptr",
        "c_char",
        "c_int",
        "c_uint",
        "c_long",
        "c_ulong",
        "llvm(i1)",
        "llvm(i8)",
        "llvm(i16)",
        "llvm(i32)",
    ];
    is_among(word, NARROW)
}
