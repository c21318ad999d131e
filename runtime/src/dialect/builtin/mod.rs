//! MLIR's builtin attributes, types and interfaces.

/// Implements [`Definition`](super::Definition) for a builtin with a `print_to` method.
macro_rules! builtin {
    ($name:ident: $kind:ident, $mnemonic:literal, $summary:literal $(, $interface:ident)*) => {
        impl $crate::dialect::Definition for $name {
            type Kind = $crate::dialect::$kind;

            const INFO: &'static $crate::dialect::Info =
                &$crate::dialect::Info::builtin($mnemonic, $summary).with_interfaces(&[$(
                    $crate::dialect::Implementation::of::<Self, dyn $crate::dialect::builtin::$interface>()
                ),*]);

            fn parse_body(parser: &mut $crate::dialect::Parser<'_>) -> Result<Self, $crate::dialect::Error> {
                parser.parse_definition()
            }

            fn print_body(&self, printer: &mut $crate::dialect::Printer) {
                self.print_to(printer);
            }
        }
    };
}

mod affine;
mod collections;
mod dense;
mod dense_array;
mod dense_text;
mod element;
mod interfaces;
mod location;
mod memref;
mod opaque;
mod parse;
mod scalar_types;
mod scalars;
mod shaped;
mod sparse;
mod symbol;
mod tuple;
mod views;

pub use affine::{AffineMap, AffineMapAttr, IntegerSetAttr};
pub use collections::{ArrayAttr, DictionaryAttr};
pub use dense::{DenseElementsAttr, DenseResourceElementsAttr, DenseStringElementsAttr};
pub use dense_array::DenseArrayAttr;
pub use element::Element;
pub use interfaces::{
    DYNAMIC, DenseElementType, ElementsAttr, FloatType, MemRefElementTypeInterface,
    MemRefLayoutAttrInterface, ShapedType, TypedAttr, VectorElementTypeInterface,
};
pub use location::LocationAttr;
pub use memref::{MemRefType, StridedLayoutAttr, UnrankedMemRefType};
pub use opaque::{OpaqueAttr, OpaqueType};
pub use scalar_types::{ComplexType, IndexType, IntegerType, NoneType, Signedness};
pub(crate) use scalars::print_without_default_type;
pub use scalars::{FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
pub use shaped::{RankedTensorType, UnrankedTensorType, VectorType};
pub use sparse::SparseElementsAttr;
pub use symbol::{DistinctAttr, SymbolRefAttr};
pub use tuple::{FunctionType, TupleType};
pub use views::{
    BoolAttr, DenseArrayOf, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseFPElementsAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    DenseIntElementsAttr, FlatSymbolRefAttr,
};
