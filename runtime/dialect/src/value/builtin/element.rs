//! Converts one element of a builtin type between its bytes and a text, an attribute or a Rust
//! number.

use alloc::vec::Vec;

use super::scalars::integer_literal;
use super::{
    ArrayAttr, ComplexType, DenseElementType, FloatAttr, IndexType, IntegerAttr, IntegerType,
    Signedness, TypedAttr,
};
use crate::error::error;
use crate::number::u128_from_le;
use crate::value::ty::Scalar;
use crate::{Attribute, Error, Float, FloatKind, Integer, Parser, Printer, Type};

/// What dense storage needs to know about a builtin integer, index or float type.
#[derive(Clone, Copy)]
pub(super) enum Numeric {
    Integer(IntegerType),
    Float(FloatKind),
}

impl Numeric {
    pub(super) fn of(ty: &Type) -> Option<Self> {
        match ty.scalar()? {
            Scalar::Float(kind) => Some(Self::Float(kind)),
            _ => IntegerType::storing(ty).map(Self::Integer),
        }
    }

    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer(integer) => integer.width(),
            Self::Float(kind) => kind.width(),
        }
    }

    pub(super) fn size(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    /// Reads one literal and appends its bytes. Messages name `ty`.
    pub(super) fn parse(
        self,
        ty: &Type,
        parser: &mut Parser<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        match self {
            Self::Float(kind) => append_float(parser.parse_float(kind)?, out),
            Self::Integer(integer) => {
                if integer.width() == 1
                    && let Some(value) = parser.parse_optional_bool()
                {
                    out.push(value.into());
                    return Ok(());
                }
                let value = integer_literal(&parser.parse_number("an integer")?, integer, ty)?;
                value.append_le_bytes(integer.width(), out);
            }
        }
        Ok(())
    }

    /// Gives each value in `bytes` its one form, so that equal values have equal bytes.
    pub(super) fn normalise(self, bytes: &mut [u8]) {
        let (size, used) = (self.size(), self.width() % 8);
        if let Self::Float(FloatKind::F80) = self {
            for value in bytes.chunks_exact_mut(size) {
                let bits = read_float(FloatKind::F80, value).to_bits();
                value.copy_from_slice(&bits.to_le_bytes()[..size]);
            }
        } else if used != 0 {
            for value in bytes.chunks_exact_mut(size) {
                value[size - 1] &= (1 << used) - 1;
            }
        }
    }

    pub(super) fn print(self, bytes: &[u8], printer: &mut Printer) {
        match self {
            Self::Integer(integer) if integer.width() == 1 => printer.print(&(bytes[0] & 1 == 1)),
            Self::Integer(integer) => printer.print_integer(&read_integer(integer, bytes)),
            Self::Float(kind) => _ = read_float(kind, bytes).write_to(&mut printer.out),
        }
    }
}

fn read_integer(integer: IntegerType, bytes: &[u8]) -> Integer {
    Integer::from_le_bytes(bytes, integer.width(), !integer.is_unsigned())
}

fn read_float(kind: FloatKind, bytes: &[u8]) -> Float {
    Float::from_low_bits(kind, u128_from_le(bytes))
}

fn append_float(value: Float, out: &mut Vec<u8>) {
    out.extend_from_slice(
        &value.to_bits().to_le_bytes()[..value.kind().width().div_ceil(8) as usize],
    );
}

fn append_integer(
    ty: Type,
    width: u32,
    attribute: &Attribute,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let integer = attribute.downcast_ref::<IntegerAttr>().filter(|integer| integer.ty() == ty);
    let integer = integer.ok_or_else(|| error!("expected an integer of the type `{ty:.200}`"))?;
    integer.value().append_le_bytes(width, out);
    Ok(())
}

impl DenseElementType for IntegerType {
    fn dense_element_bit_size(&self) -> usize {
        self.width() as usize
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        IntegerAttr::from_parts((*self).into(), read_integer(*self, bytes)).into()
    }

    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        append_integer((*self).into(), self.width(), attribute, bytes)
    }
}

impl DenseElementType for IndexType {
    fn dense_element_bit_size(&self) -> usize {
        64
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        IntegerAttr::from_parts(Type::INDEX, Integer::from_le_bytes(bytes, 64, true)).into()
    }

    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        append_integer(Type::INDEX, 64, attribute, bytes)
    }
}

