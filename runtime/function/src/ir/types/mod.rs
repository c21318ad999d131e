//! The types of a definition, before a target is chosen. They hold each other, so they stand
//! together.

mod aggregate;
mod open;
mod signature;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use self::aggregate::AggregateBuilder;
use super::llvm_type::LlvmType;

/// The type of a parameter or a result. It prints as a definition has it.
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
    Deferred(Box<OpenType>),
    /// `f16`, which is C's `_Float16`.
    F16,
    /// `complex(T)`, of `f32`, `f64` or `c_longdouble`.
    Complex(Box<Type>),
    /// `fn(…) -> T`: a pointer to a function with the C convention.
    Callback(Arc<Signature>),
}

/// The types of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature {
    /// The fixed parameters.
    pub parameters: Vec<Type>,
    /// The result; [`Type::Void`] if there is none.
    pub result: Type,
    /// Whether more arguments may follow.
    pub is_variadic: bool,
}

/// A struct or a union, which is laid out and passed as C does it. It prints as its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aggregate(Arc<Body>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Body {
    name: String,
    is_union: bool,
    is_packed: bool,
    align: Option<u64>,
    fields: Vec<(String, Type)>,
    /// How many types it holds, at any depth. It is stored because counting would take exponential
    /// time in a type that doubles at each level.
    parts: usize,
    depth: usize,
}

/// An LLVM type that may depend on the target, such as `{ ptr, usize }`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpenType {
    /// One that is the same on every target.
    Known(LlvmType),
    /// The LLVM type of `usize`, of a struct or the like.
    Source(Type),
    /// `<N x T>`
    Vector(Size, Box<OpenType>),
    /// `<vscale x N x T>`
    ScalableVector(Size, Box<OpenType>),
    /// `[N x T]`
    Array(Size, Box<OpenType>),
    /// `{ T, … }`
    Struct(Vec<OpenType>),
    /// `<{ T, … }>`
    PackedStruct(Vec<OpenType>),
    /// `target("name", T, …, N, …)`
    Target(String, Vec<OpenType>, Vec<u32>),
}

/// A number that may depend on the target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Size {
    /// One that does not.
    Known(i128),
    /// `size_of(T)`
    Of(Type),
    /// `align_of(T)`
    AlignOf(Type),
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
        (Self::F16, "f16"),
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

    /// Its LLVM type, if every target has the same.
    pub(crate) fn on_every_target(&self) -> Option<LlvmType> {
        Some(match self {
            Self::Void => LlvmType::Void,
            Self::Bool => LlvmType::Integer(1),
            Self::I8 | Self::U8 => LlvmType::Integer(8),
            Self::I16 | Self::U16 => LlvmType::Integer(16),
            Self::I32 | Self::U32 => LlvmType::Integer(32),
            Self::I64 | Self::U64 => LlvmType::Integer(64),
            Self::F32 => LlvmType::Float,
            Self::F64 => LlvmType::Double,
            Self::Ptr | Self::Callback(_) => LlvmType::Pointer(0),
            Self::Llvm(ty) => ty.clone(),
            _ => return None,
        })
    }

    /// Whether its LLVM type is not the same on every target.
    pub(crate) fn follows_target(&self) -> bool {
        matches!(self, Self::Isize | Self::Usize) || !self.is_basic()
    }

    /// Whether each target has it, and needs no more than the width of a pointer to say it.
    #[doc(hidden)]
    pub fn is_basic(&self) -> bool {
        use Type::{Array, CChar, CInt, CLong, CUint, CUlong, Deferred, F16};
        !self.needs_rule()
            && !matches!(
                self,
                CChar | CInt | CUint | CLong | CUlong | F16 | Array(..) | Deferred(_)
            )
    }

    /// Whether some ABI passes it otherwise than as its own LLVM type.
    pub(crate) fn needs_rule(&self) -> bool {
        self.is_composite() || matches!(self, Self::I128 | Self::U128 | Self::CLongDouble)
    }

    /// Whether it is a struct, a union or a complex number.
    pub fn is_composite(&self) -> bool {
        matches!(self, Self::Aggregate(_) | Self::Complex(_))
    }

    /// Whether it, or a field, an element or a part at any depth in it, passes a test. The types of
    /// a callback are no parts of its value.
    #[doc(hidden)]
    pub fn holds(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Array(inner, _) | Self::Complex(inner) => inner.holds(test),
                Self::Aggregate(inner) => inner.fields().iter().any(|(_, ty)| ty.holds(test)),
                _ => false,
            }
    }

    /// How many types stand inside it, at any depth.
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        match self {
            Self::Llvm(ty) => ty.parts(),
            Self::Deferred(ty) => ty.parts(),
            Self::Array(inner, _) | Self::Complex(inner) => 1 + inner.parts(),
            Self::Aggregate(inner) => inner.0.parts,
            Self::Callback(signature) => signature.types().map(|(_, ty)| 1 + ty.parts()).sum(),
            _ => 0,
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

impl From<OpenType> for Type {
    fn from(ty: OpenType) -> Self {
        match ty {
            OpenType::Known(ty) => ty.into(),
            _ => Self::Deferred(Box::new(ty)),
        }
    }
}

impl From<Aggregate> for Type {
    fn from(aggregate: Aggregate) -> Self {
        Self::Aggregate(aggregate)
    }
}

/// Gives the type of a callback.
impl From<Signature> for Type {
    fn from(signature: Signature) -> Self {
        Self::Callback(Arc::new(signature))
    }
}
