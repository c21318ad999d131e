//! The ELF ABI for s390x: an aggregate of 1, 2, 4 or 8 bytes takes a register, any other value
//! above 8 bytes is passed by its address, and every aggregate is returned in memory.
//!
//! The rules are those of the "ELF Application Binary Interface s390x Supplement", under "Parameter
//! Passing" and "Return Values". It follows clang in `noext`, and in the padded struct of one
//! float.

use super::call::{Call, Mode, Modes, integer};
use super::layout::{Form, Shape};
use crate::ir::{Attribute, Kind, LlvmType};

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let is_plain = |shape: &Shape| shape.scalar().is_some() && shape.size <= 8;
    // LLVM wants to be told that a narrow integer is not extended, since it has a word for that.
    let unextended =
        (call.model.llvm >= Kind::NoExt.row().since).then(|| Attribute::flag(Kind::NoExt));
    let parameter = |shape: &Shape| match shape.size {
        _ if is_plain(shape) => Mode::Direct,
        _ if shape.is_complex => Mode::Indirect,
        2 if is_one_float(shape) => Mode::whole(LlvmType::Half),
        4 if is_one_float(shape) => Mode::whole(LlvmType::Float),
        8 if is_one_float(shape) => Mode::whole(LlvmType::Double),
        1 | 2 | 4 => Mode::Pieces(alloc::vec![(0, integer(shape.size))], unextended.clone()),
        8 => Mode::whole(integer(8)),
        _ => Mode::Indirect,
    };
    let result = if is_plain(&call.result) { Mode::Direct } else { Mode::Indirect };
    (result, call.parameters.iter().map(parameter).collect())
}

/// Whether it is a float inside structs of one field. An array or a union does not count.
fn is_one_float(shape: &Shape) -> bool {
    match &shape.form {
        Form::Scalar(ty) => ty.is_float(),
        Form::Struct(fields) => matches!(&fields[..], [(_, field)] if is_one_float(field)),
        Form::Array(..) | Form::Union(_) => false,
    }
}
