//! The types that attrgen knows without a definition: Rust's integers and MLIR's builtins.

use std::ops::RangeInclusive;

use super::item::Kind;

/// A Rust integer type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntegerType {
    I8,
    I16,
    I32,
    I64,
    Isize,
    U8,
    U16,
    U32,
    U64,
    Usize,
}

impl IntegerType {
    /// Each type, its name and its width. A default must fit `usize` on a 64-bit target.
    const TABLE: [(Self, &str, u32); 10] = [
        (Self::I8, "i8", 8),
        (Self::I16, "i16", 16),
        (Self::I32, "i32", 32),
        (Self::I64, "i64", 64),
        (Self::Isize, "isize", 64),
        (Self::U8, "u8", 8),
        (Self::U16, "u16", 16),
        (Self::U32, "u32", 32),
        (Self::U64, "u64", 64),
        (Self::Usize, "usize", 64),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn range(self) -> RangeInclusive<i128> {
        let bits = Self::TABLE[self as usize].2;
        match self {
            Self::U8 | Self::U16 | Self::U32 | Self::U64 | Self::Usize => 0..=(1 << bits) - 1,
            _ => -(1 << (bits - 1))..=(1 << (bits - 1)) - 1,
        }
    }
}

/// How an MLIR integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

impl Signedness {
    /// The letters before the width, as in `si32`.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Signless => "i",
            Self::Signed => "si",
            Self::Unsigned => "ui",
        }
    }
}

macro_rules! builtins {
    ($($kind:ident: [$($class:ident,)*])*) => {
        /// An attribute or a type of MLIR's builtin dialect. C++ and the runtime use the same
        /// names.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Builtin {
            $($($class,)*)*
        }

        impl Builtin {
            const TABLE: &[(Self, &str, Kind)] =
                &[$($((Self::$class, stringify!($class), Kind::$kind),)*)*];
        }
    };
}

builtins! {
    Attribute: [
        AffineMapAttr, ArrayAttr, BoolAttr, DenseArrayAttr, DenseBoolArrayAttr,
        DenseElementsAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseFPElementsAttr,
        DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, DenseI8ArrayAttr,
        DenseIntElementsAttr, DenseResourceElementsAttr, DenseStringElementsAttr,
        DictionaryAttr, DistinctAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSetAttr,
        LocationAttr, OpaqueAttr, SparseElementsAttr, StridedLayoutAttr, StringAttr,
        SymbolRefAttr, TypeAttr, UnitAttr,
    ]
    Type: [
        ComplexType, FunctionType, IndexType, IntegerType, MemRefType, NoneType, OpaqueType,
        RankedTensorType, TupleType, UnrankedMemRefType, UnrankedTensorType, VectorType,
    ]
}

impl Builtin {
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        Self::TABLE.iter().map(|row| row.1)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn kind(self) -> Kind {
        Self::TABLE[self as usize].2
    }

    /// Whether it is a `DenseArrayAttr` of one element type, such as `DenseI32ArrayAttr`.
    pub fn is_dense_array_view(self) -> bool {
        use Builtin::*;
        matches!(self, DenseBoolArrayAttr | DenseF32ArrayAttr | DenseF64ArrayAttr)
            || matches!(
                self,
                DenseI8ArrayAttr | DenseI16ArrayAttr | DenseI32ArrayAttr | DenseI64ArrayAttr
            )
    }

    /// Whether it only names some values of another builtin, as `BoolAttr` does of `IntegerAttr`.
    pub fn is_view(self) -> bool {
        use Builtin::*;
        matches!(self, BoolAttr | FlatSymbolRefAttr | DenseIntElementsAttr | DenseFPElementsAttr)
            || self.is_dense_array_view()
    }

    /// Whether it is an attribute that always has a type.
    pub fn is_typed(self) -> bool {
        use Builtin::*;
        matches!(self, BoolAttr | FloatAttr | IntegerAttr | StringAttr | SparseElementsAttr)
            || matches!(self, DenseElementsAttr | DenseFPElementsAttr | DenseIntElementsAttr)
            || matches!(self, DenseResourceElementsAttr | DenseStringElementsAttr)
    }
}
