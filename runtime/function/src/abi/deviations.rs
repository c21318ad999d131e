//! Where other compilers do not follow the C ABI as clang does, which is as attrgen does.
//!
//! Each row gave a wrong value when it ran, or shows in the compiler's output. `#[implements]`, the
//! C header and the Cranelift glue consult this table, and refuse the functions that it finds.

use alloc::vec::Vec;

use super::layout::{Form, Shape};
use crate::ir::{LlvmType, Signature, Slot, Type};
use crate::targets::{Abi, Arch, DataModel, Os, Target};

/// A compiler on the other side of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partner {
    /// rustc 1.95.
    Rustc,
    /// GCC 12.
    Gcc,
}

/// One sort of value that a partner passes in another way on some targets.
pub struct Deviation {
    /// Who does.
    pub partner: Partner,
    /// Completes "rustc passes …" or "GCC passes …", and says what to write instead.
    pub what: &'static str,
    /// One of the targets.
    pub example: &'static str,
    /// Whether rustc is compiling this crate for one of the targets.
    pub(crate) is_here: bool,
    is_on: fn(&Target) -> bool,
    concerns: fn(&Passed<'_>) -> bool,
}

/// A parameter or a result on a target.
struct Passed<'a> {
    ty: &'a Type,
    shape: Shape,
    /// `None` for the result.
    earlier: Option<&'a [Type]>,
    signature: &'a Signature,
    model: &'a DataModel,
}

pub(crate) const DEVIATIONS: &[Deviation] = &[
    Deviation {
        partner: Partner::Rustc,
        what: "a struct of a pointer and a float in other registers than C on this target; make the pointer a `usize`",
        example: "riscv64-linux-gnu",
        is_here: cfg!(any(target_arch = "riscv64", target_arch = "loongarch64")),
        is_on: |target| matches!(target.platform.arch, Arch::RiscV64 | Arch::LoongArch64),
        concerns: is_pointer_and_float,
    },
    Deviation {
        partner: Partner::Rustc,
        what: "one float in an array or a union as a float on this target, and C as an integer; pass the float itself",
        example: "s390x-linux-gnu",
        is_here: cfg!(target_arch = "s390x"),
        is_on: |target| target.platform.arch == Arch::S390x,
        concerns: |it| {
            it.earlier.is_some() && it.shape.size <= 8 && hides_one_float(&it.shape) == Some(true)
        },
    },
    Deviation {
        partner: Partner::Rustc,
        what: "a struct with `align 8` at an even word on this target, and C at any; give it a field of 8 bytes",
        example: "armv7-linux-gnueabihf",
        is_here: cfg!(target_arch = "arm"),
        is_on: |target| target.platform.arch == Arch::Arm,
        concerns: is_overaligned_at_odd_word,
    },
    Deviation {
        partner: Partner::Rustc,
        what: "a union of scalars of one size as a scalar on this target, and C in memory; pass one of the scalars",
        example: "wasm32-unknown-unknown",
        is_here: cfg!(target_arch = "wasm32"),
        is_on: |target| target.platform.arch == Arch::Wasm32,
        concerns: |it| it.shape.only_scalar().is_none() && filling_scalar(&it.shape).is_some(),
    },
    Deviation {
        partner: Partner::Rustc,
        what: "a `c_long` of 64 bits on this target, and C one of 32; write `i32` or `u32`",
        example: "x86_64-unknown-uefi",
        is_here: cfg!(all(target_os = "uefi", target_pointer_width = "64")),
        is_on: |target| target.platform.os == Os::Uefi && target.pointer_bits() == 64,
        concerns: |it| it.ty.holds(&|ty| matches!(ty, Type::CLong | Type::CUlong)),
    },
    Deviation {
        partner: Partner::Rustc,
        what: "a signed `c_char` on this target, and C an unsigned one; write `i8` or `u8`",
        example: "armv7-sony-vita-newlibeabihf",
        is_here: cfg!(target_os = "vita"),
        is_on: |target| target.triple().contains("-vita"),
        concerns: |it| *it.ty == Type::CChar,
    },
    Deviation {
        partner: Partner::Gcc,
        what: "a small struct with an array of packed structs in registers on x86-64, and clang in memory; \
               pass it behind a `ptr`",
        example: "x86_64-linux-gnu",
        is_here: false,
        is_on: |target| DataModel::of(target).abi_under(0) == Some(Abi::SystemV),
        concerns: |it| {
            it.shape.size <= 16 && !is_misaligned(&it.shape, 0, 1) && is_misaligned(&it.shape, 0, 2)
        },
    },
];

