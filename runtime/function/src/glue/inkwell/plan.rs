//! How the values of a function travel, and which calls of it are refused. It needs no LLVM.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::abi::rustc_reads_wide_bool;
use crate::glue::callee::Wanted;
use crate::glue::refusals::wrong_count;
use crate::ir::{
    Buffer, Declaration, Error, Kind, LlvmType, Passing, Piece, Signature, Slot, Type,
};
use crate::targets::Target;

const EXTENSIONS: [Kind; 3] = [Kind::SignExt, Kind::ZeroExt, Kind::NoExt];

pub(super) struct Plan {
    pub(super) symbol: String,
    pub(super) signature: Signature,
    pub(super) convention: u32,
    /// Whether the instruction has a value, which it lacks for a result in memory too.
    pub(super) returns: bool,
    pub(super) result: Way,
    pub(super) parameters: Vec<Way>,
    /// The operands that a call extends with zeros, though the declaration does not ask for it.
    pub(super) widened: Vec<Slot>,
}

/// How one value travels. Its slots are those of the module's function.
pub(super) enum Way {
    Direct(Slot),
    Pieces(Buffer, Vec<Part>),
    /// Behind a pointer, with this alignment in bytes.
    Memory(Buffer, Slot, u32),
}

/// What one load or one store moves between a buffer and an operand.
pub(super) struct Part {
    pub(super) slot: Slot,
    /// Which field of the operand it is, unless it is all of it.
    pub(super) field: Option<u32>,
    pub(super) offset: u64,
    pub(super) align: u32,
    /// An `i1` is a whole byte in the buffer.
    pub(super) is_bool: bool,
}

impl Plan {
    /// `spelt` has the types of the module's function, and says how the callee's values travel in
    /// them.
    pub(super) fn new(wanted: &Wanted<'_>, spelt: &Declaration) -> Result<Self, Error> {
        let (symbol, target) = (&*wanted.symbol, wanted.target);
        let (mut ways, mut widened) = (Vec::new(), Vec::new());
        for (slot, ty) in wanted.signature.types() {
            let refuse = |reason| Error::invalid(symbol, slot, reason);
            if *ty != Type::Void {
                require_basic(&ty.llvm_type(target)?).map_err(refuse)?;
            }
            let way = Way::new(spelt.passing(slot).expect("each value travels"), spelt);
            if way.buffer().is_some_and(|it| u32::try_from(it.buffer_size).is_err()) {
                return Err(refuse(format!("`{ty}` is too large for a copy on the stack")));
            }
            if let (Way::Direct(own @ Slot::Parameter(_)), Type::Bool) = (&way, ty)
                && rustc_reads_wide_bool(target)
                && !spelt.is_intrinsic()
                && !spelt.attributes(*own).iter().any(|each| EXTENSIONS.contains(&each.kind))
            {
                widened.push(*own);
            }
            ways.push(way);
        }
        Ok(Self {
            symbol: symbol.into(),
            signature: wanted.signature.clone(),
            convention: spelt.attributes(Slot::Function).convention(),
            returns: *spelt.result() != LlvmType::Void,
            result: ways.remove(0),
            parameters: ways,
            widened,
        })
    }

    /// Each value, after its slot in the signature.
    pub(super) fn ways(&self) -> impl Iterator<Item = ((Slot, &Type), &Way)> {
        self.signature.types().zip([&self.result].into_iter().chain(&self.parameters))
    }

    /// Requires an argument for each parameter, and more only in place of `...`.
    pub(super) fn check_count(&self, fixed: usize, rest: usize) -> Result<(), Error> {
        let (expected, is_variadic) = (self.parameters.len(), self.signature.is_variadic);
        let noun = if expected == 1 { "argument" } else { "arguments" };
        let reason = if fixed > expected && is_variadic {
            format!(
                "it takes {expected} fixed {noun}; give the others to `call_variadic` as `rest`"
            )
        } else if fixed != expected {
            return Err(wrong_count(&self.symbol, expected, fixed));
        } else if rest > 0 && !is_variadic {
            "it is not variadic".into()
        } else {
            return Ok(());
        };
        Err(Error::invalid(&self.symbol, Slot::Function, reason))
    }

