//! MLIR's builtin attributes, types and interfaces.

/// Implements [`Definition`](crate::Definition) for a builtin with a `print_to` method. After
/// `holds` come the fields that have attributes, types or text, and after `weighs` one that has
/// bytes. After `visited by` comes a method that visits the fields.
macro_rules! builtin {
    ($name:ident: $kind:ident, $mnemonic:literal, $summary:literal $(, $interface:ident)*
     $(; holds $($field:ident)+)? $(; weighs $bytes:ident)? $(; visited by $visit:ident)?) => {
        impl $crate::Definition for $name {
            type Kind = $crate::$kind;

            const INFO: &'static $crate::Info =
                &$crate::Info::builtin($mnemonic, $summary).with_interfaces(&[$(
                    $crate::private::Implementation::of::<Self, dyn $crate::builtin::$interface>()
                ),*]);

            fn parse_body(parser: &mut $crate::Parser<'_>) -> Result<Self, $crate::Error> {
                parser.parse_definition()
            }

            fn print_body(&self, printer: &mut $crate::Printer) {
                self.print_to(printer);
            }

            #[inline]
            fn visit_parts(&mut self, _visitor: &mut $crate::Visitor) {
                $($($crate::Visit::visit(&mut self.$field, _visitor);)+)?
                $(_visitor.weigh(self.$bytes.len());)?
                $(self.$visit(_visitor);)?
            }
        }
    };
}

mod affine;
mod collections;
mod dense;
mod dense_array;
mod dense_text;
mod distinct;
mod element;
mod interfaces;
mod location;
mod memref;
mod opaque;
mod parse;
mod rebuild;
mod scalar_types;
mod scalars;
mod shaped;
mod sparse;
mod symbol;
mod tuple;
mod views;

pub use affine::{AffineMapAttr, IntegerSetAttr};
pub use collections::{ArrayAttr, DictionaryAttr};
pub use dense::{DenseElementsAttr, DenseResourceElementsAttr, DenseStringElementsAttr};
pub use dense_array::DenseArrayAttr;
pub use distinct::DistinctAttr;
pub(crate) use distinct::DistinctNumbers;
pub use element::Element;
pub use interfaces::{
    DYNAMIC, DenseElementType, ElementsAttr, FloatType, MemRefElementTypeInterface,
    MemRefLayoutAttrInterface, ShapedType, TypedAttr, VectorElementTypeInterface,
};
pub use location::LocationAttr;
pub use memref::{MemRefType, StridedLayoutAttr, UnrankedMemRefType};
pub use opaque::{OpaqueAttr, OpaqueType};
pub(crate) use rebuild::rebuilt;
pub use scalar_types::{ComplexType, IndexType, IntegerType, NoneType, Signedness, TokenType};
pub(crate) use scalars::print_without_default_type;
pub use scalars::{FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
pub use shaped::{RankedTensorType, UnrankedTensorType, VectorType};
pub use sparse::SparseElementsAttr;
pub use symbol::SymbolRefAttr;
pub use tuple::{FunctionType, TupleType};
pub use views::{
    BoolAttr, DenseArrayOf, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseFPElementsAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    DenseIntElementsAttr, FlatSymbolRefAttr,
};

pub use crate::affine::{
    AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet,
};
