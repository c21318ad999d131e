//! The basic C ABI of WebAssembly: an aggregate that is just one scalar travels as that scalar,
//! and any other in memory.
//!
//! The rules are those of "Basic C ABI" in WebAssembly's tool conventions, under "Function
//! signatures". It follows clang in marking the copy `byval`.

use super::call::{Call, Mode, Modes};
use super::layout::Shape;

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let as_scalar = |shape: &Shape| shape.only_scalar().cloned().map(Mode::whole);
    let result = |shape: &Shape| as_scalar(shape).unwrap_or(Mode::Indirect);
    let parameter = |shape: &Shape| as_scalar(shape).unwrap_or(Mode::ByVal(shape.align));
    call.each_aggregate(&result, &parameter)
}
