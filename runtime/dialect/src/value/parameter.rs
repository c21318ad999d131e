//! How each Rust type is read and written as a parameter of an assembly format.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::definition::{Form, is_type, sigil};
use super::printer::Nested;
use crate::{Attribute, Definition, Error, Float, Integer, Parser, Printer, Text, Type};

/// A Rust type that can stand for `$name` in an assembly format.
///
/// Implement it for a type that you bring in with `"rust:PATH"` or `--map-type`, or use in a
/// derived attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of an attribute or a type",
    note = "implement `attrgen_runtime::dialect::Parameter` for it, or use `custom<...>` in the format"
)]
pub trait Parameter: Sized {
    /// Reads a value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error>;

    /// Writes the value. A dialect's attribute or type leaves out its name.
    fn print(&self, printer: &mut Printer);

    /// Writes the value for `qualified($name)`.
    fn print_qualified(&self, printer: &mut Printer) {
        self.print(printer);
    }

    /// Whether a value begins here, which decides if an optional one is present. By default, any
    /// token but a comma or a closing bracket begins one.
    fn is_next(parser: &Parser<'_>) -> bool {
        !parser.is_at_delimiter()
    }
}

impl Parameter for Attribute {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_attribute()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_attribute(self);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_attribute_next()
    }
}

impl Parameter for Type {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_type()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_type(self);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_type_next()
    }
}

impl<T: Definition> Parameter for T {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_definition()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_stripped(Nested::of(self));
    }

    fn print_qualified(&self, printer: &mut Printer) {
        printer.print_in_full(Nested::of(self));
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        match T::INFO.form {
            Form::Open | Form::Opaque => !parser.is_at_delimiter(),
            Form::Bracketed => [b'<', sigil(is_type::<T>())].contains(&parser.peek()),
            _ if is_type::<T>() => parser.is_type_next(),
            _ => parser.is_attribute_next(),
        }
    }
}

/// Lets a definition contain itself.
impl<T: Parameter> Parameter for Arc<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        T::parse(parser).map(Arc::new)
    }

    fn print(&self, printer: &mut Printer) {
        T::print(self, printer);
    }

    fn print_qualified(&self, printer: &mut Printer) {
        T::print_qualified(self, printer);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }
}

/// Nothing, or a `T`.
impl<T: Parameter> Parameter for Option<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        if T::is_next(parser) { T::parse(parser).map(Some) } else { Ok(None) }
    }

    fn print(&self, printer: &mut Printer) {
        if let Some(value) = self {
            value.print(printer);
        }
    }

    fn print_qualified(&self, printer: &mut Printer) {
        if let Some(value) = self {
            value.print_qualified(printer);
        }
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }
}

/// Any number of items, with commas between them.
impl<T: Parameter> Parameter for Vec<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_items(T::is_next)
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_list(self, T::print);
    }

    fn print_qualified(&self, printer: &mut Printer) {
        printer.print_list(self, T::print_qualified);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }
}

impl Parameter for Text {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_string()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_string(self.as_bytes());
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_string_next()
    }
}

/// A quoted string, which must be UTF-8. [`Text`] takes any bytes.
impl Parameter for String {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let start = parser.position();
        let text = parser.parse_string()?;
        text.as_str().map(String::from).ok_or_else(|| Error::from("expected UTF-8").at(start))
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_string(self.as_bytes());
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_string_next()
    }
}

impl Parameter for bool {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_bool()
    }

    fn print(&self, printer: &mut Printer) {
        printer.write(if *self { "true" } else { "false" });
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_integer_next()
    }
}

macro_rules! integer_parameters {
    ($($integer:ident)*) => {$(
        impl Parameter for $integer {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
                Ok(parser.parse_machine_integer($integer::BITS, $integer::MIN != 0)? as $integer)
            }

            fn print(&self, printer: &mut Printer) {
                printer.print_i128(*self as i128);
            }

            fn is_next(parser: &Parser<'_>) -> bool {
                parser.is_integer_next()
            }
        }
    )*};
}

integer_parameters!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Parameter for Integer {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_integer()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_integer(self);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_integer_next()
    }
}

/// Read as an `f64`, and written as the `f64` of its value. If there is none, it is written as its
/// bits and its kind: `0x7FC00001_f32`. Unlike Rust's floats, a [`Float`] is `Eq` and `Hash`.
impl Parameter for Float {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_float_of_any_kind()
    }

    fn print(&self, printer: &mut Printer) {
        match self.to_exact_f64() {
            Some(exact) => _ = exact.write_to(&mut printer.out),
            None => {
                let (bits, kind) = (self.to_bits(), self.kind().name());
                printer.print_display(&format_args!("{bits:#X}_{kind}"));
            }
        }
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_number_next()
    }
}
