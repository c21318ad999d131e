//! What `cranelift_glue!` decides without Cranelift: how each value is passed, and what cannot be.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

use super::invalid;
use crate::function::{
    Attribute, Declaration, Error, Kind, LlvmType, Profiles, Runtime, Slot, Target, Type, Value,
};

/// LLVM's numbers for `x86_64_sysvcc` and `win64cc`.
const SYSTEM_V: u32 = 78;
const WINDOWS: u32 = 79;

/// A signature in Cranelift's terms.
pub struct Lowered {
    pub convention: Convention,
    pub parameters: Vec<Parameter>,
    pub result: Option<Parameter>,
    symbol: &'static str,
    target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    Native,
    SystemV,
    Windows,
}

pub struct Parameter {
    pub lane: Lane,
    /// 1 for a scalar.
    pub lanes: u32,
    pub passing: Passing,
}

#[derive(Clone, Copy)]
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
    let target = Target::new(&triple.to_string(), 22)?;
    let (declaration, signature) = (function.declaration(profiles, &target)?, function.signature());
    let convention = convention(&declaration, &target)?;
    let symbol = function.name();
    let mut lowered = Lowered { convention, parameters: Vec::new(), result: None, symbol, target };
    for (index, ty) in signature.parameters.iter().enumerate() {
        lowered.parameters.push(lowered.parameter(&declaration, Slot::Parameter(index), ty)?);
    }
    if signature.result != Type::Void {
        lowered.result = Some(lowered.parameter(&declaration, Slot::Result, &signature.result)?);
    }
    Ok(lowered)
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
            (_, Value::Convention(WINDOWS)) if is_x86_64(target) => {
                convention = Convention::Windows;
            }
            (Kind::Convention | Kind::AddrSpace | Kind::ReturnsTwice, _)
            | (_, Value::Keyword("extern_weak")) => {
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

    fn parameter(&self, function: &Declaration, slot: Slot, ty: &Type) -> Result<Parameter, Error> {
        let attributes = function.attributes(slot);
        let llvm = ty.to_llvm(self.target.pointer_bits());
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
        Ok(Parameter { lane, lanes, passing })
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
            Convention::Native => is_x86_64(&self.target) && !self.target.is_win64(),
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
    ["x86_64", "amd64"].iter().any(|name| target.triple().starts_with(name))
}

fn cannot(symbol: &str, slot: Slot, what: &dyn Display) -> Error {
    invalid(symbol, slot, format_args!("Cranelift cannot express {what}"))
}

/// For a module that has the symbol with another signature.
pub fn mismatch(symbol: &str, existing: &dyn Display, expected: &dyn Display) -> Error {
    let named = |signature: &dyn Display| -> String { format!("{symbol}{signature}") };
    Error::Signature { existing: named(existing), expected: named(expected) }
}
