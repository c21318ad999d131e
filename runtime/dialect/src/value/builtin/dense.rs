//! Stores the elements of `dense<...>`. The module `dense_text` reads and writes them.

use alloc::vec::Vec;

use super::element::{Numeric, check_element};
use super::scalars::typed_attributes;
use super::{ComplexType, DenseElementType, Element, ElementsAttr, ShapedType, TypedAttr};
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer, Text, Type};

/// A shaped type with a static shape, taken apart.
pub(super) struct StaticShape<'a> {
    pub(super) sizes: &'a [i64],
    pub(super) count: u64,
    pub(super) element_type: Type,
}

impl<'a> StaticShape<'a> {
    pub(super) fn of(ty: &'a Type) -> Result<Self, Error> {
        let shaped = shaped(ty)?;
        let sizes = shaped.shape();
        match shaped.element_count() {
            Some(count) => Ok(Self { sizes, count, element_type: shaped.element_type() }),
            None if shaped.has_rank() && sizes.iter().all(|&size| size >= 0) => {
                Err(error!("`{ty:.200}` has too many elements"))
            }
            None => Err(error!("expected a type with a static shape, found `{ty:.200}`")),
        }
    }

    pub(super) fn dense_element_type(&self) -> Result<&dyn DenseElementType, Error> {
        let ty = &self.element_type;
        ty.cast().ok_or_else(|| {
            error!("the element type `{ty:.200}` does not implement `DenseElementType`")
        })
    }

    /// Accepts one value for each element, or a single value (a splat) for any shape.
    pub(super) fn check_count(&self, found: usize) -> Result<(), Error> {
        if found == 1 || found as u64 == self.count {
            return Ok(());
        }
        Err(error!("expected {} elements, or one for all, found {found}", self.count))
    }
}

fn shaped(ty: &Type) -> Result<&dyn ShapedType, Error> {
    ty.cast().ok_or_else(|| error!("expected a shaped type, found `{ty:.200}`"))
}

/// `dense<[1, 2]> : tensor<2xi32>`, or `dense<tensor<2x!d.t> : [5 : i32, 6 : i32]>`
///
/// It holds the elements of any type that implements [`DenseElementType`], each in whole
/// little-endian bytes, in row-major order. If all are the same, it holds one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElementsAttr {
    ty: Type,
    element_type: Type,
    count: u64,
    pub(super) element_size: usize,
    bytes: Vec<u8>,
    is_splat: bool,
}

builtin!(
    DenseElementsAttr: Attribute, "dense_elements", "a `dense` attribute", ElementsAttr;
    holds ty; weighs bytes
);

impl DenseElementsAttr {
    /// Builds it from Rust values: one for each element, or one for all.
    pub fn from_values<T: Element>(ty: Type, values: &[T]) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        check_element::<T>(&shape.element_type)?;
        shape.check_count(values.len())?;
        let size = shape.dense_element_type()?.dense_element_bit_size().div_ceil(8);
        let mut bytes = Vec::with_capacity(size.saturating_mul(values.len()));
        values.iter().for_each(|value| value.append_bytes(&mut bytes));
        Self::from_bytes(ty, bytes)
    }

    /// Builds it from attributes: one for each element, or one for all.
    pub fn from_attributes(ty: Type, values: &[Attribute]) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        shape.check_count(values.len())?;
        let element = shape.dense_element_type()?;
        let mut bytes = Vec::new();
        for value in values {
            append_attribute(&shape.element_type, element, value, &mut bytes)?;
        }
        Self::from_checked_bytes(ty, bytes)
    }

    /// Builds it from the bytes of all elements, or of one for all. Unused bits must be 0.
    pub fn from_bytes(ty: Type, bytes: Vec<u8>) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        let width = shape.dense_element_type()?.dense_element_bit_size();
        let size = width.div_ceil(8);
        if width % 8 != 0 {
            let mut last_bytes = bytes.iter().skip(size - 1).step_by(size);
            if let Some(index) = last_bytes.position(|byte| byte >> (width % 8) != 0) {
                return Err(error!("element {index} does not fit `{}`", shape.element_type));
            }
        }
        Self::from_checked_bytes(ty, bytes)
    }

    /// Checks the type and the number of bytes, and clears the bits that no value uses.
    pub(super) fn from_checked_bytes(ty: Type, mut bytes: Vec<u8>) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        let size = shape.dense_element_type()?.dense_element_bit_size().div_ceil(8);
        let all = size as u128 * u128::from(shape.count);
        if bytes.len() != size && bytes.len() as u128 != all {
            return Err(error!(
                "expected {all} bytes for `{ty:.200}`, or {size} for a splat, found {}",
                bytes.len()
            ));
        }
        let part = shape.element_type.downcast_ref().map(ComplexType::element_type);
        if let Some(numeric) = Numeric::of(part.unwrap_or(&shape.element_type)) {
            numeric.normalise(&mut bytes);
        }
        let is_splat = !bytes.is_empty() && bytes[size..] == bytes[..bytes.len() - size];
        if is_splat {
            bytes.truncate(size);
        }
        bytes.shrink_to_fit();
        let StaticShape { count, element_type, .. } = shape;
        Ok(Self { ty, element_type, count, element_size: size, bytes, is_splat })
    }

    /// The type of the elements.
    pub fn element_type(&self) -> &Type {
        &self.element_type
    }

    /// The number of elements. A splat counts all that its shape has.
    pub fn len(&self) -> u64 {
        self.count
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The storage: the bytes of all elements, or of one if it is a splat.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The element at a row-major index.
    pub fn get(&self, index: u64) -> Option<Attribute> {
        let element = self.element_type.cast::<dyn DenseElementType>()?;
        (index < self.count).then(|| element.convert_to_attribute(self.element_bytes(index)))
    }

    /// Each element as an attribute.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> + '_ {
        (0..self.count).filter_map(|index| self.get(index))
    }

    /// Each element as a Rust value. Fails if the element type does not match `T`.
    pub fn values<T: Element>(&self) -> Result<impl Iterator<Item = T> + '_, Error> {
        check_element::<T>(&self.element_type)?;
        Ok((0..self.count).map(|index| T::from_bytes(self.element_bytes(index))))
    }

    #[inline]
    pub(super) fn element_bytes(&self, index: u64) -> &[u8] {
        let start = if self.is_splat { 0 } else { index as usize * self.element_size };
        &self.bytes[start..start + self.element_size]
    }

    pub(super) fn sizes(&self) -> &[i64] {
        shaped(&self.ty).map_or(&[], ShapedType::shape)
    }
}

