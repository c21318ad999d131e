//! The System V ABI for i386: every aggregate is on the stack, and every one is returned in memory.

use alloc::vec::Vec;

use super::layout::Form;
use super::{Call, Mode, Modes, Shape};

const STACK_SLOT: u64 = 4;
const MOST_EXPANDED_BYTES: u64 = 16;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    call.each_aggregate(&|_| Mode::Indirect, &|shape| {
        expanded(shape).unwrap_or(Mode::ByVal(STACK_SLOT))
    })
}

/// The fields as parameters, if they lie on the stack just as the whole would.
fn expanded(shape: &Shape) -> Option<Mode> {
    let mut fields: Vec<_> = shape.fields().iter().collect();
    let is_filled =
        fields.iter().all(|(_, field)| matches!(field.size, 4 | 8) && field.scalar().is_some())
            && fields.iter().map(|(_, field)| field.size).sum::<u64>() == shape.size;
    if !is_filled || shape.size > MOST_EXPANDED_BYTES {
        return None;
    }
    if let Form::Union(_) = shape.form {
        fields = fields.into_iter().rev().max_by_key(|(_, field)| field.size).into_iter().collect();
    }
    let pieces =
        fields.iter().filter_map(|(offset, field)| Some((*offset, field.scalar()?.clone())));
    Some(Mode::Pieces(pieces.collect(), None))
}
