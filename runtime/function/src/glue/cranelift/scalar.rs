//! Cranelift's types, and those that stand for LLVM's.

use alloc::vec::Vec;

use crate::ir::LlvmType;

/// An integer, a float or a vector of Cranelift's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar {
    /// The type itself, or that of a vector's elements.
    pub lane: Lane,
    /// 1 unless it is a vector.
    pub lanes: u32,
}

#[allow(missing_docs, reason = "each has Cranelift's name")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    I8,
    I16,
    I32,
    I64,
    I128,
    F16,
    F32,
    F64,
}

impl From<Lane> for Scalar {
    fn from(lane: Lane) -> Self {
        Self { lane, lanes: 1 }
    }
}

impl Scalar {
    /// The same type as LLVM's, if Cranelift has it.
    pub(super) fn like(ty: &LlvmType, pointer_bits: u32) -> Option<Self> {
        Some(Self::from(match *ty {
            LlvmType::Integer(8) => Lane::I8,
            LlvmType::Integer(16) => Lane::I16,
            LlvmType::Integer(32) => Lane::I32,
            LlvmType::Integer(64) => Lane::I64,
            LlvmType::Integer(128) => Lane::I128,
            LlvmType::Half => Lane::F16,
            LlvmType::Float => Lane::F32,
            LlvmType::Double => Lane::F64,
            LlvmType::Pointer(0) => return Self::like(&LlvmType::Integer(pointer_bits), 0),
            LlvmType::Vector(lanes @ 2.., ref element) => {
                let (size, _) = ty.layout_on(u64::from(pointer_bits / 8), 16)?;
                let Self { lane, .. } = Self::like(element, pointer_bits)?;
                return (size == 16 && lanes.is_power_of_two()).then_some(Self { lane, lanes });
            }
            _ => return None,
        }))
    }

    /// Whether it travels in a register for floats and vectors.
    pub(super) fn is_float(self) -> bool {
        matches!(self.lane, Lane::F16 | Lane::F32 | Lane::F64) || self.lanes > 1
    }

    pub(super) fn registers(self) -> u32 {
        1 + u32::from(self == Lane::I128.into())
    }
}

/// What one register carries of a piece.
pub(super) struct Cell {
    pub(super) offset: u64,
    pub(super) ty: Scalar,
    pub(super) is_bool: bool,
}

/// Cuts a piece of a value on a 64-bit target into what each register carries, or gives the type
/// that Cranelift lacks. `keeps_i128` is for a target that has a rule for a pair of registers.
pub(super) fn cut<'a>(
    ty: &'a LlvmType,
    offset: u64,
    keeps_i128: bool,
    into: &mut Vec<Cell>,
) -> Result<(), &'a LlvmType> {
    let size = |ty: &LlvmType| ty.layout().map_or(0, |(size, _)| size);
    let scalar = match ty {
        LlvmType::Integer(..=8) => Lane::I8.into(),
        LlvmType::Integer(9..=16) => Lane::I16.into(),
        LlvmType::Integer(17..=32) => Lane::I32.into(),
        LlvmType::Integer(33..=64) => Lane::I64.into(),
        LlvmType::Integer(_) if keeps_i128 => Lane::I128.into(),
        LlvmType::Integer(_) => {
            let half = &LlvmType::Integer(64);
            return [offset, offset + 8].into_iter().try_for_each(|at| cut(half, at, false, into));
        }
        // A short vector fills the low end of a register, as a float does.
        LlvmType::Vector(..) if size(ty) == 4 => Lane::F32.into(),
        LlvmType::Vector(..) if size(ty) == 8 => Lane::F64.into(),
        // These hold one type of scalar, and so no padding.
        LlvmType::Array(length, element) => {
            let mut offsets = (0..*length).map(|index| offset + index * size(element));
            return offsets.try_for_each(|at| cut(element, at, keeps_i128, into));
        }
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
            let next = |at, field| cut(field, at, keeps_i128, into).map(|()| at + size(field));
            return fields.iter().try_fold(offset, next).map(drop);
        }
        _ => Scalar::like(ty, 64).ok_or(ty)?,
    };
    into.push(Cell { offset, ty: scalar, is_bool: *ty == LlvmType::Integer(1) });
    Ok(())
}
