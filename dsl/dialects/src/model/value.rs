//! The types of parameters and methods, and the values that can be defaults.

use super::builtin::{Builtin, IntegerType};
use super::item::{DefinitionId, EnumId, InterfaceId, Kind};

#[derive(Clone, Debug, PartialEq)]
pub enum ValueType {
    Bool,
    Integer(IntegerType),
    /// An integer of any width.
    WideInteger,
    /// A float of any kind.
    Float,
    String,
    /// Any attribute, or any type.
    Any(Kind),
    Builtin(Builtin),
    /// Any attribute or type with this interface.
    Implementing(InterfaceId),
    Definition(DefinitionId),
    Enum(EnumId),
    /// An affine map without `affine_map<…>` around it.
    AffineMap,
    /// Separated by commas, without brackets.
    List(Box<ValueType>),
    /// An `Option` whose parser finds out whether a value is there, as for `std::optional`.
    Optional(Box<ValueType>),
    /// An `Option` whose parser demands a value, as for an attribute that may be null.
    Nullable(Box<ValueType>),
    /// A `std::pair`, which has no notation of its own.
    Pair(Box<[ValueType; 2]>),
    /// A C++ type that the hooks of this definition choose a Rust type for, under this name.
    Chosen(DefinitionId, String),
    /// A Rust type, as written, that brings its own parser and printer.
    Rust(String),
    /// One value, as text that only C++ understands.
    Opaque,
    /// Everything after a mnemonic, as text that only C++ understands.
    OpaqueBody,
    /// Success or an error, which only a method can return.
    Outcome,
    /// A value or an error, which only a method can return.
    Fallible(Box<ValueType>),
}

impl ValueType {
    /// The type inside an `Option`, or else this one.
    pub fn present(&self) -> &Self {
        match self {
            Self::Optional(inner) | Self::Nullable(inner) => inner,
            _ => self,
        }
    }

    /// The type inside all lists and options.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Optional(inner) | Self::Nullable(inner) => inner.leaf(),
            _ => self,
        }
    }
}

/// A value of some `ValueType`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `None`, an empty list, or a method's failure.
    Absent,
    Bool(bool),
    Integer(i128),
    Float(f64),
    String(String),
    /// The value of a case, or the bits of several.
    Enum(EnumId, u64),
    /// The type `none`, where any type may stand.
    NoneType,
    /// Any other builtin attribute or type, as MLIR prints it.
    Builtin(String),
    /// An attribute or a type of a dialect, with the values of its parameters.
    Definition(DefinitionId, Vec<Value>),
    /// For a self type, the type of the attribute that this other parameter holds.
    TypeOf(usize),
    /// A Rust expression, as written.
    Rust(String),
    /// A hook that the user writes returns the value.
    Hook,
}
