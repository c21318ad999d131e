//! The interfaces that the builtin attributes and types rely on.

use alloc::vec::Vec;

use crate::{Attribute, Error, FloatKind, Type};

/// The size, stride or offset that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// An attribute that has a type. ODS calls it `TypedAttrInterface`.
#[diagnostic::on_unimplemented(message = "`{Self}` does not implement the interface `TypedAttr`")]
pub trait TypedAttr {
    /// The type.
    fn ty(&self) -> Type;
}
crate::interface!(TypedAttr);

/// An attribute that holds the elements of a shaped type. ODS calls it `ElementsAttrInterface`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement the interface `ElementsAttr`"
)]
pub trait ElementsAttr: TypedAttr {
    /// Whether one stored value stands for all elements.
    fn is_splat(&self) -> bool {
        false
    }
}
crate::interface!(ElementsAttr: TypedAttr);

/// An attribute that can be the layout of a `memref`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement the interface `MemRefLayoutAttrInterface`"
)]
pub trait MemRefLayoutAttrInterface {
    /// Whether it is the default, row-major layout.
    fn is_identity(&self) -> bool {
        false
    }

    /// Checks that it suits a `memref` of this shape.
    fn verify_layout(&self, shape: &[i64]) -> Result<(), Error> {
        let _ = shape;
        Ok(())
    }
}
crate::interface!(MemRefLayoutAttrInterface);

/// A type with a shape and a type of its elements. ODS calls it `ShapedTypeInterface`.
#[diagnostic::on_unimplemented(message = "`{Self}` does not implement the interface `ShapedType`")]
pub trait ShapedType {
    /// The type of the elements.
    fn element_type(&self) -> Type;

    /// The size of each dimension, or [`DYNAMIC`]. It is empty if there is no rank.
    fn shape(&self) -> &[i64];

    /// Whether the number of dimensions is known.
    fn has_rank(&self) -> bool {
        true
    }

    /// The number of elements, if the shape is static and the number is below 2^63.
    fn element_count(&self) -> Option<u64> {
        let shape = self.shape();
        if !self.has_rank() || shape.iter().any(|&size| size < 0) {
            return None;
        }
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size)).map(i64::unsigned_abs)
    }
}
crate::interface!(ShapedType);

/// A type whose values can be the elements of `dense<...>`. ODS calls it
/// `DenseElementTypeInterface`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement the interface `DenseElementType`"
)]
pub trait DenseElementType {
    /// The size of one value. Storage rounds it up to whole bytes.
    fn dense_element_bit_size(&self) -> usize;

    /// The attribute for the bytes of one value.
    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute;

    /// Appends the bytes of one value, or says why the attribute is no value of this type.
    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error>;
}
crate::interface!(DenseElementType);

/// A type that a float attribute can have. ODS calls it `FloatTypeInterface`.
#[diagnostic::on_unimplemented(message = "`{Self}` does not implement the interface `FloatType`")]
pub trait FloatType: DenseElementType + VectorElementTypeInterface {
    /// The format of its values.
    fn float_semantics(&self) -> FloatKind;
}
crate::interface!(FloatType: DenseElementType, VectorElementTypeInterface);

/// A type that a `vector` can hold.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement the interface `VectorElementTypeInterface`"
)]
pub trait VectorElementTypeInterface {}
crate::interface!(VectorElementTypeInterface);

/// A type that a `memref` can hold.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement the interface `MemRefElementTypeInterface`"
)]
pub trait MemRefElementTypeInterface {}
crate::interface!(MemRefElementTypeInterface);
