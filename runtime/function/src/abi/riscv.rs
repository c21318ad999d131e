//! LP64D, which 64-bit RISC-V and LoongArch share.
//!
//! A struct of one or two floats, or of a float and an integer, takes a register for each while
//! those last. Any other value of up to 16 bytes travels as integers.
//!
//! The rules are those of the "RISC-V ABIs Specification", under "Integer Calling Convention" and
//! "Hardware Floating-point Calling Convention", and of the "Procedure Call Standard for the
//! LoongArch Architecture". It follows clang in taking a pointer beside a float for no integer.

use alloc::vec::Vec;

use super::call::{Call, Mode, Modes, integer, words};
use super::layout::{Form, Shape};
use crate::ir::LlvmType;

const ARGUMENT_REGISTERS: u64 = 8;
const RESULT_REGISTERS: u64 = 2;

/// How many registers of each class are left for arguments.
struct Registers {
    integers: u64,
    floats: u64,
}

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let result =
        Registers { integers: RESULT_REGISTERS, floats: RESULT_REGISTERS }.take(&call.result);
    let integers = ARGUMENT_REGISTERS - u64::from(matches!(result, Mode::Indirect));
    let mut registers = Registers { integers, floats: ARGUMENT_REGISTERS };
    (result, call.parameters.iter().map(|shape| registers.take(shape)).collect())
}

impl Registers {
    fn take(&mut self, shape: &Shape) -> Mode {
        let mut scalars = Vec::new();
        if flatten(shape, 0, &mut scalars) {
            let floats = scalars.iter().filter(|(_, ty)| ty.is_float()).count() as u64;
            let integers = scalars.len() as u64 - floats;
            if (1..=self.floats).contains(&floats) && integers <= self.integers {
                (self.floats, self.integers) = (self.floats - floats, self.integers - integers);
                return if shape.scalar().is_some() {
                    Mode::Direct
                } else {
                    Mode::Pieces(scalars, None)
                };
            }
        }
        let is_pair = (9..=16).contains(&shape.size);
        self.integers = self.integers.saturating_sub(1 + u64::from(is_pair));
        match shape.size {
            _ if shape.scalar().is_some() => Mode::Direct,
            ..=8 => Mode::whole(integer(8)),
            9..=16 if shape.align == 16 => Mode::whole(integer(16)),
            9..=16 => Mode::whole(words(shape, 8)),
            _ => Mode::Indirect,
        }
    }
}

/// Whether it is at most two floats or integers of a register's width, which go to `scalars`.
fn flatten(shape: &Shape, offset: u64, scalars: &mut Vec<(u64, LlvmType)>) -> bool {
    match &shape.form {
        Form::Union(_) | Form::Scalar(LlvmType::Pointer(_)) => false,
        Form::Scalar(ty) => {
            scalars.push((offset, ty.clone()));
            shape.size <= 8 && scalars.len() <= 2
        }
        _ => shape.parts().all(|(start, part)| flatten(part, offset + start, scalars)),
    }
}
