//! The C ABI: how each target lays structs out, and how it passes them and C's widest scalars.
//!
//! Each ABI is a file with one function, from the [`Shape`]s of a call to a [`Mode`] for each.
//! Where an ABI leaves the LLVM types open, they are those that clang chooses, so that a
//! declaration fits a module that clang made.

mod aarch64;
mod arm;
mod data_model;
mod layout;
mod literal;
mod lowering;
mod passing;

mod powerpc64;
mod promises;
mod riscv;
mod s390x;
mod wasm;
mod win64;
mod x86;
mod x86_64;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) use data_model::DataModel;
pub use layout::Layout;
pub(super) use layout::Placement;
use layout::Shape;
pub(super) use lowering::lower;
pub use lowering::{lacks_rule, loses_bytes};
pub use passing::{Buffer, Passing, Piece};

use super::{Attribute, Kind, LlvmType, Value};

/// What an ABI decides on.
struct Call<'a> {
    model: &'a DataModel,
    result: Shape,
    parameters: Vec<Shape>,
    is_variadic: bool,
}

/// What an ABI decides for one value.
enum Mode {
    /// As its own LLVM type.
    Direct,
    /// As these types from these offsets, each with an attribute if the ABI needs one.
    Pieces(Vec<(u64, LlvmType)>, Option<Attribute>),
    /// Behind a pointer.
    Indirect,
    /// Copied to the stack, at this alignment.
    ByVal(u64),
}

impl Mode {
    /// As one value of another type.
    fn whole(ty: LlvmType) -> Self {
        Self::Pieces(alloc::vec![(0, ty)], None)
    }

    /// As one value that is aligned so if it ends up on the stack.
    fn stack_aligned(ty: LlvmType, bytes: Option<u64>) -> Self {
        let attribute = |bytes| Attribute { kind: Kind::AlignStack, value: Value::Integer(bytes) };
        Self::Pieces(alloc::vec![(0, ty)], bytes.map(attribute))
    }
}

/// The mode of the result, and those of the parameters.
type Modes = (Mode, Vec<Mode>);

impl Call<'_> {
    /// For an ABI that passes scalars as they are, and looks at each aggregate alone.
    fn each_aggregate(
        &self,
        result: &dyn Fn(&Shape) -> Mode,
        parameter: &dyn Fn(&Shape) -> Mode,
    ) -> Modes {
        let mode = |shape: &Shape, rule: &dyn Fn(&Shape) -> Mode| match shape.scalar() {
            Some(_) => Mode::Direct,
            None => rule(shape),
        };
        (
            mode(&self.result, result),
            self.parameters.iter().map(|each| mode(each, parameter)).collect(),
        )
    }
}

fn integer(bytes: u64) -> LlvmType {
    LlvmType::Integer(bytes as u32 * 8)
}

fn array(length: u64, element: LlvmType) -> LlvmType {
    LlvmType::Array(length, Box::new(element))
}

/// An array of integers of `unit` bytes that covers a value.
fn words(shape: &Shape, unit: u64) -> LlvmType {
    array(shape.size.div_ceil(unit), integer(unit))
}
