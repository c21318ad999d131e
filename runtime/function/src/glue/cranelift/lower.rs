//! Works out how each value of a function travels in Cranelift, and refuses what cannot.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

use super::backend::{Convention, Purpose, Signature};
use super::registers::Registers;
use super::scalar::{Lane, Scalar, cut};
use crate::abi::{
    DEFAULT_CONVENTION, Deviation, FRAME_ALIGNED_TO_8, IGNORED_EXTENSION, LAST_REGISTERS, Partner,
    Placed, WORD_ON_PACKED_STACK, rustc_reads_wide_bool,
};
use crate::glue::callee::{CalleeType, Source, Wanted};
use crate::ir::convention::{C, SYSTEM_V, WIN64};
use crate::ir::{
    Attribute, Attributes, Buffer, Error, KNOWN_LLVM, Keyword, Kind, LlvmType, Passing, Piece,
    Slot, Type, Value,
};
use crate::table::{Profiles, View};
use crate::targets::{Arch, Os, Target};

const WORD: u64 = 8;
/// Cranelift's limit on a whole frame.
const MOST_SLOT_BYTES: u64 = 128 << 20;

/// A function in Cranelift's terms.
pub struct Lowered {
    pub(super) symbol: String,
    pub(super) target: Target,
    pub(super) convention: Convention,
    pub(super) parameters: Vec<Way>,
    /// `None` for `void`.
    pub(super) result: Option<Way>,
    pub(super) result_type: Type,
}

/// How one value travels.
pub(super) struct Way {
    /// The type that the user has for it, which for a struct is that of its address.
    pub(super) ty: Scalar,
    pub(super) spill: Option<Spill>,
    pub(super) operands: Vec<Operand>,
}

/// The stack slot that a struct or an `i128` passes through.
pub(super) struct Spill {
    pub(super) is_aggregate: bool,
    /// The value's own size.
    pub(super) size: u64,
    pub(super) slot_size: u32,
    pub(super) align: u32,
    /// Whether Cranelift's frame is aligned to less.
    pub(super) is_overaligned: bool,
}

/// A parameter or a result of Cranelift's.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) ty: Scalar,
    pub(super) purpose: Purpose,
    pub(super) carries: Carries,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carries {
    Value,
    /// The value, which the glue extends to an `i32`.
    Extended {
        is_signed: bool,
    },
    /// The address of the value's slot.
    Address,
    /// What is at an offset in that slot. Only the low bit of a `bool` arrives.
    Piece {
        offset: i32,
        is_bool: bool,
    },
    /// It takes a register that C leaves unused.
    Nothing,
}

/// The newest LLVM can say everything, so only Cranelift's limits apply.
pub(super) fn view(triple: &str, profiles: Profiles) -> Result<View, Error> {
    Ok(View::new(profiles, Target::new(triple, *KNOWN_LLVM.end())?))
}

pub(super) fn cannot(symbol: &str, slot: Slot, what: &dyn Display) -> Error {
    Error::invalid(symbol, slot, format_args!("Cranelift cannot express {what}"))
}

impl Lowered {
    /// # Errors
    ///
    /// If the target is unknown, or Cranelift cannot express the function there.
    pub fn new(triple: &str, ty: impl CalleeType, profiles: Profiles) -> Result<Self, Error> {
        Self::of(triple, ty.__source()?, profiles)
    }

    pub(super) fn of(triple: &str, source: Source<'_>, profiles: Profiles) -> Result<Self, Error> {
        let view = view(triple, profiles)?;
        let wanted = &source.on(&view)?;
        let (target, convention) = (view.target(), convention(wanted)?);
        let registers = Registers::new(target.platform.arch, convention);
        let mut lowering = Lowering { wanted, convention, registers, slot: Slot::Result };
        let mut ways = Vec::new();
        for (slot, ty) in wanted.signature.types().filter(|(_, ty)| **ty != Type::Void) {
            lowering.slot = slot;
            ways.push(lowering.way(ty)?);
        }
        let result_type = wanted.signature.result.clone();
        let result = (result_type != Type::Void).then(|| ways.remove(0));
        let (symbol, target) = ((*wanted.symbol).into(), target.clone());
        Ok(Self { symbol, target, convention, parameters: ways, result, result_type })
    }

