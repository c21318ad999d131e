//! Stops the build if a Rust function or `static` would take or give a value in another way than
//! its row, or says that it may do what the row rules out.

use super::description::{Description, Form, Traits};
use super::layout::{Difference, difference};
use super::message::Message;
use crate::abi::DEVIATIONS;
use crate::ir::const_str::equal;
use crate::ir::convention::{C, STDCALL, SYSTEM_V, WIN64};
use crate::table::{Contract, FunctionTraits, Objection, SlotContract, SlotTraits, Variant};

/// LLVM's number for `extern "system"` on the target being compiled for.
pub const SYSTEM_CONVENTION: u32 =
    if cfg!(all(windows, target_arch = "x86")) { STDCALL } else { C };

const SIGN_EXTENDS_U32: bool = cfg!(any(
    target_arch = "loongarch64",
    target_arch = "mips64",
    target_arch = "mips64r6",
    target_arch = "riscv64"
));
const ZERO_EXTENDS_U32: bool =
    cfg!(any(target_arch = "powerpc64", target_arch = "s390x", target_arch = "sparc64"));
const IS_WIN64: bool =
    cfg!(all(target_arch = "x86_64", any(windows, target_os = "cygwin", target_os = "uefi")));

/// The position of the result, or of a variable's type, among a contract's slots.
const RESULT: usize = 0;

/// The lints that an implementation is excused from.
#[derive(Clone, Copy)]
pub struct Allowed {
    /// `broken-promise`
    pub broken_promise: bool,
    /// `unextended-integer`
    pub unextended_integer: bool,
}

/// Holds one item against its row, a part of its signature at a time.
pub struct Check {
    row: Contract,
    traits: u32,
    /// The table's types, by the positions that its contracts name.
    types: &'static [Description],
    allowed: Allowed,
    /// How many parameters have been counted, and how many of those checked.
    counted: usize,
    checked: usize,
}

impl Check {
    /// Starts on an item that implements a variant.
    #[track_caller]
    pub const fn new(variant: Variant, types: &'static [Description], allowed: Allowed) -> Self {
        let row = variant.any_contract().expect("this row is absent on every target and profile");
        let check = Self { row, traits: row.traits(), types, allowed, counted: 0, checked: 0 };
        if check.is(FunctionTraits::MIXED) {
            check.about().fail(&["has rows that differ by profile, so no one item implements it"]);
        }
        check
    }

    /// Counts a parameter that is left after `cfg`.
    pub const fn count(&mut self) {
        self.counted += 1;
    }

    /// Checks that the item is a function with as many parameters as were counted.
    #[track_caller]
    pub const fn function(&self) {
        let expected = self.row.parameter_count();
        if self.is(FunctionTraits::VARIABLE) {
            self.about().fail(&["is a variable, which takes a `static`"]);
        } else if self.is(FunctionTraits::VARIADIC) {
            self.about()
                .fail(&["is variadic, which a Rust function cannot be; write its body in C"]);
        } else if self.counted != expected {
            let noun = if expected == 1 { " parameter" } else { " parameters" };
            let message = self
                .about()
                .then(&["has "])
                .number(expected)
                .then(&[noun, ", but this function has "]);
            message.number(self.counted).fail(&[]);
        }
    }

    /// Checks the convention, by its number and by its name in Rust.
    #[track_caller]
    pub const fn convention(&self, number: u32, name: &str, unwinds: bool) {
        if self.row.convention() != number {
            self.about().fail(&["has another calling convention than `extern \"", name, "\"`"]);
        } else if unwinds && self.is(FunctionTraits::NO_UNWIND) {
            self.broken(self.about().then(&[
                "is `nounwind`, but `extern \"",
                name,
                "\"` may unwind",
            ]));
        }
    }

    /// Checks the symbol that the item is exported under.
    #[track_caller]
    pub const fn symbol(&self, found: &str) {
        if !equal(self.row.symbol(), found) {
            Message::new(&["the table's symbol is `", self.row.symbol()]).fail(&[
                "`, but this is exported as `",
                found,
                "`",
            ]);
        }
    }

    /// Checks the next parameter.
    #[track_caller]
    pub const fn parameter(&mut self, found: &Description) {
        self.checked += 1;
        let (position, slot) = (self.checked, self.row.slot(self.checked));
        self.value(position, slot, found);
        let traits = slot.traits();
        if found.traits & Traits::FREES != 0 {
            if traits & SlotTraits::NO_FREE != 0 {
                self.broken(
                    self.about_slot(position).then(&[" under `nofree`, but a `Box` may be freed"]),
                );
            }
            self.reach(position, slot, found);
        }
        if found.traits & Traits::WRITES != 0 && traits & SlotTraits::UNWRITTEN != 0 {
            let why = " under `readonly`, `readnone` or a `memory` that writes no argument, but this may be written through";
            self.broken(self.about_slot(position).then(&[why]));
        }
        if let Form::Signless = self.types[slot.ty()].form
            && traits & SlotTraits::ALWAYS_EXTENDED == 0
            && (found.size < 4 || (found.size == 4 && (SIGN_EXTENDS_U32 || ZERO_EXTENDS_U32)))
            && !self.allowed.unextended_integer
        {
            self.about_slot(position).fail(&[
                " with neither `signext` nor `zeroext`, but rustc relies on the caller to extend it; write `",
                found.name,
                "` in the table [unextended-integer]",
            ]);
        }
    }

