//! A function's types as a definition gives them, before a target is chosen.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::abi::DataModel;
use super::syntax::Reader;
use super::{Aggregate, Deferred, Error, Layout, LlvmType, Slot, Target};

/// The type of a parameter or a result. It parses from and prints as a definition has it.
///
/// `{}` prints a struct's name, and `{:#}` its definition, which is the form that parses.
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
    /// `i128`, which is C's `__int128`.
    I128,
    /// `u128`
    U128,
    /// `c_char`
    CChar,
    /// `c_int`
    CInt,
    /// `c_uint`
    CUint,
    /// `c_long`
    CLong,
    /// `c_ulong`
    CUlong,
    /// `c_longdouble`
    CLongDouble,
    /// A struct or a union.
    Aggregate(Aggregate),
    /// `[T; N]`, which only a field can be.
    Array(Box<Type>, u64),
    /// `llvm(…)` with `usize`, a struct or the like in it. Nothing is added to it either.
    Deferred(Deferred),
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
        (Self::I128, "i128"),
        (Self::U128, "u128"),
        (Self::CChar, "c_char"),
        (Self::CInt, "c_int"),
        (Self::CUint, "c_uint"),
        (Self::CLong, "c_long"),
        (Self::CUlong, "c_ulong"),
        (Self::CLongDouble, "c_longdouble"),
    ];

    #[doc(hidden)]
    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.iter().find(|row| row.1 == word).map(|row| row.0.clone())
    }

    /// Whether an integer is signed. `None` for `llvm(…)`, for what is no integer, and for
    /// `c_char`, whose sign the target decides.
    pub fn is_signed(&self) -> Option<bool> {
        match self {
            Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128 | Self::Isize => Some(true),
            Self::U8 | Self::U16 | Self::U32 | Self::U64 | Self::U128 | Self::Usize => Some(false),
            Self::CInt | Self::CLong => Some(true),
            Self::Bool | Self::CUint | Self::CUlong => Some(false),
            _ => None,
        }
    }

    /// Whether its LLVM type is not the same on every target.
    #[doc(hidden)]
    pub fn follows_target(&self) -> bool {
        matches!(self, Self::Isize | Self::Usize) || !self.is_basic()
    }

    /// Whether each target has it, and needs no more than the width of a pointer to say it.
    #[doc(hidden)]
    pub fn is_basic(&self) -> bool {
        use Type::{Array, CChar, CInt, CLong, CUint, CUlong, Deferred};
        !self.needs_rule()
            && !matches!(self, CChar | CInt | CUint | CLong | CUlong | Array(..) | Deferred(_))
    }

    /// Whether some ABI passes it otherwise than as its own LLVM type.
    #[doc(hidden)]
    pub fn needs_rule(&self) -> bool {
        matches!(self, Self::Aggregate(_) | Self::I128 | Self::U128 | Self::CLongDouble)
    }

    /// The LLVM type where pointers are so wide. What that leaves open, such as `c_longdouble` or a
    /// struct's padding, is as on x86-64 Linux; [`llvm_type`](Self::llvm_type) takes a target.
    pub fn to_llvm(&self, pointer_bits: u32) -> LlvmType {
        // Only a type that was put together by hand, such as an array of `void`, has none.
        DataModel::usual(pointer_bits).llvm_type(self).unwrap_or(LlvmType::Void)
    }

    /// The LLVM type of such a value on a target, before any lowering. A struct or a union is a
    /// literal struct with C's size and offsets.
    pub fn llvm_type(&self, target: &Target) -> Result<LlvmType, Error> {
        DataModel::of(target).llvm_type(self)
    }

    /// How C lays it out on a target. `llvm(…)` has no layout.
    pub fn layout(&self, target: &Target) -> Result<Layout, Error> {
        Ok(DataModel::of(target).shape(self)?.layout())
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
        if let Some(ty) = Self::named(text) {
            return Ok(ty);
        }
        match text.strip_prefix("llvm(").and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) => inner.parse::<LlvmType>().map(Self::from).or_else(|error| {
                let deferred = Deferred::read(inner)?.ok_or(error)?;
                deferred.llvm_type(&DataModel::usual(64))?;
                Ok(Self::Deferred(deferred))
            }),
            None if text.ends_with(['}', ']']) => Ok(Reader::whole(text, Reader::c_type)?),
            None => Err(Error::Syntax(alloc::format!("`{text}` is no type"))),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Llvm(ty) => write!(f, "llvm({ty})"),
            Self::Aggregate(aggregate) => aggregate.fmt(f),
            Self::Array(element, length) if f.alternate() => write!(f, "[{element:#}; {length}]"),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Deferred(deferred) if f.alternate() => write!(f, "llvm({deferred:#})"),
            Self::Deferred(deferred) => write!(f, "llvm({deferred})"),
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

    /// The result's type and each parameter's, after their slots.
    pub fn types(&self) -> impl Iterator<Item = (Slot, &Type)> + Clone {
        Slot::all(self.parameters.len())
            .skip(1)
            .zip([&self.result].into_iter().chain(&self.parameters))
    }

    /// The type on a slot, unless that is the function or past the last parameter.
    pub fn ty(&self, slot: Slot) -> Option<&Type> {
        match slot {
            Slot::Function => None,
            Slot::Result => Some(&self.result),
            Slot::Parameter(index) => self.parameters.get(index),
        }
    }
}