impl Deviation {
    /// Those of a partner.
    pub fn of(partner: Partner) -> impl Iterator<Item = &'static Self> {
        DEVIATIONS.iter().filter(move |each| each.partner == partner)
    }

    /// The first value that the partner passes in another way on a target. One that is or holds a
    /// callback counts if a value of the callback does.
    pub fn find(&self, signature: &Signature, target: &Target) -> Option<Slot> {
        let model = (self.is_on)(target).then(|| DataModel::of(target))?;
        self.find_under(signature, &model)
    }

    fn find_under(&self, signature: &Signature, model: &DataModel) -> Option<Slot> {
        let is_concerned = |&(slot, ty): &(Slot, &Type)| {
            let earlier = match slot {
                Slot::Parameter(index) => Some(&signature.parameters[..index]),
                _ => None,
            };
            let is_such = |shape| (self.concerns)(&Passed { ty, shape, earlier, signature, model });
            let calls_back = |ty: &Type| matches!(ty, Type::Callback(inner) if self.find_under(inner, model).is_some());
            (!ty.is_basic() && model.shape(ty).is_ok_and(is_such)) || ty.holds(&calls_back)
        };
        signature.types().find(is_concerned).map(|(slot, _)| slot)
    }
}

fn is_pointer_and_float(passed: &Passed<'_>) -> bool {
    let is_union = |ty: &Type| matches!(ty, Type::Aggregate(inner) if inner.is_union());
    if passed.shape.size > 16 || passed.ty.holds(&is_union) {
        return false;
    }
    let types: Vec<&LlvmType> = passed.shape.scalars().into_iter().map(|(_, ty)| ty).collect();
    matches!(types[..], [LlvmType::Pointer(_), other] | [other, LlvmType::Pointer(_)] if other.is_float())
}

/// If it holds one float and nothing else, whether that is inside an array or a union.
fn hides_one_float(shape: &Shape) -> Option<bool> {
    let mut parts = shape.parts();
    match (&shape.form, parts.next(), parts.next()) {
        (Form::Scalar(ty), ..) => ty.is_float().then_some(false),
        (Form::Struct(_), Some((_, only)), None) => hides_one_float(only),
        (_, Some((_, only)), None) => hides_one_float(only).map(|_| true),
        _ => None,
    }
}

/// Only integers and pointers before it are counted. After any other value, it may be at an odd word.
fn is_overaligned_at_odd_word(passed: &Passed<'_>) -> bool {
    let Passed { shape, earlier: Some(earlier), signature, model, .. } = passed else {
        return false;
    };
    let add = |words: u64, ty: &Type| {
        let size =
            model.shape(ty).ok().filter(|it| it.scalar().is_some_and(|ty| !ty.is_float()))?.size;
        Some(if size == 8 { words.next_multiple_of(2) + 2 } else { words + 1 })
    };
    let words =
        (!signature.result.is_composite()).then(|| earlier.iter().try_fold(0, add)).flatten();
    shape.align >= 8 && shape.natural_align < 8 && words.is_none_or(|words| words % 2 == 1)
}

/// Whether the one scalar that fills it is a float, where each member of a union has such a scalar.
fn filling_scalar(shape: &Shape) -> Option<bool> {
    let filling = |part: &Shape| filling_scalar(part).filter(|_| part.size == shape.size);
    let mut parts = shape.parts().map(|(_, part)| filling(part));
    match shape.scalar() {
        Some(ty) => Some(ty.is_float()),
        None => parts.next()?.filter(|&first| parts.all(|other| other == Some(first))),
    }
}

/// Whether a scalar is off its alignment, in the first so many elements of each array.
fn is_misaligned(shape: &Shape, offset: u64, elements: usize) -> bool {
    let count = if let Form::Array(..) = shape.form { elements } else { usize::MAX };
    match shape.scalar() {
        Some(_) => !offset.is_multiple_of(shape.align),
        None => shape
            .parts()
            .take(count)
            .any(|(start, part)| is_misaligned(part, offset + start, elements)),
    }
}
