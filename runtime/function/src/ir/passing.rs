//! How a value travels, as data for any code generator.

use alloc::vec::Vec;

use super::llvm_type::LlvmType;
use super::slot::Slot;

/// How one parameter or the result of a table's function travels in its
/// [`Declaration`](crate::Declaration).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As it is, on this slot of the declaration.
    Direct(Slot),
    /// In pieces, which are loaded from the value's bytes or stored to them. Each piece of a
    /// parameter is a parameter. One piece is a whole result, and several are its fields.
    Pieces(Buffer, Vec<Piece>),
    /// In memory, behind this parameter of the declaration. The caller passes a copy of an
    /// argument, which the function may overwrite, or room for the result.
    Memory(Buffer, usize),
}

/// The memory that a value passes through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buffer {
    /// The value's own type, which for a struct or a union is its literal LLVM type.
    pub ty: LlvmType,
    /// The value's size.
    pub size: u64,
    /// The value's alignment.
    pub align: u64,
    /// The size that the buffer needs, since a piece may reach past the value's end.
    pub buffer_size: u64,
    /// The alignment that the buffer needs.
    pub buffer_align: u64,
}

/// A part of a value that is one value of LLVM's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Where it starts in the value, in bytes.
    pub offset: u64,
    /// Its type. An `i1` stands for a `bool`, which is a whole byte in the value.
    pub ty: LlvmType,
    /// Its slot in the declaration.
    pub slot: Slot,
}

impl Passing {
    /// The slots of the declaration that the value takes.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        let (only, pieces) = match self {
            Self::Direct(slot) => (Some(*slot), &[][..]),
            Self::Memory(_, index) => (Some(Slot::Parameter(*index)), &[][..]),
            Self::Pieces(_, pieces) => (None, &pieces[..]),
        };
        only.into_iter().chain(pieces.iter().map(|piece| piece.slot))
    }

    /// The memory that the value passes through, unless it travels as it is.
    pub fn buffer(&self) -> Option<&Buffer> {
        match self {
            Self::Direct(_) => None,
            Self::Pieces(buffer, _) | Self::Memory(buffer, _) => Some(buffer),
        }
    }
}

impl Buffer {
    /// The alignment that a piece has in the buffer.
    pub fn align_of(&self, piece: &Piece) -> u64 {
        1 << (self.buffer_align | piece.offset).trailing_zeros()
    }
}
