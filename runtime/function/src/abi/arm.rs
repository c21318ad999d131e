//! AAPCS for 32-bit Arm, with floats in VFP registers.
//!
//! The rules are those of Arm's "Procedure Call Standard for the Arm Architecture", under
//! "Parameter Passing", "Result Return" and "VFP and SIMD vector Register Arguments". It follows
//! clang in the size from which a value is `byval`, and in taking no `f16` for a homogeneous
//! aggregate.

use super::call::{Call, Mode, Modes, integer, words};
use super::layout::Shape;

/// A struct of up to this many floats of one type is passed in VFP registers.
const MOST_FLOATS: u64 = 4;
/// A larger value is copied by `byval`. Either way it starts in the core registers that are left.
const MOST_BYTES_AS_WORDS: u64 = 64;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    // A variadic function follows the base standard, which has no VFP registers.
    let float_align = |shape: &Shape| match shape.homogeneous() {
        Some((base, ..=MOST_FLOATS)) if !call.is_variadic && base.size > 2 => Some(base.align),
        _ => None,
    };
    let result = |shape: &Shape| match shape.size {
        _ if float_align(shape).is_some() => Mode::whole(call.model.clangs_literal(shape)),
        ..=4 => Mode::whole(integer(shape.size.next_power_of_two())),
        _ => Mode::Indirect,
    };
    let parameter = |shape: &Shape| {
        let align = shape.natural_align.clamp(4, 8);
        match float_align(shape) {
            Some(base) => {
                let raised = (shape.natural_align > base).then_some(align);
                Mode::stack_aligned(call.model.clangs_literal(shape), raised)
            }
            None if shape.size > MOST_BYTES_AS_WORDS => Mode::ByVal(align),
            None => Mode::whole(words(shape, align)),
        }
    };
    call.each_aggregate(&result, &parameter)
}