    /// Refuses a result that must be unpacked. `call` gives only the instruction, whose value its
    /// user would take for the result.
    pub(super) fn require_direct_result(&self) -> Result<(), Error> {
        if self.result.buffer().is_none() {
            return Ok(());
        }
        let ty = &self.signature.result;
        let reason = format!("`{ty}` must be unpacked, which `call_value` does");
        Err(Error::invalid(&self.symbol, Slot::Result, reason))
    }

    /// The LLVM type and the extension of an argument in place of `...`, if C could pass it so.
    pub(super) fn variadic(
        &self,
        slot: Slot,
        ty: &Type,
        target: &Target,
    ) -> Result<(LlvmType, Option<Kind>), Error> {
        let (llvm, int) = (ty.llvm_type(target)?, Type::CInt.llvm_type(target)?);
        let promotes =
            |to: &dyn Display| format!("C passes a variadic `{ty}` as `{to}`; convert it first");
        let reason = match llvm {
            LlvmType::Float => promotes(&Type::F64),
            LlvmType::Integer(_) if llvm.scalar_bits() < int.scalar_bits() => promotes(&int),
            _ if ty.needs_rule() || llvm.is_aggregate() => {
                format!("attrgen has no rule for passing `{ty}` in place of `...`")
            }
            _ => return Ok((llvm, target.extension_under(self.convention, ty, slot))),
        };
        Err(Error::invalid(&self.symbol, slot, reason))
    }
}

impl Way {
    fn new(passing: Passing, spelt: &Declaration) -> Self {
        match passing {
            Passing::Direct(slot) => Self::Direct(slot),
            Passing::Memory(buffer, index) => {
                // A `byval` copy may be aligned to less than its type.
                let slot = Slot::Parameter(index);
                let stated = spelt.attributes(slot).integer(Kind::Align).unwrap_or(buffer.align);
                let align = stated.min(buffer.align) as u32;
                Self::Memory(buffer, slot, align)
            }
            Passing::Pieces(buffer, pieces) => {
                let part = |field, piece: &Piece| Part {
                    slot: piece.slot,
                    field,
                    offset: piece.offset,
                    align: buffer.align_of(piece) as u32,
                    is_bool: piece.ty == LlvmType::Integer(1),
                };
                let mut parts = Vec::new();
                for (index, piece) in (0..).zip(&pieces) {
                    let is_field = piece.slot == Slot::Result && pieces.len() > 1;
                    match fields_beside_bool(piece) {
                        Some(fields) => {
                            parts.extend((0..).zip(&fields).map(|(at, it)| part(Some(at), it)));
                        }
                        None => parts.push(part(is_field.then_some(index), piece)),
                    }
                }
                Self::Pieces(buffer, parts)
            }
        }
    }

    pub(super) fn buffer(&self) -> Option<&Buffer> {
        match self {
            Self::Direct(_) => None,
            Self::Pieces(buffer, _) | Self::Memory(buffer, ..) => Some(buffer),
        }
    }

    /// Whether it is a struct or an array that passes through memory.
    pub(super) fn is_aggregate(&self) -> bool {
        self.buffer().is_some_and(|buffer| buffer.ty.is_aggregate())
    }
}

/// The fields of a piece such as `{ i1, float }`. A store of the whole would define one bit of the
/// `bool`'s byte.
fn fields_beside_bool(piece: &Piece) -> Option<Vec<Piece>> {
    let (LlvmType::Struct(fields) | LlvmType::PackedStruct(fields)) = &piece.ty else {
        return None;
    };
    let (is_packed, mut end) = (matches!(piece.ty, LlvmType::PackedStruct(_)), 0_u64);
    let place = |ty: &LlvmType| {
        let (size, align) = ty.layout()?;
        let start = if is_packed { end } else { end.next_multiple_of(align) };
        end = start + size;
        Some(Piece { offset: piece.offset + start, ty: ty.clone(), slot: piece.slot })
    };
    fields.contains(&LlvmType::Integer(1)).then(|| fields.iter().map(place).collect())?
}

/// inkwell panics when it meets a value of any other type.
pub(super) fn require_basic(ty: &LlvmType) -> Result<(), String> {
    use LlvmType::{Label, Metadata, Target, Token, Void, X86Amx};

    match ty {
        Label | Metadata | Target(_) | Token | Void | X86Amx => {
            Err(format!("inkwell has no `BasicValueEnum` for `{ty}`"))
        }
        _ => Ok(()),
    }
}
