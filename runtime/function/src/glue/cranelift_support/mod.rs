//! What `cranelift_glue!` decides without Cranelift: how each value is passed, and what cannot be.

mod pieces;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

pub use super::memo::Settings;
use super::{invalid, wrong_argument, wrong_count};
use crate::ir::convention::{SYSTEM_V, WIN64};
use crate::ir::{
    self as abi, Attribute, Declaration, Error, Global, KNOWN_LLVM, Keyword, Kind, LlvmType, Slot,
    Type, Value,
};
use crate::table::{Profiles, Runtime, Variable, View};
use crate::targets::{Arch, Target};

/// A signature in Cranelift's terms.
pub struct Lowered {
    pub convention: Convention,
    pub parameters: Vec<Parameter>,
    pub results: Vec<Parameter>,
    /// For each parameter of the table's function, unless it travels as it is.
    pub spills: Vec<Option<Spill>>,
    pub result_spill: Option<Spill>,
    pub symbol: &'static str,
    target: Target,
}

/// The stack slot that a struct or an `i128` passes through.
pub struct Spill {
    pub is_aggregate: bool,
    /// The value's own size.
    pub size: u64,
    pub slot_size: u32,
    pub align_shift: u8,
}

/// What a parameter or a result of Cranelift's is of the table's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// An argument, or the address of its slot if it has one.
    Argument(usize),
    /// What is at an offset in an argument's slot.
    Piece(usize, i32),
    /// What belongs at an offset in the result's slot. As a parameter, it is that slot's address.
    Result(i32),
    /// It takes a register that the ABI leaves unused.
    Filler,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    Native,
    SystemV,
    Windows,
}

#[derive(Clone)]
pub struct Parameter {
    pub lane: Lane,
    /// 1 for a scalar.
    pub lanes: u32,
    pub passing: Passing,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
}