impl DenseElementType for FloatKind {
    fn dense_element_bit_size(&self) -> usize {
        self.width() as usize
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        FloatAttr::from(read_float(*self, bytes)).into()
    }

    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let float = attribute.downcast_ref().map(FloatAttr::value).filter(|it| it.kind() == *self);
        append_float(
            float.ok_or_else(|| error!("expected a float of the type `{}`", self.name()))?,
            bytes,
        );
        Ok(())
    }
}

impl ComplexType {
    fn part(&self) -> &dyn DenseElementType {
        self.element_type().cast().expect("each integer and float type has the interface")
    }
}

/// The attribute of a complex number is an array of its two parts.
impl DenseElementType for ComplexType {
    fn dense_element_bit_size(&self) -> usize {
        2 * self.part().dense_element_bit_size().next_multiple_of(8)
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        let parts = [real, imaginary].map(|part| self.part().convert_to_attribute(part));
        ArrayAttr::new(parts.into()).into()
    }

    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let Some([real, imaginary]) = attribute.downcast_ref::<ArrayAttr>().map(|parts| &parts[..])
        else {
            return Err("expected an array of the real and the imaginary part".into());
        };
        self.part().convert_from_attribute(real, bytes)?;
        self.part().convert_from_attribute(imaginary, bytes)
    }
}

/// A Rust type that dense elements can be read as and built from, with no attribute in between.
pub trait Element: Sized {
    /// Whether elements of the MLIR type `ty` can be read as this Rust type.
    fn matches(ty: &Type) -> bool;

    /// Reads one element from its bytes. It is called only for a type that `matches` accepts.
    fn from_bytes(bytes: &[u8]) -> Self;

    /// Appends the bytes of one element.
    fn append_bytes(&self, bytes: &mut Vec<u8>);
}

macro_rules! elements {
    ($($number:ident: $matches:expr;)*) => {$(
        impl Element for $number {
            fn matches(ty: &Type) -> bool {
                $matches(ty)
            }

            #[inline]
            fn from_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the element type matches"))
            }

            #[inline]
            fn append_bytes(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

/// A signless MLIR type matches both the signed and the unsigned Rust integer of its width.
fn integer(width: u32, signedness: Signedness) -> impl Fn(&Type) -> bool {
    move |ty| {
        let suits = |found| found == signedness || found == Signedness::Signless;
        IntegerType::storing(ty).is_some_and(|ty| ty.width() == width && suits(ty.signedness()))
    }
}

elements! {
    i8: integer(8, Signedness::Signed);
    i16: integer(16, Signedness::Signed);
    i32: integer(32, Signedness::Signed);
    i64: integer(64, Signedness::Signed);
    i128: integer(128, Signedness::Signed);
    u8: integer(8, Signedness::Unsigned);
    u16: integer(16, Signedness::Unsigned);
    u32: integer(32, Signedness::Unsigned);
    u64: integer(64, Signedness::Unsigned);
    u128: integer(128, Signedness::Unsigned);
    f32: |ty| Type::F32.eq(ty);
    f64: |ty| Type::F64.eq(ty);
}

impl Element for bool {
    fn matches(ty: &Type) -> bool {
        IntegerType::storing(ty).is_some_and(|ty| ty.width() == 1)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        bytes[0] & 1 == 1
    }

    fn append_bytes(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }
}

/// The real and the imaginary part of a complex number.
impl<T: Element> Element for (T, T) {
    fn matches(ty: &Type) -> bool {
        ty.downcast_ref().map(ComplexType::element_type).is_some_and(T::matches)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        (T::from_bytes(real), T::from_bytes(imaginary))
    }

    fn append_bytes(&self, bytes: &mut Vec<u8>) {
        self.0.append_bytes(bytes);
        self.1.append_bytes(bytes);
    }
}

pub(super) fn check_element<T: Element>(ty: &Type) -> Result<(), Error> {
    if T::matches(ty) {
        return Ok(());
    }
    Err(error!(
        "the values of `{ty:.200}` are not of the Rust type `{}`",
        core::any::type_name::<T>()
    ))
}
