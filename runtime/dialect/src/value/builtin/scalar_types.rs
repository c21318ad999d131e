//! The types of single values: integers, `index`, floats, `complex`, `none` and `token`.

use super::{FloatType, VectorElementTypeInterface};
use crate::error::error;
use crate::value::ty::Scalar;
use crate::{Error, FloatKind, Integer, Parser, Printer, Type};

/// How the bits of an integer are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Signedness {
    /// `i32`: each operation decides whether it is signed. Values are stored and printed as signed.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// `i32`, `si8`, `ui1`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerType {
    width: u32,
    signedness: Signedness,
}

builtin!(IntegerType: Type, "integer", "an integer type", DenseElementType, VectorElementTypeInterface);

impl IntegerType {
    /// The greatest width, 2^24 - 1.
    pub const MAX_WIDTH: u32 = crate::number::MAX_WIDTH;

    /// Fails beyond [`MAX_WIDTH`](Self::MAX_WIDTH).
    pub fn new(width: u32, signedness: Signedness) -> Result<Self, Error> {
        if width > Self::MAX_WIDTH {
            return Err(error!("an integer type has at most {} bits", Self::MAX_WIDTH));
        }
        Ok(Self { width, signedness })
    }

    /// `iN`
    pub const fn signless(width: u16) -> Self {
        Self { width: width as u32, signedness: Signedness::Signless }
    }

    /// `siN`
    pub const fn signed(width: u16) -> Self {
        Self { width: width as u32, signedness: Signedness::Signed }
    }

    /// `uiN`
    pub const fn unsigned(width: u16) -> Self {
        Self { width: width as u32, signedness: Signedness::Unsigned }
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// How the bits are read.
    pub const fn signedness(self) -> Signedness {
        self.signedness
    }

    /// The integer type in which the values of `ty` are stored. That is `ty` itself, except for
    /// `index`.
    #[inline]
    pub(super) fn storing(ty: &Type) -> Option<Self> {
        match ty.scalar()? {
            Scalar::Integer(integer) => Some(integer),
            Scalar::Index => Some(Self::signed(64)),
            _ => None,
        }
    }

    pub(super) fn as_signless(self) -> Self {
        Self { signedness: Signedness::Signless, ..self }
    }

    pub(super) fn is_unsigned(self) -> bool {
        self.signedness == Signedness::Unsigned
    }

    /// The value as this type stores it, if it fits. An `i8` stores 255 as -1.
    pub(super) fn fit(self, value: Integer) -> Option<Integer> {
        let (bits, width) = (value.significant_bits(), u64::from(self.width));
        match self.signedness {
            Signedness::Unsigned => (!value.is_negative() && bits <= width).then_some(value),
            _ if bits < width || value.is_zero() => Some(value),
            Signedness::Signless if bits == width && !value.is_negative() => {
                Some(value.wrapped_down(self.width))
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn from_keyword(word: &str) -> Option<Result<Self, Error>> {
        let (signedness, digits) = match word.as_bytes() {
            [b'i', digits @ ..] => (Signedness::Signless, digits),
            [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
            [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
            _ => return None,
        };
        let mut width = 0u32;
        for digit in digits {
            width = width.saturating_mul(10).saturating_add(char::from(*digit).to_digit(10)?);
        }
        (!digits.is_empty()).then(|| Self::new(width, signedness))
    }

    fn print_to(self, printer: &mut Printer) {
        match self.signedness {
            Signedness::Signless => printer.write("i"),
            Signedness::Signed => printer.write("si"),
            Signedness::Unsigned => printer.write("ui"),
        }
        printer.print_i128(self.width.into());
    }
}

impl VectorElementTypeInterface for IntegerType {}

/// `index`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexType;

builtin!(IndexType: Type, "index", "`index`", DenseElementType, VectorElementTypeInterface);

impl IndexType {
    fn print_to(self, printer: &mut Printer) {
        printer.write("index");
    }
}

impl VectorElementTypeInterface for IndexType {}

/// `none`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoneType;

builtin!(NoneType: Type, "none", "`none`");

impl NoneType {
    fn print_to(self, printer: &mut Printer) {
        printer.write("none");
    }
}

/// `token`, which MLIR added after version 22
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TokenType;

builtin!(TokenType: Type, "token", "`token`");

impl TokenType {
    fn print_to(self, printer: &mut Printer) {
        printer.write("token");
    }
}

builtin!(FloatKind: Type, "float", "a builtin float type", FloatType);

impl FloatKind {
    /// The format of a builtin or a dialect's float type.
    #[inline]
    pub(super) fn of(ty: &Type) -> Option<Self> {
        match ty.scalar() {
            Some(Scalar::Float(kind)) => Some(kind),
            Some(_) => None,
            None => ty.cast::<dyn FloatType>().map(FloatType::float_semantics),
        }
    }

    fn print_to(self, printer: &mut Printer) {
        printer.write(self.name());
    }
}

impl FloatType for FloatKind {
    fn float_semantics(&self) -> FloatKind {
        *self
    }
}

impl VectorElementTypeInterface for FloatKind {}

/// `complex<f32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ComplexType {
    element_type: Type,
}

builtin!(ComplexType: Type, "complex", "a complex type", DenseElementType; holds element_type);

impl ComplexType {
    /// Fails unless the type of the two parts is an integer or a float type.
    pub fn new(element_type: Type) -> Result<Self, Error> {
        if !element_type.is::<IntegerType>() && FloatKind::of(&element_type).is_none() {
            return Err(error!("expected an integer or a float type, found `{element_type:.200}`"));
        }
        Ok(Self { element_type })
    }

    /// The type of each part.
    pub fn element_type(&self) -> &Type {
        &self.element_type
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Type, Error> {
        parser.expect("<")?;
        let start = parser.position();
        let complex = Self::new(parser.parse_type()?).map_err(|error| error.at(start))?;
        parser.expect(">")?;
        Ok(complex.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("complex<");
        printer.print_type(&self.element_type);
        printer.write(">");
    }
}
