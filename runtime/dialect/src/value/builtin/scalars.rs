//! The attributes that hold one value: unit, integers, floats, strings and types.

use core::any::Any;

use super::{IntegerType, TypedAttr};
use crate::error::error;
use crate::value::parser::Number;
use crate::value::ty::Scalar;
use crate::{Attribute, Error, Float, FloatKind, Integer, Parser, Printer, Text, Type};

/// `unit`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitAttr;

builtin!(UnitAttr: Attribute, "unit", "`unit`");

impl UnitAttr {
    fn print_to(self, printer: &mut Printer) {
        printer.write("unit");
    }
}

/// `42 : i32`. `true` and `false` are the values of `i1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerAttr {
    ty: Type,
    value: Integer,
}

builtin!(IntegerAttr: Attribute, "integer", "an integer attribute", TypedAttr; holds ty);

impl IntegerAttr {
    /// Fails unless the type is an integer type or `index`, and the value fits it. A signless
    /// type takes both its signed and its unsigned range.
    pub fn new(ty: Type, value: impl Into<Integer>) -> Result<Self, Error> {
        let value = value.into();
        let integer = IntegerType::storing(&ty).ok_or_else(|| no_integer_type(&ty))?;
        match integer.fit(value.clone()) {
            Some(value) => Ok(Self { ty, value }),
            None => Err(error!("{value} does not fit `{ty:.200}`")),
        }
    }

    /// `value` must already be as `ty` stores it, so -1 and not 255 for an `i8`.
    pub(super) fn from_parts(ty: Type, value: Integer) -> Self {
        Self { ty, value }
    }

    /// The value. A signless type counts as signed, so `true` is -1.
    pub fn value(&self) -> &Integer {
        &self.value
    }

    /// The value of an `i1`.
    pub fn as_bool(&self) -> Option<bool> {
        (self.ty == Type::I1).then(|| !self.value.is_zero())
    }

    fn print_to(&self, printer: &mut Printer) {
        if let Some(value) = self.as_bool() {
            return printer.print(&value);
        }
        printer.print_integer(&self.value);
        printer.print_trailing_type(&self.ty);
    }
}

macro_rules! signless_conversions {
    ($($integer:ident $ty:ident),*) => {$(
        impl From<$integer> for IntegerAttr {
            fn from(value: $integer) -> Self {
                Self { ty: Type::$ty, value: value.into() }
            }
        }
    )*};
}

signless_conversions!(i8 I8, i16 I16, i32 I32, i64 I64);

impl From<bool> for IntegerAttr {
    fn from(value: bool) -> Self {
        Self { ty: Type::I1, value: (-i8::from(value)).into() }
    }
}

fn no_integer_type(ty: &Type) -> Error {
    error!("expected an integer type or `index`, found `{ty:.200}`")
}

/// `1.5 : f32`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FloatAttr {
    ty: Type,
    value: Float,
}

builtin!(FloatAttr: Attribute, "float", "a float attribute", TypedAttr; holds ty);

impl FloatAttr {
    /// Rounds the value to the type. Fails unless that implements [`FloatType`](super::FloatType).
    pub fn new(ty: Type, value: impl Into<Float>) -> Result<Self, Error> {
        let kind = FloatKind::of(&ty).ok_or_else(|| no_float_type(&ty))?;
        Ok(Self { ty, value: value.into().convert(kind) })
    }

    /// The value.
    pub fn value(&self) -> Float {
        self.value
    }

    fn print_to(&self, printer: &mut Printer) {
        self.value.write_to(&mut printer.out);
        printer.print_trailing_type(&self.ty);
    }
}

/// The type is the float's kind.
impl From<Float> for FloatAttr {
    fn from(value: Float) -> Self {
        Self { ty: Type::from_scalar(Scalar::Float(value.kind())), value }
    }
}

impl From<f32> for FloatAttr {
    fn from(value: f32) -> Self {
        Float::from(value).into()
    }
}

impl From<f64> for FloatAttr {
    fn from(value: f64) -> Self {
        Float::from(value).into()
    }
}