impl ElementsAttr for DenseElementsAttr {
    fn is_splat(&self) -> bool {
        self.is_splat
    }
}

/// Appends one element. Fails if the element type writes more or fewer bytes than it declares.
pub(super) fn append_attribute(
    ty: &Type,
    element: &dyn DenseElementType,
    value: &Attribute,
    bytes: &mut Vec<u8>,
) -> Result<(), Error> {
    let (start, size) = (bytes.len(), element.dense_element_bit_size().div_ceil(8));
    if let Err(error) = element.convert_from_attribute(value, bytes) {
        return Err(error!("`{value:.200}` is no value of `{ty:.200}`: {}", error.message()));
    }
    if bytes.len() != start + size {
        let found = bytes.len().saturating_sub(start);
        return Err(error!(
            "`{ty:.200}` gave {found} bytes for `{value:.200}`, but its elements have {size}"
        ));
    }
    Ok(())
}

/// `dense<["a", "b"]> : tensor<2x!d.string>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseStringElementsAttr {
    ty: Type,
    strings: Vec<Text>,
}

builtin!(
    DenseStringElementsAttr: Attribute, "dense_string_elements", "`dense` strings", ElementsAttr;
    holds ty strings
);

impl DenseStringElementsAttr {
    /// Takes one string for each element, or one for all. The elements cannot be builtin numbers.
    pub fn new(ty: Type, mut strings: Vec<Text>) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        shape.check_count(strings.len())?;
        let part = shape.element_type.downcast_ref().map(ComplexType::element_type);
        if Numeric::of(part.unwrap_or(&shape.element_type)).is_some() {
            return Err(error!("the elements of `{ty:.200}` cannot be strings"));
        }
        if strings.windows(2).all(|pair| pair[0] == pair[1]) {
            strings.truncate(1);
        }
        Ok(Self { ty, strings })
    }

    /// The strings of all elements, or one if it is a splat.
    pub fn strings(&self) -> &[Text] {
        &self.strings
    }

    pub(super) fn sizes(&self) -> &[i64] {
        shaped(&self.ty).map_or(&[], ShapedType::shape)
    }
}

impl ElementsAttr for DenseStringElementsAttr {
    fn is_splat(&self) -> bool {
        self.strings.len() == 1
    }
}

/// `dense_resource<name> : tensor<2xf32>`. The data is elsewhere, under that name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseResourceElementsAttr {
    ty: Type,
    name: Text,
}

builtin!(
    DenseResourceElementsAttr: Attribute, "dense_resource_elements", "a `dense_resource`", ElementsAttr;
    holds ty
);

impl DenseResourceElementsAttr {
    /// Fails unless the type is shaped.
    pub fn new(ty: Type, name: Text) -> Result<Self, Error> {
        shaped(&ty)?;
        Ok(Self { ty, name })
    }

    /// The name of the resource.
    pub fn name(&self) -> &Text {
        &self.name
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let name = parser.parse_keyword_or_string()?;
        parser.expect(">")?;
        parser.expect(":")?;
        Ok(Self::new(parser.parse_type()?, name)?.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("dense_resource<");
        printer.print_keyword_or_string(self.name.as_bytes());
        printer.write(">");
        printer.print_trailing_type(&self.ty);
    }
}

impl ElementsAttr for DenseResourceElementsAttr {}

typed_attributes!(DenseElementsAttr DenseStringElementsAttr DenseResourceElementsAttr);
