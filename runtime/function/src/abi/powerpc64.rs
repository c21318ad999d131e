//! ELFv2 for little-endian 64-bit PowerPC.
//!
//! The rules are those of the "64-Bit ELF V2 ABI Specification", under "Parameter Passing in
//! Registers" and "Return Values". It follows clang in the size from which a value is `byval`, and
//! in the `inreg` on a struct of one float.

use super::call::{Call, Mode, Modes, array, integer, words};
use super::layout::Shape;
use crate::ir::{Attribute, Kind, LlvmType};

/// How many integer registers carry arguments, and how many a homogeneous aggregate may take.
const REGISTERS: u64 = 8;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    // A `long double` is a pair of doubles, and takes two registers.
    let floats = |shape: &Shape| {
        let (base, count) = shape.homogeneous()?;
        let fits = count * base.size.div_ceil(8) <= REGISTERS;
        fits.then(|| Mode::whole(array(count, call.model.literal(base))))
    };
    let result = |shape: &Shape| {
        if shape.is_complex {
            return Mode::fields(shape);
        }
        floats(shape).unwrap_or_else(|| match shape.size {
            ..=8 => Mode::whole(integer(shape.size)),
            9..=16 => Mode::whole(LlvmType::Struct(alloc::vec![integer(8); 2])),
            _ => Mode::Indirect,
        })
    };
    let parameter = |shape: &Shape| {
        if shape.is_complex {
            return Mode::fields(shape);
        }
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
