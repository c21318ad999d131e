//! Writes MLIR's text.

mod aliases;
mod nested;
mod read_back;
mod symbols;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

pub use aliases::AliasPrinter;
pub use nested::display;
pub(crate) use nested::{HOLE, Nested, Place};
pub(crate) use read_back::spelling;
pub(crate) use symbols::is_pretty_name;

use self::nested::Mode;
use self::read_back::Spelling;
use super::builtin::{self, DYNAMIC, DistinctNumbers};
use super::parser::is_bare_identifier;
use super::ty::Scalar;
use crate::number::write_decimal;
use crate::{Attribute, Definition, Integer, Parameter, Type};

pub(crate) const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// Collects the text of one attribute or type. It adds no spaces of its own.
///
/// It implements [`fmt::Write`], so `write!` works on it too.
pub struct Printer {
    /// UTF-8, but for each [`HOLE`].
    pub(crate) out: Vec<u8>,
    pub(crate) distinct: Option<Box<DistinctNumbers>>,
    /// Without one, each nested value is written out.
    mode: Option<Box<Mode>>,
    /// Present while the body of an ambiguous format is written.
    spelling: Option<Spelling>,
    /// Where the latest alias ends.
    alias_end: Option<usize>,
}

impl fmt::Debug for Printer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Printer").field(&String::from_utf8_lossy(&self.out)).finish()
    }
}

impl Default for Printer {
    fn default() -> Self {
        Self::new()
    }
}

impl Printer {
    /// An empty printer.
    #[inline]
    pub fn new() -> Self {
        Self {
            out: Vec::with_capacity(256),
            distinct: None,
            mode: None,
            spelling: None,
            alias_end: None,
        }
    }

    /// All that was written.
    pub fn finish(self) -> String {
        String::from_utf8(self.out).expect("only strings and ASCII are written")
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Writes a parameter, as `$name` in a format does.
    pub fn print<T: Parameter>(&mut self, value: &T) {
        value.print(self);
    }

    /// Writes a parameter, as `qualified($name)` in a format does.
    pub fn print_qualified<T: Parameter>(&mut self, value: &T) {
        value.print_qualified(self);
    }

    /// Writes an attribute in full.
    pub fn print_attribute(&mut self, attribute: &Attribute) {
        self.print_in_full(attribute.into());
    }

    /// Writes a type in full.
    pub fn print_type(&mut self, ty: &Type) {
        match ty.scalar() {
            Some(Scalar::Integer(integer)) => integer.print_body(self),
            _ => self.print_in_full(ty.into()),
        }
    }

    /// Writes each item, with `, ` between them.
    pub fn print_list<T>(&mut self, items: &[T], print: fn(&T, &mut Self)) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(item, self);
        }
    }

    /// Writes a string in quotes, with escapes.
    pub fn print_string(&mut self, bytes: &[u8]) {
        self.out.reserve(bytes.len() + 2);
        self.out.push(b'"');
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let (plain, rest) =
            bytes.split_at(bytes.iter().position(|byte| !is_plain(byte)).unwrap_or(bytes.len()));
        self.out.extend_from_slice(plain);
        for &byte in rest {
            match byte {
                b'\\' => self.write("\\\\"),
                _ if is_plain(&byte) => self.out.push(byte),
                _ => {
                    self.out.push(b'\\');
                    self.print_hex_byte(byte);
                }
            }
        }
        self.out.push(b'"');
    }

    /// Writes a bare identifier as it is, and anything else as a string.
    pub fn print_keyword_or_string(&mut self, bytes: &[u8]) {
        if is_bare_identifier(bytes) {
            self.out.extend_from_slice(bytes);
        } else {
            self.print_string(bytes);
        }
    }

    /// Writes `@name`.
    pub fn print_symbol_name(&mut self, name: &[u8]) {
        self.write("@");
        self.print_keyword_or_string(name);
    }

    /// Writes `4x?x`: each size, or `?` for [`DYNAMIC`], with an `x` after it.
    pub fn print_dimensions(&mut self, shape: &[i64]) {
        for &size in shape {
            self.print_size(size);
            self.write("x");
        }
    }

    /// Writes `key = ` for `struct(...)`, after a comma unless it is the first.
    #[doc(hidden)]
    #[inline]
    pub fn print_key(&mut self, is_first: &mut bool, key: &str) {
        if !core::mem::replace(is_first, false) {
            self.write(", ");
        }
        self.write(key);
        self.write(" = ");
    }

    pub(crate) fn print_size(&mut self, size: i64) {
        if size == DYNAMIC { self.write("?") } else { self.print_i128(size.into()) }
    }

    pub(crate) fn print_hex_byte(&mut self, byte: u8) {
        let digits = [HEX_DIGITS[usize::from(byte >> 4)], HEX_DIGITS[usize::from(byte & 15)]];
        self.out.extend_from_slice(&digits);
    }

    #[inline]
    pub(crate) fn print_i128(&mut self, value: i128) {
        match u64::try_from(value) {
            Ok(value) => write_decimal(value, &mut self.out),
            Err(_) => self.print_negative_or_wide(value),
        }
    }

    fn print_negative_or_wide(&mut self, value: i128) {
        let Ok(magnitude) = u64::try_from(value.unsigned_abs()) else {
            return self.print_display(&value);
        };
        self.write("-");
        write_decimal(magnitude, &mut self.out);
    }

    #[inline]
    pub(crate) fn print_integer(&mut self, value: &Integer) {
        match value.to_i128() {
            Some(value) => self.print_i128(value),
            None => self.print_display(value),
        }
    }

    pub(crate) fn print_display(&mut self, value: &dyn fmt::Display) {
        // Writing to a printer cannot fail.
        let _ = fmt::Write::write_fmt(self, format_args!("{value}"));
    }

    /// Writes ` : type`, unless the type is `none`.
    pub(crate) fn print_trailing_type(&mut self, ty: &Type) {
        if !ty.is_none() {
            self.write(" : ");
            self.print_type(ty);
        }
    }

    /// Leaves out `: i64` and `: f64`, as in an array.
    pub(crate) fn print_eliding_default_type(&mut self, attribute: &Attribute) {
        if !builtin::print_without_default_type(attribute.erased() as &dyn Any, self) {
            self.print_attribute(attribute);
        }
    }
}

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
