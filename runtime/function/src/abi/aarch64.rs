//! AAPCS64, and the variants of Apple and Windows.
//!
//! The rules are those of Arm's "Procedure Call Standard for the Arm 64-bit Architecture", under
//! "Parameter passing" and "Result return". The LLVM types follow clang, with its arrays of `ptr`
//! and its `alignstack`, and so do the variants.
//!
//! LLVM keeps an array in consecutive registers or else on the stack, so none are counted here.

use super::call::{Call, Mode, Modes, array, integer, words};
use super::layout::Shape;
use crate::ir::LlvmType;

/// A struct of up to this many floats of one type is passed in vector registers.
const MOST_FLOATS: u64 = 4;
const MOST_BYTES_IN_REGISTERS: u64 = 16;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    call.each_aggregate(&|shape| result(call, shape), &|shape| parameter(call, shape))
}

fn floats(shape: &Shape) -> Option<(&Shape, u64)> {
    shape.homogeneous().filter(|(_, count)| *count <= MOST_FLOATS)
}

fn result(call: &Call<'_>, shape: &Shape) -> Mode {
    Mode::whole(match shape.size {
        _ if floats(shape).is_some() => call.model.clangs_literal(shape),
        ..=8 => integer(shape.size),
        9..=MOST_BYTES_IN_REGISTERS if shape.align < 16 => words(shape, 8),
        9..=MOST_BYTES_IN_REGISTERS => integer(16),
        _ => return Mode::Indirect,
    })
}

fn parameter(call: &Call<'_>, shape: &Shape) -> Mode {
    let model = call.model;
    // Only the standard leaves an aggregate's own `align` out of account.
    let is_standard = !model.is_apple() && !model.is_windows();
    let align = if is_standard { shape.natural_align } else { shape.align }.clamp(8, 16);
    // Windows gives a variadic function no floating-point registers.
    if let Some((base, count)) = floats(shape).filter(|_| !(model.is_windows() && call.is_variadic))
    {
        return Mode::stack_aligned(
            array(count, model.literal(base)),
            is_standard.then_some(align),
        );
    }
    if shape.size > MOST_BYTES_IN_REGISTERS {
        return Mode::Indirect;
    }
    let unit = if align == 8 && holds_only_pointers(shape) {
        LlvmType::Pointer(0)
    } else {
        integer(align)
    };
    Mode::whole(if shape.size <= align { unit } else { array(2, unit) })
}

fn holds_only_pointers(shape: &Shape) -> bool {
    match shape.scalar() {
        Some(ty) => matches!(ty, LlvmType::Pointer(_)),
        None => shape.parts().all(|(_, part)| holds_only_pointers(part)),
    }
}