    /// Checks the result.
    #[track_caller]
    pub const fn result(&self, found: &Description) {
        let slot = self.row.slot(RESULT);
        self.value(RESULT, slot, found);
        if found.traits & Traits::OPTIONAL != 0 && slot.traits() & SlotTraits::NON_NULL != 0 {
            self.broken(
                self.about_slot(RESULT)
                    .then(&[" under `nonnull` or `dereferenceable`, but this may be `None`"]),
            );
        } else if found.traits & Traits::UNINITIALISED != 0
            && slot.traits() & SlotTraits::NO_UNDEF != 0
        {
            self.broken(
                self.about_slot(RESULT).then(&[" under `noundef`, but this may be uninitialised"]),
            );
        }
        self.reach(RESULT, slot, found);
    }

    /// Checks the result `!`, which fits any that leaves the parameters where they are.
    #[track_caller]
    pub const fn never(&self) {
        if self.is(FunctionTraits::WIDE_RESULT) {
            self.about_slot(RESULT)
                .fail(&[", which may come through a hidden parameter; write that in place of `!`"]);
        } else if self.is(FunctionTraits::WILL_RETURN) {
            self.broken(self.about().then(&["is `willreturn`, but this never returns"]));
        }
    }

    /// Checks a `static`, whose type has the alignment `align`.
    #[track_caller]
    pub const fn variable(&self, found: &Description, align: usize, is_mutable: bool) {
        let (slot, may_change) = (self.row.slot(RESULT), is_mutable || found.has(Traits::CELL));
        if !self.is(FunctionTraits::VARIABLE) {
            self.about().fail(&["is a function, which takes an `extern \"C\" fn`"]);
        } else if self.is(FunctionTraits::THREAD_LOCAL) {
            self.about()
                .fail(&["is `thread_local`, which stable Rust cannot export; define it in C"]);
        } else if !may_change && !self.is(FunctionTraits::ALWAYS_CONSTANT) {
            self.about().fail(&["is not `constant`, so this must be a `static mut` or an atomic"]);
        } else if self.bytes(slot) > align {
            let message = self.about().then(&["has `align "]).number(self.bytes(slot));
            message.then(&["`, but this type is aligned to "]).number(align).fail(&[]);
        }
        self.same_type(RESULT, slot, found);
        if may_change && self.is(FunctionTraits::EVER_CONSTANT) {
            self.broken(self.about().then(&["is `constant`, but this may change"]));
        }
    }

    /// Checks how a parameter or the result travels.
    #[track_caller]
    const fn value(&self, position: usize, slot: SlotContract, found: &Description) {
        if let Some((objection, kind)) = slot.objection() {
            let (start, end) = match objection {
                Objection::InMemory => (
                    " with `",
                    "`, which Rust cannot say; declare a `struct`, and pass that by value",
                ),
                Objection::Elsewhere => (" with `", "`, which a Rust function looks for elsewhere"),
                Objection::LacksInReg => {
                    (" without `", "`, but `extern \"fastcall\"` looks for it in a register")
                }
                Objection::AfterWide => (
                    " after a wide one, and compilers disagree on whether it is `",
                    "` under `fastcall`",
                ),
            };
            self.about_slot(position).fail(&[start, kind.name(), end]);
        }
        self.same_type(position, slot, found);
        if found.traits & Traits::ATOMIC != 0 {
            self.about_slot(position).fail(&[
                ", but an atomic is passed as a struct; pass its value, or a reference to it",
            ]);
        }
        let mut deviations = slot.deviations();
        while deviations != 0 {
            let deviation = &DEVIATIONS[deviations.trailing_zeros() as usize];
            if deviation.is_here {
                self.about_slot(position).fail(&[", but rustc passes ", deviation.what]);
            }
            deviations &= deviations - 1;
        }
    }

