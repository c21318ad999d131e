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
    /// Cranelift 0.135 to 0.139.
    Cranelift,
}

/// One sort of value that a partner passes in another way on some targets.
pub struct Deviation {
    /// The compiler that departs from the C ABI.
    pub partner: Partner,
    /// Completes "rustc passes …" or "GCC passes …", and says what to write instead. For
    /// Cranelift, it completes "Cranelift cannot express …".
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
    /// Cranelift goes wrong by where a value lands, and only its glue works that out.
    placed: Option<&'a Placed<'a>>,
}

/// One parameter or the result of a lowered declaration, and where C puts it.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) ty: &'a LlvmType,
    /// How many registers it needs, and whether those are for floats and vectors.
    pub(crate) registers: u32,
    pub(crate) is_float: bool,
    /// How many registers of its own class are free, and how many for integers.
    pub(crate) free: u32,
    pub(crate) free_integers: u32,
    pub(crate) is_extended: bool,
    pub(crate) is_copied: bool,
    /// Whether C aligns it to 16 on the stack, where Cranelift would align its parts to 8.
    pub(crate) is_overaligned: bool,
    /// Whether an `i128` before it went to the stack.
    pub(crate) follows_i128_on_stack: bool,
    pub(crate) follows_vector: bool,
}

impl Placed<'_> {
    fn is_on_stack(&self) -> bool {
        self.registers > self.free
    }
}

impl Passed<'_> {
    fn is_placed(&self, test: fn(&Placed<'_>) -> bool) -> bool {
        self.placed.is_some_and(test)
    }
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
    cranelift(
        "an integer after an `i128` that went to the stack; put the `i128` earlier",
        "x86_64-linux-gnu",
        |target| target.platform.arch == Arch::X86_64,
        |it| {
            it.is_placed(|it| {
                it.follows_i128_on_stack && !it.is_float && it.registers == 1 && it.free == 1
            })
        },
    ),
    cranelift(
        "a copy on the stack, for which it calls `memcpy` under the callee's convention",
        "x86_64-pc-windows-msvc",
        |target| target.platform.is_win64(),
        |it| it.is_placed(|it| it.is_copied),
    ),
    cranelift(
        "such floats once the registers have run out",
        "aarch64-linux-gnu",
        |target| target.platform.arch == Arch::AArch64,
        |it| {
            it.is_placed(|it| {
                it.is_float && it.is_on_stack() && (it.is_overaligned || is_packed_in_words(it))
            })
        },
    ),
    cranelift(
        "a value on the stack that is aligned to 16; put it earlier",
        "riscv64-linux-gnu",
        |target| target.platform.arch == Arch::RiscV64,
        |it| it.is_placed(|it| it.is_overaligned && it.free == 0),
    ),
    cranelift(
        "a vector; pass it behind a `ptr`",
        "riscv64-linux-gnu",
        |target| target.platform.arch == Arch::RiscV64,
        |it| it.is_placed(|it| matches!(it.ty, LlvmType::Vector(..))),
    ),
    cranelift(
        "a ninth float, which C puts in an integer register",
        "riscv64-linux-gnu",
        |target| target.platform.arch == Arch::RiscV64,
        |it| it.is_placed(|it| it.is_float && it.is_on_stack() && it.free_integers > 0),
    ),
    cranelift(
        "a second vector; pass it behind a `ptr`",
        "s390x-linux-gnu",
        |target| target.platform.arch == Arch::S390x,
        |it| it.is_placed(|it| it.follows_vector && matches!(it.ty, LlvmType::Vector(..))),
    ),
    cranelift(
        "a float in an integer register, where this target has it",
        "aarch64-unknown-none-softfloat",
        |target| {
            matches!(target.platform.arch, Arch::AArch64 | Arch::RiscV64)
                && !target.platform.is_hard_float
        },
        |it| it.is_placed(|it| it.is_float),
    ),
    // The glue works round the rest.
    DEFAULT_CONVENTION,
    FRAME_ALIGNED_TO_8,
    IGNORED_EXTENSION,
    LAST_REGISTERS,
    WORD_ON_PACKED_STACK,
];