impl Lane {
    fn bits(self) -> u32 {
        match self {
            Self::I8 => 8,
            Self::I16 => 16,
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 => 64,
            Self::I128 => 128,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Passing {
    Plain,
    SignExtended,
    ZeroExtended,
    StructReturn,
    /// So many bytes behind the pointer go on the stack.
    Copied(u32),
}

pub fn lower<R: Runtime>(
    function: R,
    profiles: Profiles,
    triple: &dyn Display,
) -> Result<Lowered, Error> {
    // The newest LLVM can say everything, so only Cranelift's limits apply.
    let target = Target::new(&triple.to_string(), *KNOWN_LLVM.end())?;
    let view = View::new(profiles, target.clone());
    let row = view.function(function)?;
    let (declaration, signature) = (row.declaration()?, row.signature());
    let convention = convention(&declaration, &target)?;
    let alloc::borrow::Cow::Borrowed(symbol) = row.name() else {
        return Err(cannot(declaration.symbol(), Slot::Function, &"an intrinsic of LLVM's"));
    };
    let (parameters, results, spills) = (Vec::new(), Vec::new(), Vec::new());
    let mut lowered =
        Lowered { convention, parameters, results, spills, result_spill: None, symbol, target };
    for (slot, ty) in signature.types() {
        let spill = lowered.add(&declaration, slot, ty)?;
        if slot == Slot::Result { lowered.result_spill = spill } else { lowered.spills.push(spill) }
    }
    Ok(lowered)
}

/// A variable's declaration, if Cranelift can import such a variable.
pub fn global<V: Variable>(
    variable: V,
    profiles: Profiles,
    triple: &dyn Display,
) -> Result<Global, Error> {
    let global = variable.declaration(profiles, &Target::new(&triple.to_string(), 22)?)?;
    let is_beyond = |each: &&Attribute| {
        matches!(
            (each.kind, &each.value),
            (Kind::AddrSpace, Value::Integer(1..))
                | (_, Value::Keyword(Keyword::ExternWeak | Keyword::DllImport))
        )
    };
    match global.attributes().iter().find(is_beyond) {
        Some(attribute) => {
            Err(cannot(global.symbol(), Slot::Function, &format_args!("`{attribute}`")))
        }
        None => Ok(global),
    }
}

/// The convention, if Cranelift can call such a function at all.
fn convention(declaration: &Declaration, target: &Target) -> Result<Convention, Error> {
    let refuse = |what: &dyn Display| cannot(declaration.symbol(), Slot::Function, what);
    if declaration.is_variadic() {
        return Err(refuse(&"a variadic function"));
    }
    if target.triple().starts_with("wasm") {
        return Err(refuse(&"WebAssembly's calling convention"));
    }
    let mut convention = Convention::Native;
    for attribute in declaration.attributes(Slot::Function) {
        match (attribute.kind, &attribute.value) {
            (_, Value::Convention(0)) | (Kind::AddrSpace, Value::Integer(0)) => {}
            (_, Value::Convention(SYSTEM_V)) if is_x86_64(target) => {
                convention = Convention::SystemV;
            }
            (_, Value::Convention(WIN64)) if is_x86_64(target) => {
                convention = Convention::Windows;
            }
            (Kind::Convention | Kind::AddrSpace | Kind::ReturnsTwice, _)
            | (_, Value::Keyword(Keyword::ExternWeak)) => {
                return Err(refuse(&format_args!("`{attribute}` for {}", target.triple())));
            }
            _ => {}
        }
    }
    Ok(convention)
}

impl Lowered {
    /// The triple as Cranelift's own type.
    pub fn triple<T: FromStr<Err: Display>>(&self) -> Result<T, Error> {
        let triple = self.target.triple();
        triple.parse().map_err(|error| {
            let reason = format!("Cranelift cannot read the target `{triple}`: {error}");
            invalid(self.symbol, Slot::Function, reason)
        })
    }

    /// Where an argument that travels as it is stands among the parameters.
    pub fn position(&self, argument: usize) -> usize {
        self.parameters.iter().take_while(|each| each.origin != Origin::Argument(argument)).count()
    }

    pub fn check_count(&self, arguments: usize) -> Result<(), Error> {
        let expected = self.spills.len();
        if arguments == expected {
            Ok(())
        } else {
            Err(wrong_count(self.symbol, expected, arguments))
        }
    }

    pub fn wrong_argument(
        &self,
        index: usize,
        expected: &dyn Display,
        found: &dyn Display,
    ) -> Error {
        wrong_argument(self.symbol, index, expected, found)
    }

    /// Adds what the result or a parameter of the table's function becomes, and gives its slot.
    fn add(
        &mut self,
        function: &Declaration,
        slot: Slot,
        ty: &Type,
    ) -> Result<Option<Spill>, Error> {
        let passing = function.passing(slot).expect("each value of a signature travels");
        let is_aggregate = ty.is_composite();
        let spill =
            passing.buffer().map(|buffer| self.spill(slot, buffer, is_aggregate)).transpose()?;
        let origin = |offset: Option<i32>| match (slot, offset) {
            (Slot::Parameter(index), Some(offset)) => Origin::Piece(index, offset),
            (Slot::Parameter(index), None) => Origin::Argument(index),
            _ => Origin::Result(offset.unwrap_or(0)),
        };
        let mut groups = Vec::new();
        match &passing {
            abi::Passing::Direct(_) if *ty == Type::Void => {}
            abi::Passing::Direct(own) => {
                groups
                    .push((alloc::vec![self.parameter(function, *own, ty, origin(None))?], false));
            }
            abi::Passing::Memory(buffer, index) => {
                let attributes = function.attributes(Slot::Parameter(*index));
                let passing = match (attributes.has(Kind::StructRet), attributes.has(Kind::ByVal)) {
                    (true, _) => Passing::StructReturn,
                    (_, true) if buffer.buffer_align > 8 => {
                        let what = format!("`{ty}` on the stack, as it is aligned to more than 8");
                        return Err(cannot(self.symbol, slot, &what));
                    }
                    (_, true) => Passing::Copied(buffer.size.next_multiple_of(8) as u32),
                    _ => Passing::Plain,
                };
                let address =
                    Parameter { lane: Lane::I64, lanes: 1, passing, origin: origin(None) };
                self.push(slot, alloc::vec![address], false)?;
            }
            abi::Passing::Pieces(_, pieces) => {
                for piece in pieces {
                    let scalars = self.scalars(slot, &piece.ty, piece.offset)?.into_iter();
                    let group = scalars.map(|(offset, lane, lanes)| Parameter {
                        lane,
                        lanes,
                        passing: Passing::Plain,
                        origin: origin(Some(offset)),
                    });
                    let align =
                        function.attributes(piece.slot).get(Kind::AlignStack).map(Attribute::value);
                    let is_pair = piece.ty == LlvmType::Integer(128)
                        && self.target.platform.arch == Arch::RiscV64;
                    groups.push((group.collect(), is_pair || align == Some(&Value::Integer(16))));
                }
            }
        }
        for (group, is_overaligned) in groups {
            match slot {
                Slot::Result => self.results.extend(group),
                _ => self.push(slot, group, is_overaligned)?,
            }
        }
        Ok(spill)
    }

    /// A value that travels as it is, on this slot of the declaration.
    fn parameter(
        &self,
        function: &Declaration,
        own: Slot,
        ty: &Type,
        origin: Origin,
    ) -> Result<Parameter, Error> {
        let (attributes, slot) = (function.attributes(own), function.source_slot(own));
        let llvm = ty.llvm_type(&self.target)?;
        // A bare `llvm(i1)` may come with anything in the other bits of its byte.
        let is_bool = *ty == Type::Bool || attributes.has(Kind::ZeroExt);
        let shape = match &llvm {
            LlvmType::Integer(1) if is_bool => Some((Lane::I8, 1)),
            LlvmType::Vector(lanes @ 2.., element) => {
                let fills_128_bits = |lane: &Lane| lane.bits().checked_mul(*lanes) == Some(128);
                self.lane(element).filter(fills_128_bits).map(|lane| (lane, *lanes))
            }
            scalar => self.lane(scalar).map(|lane| (lane, 1)),
        };
        let unknown = || cannot(self.symbol, slot, &format_args!("the type `{llvm}`"));
        let (lane, lanes) = shape.ok_or_else(unknown)?;
        let mut passing = Passing::Plain;
        for attribute in attributes.iter().filter(|each| each.kind.is_abi()) {
            passing = match attribute.kind {
                Kind::NoExt => passing,
                Kind::SignExt => Passing::SignExtended,
                Kind::ZeroExt => Passing::ZeroExtended,
                Kind::StructRet => Passing::StructReturn,
                Kind::ByVal => self.copied(slot, attribute, attributes.get(Kind::Align))?,
                _ => return Err(cannot(self.symbol, slot, &format_args!("`{attribute}`"))),
            };
        }
        Ok(Parameter { lane, lanes, passing, origin })
    }

    fn lane(&self, ty: &LlvmType) -> Option<Lane> {
        Some(match ty {
            LlvmType::Integer(8) => Lane::I8,
            LlvmType::Integer(16) => Lane::I16,
            LlvmType::Integer(32) => Lane::I32,
            LlvmType::Integer(64) => Lane::I64,
            LlvmType::Integer(128) => Lane::I128,
            LlvmType::Float => Lane::F32,
            LlvmType::Double => Lane::F64,
            LlvmType::Pointer(0) => self.lane(&LlvmType::Integer(self.target.pointer_bits()))?,
            _ => return None,
        })
    }

    /// Cranelift copies whole 8-byte words, to a place aligned for no more, and on one ABI only.
    fn copied(
        &self,
        slot: Slot,
        byval: &Attribute,
        align: Option<&Attribute>,
    ) -> Result<Passing, Error> {
        let is_system_v = match self.convention {
            Convention::Native => is_x86_64(&self.target) && !self.target.platform.is_win64(),
            convention => convention == Convention::SystemV,
        };
        let layout = match &byval.value {
            Value::Type(ty) if is_system_v && self.target.pointer_bits() == 64 => ty.layout(),
            _ => None,
        };
        let is_overaligned = matches!(align.map(Attribute::value), Some(Value::Integer(9..)));
        match layout {
            Some((size, ..=8)) if size % 8 == 0 && !is_overaligned => {
                Ok(Passing::Copied(size as u32))
            }
            _ => {
                let limits = "x86-64 System V, a size that 8 divides and an alignment of at most 8";
                Err(cannot(self.symbol, slot, &format_args!("`{byval}` without {limits}")))
            }
        }
    }
}

fn is_x86_64(target: &Target) -> bool {
    target.platform.arch == Arch::X86_64
}

fn cannot(symbol: &str, slot: Slot, what: &dyn Display) -> Error {
    invalid(symbol, slot, format_args!("Cranelift cannot express {what}"))
}

/// For a module that has the symbol with another signature.
pub fn mismatch(symbol: &str, existing: &dyn Display, expected: &dyn Display) -> Error {
    let named = |signature: &dyn Display| -> String { format!("{symbol}{signature}") };
    Error::Signature { existing: named(existing), expected: named(expected) }
}
