//! The basic C ABI of WebAssembly: an aggregate that is just one scalar travels as that scalar,
//! and any other in memory.

use super::{Call, Mode, Modes, Shape};

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let as_scalar = |shape: &Shape| shape.only_scalar().cloned().map(Mode::whole);
    let result = |shape: &Shape| as_scalar(shape).unwrap_or(Mode::Indirect);
    let parameter = |shape: &Shape| as_scalar(shape).unwrap_or(Mode::ByVal(shape.align));
    call.each_aggregate(&result, &parameter)
}