/// The glue names the convention of Windows.
pub(crate) const DEFAULT_CONVENTION: Deviation = cranelift(
    "C's convention by its default, which is System V",
    "x86_64-unknown-uefi",
    |target| target.platform.is_win64(),
    |_| false,
);

/// The glue takes a larger slot, and rounds its address up.
pub(crate) const FRAME_ALIGNED_TO_8: Deviation = cranelift(
    "a stack slot that is aligned to 16",
    "s390x-linux-gnu",
    |target| target.platform.arch == Arch::S390x,
    |_| false,
);

/// The glue extends the value itself, and passes an `i32`.
pub(crate) const IGNORED_EXTENSION: Deviation = cranelift(
    "an extension, which it ignores",
    "aarch64-linux-gnu",
    |target| target.platform.arch == Arch::AArch64 && target.platform.os != Os::Darwin,
    |it| it.is_placed(|it| it.is_extended),
);

/// The glue fills those registers.
pub(crate) const LAST_REGISTERS: Deviation = cranelift(
    "a value that is too large for the last registers, which C then leaves unused",
    "aarch64-linux-gnu",
    |target| target.platform.arch == Arch::AArch64,
    |it| it.is_placed(|it| it.is_on_stack() && it.free > 0),
);

/// Cranelift's store would overwrite the next argument. The glue leaves the extension out, since C
/// reads none on Apple's stack.
pub(crate) const WORD_ON_PACKED_STACK: Deviation = cranelift(
    "an extended integer on the stack, which it stores as 8 bytes",
    "aarch64-apple-darwin",
    |target| target.platform.arch == Arch::AArch64 && target.platform.os == Os::Darwin,
    |it| it.is_placed(|it| it.is_extended && it.is_on_stack()),
);

const fn cranelift(
    what: &'static str,
    example: &'static str,
    is_on: fn(&Target) -> bool,
    concerns: fn(&Passed<'_>) -> bool,
) -> Deviation {
    Deviation { partner: Partner::Cranelift, what, example, is_here: false, is_on, concerns }
}

/// Whether rustc reads 32 bits of a `bool` that it receives, where C defines only 8. Both glues
/// extend one there, so no function is refused for it.
pub(crate) fn rustc_reads_wide_bool(target: &Target) -> bool {
    matches!(target.platform.arch, Arch::AArch64 | Arch::Arm64Ec)
        && target.platform.os != Os::Darwin
}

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

    /// Whether some value may meet it on a target.
    pub(crate) fn is_on(&self, target: &Target) -> bool {
        (self.is_on)(target)
    }

    /// Whether it concerns what Cranelift has for a value of a signature, or for a piece of one.
    pub(crate) fn concerns(
        &self,
        signature: &Signature,
        placed: &Placed<'_>,
        target: &Target,
    ) -> bool {
        let (ty, shape, model) = (&Type::Void, Shape::NOTHING, &DataModel::of(target));
        let passed = Passed { ty, shape, earlier: None, signature, model, placed: Some(placed) };
        self.is_on(target) && (self.concerns)(&passed)
    }

    fn find_under(&self, signature: &Signature, model: &DataModel) -> Option<Slot> {
        let is_concerned = |&(slot, ty): &(Slot, &Type)| {
            let earlier = match slot {
                Slot::Parameter(index) => Some(&signature.parameters[..index]),
                _ => None,
            };
            let is_such = |shape| {
                (self.concerns)(&Passed { ty, shape, earlier, signature, model, placed: None })
            };
            let calls_back = |ty: &Type| matches!(ty, Type::Callback(inner) if self.find_under(inner, model).is_some());
            (!ty.is_basic() && model.shape(ty).is_ok_and(is_such)) || ty.holds(&calls_back)
        };
        signature.types().find(is_concerned).map(|(slot, _)| slot)
    }
}

/// Whether it is several floats that share words of the stack. Cranelift gives each its own.
fn is_packed_in_words(placed: &Placed<'_>) -> bool {
    let size = placed.ty.layout().map_or(0, |(size, _)| size);
    placed.registers > 1 && size < 8 * u64::from(placed.registers)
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

/// Only integers and pointers before it are counted. After any other value, it may be at an odd
/// word.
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

/// Whether a scalar in the type is misaligned. It looks at the first `elements` elements of each
/// array.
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