fn no_float_type(ty: &Type) -> Error {
    error!("expected a float type, found `{ty:.200}`")
}

pub(super) fn parse_number(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
    let number = parser.parse_number("a number")?;
    let ty = parser.parse_trailing_type()?;
    number_attribute(number, ty.unwrap_or(if number.is_float { Type::F64 } else { Type::I64 }))
}

fn number_attribute(number: Number<'_>, ty: Type) -> Result<Attribute, Error> {
    if let Some(kind) = FloatKind::of(&ty) {
        return Ok(FloatAttr { ty, value: number.to_float(kind)? }.into());
    }
    if number.is_float {
        return Err(no_float_type(&ty));
    }
    let integer = IntegerType::storing(&ty).ok_or_else(|| no_integer_type(&ty))?;
    Ok(IntegerAttr { value: integer_literal(&number, integer, &ty)?, ty }.into())
}

/// The value of a literal, as the type `integer` stores it. An error calls that type `ty`.
#[inline]
pub(super) fn integer_literal(
    number: &Number<'_>,
    integer: IntegerType,
    ty: &Type,
) -> Result<Integer, Error> {
    match number.short_below(integer.width().saturating_sub(1)) {
        Some(value) => Ok(value.into()),
        None => any_integer_literal(*number, integer, ty),
    }
}

fn any_integer_literal(
    number: Number<'_>,
    integer: IntegerType,
    ty: &Type,
) -> Result<Integer, Error> {
    if number.is_float {
        return Err(error!("expected an integer for `{ty:.200}`, found a float").at(number.start));
    }
    match number.value(integer.width()).and_then(|value| integer.fit(value)) {
        Some(value) if number.is_negative && value.is_zero() => {
            Err(Error::from("expected 0 without a minus sign").at(number.start))
        }
        Some(value) => Ok(value),
        None => Err(error!("the integer does not fit `{ty:.200}`").at(number.start)),
    }
}

/// If the attribute is an `i64` or an `f64`, writes it as in an array and returns `true`. A literal
/// has those types by default, so they are left out.
pub(crate) fn print_without_default_type(attribute: &dyn Any, printer: &mut Printer) -> bool {
    if let Some(integer) = attribute.downcast_ref::<IntegerAttr>().filter(|it| it.ty == Type::I64) {
        printer.print_integer(&integer.value);
    } else if let Some(float) =
        attribute.downcast_ref::<FloatAttr>().filter(|it| it.ty == Type::F64)
    {
        // A float in hexadecimal needs its type, or it would read back as an integer.
        if !float.value.write_to(&mut printer.out) {
            printer.print_trailing_type(&float.ty);
        }
    } else {
        return false;
    }
    true
}

/// `"text"`, with an optional type after a colon
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StringAttr {
    value: Text,
    ty: Type,
}

builtin!(StringAttr: Attribute, "string", "a string", TypedAttr; holds value ty);

impl StringAttr {
    /// A string of the type `none`.
    pub fn new(value: impl Into<Text>) -> Self {
        Self { value: value.into(), ty: Type::NONE }
    }

    /// Sets the type.
    #[must_use]
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// The text.
    pub fn value(&self) -> &Text {
        &self.value
    }

    pub(super) fn parse_whole(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        let value = parser.parse_string()?;
        Ok(Self { value, ty: parser.parse_trailing_type()?.unwrap_or(Type::NONE) }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_string(self.value.as_bytes());
        printer.print_trailing_type(&self.ty);
    }
}

macro_rules! typed_attributes {
    ($($name:ident)*) => {$(
        impl TypedAttr for $name {
            fn ty(&self) -> Type {
                self.ty.clone()
            }
        }
    )*};
}
pub(super) use typed_attributes;

typed_attributes!(IntegerAttr FloatAttr StringAttr);

/// A type used as an attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeAttr {
    value: Type,
}

builtin!(TypeAttr: Attribute, "type", "a type"; holds value);

impl TypeAttr {
    /// Holds any type.
    pub fn new(value: Type) -> Self {
        Self { value }
    }

    /// The type that it holds.
    pub fn value(&self) -> &Type {
        &self.value
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_type(&self.value);
    }
}
