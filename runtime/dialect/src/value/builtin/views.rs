//! The attribute classes that narrow another builtin attribute, such as `BoolAttr`.
//!
//! They are for the fields of a definition. An [`Attribute`] holds the wider class, so `of` takes
//! the place of a downcast.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Deref;

use super::element::Numeric;
use super::{DenseArrayAttr, DenseElementsAttr, Element, IntegerAttr, SymbolRefAttr};
use crate::{Attribute, Error, Parameter, Parser, Part, Printer, Text, Type, Visit, Visitor};

macro_rules! view_parameter {
    ($name:ident, $expected:literal) => {
        impl Parameter for $name {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
                let start = parser.position();
                Self::of(&parser.parse_attribute()?)
                    .ok_or_else(|| parser.found_instead(start, $expected))
            }

            fn print(&self, printer: &mut Printer) {
                printer.print(&self.0);
            }

            fn is_next(parser: &Parser<'_>) -> bool {
                parser.is_attribute_next()
            }
        }

        impl Visit for $name {
            fn visit(&mut self, visitor: &mut Visitor) {
                let widen = |view: Self| Part::Attribute(view.into());
                visitor.visit_narrow(self, widen, |new| Self::of(new.as_attribute()?));
            }
        }

        impl From<$name> for Attribute {
            fn from(view: $name) -> Self {
                view.0.into()
            }
        }
    };
}

/// `true` or `false`: an [`IntegerAttr`] of the type `i1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoolAttr(IntegerAttr);

view_parameter!(BoolAttr, "`true` or `false`");

impl BoolAttr {
    /// `true` or `false`.
    pub fn new(value: bool) -> Self {
        Self(value.into())
    }

    /// The attribute as this class, or `None` if it is something else.
    pub fn of(attribute: &Attribute) -> Option<Self> {
        attribute.as_bool().map(Self::new)
    }

    /// The value.
    pub fn value(&self) -> bool {
        !self.0.value().is_zero()
    }
}

/// `@name`: a [`SymbolRefAttr`] with nothing nested.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlatSymbolRefAttr(SymbolRefAttr);

view_parameter!(FlatSymbolRefAttr, "a symbol reference with one name");

impl FlatSymbolRefAttr {
    /// `@name`.
    pub fn new(name: impl Into<Text>) -> Self {
        Self(SymbolRefAttr::new(name))
    }

    /// The attribute as this class, or `None` if it is something else.
    pub fn of(attribute: &Attribute) -> Option<Self> {
        attribute
            .downcast_ref::<SymbolRefAttr>()
            .filter(|it| it.nested().is_empty())
            .cloned()
            .map(Self)
    }

    /// The name.
    pub fn value(&self) -> &Text {
        self.0.root()
    }
}

macro_rules! dense_view {
    ($(#[$doc:meta])* $name:ident, $numeric:ident, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(DenseElementsAttr);

        view_parameter!($name, $expected);

        impl $name {
            /// The attribute as this class, or `None` if it is something else.
            pub fn of(attribute: &Attribute) -> Option<Self> {
                let dense = attribute.downcast_ref::<DenseElementsAttr>()?;
                let numeric = Numeric::of(dense.element_type())?;
                matches!(numeric, Numeric::$numeric(_)).then(|| Self(dense.clone()))
            }
        }

        impl Deref for $name {
            type Target = DenseElementsAttr;

            fn deref(&self) -> &DenseElementsAttr {
                &self.0
            }
        }
    };
}

dense_view! {
    /// A [`DenseElementsAttr`] of integers or of `index`.
    DenseIntElementsAttr, Integer, "dense integers"
}

dense_view! {
    /// A [`DenseElementsAttr`] of floats.
    DenseFPElementsAttr, Float, "dense floats"
}

/// A [`DenseArrayAttr`] of `T`. As a parameter it is written `[1, 2]`.
pub struct DenseArrayOf<T>(DenseArrayAttr, PhantomData<T>);

mod sealed {
    pub trait ArrayElement: super::Element {
        const TYPE: super::Type;
    }
}

macro_rules! dense_arrays {
    ($($name:ident $element:ident $ty:ident $text:literal,)*) => {$(
        #[doc = concat!("`array<", $text, ": ...>`")]
        pub type $name = DenseArrayOf<$element>;

        impl sealed::ArrayElement for $element {
            const TYPE: Type = Type::$ty;
        }
    )*};
}

dense_arrays! {
    DenseBoolArrayAttr bool I1 "i1",
    DenseI8ArrayAttr i8 I8 "i8",
    DenseI16ArrayAttr i16 I16 "i16",
    DenseI32ArrayAttr i32 I32 "i32",
    DenseI64ArrayAttr i64 I64 "i64",
    DenseF32ArrayAttr f32 F32 "f32",
    DenseF64ArrayAttr f64 F64 "f64",
}

impl<T: sealed::ArrayElement> DenseArrayOf<T> {
    /// An array of these values.
    pub fn new(values: &[T]) -> Self {
        Self(DenseArrayAttr::from_matching(T::TYPE, values), PhantomData)
    }

    /// The attribute as this class, or `None` if it is something else.
    pub fn of(attribute: &Attribute) -> Option<Self> {
        let array = attribute.downcast_ref::<DenseArrayAttr>()?;
        (*array.element_type() == T::TYPE).then(|| Self(array.clone(), PhantomData))
    }

    /// The values.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + '_ {
        self.0.elements().map(|bytes| T::from_bytes(bytes))
    }
}

impl<T: sealed::ArrayElement> Parameter for DenseArrayOf<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        if parser.peek() == b'#' || parser.is_next("array") {
            let (start, in_full) = (parser.position(), parser.parse_attribute()?);
            return Self::of(&in_full)
                .ok_or_else(|| parser.found_instead(start, "an array of this type"));
        }
        parser.expect("[")?;
        let has_elements = !parser.eat("]");
        Ok(Self(DenseArrayAttr::parse_elements(T::TYPE, has_elements, b']', parser)?, PhantomData))
    }

    fn print(&self, printer: &mut Printer) {
        printer.write("[");
        self.0.print_elements(printer);
        printer.write("]");
    }

    fn print_qualified(&self, printer: &mut Printer) {
        printer.print(&self.0);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        matches!(parser.peek(), b'[' | b'#') || parser.is_next("array")
    }
}

impl<T: sealed::ArrayElement> Visit for DenseArrayOf<T> {
    fn visit(&mut self, visitor: &mut Visitor) {
        let widen = |view: Self| Part::Attribute(view.into());
        visitor.visit_narrow(self, widen, |new| Self::of(new.as_attribute()?));
    }
}

impl<T> From<DenseArrayOf<T>> for Attribute {
    fn from(view: DenseArrayOf<T>) -> Self {
        view.0.into()
    }
}

impl<T> Deref for DenseArrayOf<T> {
    type Target = DenseArrayAttr;

    fn deref(&self) -> &DenseArrayAttr {
        &self.0
    }
}

// These are written out because a derive would demand `T: Eq + Hash`, which floats are not.
impl<T> Clone for DenseArrayOf<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for DenseArrayOf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for DenseArrayOf<T> {}

impl<T> Hash for DenseArrayOf<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for DenseArrayOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