    #[track_caller]
    const fn same_type(&self, position: usize, slot: SlotContract, found: &Description) {
        let wanted = &self.types[slot.ty()];
        if wanted.id == found.id {
            return;
        } else if !found.is_known() {
            found.fail_as_unknown();
        } else if let (Form::Signless, Form::Integer { .. } | Form::Bool) =
            (wanted.form, found.form)
        {
            return self.signless(position, slot, found);
        }
        let Some(difference) = difference(wanted, found) else { return };
        let message = self.about_slot(position).then(&[", but this is `", found.name, "`"]);
        match (difference, wanted.form, found.form) {
            (Difference::Lacks(field), ..) => message
                .then(&[", which has no `", field.ty.name, "` where the table has the field `", field.name])
                .fail(&["`"]),
            (Difference::Has(field), ..) => message.fail(&[", whose field `", field.name, "` the table lacks"]),
            (Difference::Layout, ..) => message.fail(&[", which has another size or alignment"]),
            (Difference::Grouping, ..) => message.fail(&[
                ", which this target passes in another way; give it the table's `packed` and `align`, and no field without a size",
            ]),
            (Difference::HiddenCallback, ..) => message.fail(&[
                ", whose types cannot be seen; write the `extern \"C\" fn(…)` out here, in place of its alias",
            ]),
            (_, Form::Foreign, _) => message.fail(&["; Rust has no such type, so pass it behind a `ptr`, or write the body in C"]),
            (_, Form::Struct(..) | Form::Union(..), _) => message.fail(&[]),
            (_, _, Form::Struct(..)) => message.fail(&["; only `repr(transparent)` passes a struct as its field"]),
            _ => message.fail(&[]),
        }
    }

    /// Checks an integer that stands for an `llvm(iN)`.
    #[track_caller]
    const fn signless(&self, position: usize, slot: SlotContract, found: &Description) {
        let wanted = &self.types[slot.ty()];
        let is_bool = matches!(found.form, Form::Bool);
        let opposite = match (found.form, found.size) {
            (_, 8..) => 0,
            (Form::Integer { is_signed: false }, 4) if !SIGN_EXTENDS_U32 && !ZERO_EXTENDS_U32 => 0,
            (Form::Integer { is_signed: false }, 4) if SIGN_EXTENDS_U32 => {
                SlotTraits::ZERO_EXTENDED
            }
            (Form::Integer { is_signed: true }, _) => SlotTraits::ZERO_EXTENDED,
            _ => SlotTraits::SIGN_EXTENDED,
        };
        let convention = self.row.convention();
        let is_pointer_sized = equal(found.name, "usize") || equal(found.name, "isize");
        if wanted.size != found.size
            || is_bool != equal(wanted.name, "llvm(i1)")
            || is_pointer_sized
        {
            self.about_slot(position).fail(&[", but this is `", found.name, "`"]);
        } else if slot.traits() & opposite != 0 {
            let word = if opposite == SlotTraits::ZERO_EXTENDED { "zeroext" } else { "signext" };
            self.about_slot(position).fail(&[" with `", word, "`, but this is `", found.name, "`"]);
        } else if found.size == 16
            && !self.is(FunctionTraits::VARIABLE)
            && (convention == WIN64 || (IS_WIN64 && convention != SYSTEM_V))
        {
            self.about_slot(position)
                .fail(&[", which rustc passes in another way on Win64; write `i128` or `u128`"]);
        }
    }

    /// Checks that a reference or a `Box` has as many bytes as the row promises.
    #[track_caller]
    const fn reach(&self, position: usize, slot: SlotContract, found: &Description) {
        if let Some(size) = found.pointee
            && size < self.bytes(slot)
        {
            let message = self
                .about_slot(position)
                .then(&[" under `dereferenceable("])
                .number(self.bytes(slot));
            self.broken(message.then(&[")`, but this points to a value of size "]).number(size));
        }
    }

    const fn bytes(&self, slot: SlotContract) -> usize {
        let measured = match slot.measured() {
            Some((ty, true)) => self.types[ty].align,
            Some((ty, false)) => self.types[ty].size,
            None => 0,
        };
        if measured > slot.bytes() { measured } else { slot.bytes() }
    }

    #[track_caller]
    const fn broken(&self, message: Message) {
        if !self.allowed.broken_promise {
            message.fail(&[" [broken-promise]"]);
        }
    }

    const fn is(&self, traits: u32) -> bool {
        self.traits & traits != 0
    }

    const fn about(&self) -> Message {
        Message::new(&["in the table, `", self.row.symbol(), "` "])
    }

    /// Starts a sentence with what the table has on a slot.
    const fn about_slot(&self, position: usize) -> Message {
        let slot = self.row.slot(position);
        let message = match position {
            RESULT if self.is(FunctionTraits::VARIABLE) => self.about().then(&["is `"]),
            RESULT => self.about().then(&["returns `"]),
            _ if slot.name().is_empty() => {
                self.about().then(&["takes parameter "]).number(position - 1).then(&[" as `"])
            }
            _ => self.about().then(&["takes `", slot.name(), "` as `"]),
        };
        message.then(&[self.types[slot.ty()].name, "`"])
    }
}
