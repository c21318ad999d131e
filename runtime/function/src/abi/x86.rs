//! The System V ABI for i386: every aggregate is on the stack, and every struct is returned in
//! memory.
//!
//! The rules are those of the "Intel386 Architecture Processor Supplement", under "Parameter
//! Passing and Returning Values". It follows clang in which structs become several parameters.

use super::call::{Call, Mode, Modes, integer};
use super::layout::Shape;

const STACK_SLOT: u64 = 4;
const MOST_EXPANDED_BYTES: u64 = 16;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let result = |shape: &Shape| match shape.size {
        8 if shape.is_complex => Mode::whole(integer(8)),
        _ => Mode::Indirect,
    };
    call.each_aggregate(&result, &|shape| expanded(shape).unwrap_or(Mode::ByVal(STACK_SLOT)))
}

/// The fields as parameters, if they lie on the stack just as the whole would.
fn expanded(shape: &Shape) -> Option<Mode> {
    let is_word = |part: &Shape| matches!(part.size, 4 | 8) && part.scalar().is_some();
    let is_plain =
        |field: &Shape| is_word(field) || (field.is_complex && is_word(&field.fields()[0].1));
    let fields = shape.fields();
    let is_filled = fields.iter().all(|(_, field)| is_plain(field))
        && fields.iter().map(|(_, field)| field.size).sum::<u64>() == shape.size;
    if shape.is_complex || !is_filled || shape.size > MOST_EXPANDED_BYTES {
        return None;
    }
    Some(Mode::Pieces(
        shape.scalars().into_iter().map(|(offset, ty)| (offset, ty.clone())).collect(),
        None,
    ))
}
