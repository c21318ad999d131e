//! Vectors and tensors.

use alloc::vec::Vec;

use super::{ComplexType, DYNAMIC, OpaqueType, ShapedType};
use crate::error::error;
use crate::value::definition::Form;
use crate::{Attribute, Error, Parser, Printer, Type};

/// `vector<2x[4]xf32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    shape: Vec<i64>,
    /// The indices of the scalable dimensions, in order.
    scalable: Vec<usize>,
    element_type: Type,
}

builtin!(VectorType: Type, "vector", "a vector type", ShapedType; holds element_type);

impl VectorType {
    /// Fails unless the sizes are positive and a vector can hold the type.
    pub fn new(shape: Vec<i64>, element_type: Type) -> Result<Self, Error> {
        if shape.iter().any(|&size| size <= 0) {
            return Err("expected the sizes of a vector to be positive".into());
        }
        if !element_type.info().has_interface("VectorElementTypeInterface")
            && !element_type.is::<OpaqueType>()
        {
            return Err(cannot_hold("vector", &element_type));
        }
        Ok(Self { shape, scalable: Vec::new(), element_type })
    }

    /// Makes the dimension of this index scalable. Fails if there is none.
    pub fn with_scalable(mut self, dimension: usize) -> Result<Self, Error> {
        if dimension >= self.shape.len() {
            return Err(error!("the vector has no dimension {dimension}"));
        }
        if let Err(index) = self.scalable.binary_search(&dimension) {
            self.scalable.insert(index, dimension);
        }
        Ok(self)
    }

    /// Whether the dimension of this index is scalable, and so written in brackets.
    pub fn is_scalable(&self, dimension: usize) -> bool {
        self.scalable.binary_search(&dimension).is_ok()
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Type, Error> {
        parser.expect("<")?;
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while matches!(parser.peek(), b'[' | b'0'..=b'9') {
            let is_scalable = parser.eat_byte(b'[');
            shape.push(parser.parse_dimension()?);
            if is_scalable {
                scalable.push(shape.len() - 1);
                parser.expect("]")?;
            }
            parser.expect_x()?;
        }
        let vector = Self::new(shape, parser.parse_type()?)?;
        parser.expect(">")?;
        Ok(Self { scalable, ..vector }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("vector<");
        for (index, &size) in self.shape.iter().enumerate() {
            let (open, close) = if self.is_scalable(index) { ("[", "]x") } else { ("", "x") };
            printer.write(open);
            printer.print_size(size);
            printer.write(close);
        }
        printer.print_type(&self.element_type);
        printer.write(">");
    }
}

/// `tensor<4x?xf32>`, with an optional encoding after a comma
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RankedTensorType {
    shape: Vec<i64>,
    element_type: Type,
    encoding: Option<Attribute>,
}

builtin!(
    RankedTensorType: Type, "tensor", "a ranked tensor type", ShapedType;
    holds element_type encoding
);

impl RankedTensorType {
    /// Fails if a size is negative but not [`DYNAMIC`], or if a tensor cannot hold the type.
    pub fn new(shape: Vec<i64>, element_type: Type) -> Result<Self, Error> {
        check_sizes(&shape)?;
        check_tensor_element(&element_type)?;
        Ok(Self { shape, element_type, encoding: None })
    }

    /// Sets the encoding.
    #[must_use]
    pub fn with_encoding(self, encoding: Attribute) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// The encoding.
    pub fn encoding(&self) -> Option<&Attribute> {
        self.encoding.as_ref()
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("tensor<");
        printer.print_dimensions(&self.shape);
        printer.print_type(&self.element_type);
        if let Some(encoding) = &self.encoding {
            printer.write(", ");
            printer.print_attribute(encoding);
        }
        printer.write(">");
    }
}

/// `tensor<*xf32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnrankedTensorType {
    element_type: Type,
}

builtin!(
    UnrankedTensorType: Type, "unranked_tensor", "an unranked tensor type", ShapedType;
    holds element_type
);

impl UnrankedTensorType {
    /// Fails if a tensor cannot hold the type.
    pub fn new(element_type: Type) -> Result<Self, Error> {
        check_tensor_element(&element_type)?;
        Ok(Self { element_type })
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("tensor<*x");
        printer.print_type(&self.element_type);
        printer.write(">");
    }
}

macro_rules! shaped_types {
    (ranked $($name:ident)*) => {$(
        impl ShapedType for $name {
            fn element_type(&self) -> Type {
                self.element_type.clone()
            }

            fn shape(&self) -> &[i64] {
                &self.shape
            }
        }
    )*};
    (unranked $name:ident) => {
        impl ShapedType for $name {
            fn element_type(&self) -> Type {
                self.element_type.clone()
            }

            fn shape(&self) -> &[i64] {
                &[]
            }

            fn has_rank(&self) -> bool {
                false
            }
        }
    };
}
pub(super) use shaped_types;

shaped_types!(ranked VectorType RankedTensorType);
shaped_types!(unranked UnrankedTensorType);

pub(super) fn parse_tensor_rest(parser: &mut Parser<'_>) -> Result<Type, Error> {
    let shape = parse_shape(parser)?;
    let element_type = parser.parse_type()?;
    let mut encoding = None;
    // MLIR allows a comma with no encoding after it.
    if parser.eat_byte(b',') {
        let start = parser.position();
        encoding = parser.parse()?;
        if encoding.is_some() && shape.is_none() {
            return Err(Error::from("an unranked tensor cannot have an encoding").at(start));
        }
    }
    parser.expect(">")?;
    Ok(match shape {
        Some(shape) => {
            RankedTensorType { encoding, ..RankedTensorType::new(shape, element_type)? }.into()
        }
        None => UnrankedTensorType::new(element_type)?.into(),
    })
}

/// Reads `<4x?x`, or `<*x` which gives `None`.
pub(super) fn parse_shape(parser: &mut Parser<'_>) -> Result<Option<Vec<i64>>, Error> {
    parser.expect("<")?;
    if parser.eat_byte(b'*') {
        parser.expect_x().map(|()| None)
    } else {
        parser.parse_dimensions().map(Some)
    }
}

pub(super) fn check_sizes(shape: &[i64]) -> Result<(), Error> {
    match shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        Some(size) => Err(error!("a dimension cannot have the size {size}")),
        None => Ok(()),
    }
}

/// Whether tensors and memrefs both can hold the type.
pub(super) fn is_numeric(ty: &Type) -> bool {
    (ty.scalar().is_some() && !ty.is_none()) || ty.is::<ComplexType>() || ty.is::<VectorType>()
}

fn check_tensor_element(ty: &Type) -> Result<(), Error> {
    if is_numeric(ty) || ty.info().form != Form::Builtin || ty.is::<OpaqueType>() {
        return Ok(());
    }
    Err(cannot_hold("tensor", ty))
}

pub(super) fn cannot_hold(container: &str, ty: &Type) -> Error {
    error!("expected a type that a {container} can hold, found `{ty:.200}`")
}
