//! The x86-64 convention of Windows: a value of 1, 2, 4 or 8 bytes is an integer, and any other is
//! passed by its address.
//!
//! The rules are those of Microsoft's "x64 calling convention", under "Parameter passing" and
//! "Return values". That has no `__int128` and no 80-bit float, so for those it follows clang.

use alloc::boxed::Box;

use super::call::{Call, Mode, Modes, integer};
use super::layout::Shape;
use crate::ir::LlvmType;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let mode = |shape: &Shape| match (shape.scalar(), shape.size) {
        (Some(_), ..=8) => Mode::Direct,
        // Where only `win64cc` asks for this convention, LLVM passes the address itself.
        (Some(LlvmType::X86Fp80), _) if !call.model.is_windows() => Mode::Direct,
        (None, 1 | 2 | 4 | 8) => Mode::whole(integer(shape.size)),
        _ => Mode::Indirect,
    };
    let result = match call.result.scalar() {
        // It comes back in XMM0.
        Some(LlvmType::Integer(128)) => Mode::whole(LlvmType::Vector(2, Box::new(integer(8)))),
        _ => mode(&call.result),
    };
    (result, call.parameters.iter().map(mode).collect())
}