    /// Requires a triple that Cranelift can read. The function only names the type of one.
    ///
    /// # Errors
    ///
    /// If it cannot.
    pub fn check_triple<T: FromStr<Err: Display>, R>(&self, _: fn(&T) -> R) -> Result<(), Error> {
        let triple = self.target.triple();
        triple.parse::<T>().map(drop).map_err(|error| {
            let reason = format!("Cranelift cannot read the target `{triple}`: {error}");
            Error::invalid(&self.symbol, Slot::Function, reason)
        })
    }

    /// The signature that its callers have.
    pub fn signature(&self) -> Signature {
        let mut signature = self.signature_of_body();
        // Where the glue extends an argument, a body in C still extends no result. So a caller must
        // read the result at its own width.
        if let (Some(way), [(returned, _)]) = (&self.result, &mut signature.results[..])
            && way.spill.is_none()
        {
            *returned = way.ty;
        }
        signature
    }

    pub(super) fn signature_of_body(&self) -> Signature {
        let list = |ways: &mut dyn Iterator<Item = &Way>| {
            ways.flat_map(|way| &way.operands).map(|each| (each.ty, each.purpose)).collect()
        };
        let returned = &mut self.result.iter().filter(|way| !way.is_in_memory());
        Signature {
            convention: self.convention,
            parameters: list(&mut self.result_in_memory().into_iter().chain(&self.parameters)),
            results: list(returned),
        }
    }

    /// The result, if the first parameter is the address of the room for it.
    pub(super) fn result_in_memory(&self) -> Option<&Way> {
        self.result.as_ref().filter(|way| way.is_in_memory())
    }
}

impl Way {
    fn is_in_memory(&self) -> bool {
        self.operands.iter().any(|each| each.carries == Carries::Address)
    }
}

/// The convention, if Cranelift can call such a function at all.
fn convention(wanted: &Wanted<'_>) -> Result<Convention, Error> {
    let Wanted { declaration, target, .. } = wanted;
    let (header, platform) = (declaration.attributes(Slot::Function), target.platform);
    let refuse = |what: &dyn Display| Err(cannot(&wanted.symbol, Slot::Function, what));
    let is_beyond = |each: &&Attribute| match each.value {
        Value::Convention(SYSTEM_V | WIN64) => platform.arch != Arch::X86_64,
        Value::Convention(number) => number != C,
        Value::Keyword(keyword) => keyword == Keyword::ExternWeak,
        Value::Integer(space) => each.kind == Kind::AddrSpace && space != 0,
        _ => each.kind == Kind::ReturnsTwice,
    };
    if let Some(attribute) = header.iter().find(is_beyond) {
        return refuse(&format_args!("`{attribute}` for {}", target.triple()));
    }
    match (header.convention(), platform.arch, platform.os) {
        _ if declaration.is_intrinsic() => refuse(&"an intrinsic of LLVM's"),
        _ if declaration.is_variadic() => refuse(&"a variadic function"),
        (_, Arch::Wasm32 | Arch::Wasm64, _) => refuse(&"WebAssembly's calling convention"),
        _ if target.triple().contains("-zos") => refuse(&"the calling convention of z/OS"),
        (SYSTEM_V, ..) => Ok(Convention::SystemV),
        (WIN64, ..) | (_, _, Os::Windows) => Ok(Convention::Windows),
        _ if DEFAULT_CONVENTION.is_on(target) => Ok(Convention::Windows),
        (_, Arch::AArch64, Os::Darwin) => Ok(Convention::Apple),
        _ => Ok(Convention::SystemV),
    }
}

struct Lowering<'a> {
    wanted: &'a Wanted<'a>,
    convention: Convention,
    registers: Registers,
    /// That of the value at hand, in the table's function.
    slot: Slot,
}

