//! What the rule of each ABI is given, and what it answers.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::layout::Shape;
use crate::ir::{Attribute, Kind, LlvmType, Value};
use crate::targets::DataModel;

/// What an ABI decides on.
pub(super) struct Call<'a> {
    pub(super) model: &'a DataModel,
    pub(super) result: Shape,
    pub(super) parameters: Vec<Shape>,
    pub(super) is_variadic: bool,
}

/// What an ABI decides for one value.
pub(super) enum Mode {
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
    pub(super) fn whole(ty: LlvmType) -> Self {
        Self::Pieces(alloc::vec![(0, ty)], None)
    }

    /// As its fields, which are scalars.
    pub(super) fn fields(shape: &Shape) -> Self {
        let piece = |(offset, field): (u64, &Shape)| Some((offset, field.scalar()?.clone()));
        Self::Pieces(shape.parts().filter_map(piece).collect(), None)
    }

    /// As one value, which has this alignment if it ends up on the stack.
    pub(super) fn stack_aligned(ty: LlvmType, bytes: Option<u64>) -> Self {
        let attribute = |bytes| Attribute { kind: Kind::AlignStack, value: Value::Integer(bytes) };
        Self::Pieces(alloc::vec![(0, ty)], bytes.map(attribute))
    }
}

/// The mode of the result, and those of the parameters.
pub(super) type Modes = (Mode, Vec<Mode>);

impl Call<'_> {
    /// For an ABI that passes scalars as they are, and looks at each aggregate alone.
    pub(super) fn each_aggregate(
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

pub(super) fn integer(bytes: u64) -> LlvmType {
    LlvmType::Integer(bytes as u32 * 8)
}

pub(super) fn array(length: u64, element: LlvmType) -> LlvmType {
    LlvmType::Array(length, Box::new(element))
}

/// An array of integers of `unit` bytes that covers a value.
pub(super) fn words(shape: &Shape, unit: u64) -> LlvmType {
    array(shape.size.div_ceil(unit), integer(unit))
}
