//! A function's types as a definition gives them, before a target is chosen.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Error, LlvmType};

/// The type of a parameter or a result. It parses from and prints as a definition has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// No result.
    Void,
    /// `bool`
    Bool,
    /// `i8`
    I8,
    /// `i16`
    I16,
    /// `i32`
    I32,
    /// `i64`
    I64,
    /// `isize`
    Isize,
    /// `u8`
    U8,
    /// `u16`
    U16,
    /// `u32`
    U32,
    /// `u64`
    U64,
    /// `usize`
    Usize,
    /// `f32`
    F32,
    /// `f64`
    F64,
    /// `ptr`
    Ptr,
    /// `llvm(…)`: taken as it is on every target, with no extension added.
    Llvm(LlvmType),
}

impl Type {
    #[doc(hidden)]
    pub const NAMED: &'static [(Self, &'static str)] = &[
        (Self::Ptr, "ptr"),
        (Self::I32, "i32"),
        (Self::Void, "void"),
        (Self::Bool, "bool"),
        (Self::I8, "i8"),
        (Self::I16, "i16"),
        (Self::I64, "i64"),
        (Self::Isize, "isize"),
        (Self::U8, "u8"),
        (Self::U16, "u16"),
        (Self::U32, "u32"),
        (Self::U64, "u64"),
        (Self::Usize, "usize"),
        (Self::F32, "f32"),
        (Self::F64, "f64"),
    ];

    /// Whether an integer is signed. `None` for `llvm(…)` and for what is no integer.
    pub fn is_signed(&self) -> Option<bool> {
        match self {
            Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::Isize => Some(true),
            Self::Bool | Self::U8 | Self::U16 | Self::U32 | Self::U64 | Self::Usize => Some(false),
            _ => None,
        }
    }

    /// The LLVM type where pointers are so wide.
    pub fn to_llvm(&self, pointer_bits: u32) -> LlvmType {
        match self {
            Self::Void => LlvmType::Void,
            Self::Bool => LlvmType::Integer(1),
            Self::I8 | Self::U8 => LlvmType::Integer(8),
            Self::I16 | Self::U16 => LlvmType::Integer(16),
            Self::I32 | Self::U32 => LlvmType::Integer(32),
            Self::I64 | Self::U64 => LlvmType::Integer(64),
            Self::Isize | Self::Usize => LlvmType::Integer(pointer_bits),
            Self::F32 => LlvmType::Float,
            Self::F64 => LlvmType::Double,
            Self::Ptr => LlvmType::Pointer(0),
            Self::Llvm(ty) => ty.clone(),
        }
    }
}

/// Gives the short name where that means the same on every target.
impl From<LlvmType> for Type {
    fn from(ty: LlvmType) -> Self {
        match ty {
            LlvmType::Void => Self::Void,
            LlvmType::Float => Self::F32,
            LlvmType::Double => Self::F64,
            LlvmType::Pointer(0) => Self::Ptr,
            _ => Self::Llvm(ty),
        }
    }
}

impl FromStr for Type {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((ty, _)) = Self::NAMED.iter().find(|row| row.1 == text) {
            return Ok(ty.clone());
        }
        match text.strip_prefix("llvm(").and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) => inner.parse::<LlvmType>().map(Self::from),
            None => Err(Error::Syntax(alloc::format!("`{text}` is no type"))),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Llvm(ty) => write!(f, "llvm({ty})"),
            _ => Self::NAMED
                .iter()
                .filter(|row| row.0 == *self)
                .try_for_each(|row| f.write_str(row.1)),
        }
    }
}

/// The types of a runtime function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature {
    /// The fixed parameters.
    pub parameters: Vec<Type>,
    /// The result; [`Type::Void`] if there is none.
    pub result: Type,
    /// Whether more arguments may follow.
    pub is_variadic: bool,
    /// Whether it is extended as LLVM's OpenMP builder does it, where that differs from clang.
    #[doc(hidden)]
    pub is_openmp: bool,
}

impl Signature {
    #[doc(hidden)]
    pub fn new(parameters: Vec<Type>, result: Type, is_variadic: bool) -> Self {
        Self { parameters, result, is_variadic, is_openmp: false }
    }

    /// The type on a slot, unless that is the function or past the last parameter.
    pub fn ty(&self, slot: super::Slot) -> Option<&Type> {
        match slot {
            super::Slot::Function => None,
            super::Slot::Result => Some(&self.result),
            super::Slot::Parameter(index) => self.parameters.get(index),
        }
    }
}