impl Lowering<'_> {
    fn cannot(&self, what: &dyn Display) -> Error {
        cannot(&self.wanted.symbol, self.slot, what)
    }

    fn lacks(&self, ty: &LlvmType) -> Error {
        self.cannot(&format_args!("the type `{ty}`"))
    }

    fn way(&mut self, ty: &Type) -> Result<Way, Error> {
        let declaration = &self.wanted.declaration;
        let (spill, operands) = match declaration.passing(self.slot).expect("each value travels") {
            Passing::Direct(own) => return self.direct(ty, own),
            Passing::Memory(buffer, index) => {
                (self.spill(ty, &buffer)?, self.address(ty, &buffer, Slot::Parameter(index))?)
            }
            Passing::Pieces(buffer, pieces) => {
                let spill = self.spill(ty, &buffer)?;
                let groups = pieces.iter().map(|piece| self.piece(piece));
                (spill, groups.collect::<Result<Vec<_>, _>>()?.concat())
            }
        };
        let lane = if spill.is_aggregate { Lane::I64 } else { Lane::I128 };
        Ok(Way { ty: lane.into(), spill: Some(spill), operands })
    }

    /// A value that travels as it is, on this slot of the declaration.
    fn direct(&mut self, source: &Type, own: Slot) -> Result<Way, Error> {
        let Wanted { declaration, target, .. } = self.wanted;
        let (llvm, attributes) = (&source.llvm_type(target)?, declaration.attributes(own));
        // A bare `llvm(i1)` may come with anything in the other bits of its byte.
        let is_bool = *source == Type::Bool || attributes.has(Kind::ZeroExt);
        let ty = match llvm {
            LlvmType::Integer(1) if is_bool => Lane::I8.into(),
            _ => Scalar::like(llvm, target.pointer_bits()).ok_or_else(|| self.lacks(llvm))?,
        };
        let purpose = match self.purpose(attributes)? {
            Purpose::Plain if is_bool && rustc_reads_wide_bool(target) => Purpose::ZeroExtended,
            purpose => purpose,
        };
        let operands = alloc::vec![Operand { ty, purpose, carries: Carries::Value }];
        Ok(Way { ty, spill: None, operands: self.place(llvm, own, operands)? })
    }

    fn purpose(&self, attributes: &Attributes) -> Result<Purpose, Error> {
        let mut abi = attributes.iter().filter(|each| each.kind.is_abi());
        abi.try_fold(Purpose::Plain, |purpose, attribute| match attribute.kind {
            Kind::NoExt => Ok(purpose),
            Kind::SignExt => Ok(Purpose::SignExtended),
            Kind::ZeroExt => Ok(Purpose::ZeroExtended),
            Kind::StructRet => Ok(Purpose::StructReturn),
            Kind::ByVal => self.copied(attribute, attributes.integer(Kind::Align)),
            _ => Err(self.cannot(&format_args!("`{attribute}`"))),
        })
    }

    /// Cranelift copies whole words, to a place aligned for no more, and on one ABI only.
    fn copied(&self, byval: &Attribute, align: Option<u64>) -> Result<Purpose, Error> {
        let target = self.wanted.target;
        let has_copies = (target.platform.arch, target.pointer_bits(), self.convention)
            == (Arch::X86_64, 64, Convention::SystemV);
        let layout = if let Value::Type(ty) = &byval.value { ty.layout() } else { None };
        match layout.filter(|_| has_copies && align <= Some(WORD)) {
            Some((size @ ..=MOST_SLOT_BYTES, ..=WORD)) if size % WORD == 0 => {
                Ok(Purpose::Copied(size as u32))
            }
            _ => {
                let limits = "x86-64 System V, a size that 8 divides and an alignment of at most 8";
                Err(self.cannot(&format_args!("`{byval}` without {limits}")))
            }
        }
    }

    fn spill(&self, ty: &Type, buffer: &Buffer) -> Result<Spill, Error> {
        let target = self.wanted.target;
        let is_native = matches!(
            target.platform.arch,
            Arch::X86_64 | Arch::AArch64 | Arch::RiscV64 | Arch::S390x
        );
        if !is_native {
            return Err(self.cannot(&format_args!("`{}` for {}", buffer.ty, target.triple())));
        }
        if !ty.is_composite() && buffer.ty != LlvmType::Integer(128) {
            return Err(self.lacks(&buffer.ty));
        }
        if buffer.buffer_size.max(buffer.buffer_align) > MOST_SLOT_BYTES {
            return Err(self.cannot(&format_args!("`{ty}`, which is too large for a frame")));
        }
        let frame_align = if FRAME_ALIGNED_TO_8.is_on(target) { 8 } else { 16 };
        Ok(Spill {
            is_aggregate: ty.is_composite(),
            size: buffer.size,
            slot_size: buffer.buffer_size.next_multiple_of(WORD) as u32,
            align: buffer.buffer_align.max(WORD) as u32,
            is_overaligned: buffer.buffer_align > frame_align,
        })
    }

    fn address(&mut self, ty: &Type, buffer: &Buffer, own: Slot) -> Result<Vec<Operand>, Error> {
        let attributes = self.wanted.declaration.attributes(own);
        let purpose = match (attributes.has(Kind::StructRet), attributes.has(Kind::ByVal)) {
            (true, _) => Purpose::StructReturn,
            (_, true) if buffer.buffer_align > WORD => {
                let what = format!("`{ty}` on the stack, as it is aligned to more than 8");
                return Err(self.cannot(&what));
            }
            (_, true) => Purpose::Copied(buffer.size.next_multiple_of(WORD) as u32),
            _ => Purpose::Plain,
        };
        let address = Operand { ty: Lane::I64.into(), purpose, carries: Carries::Address };
        self.place(&LlvmType::Pointer(0), own, alloc::vec![address])
    }

    fn piece(&mut self, piece: &Piece) -> Result<Vec<Operand>, Error> {
        let (mut cells, arch) = (Vec::new(), self.wanted.target.platform.arch);
        cut(&piece.ty, piece.offset, arch == Arch::AArch64, &mut cells)
            .map_err(|ty| self.lacks(ty))?;
        let operands = cells.into_iter().map(|cell| Operand {
            ty: cell.ty,
            purpose: Purpose::Plain,
            carries: Carries::Piece { offset: cell.offset as i32, is_bool: cell.is_bool },
        });
        self.place(&piece.ty, piece.slot, operands.collect())
    }

    /// Checks the operands for one slot of the declaration against Cranelift's deviations from C.
    /// It works round those that it can, and refuses the others.
    fn place(
        &mut self,
        ty: &LlvmType,
        own: Slot,
        mut operands: Vec<Operand>,
    ) -> Result<Vec<Operand>, Error> {
        let Wanted { declaration, signature, target, .. } = self.wanted;
        let mut unused = Registers::new(target.platform.arch, self.convention);
        let registers = if own == Slot::Result { &mut unused } else { &mut self.registers };
        let (first, count) = (operands[0], operands.len() as u32);
        let mut placed = registers.take(ty, (first.ty, count), first.purpose);
        placed.is_overaligned |= declaration.attributes(own).integer(Kind::AlignStack) > Some(WORD);
        let meets = |it: &Deviation, placed: &Placed<'_>| it.concerns(signature, placed, target);

        if meets(&IGNORED_EXTENSION, &placed) || meets(&WORD_ON_PACKED_STACK, &placed) {
            if IGNORED_EXTENSION.is_on(target) && matches!(first.ty.lane, Lane::I8 | Lane::I16) {
                let is_signed = first.purpose == Purpose::SignExtended;
                operands[0].ty = Lane::I32.into();
                operands[0].carries = Carries::Extended { is_signed };
            }
            (operands[0].purpose, placed.is_extended) = (Purpose::Plain, false);
        }
        if meets(&LAST_REGISTERS, &placed) {
            let ty = if placed.is_float { Lane::F64 } else { Lane::I64 }.into();
            let filler = Operand { ty, purpose: Purpose::Plain, carries: Carries::Nothing };
            operands.splice(..0, alloc::vec![filler; placed.free as usize]);
            placed.free = 0;
        }
        let Some(deviation) = Deviation::of(Partner::Cranelift).find(|it| meets(it, &placed))
        else {
            return Ok(operands);
        };
        let reason = format!("on {}, Cranelift cannot express {}", target.triple(), deviation.what);
        Err(Error::invalid(&self.wanted.symbol, self.slot, reason))
    }
}
