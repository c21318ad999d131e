//! ELFv2 for little-endian 64-bit PowerPC.

use super::{Call, Mode, Modes, Shape, array, integer, words};
use crate::{Attribute, Kind, LlvmType};

/// Of each sort, so many carry arguments.
const REGISTERS: u64 = 8;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    // A `long double` is a pair of doubles, and takes two registers.
    let floats = |shape: &Shape| {
        let (base, count) = shape.homogeneous()?;
        let fits = count * base.size.div_ceil(8) <= REGISTERS;
        fits.then(|| Mode::whole(array(count, call.model.literal(base))))
    };
    let result = |shape: &Shape| {
        floats(shape).unwrap_or_else(|| match shape.size {
            ..=8 => Mode::whole(integer(shape.size)),
            9..=16 => Mode::whole(LlvmType::Struct(alloc::vec![integer(8); 2])),
            _ => Mode::Indirect,
        })
    };
    let parameter = |shape: &Shape| {
        if let Some(float) = shape.only_scalar().filter(|ty| ty.is_float()) {
            return Mode::Pieces(
                alloc::vec![(0, float.clone())],
                Some(Attribute::flag(Kind::InReg)),
            );
        }
        let align = shape.align.clamp(8, 16);
        floats(shape).unwrap_or_else(|| match shape.size {
            ..=8 => Mode::whole(integer(shape.size)),
            size if size <= 8 * REGISTERS => Mode::whole(words(shape, align)),
            _ => Mode::ByVal(align),
        })
    };
    call.each_aggregate(&result, &parameter)
}
