//! Writes MLIR's text.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use super::builtin::{self, DYNAMIC};
use super::definition::{Erased, Form};
use super::parser::is_bare_identifier;
use super::ty::Scalar;
use crate::number::write_decimal;
use crate::{Attribute, Definition, Integer, Parameter, Type};

pub(crate) const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// Collects the text of one attribute or type. It adds no spaces of its own, and never fails.
///
/// It implements [`fmt::Write`], so `write!` works on it too.
#[derive(Debug)]
pub struct Printer {
    /// Always UTF-8.
    pub(crate) out: Vec<u8>,
    /// The number that each `distinct` attribute has in this text.
    pub(crate) distinct: Option<BTreeMap<usize, usize>>,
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
        Self { out: Vec::with_capacity(256), distinct: None }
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
        self.print_erased(attribute.erased(), false);
    }

    /// Writes a type in full.
    pub fn print_type(&mut self, ty: &Type) {
        match ty.scalar() {
            Some(Scalar::Integer(integer)) => integer.print_body(self),
            _ => self.print_erased(ty.erased(), true),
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

    pub(crate) fn print_erased(&mut self, value: &dyn Erased, is_type: bool) {
        let info = value.info();
        if info.form == Form::Builtin {
            return value.print(self);
        }
        let body = self.open_symbol(is_type, info.dialect());
        self.write(info.mnemonic());
        value.print(self);
        self.close_symbol(body);
        if let Some(ty) = value.trailing_type() {
            self.print_trailing_type(&ty);
        }
    }

    /// Writes the body without `#dialect.name`. If the body is empty, it writes the name after all.
    pub(crate) fn print_stripped(&mut self, value: &dyn Erased, is_type: bool) {
        let start = self.out.len();
        value.print(self);
        if self.out.len() == start {
            self.print_erased(value, is_type);
        }
    }

    /// Writes `#dialect.` and returns where the rest begins.
    pub(crate) fn open_symbol(&mut self, is_type: bool, dialect: &str) -> usize {
        self.out.push(if is_type { b'!' } else { b'#' });
        self.write(dialect);
        self.out.push(b'.');
        self.out.len()
    }

    /// Keeps `#dialect.name<...>`, and turns anything else into `#dialect<...>`.
    pub(crate) fn close_symbol(&mut self, start: usize) {
        let text = &self.out[start..];
        let after_name = text.iter().find(|c| !c.is_ascii_alphanumeric() && !b"._".contains(c));
        let is_pretty = text.first().is_some_and(u8::is_ascii_alphabetic)
            && after_name.is_none_or(|&next| next == b'<' && text.ends_with(b">"));
        if !is_pretty {
            self.bracket_symbol(start);
        }
    }

    pub(crate) fn bracket_symbol(&mut self, start: usize) {
        self.out[start - 1] = b'<';
        self.out.push(b'>');
    }
}

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
