//! Memrefs, and their strided layout.

use alloc::vec::Vec;

use super::shaped::{cannot_hold, check_sizes, is_numeric, parse_shape, shaped_types};
use super::{
    AffineMapAttr, DYNAMIC, DictionaryAttr, IntegerAttr, MemRefElementTypeInterface,
    MemRefLayoutAttrInterface, OpaqueAttr, OpaqueType, ShapedType, StringAttr,
};
use crate::error::error;
use crate::value::definition::Form;
use crate::{Attribute, Error, FloatKind, Parser, Printer, Type};

/// `memref<4x?xf32>`, with an optional layout and memory space after commas
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    shape: Vec<i64>,
    element_type: Type,
    layout: Option<Attribute>,
    memory_space: Option<Attribute>,
}

builtin!(
    MemRefType: Type, "memref", "a ranked memref type", ShapedType, MemRefElementTypeInterface;
    holds element_type layout memory_space
);

impl MemRefType {
    /// Fails if a size is negative but not [`DYNAMIC`], or if a memref cannot hold the type.
    pub fn new(shape: Vec<i64>, element_type: Type) -> Result<Self, Error> {
        check_sizes(&shape)?;
        check_element(&element_type)?;
        Ok(Self { shape, element_type, layout: None, memory_space: None })
    }

    /// Sets the layout. Fails if the attribute is not a layout, or does not suit the shape.
    pub fn with_layout(self, layout: Attribute) -> Result<Self, Error> {
        if !is_layout(&layout) && !layout.is::<OpaqueAttr>() {
            return Err(error!("expected the layout of a memref, found `{layout:.200}`"));
        }
        if let Some(layout) = layout.cast::<dyn MemRefLayoutAttrInterface>() {
            layout.verify_layout(&self.shape)?;
        }
        let is_default = layout.downcast_ref().is_some_and(AffineMapAttr::is_identity);
        Ok(Self { layout: (!is_default).then_some(layout), ..self })
    }

    /// Sets the memory space: an integer, a string, a dictionary or a dialect's attribute.
    pub fn with_memory_space(self, memory_space: Attribute) -> Result<Self, Error> {
        Ok(Self { memory_space: unless_default_space(memory_space)?, ..self })
    }

    /// The layout, unless it is the identity map.
    pub fn layout(&self) -> Option<&Attribute> {
        self.layout.as_ref()
    }

    /// The memory space, unless it is the default, 0.
    pub fn memory_space(&self) -> Option<&Attribute> {
        self.memory_space.as_ref()
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("memref<");
        printer.print_dimensions(&self.shape);
        printer.print_type(&self.element_type);
        print_option(self.layout(), printer);
        print_option(self.memory_space(), printer);
        // An opaque attribute is read as the layout only if a memory space follows it.
        if self.memory_space.is_none() && self.layout().is_some_and(Attribute::is::<OpaqueAttr>) {
            printer.write(", 0");
        }
        printer.write(">");
    }
}

/// `memref<*xf32>`, with an optional memory space after a comma
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnrankedMemRefType {
    element_type: Type,
    memory_space: Option<Attribute>,
}

builtin!(
    UnrankedMemRefType: Type, "unranked_memref", "an unranked memref type",
    ShapedType, MemRefElementTypeInterface;
    holds element_type memory_space
);

impl UnrankedMemRefType {
    /// Fails if a memref cannot hold the type.
    pub fn new(element_type: Type) -> Result<Self, Error> {
        check_element(&element_type)?;
        Ok(Self { element_type, memory_space: None })
    }

    /// Sets the memory space: an integer, a string, a dictionary or a dialect's attribute.
    pub fn with_memory_space(self, memory_space: Attribute) -> Result<Self, Error> {
        Ok(Self { memory_space: unless_default_space(memory_space)?, ..self })
    }

    /// The memory space, unless it is the default, 0.
    pub fn memory_space(&self) -> Option<&Attribute> {
        self.memory_space.as_ref()
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("memref<*x");
        printer.print_type(&self.element_type);
        print_option(self.memory_space(), printer);
        printer.write(">");
    }
}

shaped_types!(ranked MemRefType);
shaped_types!(unranked UnrankedMemRefType);

impl MemRefElementTypeInterface for MemRefType {}
impl MemRefElementTypeInterface for UnrankedMemRefType {}

pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Type, Error> {
    let shape = parse_shape(parser)?;
    let element_type = parser.parse_type()?;
    let (mut layout, mut space) = (None, None);
    while space.is_none() && parser.eat_byte(b',') {
        let start = parser.position();
        let attribute = parser.parse_attribute()?;
        // An opaque attribute is the layout if something follows it, and the memory space if not.
        let is_opaque_layout = attribute.is::<OpaqueAttr>() && parser.peek() == b',';
        if !is_layout(&attribute) && !is_opaque_layout {
            space = Some(unless_default_space(attribute).map_err(|error| error.at(start))?);
        } else if shape.is_none() || layout.replace(attribute).is_some() {
            return Err(parser.found_instead(start, "a memory space"));
        }
    }
    parser.expect(">")?;
    build(shape, element_type, layout, space.flatten())
}

fn build(
    shape: Option<Vec<i64>>,
    element_type: Type,
    layout: Option<Attribute>,
    memory_space: Option<Attribute>,
) -> Result<Type, Error> {
    let Some(shape) = shape else {
        return Ok(
            UnrankedMemRefType { memory_space, ..UnrankedMemRefType::new(element_type)? }.into()
        );
    };
    let memref = MemRefType { memory_space, ..MemRefType::new(shape, element_type)? };
    Ok(match layout {
        Some(layout) => memref.with_layout(layout)?.into(),
        None => memref.into(),
    })
}

fn print_option(attribute: Option<&Attribute>, printer: &mut Printer) {
    if let Some(attribute) = attribute {
        printer.write(", ");
        printer.print_eliding_default_type(attribute);
    }
}

fn is_layout(attribute: &Attribute) -> bool {
    attribute.info().has_interface("MemRefLayoutAttrInterface")
}

fn check_element(ty: &Type) -> Result<(), Error> {
    let is_held = is_numeric(ty)
        || ty.info().has_interface("MemRefElementTypeInterface")
        || FloatKind::of(ty).is_some()
        || ty.is::<OpaqueType>();
    if is_held { Ok(()) } else { Err(cannot_hold("memref", ty)) }
}

fn unless_default_space(space: Attribute) -> Result<Option<Attribute>, Error> {
    if let Some(integer) = space.downcast_ref::<IntegerAttr>() {
        return Ok((!integer.value().is_zero()).then_some(space));
    }
    if space.is::<StringAttr>()
        || space.is::<DictionaryAttr>()
        || space.is::<OpaqueAttr>()
        || space.info().form != Form::Builtin && !is_layout(&space)
    {
        return Ok(Some(space));
    }
    Err(error!("expected a memory space, found `{space:.200}`"))
}

/// `strided<[4, 1], offset: ?>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayoutAttr {
    offset: i64,
    strides: Vec<i64>,
}

builtin!(StridedLayoutAttr: Attribute, "strided_layout", "a strided layout", MemRefLayoutAttrInterface);

impl StridedLayoutAttr {
    /// Any of the numbers may be [`DYNAMIC`].
    pub fn new(offset: i64, strides: Vec<i64>) -> Self {
        Self { offset, strides }
    }

    /// The place of the first element.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The distance between neighbours in each dimension.
    pub fn strides(&self) -> &[i64] {
        &self.strides
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        parser.expect("[")?;
        let strides = parser.parse_list_until(b']', parse_stride)?;
        let mut offset = 0;
        if parser.list_continues(b'>')? {
            parser.expect("offset")?;
            parser.expect(":")?;
            offset = parse_stride(parser)?;
            parser.expect(">")?;
        }
        Ok(Self { offset, strides }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("strided<[");
        printer.print_list(&self.strides, |&stride, printer| printer.print_size(stride));
        printer.write("]");
        if self.offset != 0 {
            printer.write(", offset: ");
            printer.print_size(self.offset);
        }
        printer.write(">");
    }
}

fn parse_stride(parser: &mut Parser<'_>) -> Result<i64, Error> {
    if parser.eat_byte(b'?') {
        return Ok(DYNAMIC);
    }
    let number = parser.parse_integer_literal()?;
    let value = number.value(63).and_then(|value| value.to_i64());
    value.ok_or_else(|| parser.found_instead(number.start, "an integer of 64 bits, or `?`"))
}

impl MemRefLayoutAttrInterface for StridedLayoutAttr {
    fn verify_layout(&self, shape: &[i64]) -> Result<(), Error> {
        if shape.len() != self.strides.len() {
            return Err(error!(
                "expected as many strides as dimensions, {}, found {}",
                shape.len(),
                self.strides.len()
            ));
        }
        Ok(())
    }
}
