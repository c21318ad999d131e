//! Reads strings, numbers, symbol names and dimensions.

use alloc::vec::Vec;

use super::Parser;
use crate::builtin::{DYNAMIC, IntegerType};
use crate::error::error;
use crate::number::{MAX_DECIMAL_DIGITS, TOO_MANY_DIGITS, hex_value};
use crate::{Error, Float, FloatKind, Integer, Text};

/// A numeric literal whose type is not known yet.
#[derive(Clone, Copy)]
pub(crate) struct Number<'a> {
    pub(crate) start: usize,
    pub(crate) is_negative: bool,
    pub(crate) is_float: bool,
    radix: u32,
    /// Without the sign or `0x`.
    digits: &'a [u8],
    /// The magnitude, if it is a decimal integer of up to 18 digits, as nearly all are.
    short: Option<u64>,
}

impl Number<'_> {
    /// A shortcut: the value of a short decimal literal, if it is from 0 to 2^`bits` - 1.
    #[inline]
    pub(crate) fn short_below(&self, bits: u32) -> Option<u64> {
        self.short.filter(|value| !self.is_negative && value.unbounded_shr(bits) == 0)
    }

    fn text(&self) -> &str {
        core::str::from_utf8(self.digits).unwrap_or("")
    }

    /// The value of an integer literal, if its magnitude has at most `width` bits.
    pub(crate) fn value(&self, width: u32) -> Option<Integer> {
        let magnitude = Integer::from_digits(self.digits, self.radix, width)?;
        Some(if self.is_negative { magnitude.negated() } else { magnitude })
    }

    pub(crate) fn to_float(self, kind: FloatKind) -> Result<Float, Error> {
        let fail = |message: &str| Err(Error::from(message).at(self.start));
        if self.is_float {
            if self.is_negative && kind.is_unsigned() {
                return Err(error!("`{}` has no sign", kind.name()).at(self.start));
            }
            if kind.precision() > FloatKind::F64.precision() {
                return Ok(Float::from_decimal(kind, self.is_negative, self.text()));
            }
            // MLIR reads the literal of a narrower kind as an `f64` first.
            let Ok(value) = self.text().parse::<f64>() else {
                return fail("expected a float");
            };
            return Ok(Float::from_f64(kind, if self.is_negative { -value } else { value }));
        }
        if self.radix == 10 {
            return fail("expected a float, found an integer: add a `.` to it");
        }
        if self.is_negative {
            return fail("the bits of a float cannot have a minus sign");
        }
        let bits = u128::from_str_radix(self.text(), 16).ok();
        bits.and_then(|bits| Float::from_bits(kind, bits))
            .ok_or_else(|| error!("too many bits for `{}`", kind.name()).at(self.start))
    }
}

impl<'a> Parser<'a> {
    /// Whether a quoted string is next.
    pub fn is_string_next(&self) -> bool {
        self.peek() == b'"'
    }

    /// Reads a quoted string.
    pub fn parse_string(&mut self) -> Result<Text, Error> {
        let raw = self.parse_raw_string()?;
        Ok(if raw.contains(&b'\\') { unescape(raw).into() } else { raw.into() })
    }

    /// Reads a bare identifier or a quoted string.
    pub fn parse_keyword_or_string(&mut self) -> Result<Text, Error> {
        match self.parse_optional_keyword() {
            Some(word) => Ok(word.into()),
            None if self.is_string_next() => self.parse_string(),
            None => Err(self.expected("a keyword or a string")),
        }
    }

    /// Reads `@name` or `@"name"`.
    pub fn parse_symbol_name(&mut self) -> Result<Text, Error> {
        if self.peek() != b'@' {
            return Err(self.expected("`@` and a name"));
        }
        // No space may follow the `@`.
        self.position += 1;
        self.parse_keyword_or_string()
    }

    /// Reads `4x?x`: any number of sizes, each with an `x` after it. `?` gives [`DYNAMIC`].
    pub fn parse_dimensions(&mut self) -> Result<Vec<i64>, Error> {
        let mut shape = Vec::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            shape.push(if self.eat_byte(b'?') { DYNAMIC } else { self.parse_dimension()? });
            self.expect_x()?;
        }
        Ok(shape)
    }

    /// Reads only decimal digits, because in a shape `0x4` is two dimensions.
    pub(crate) fn parse_dimension(&mut self) -> Result<i64, Error> {
        if let (size, length @ 1..SHORT_DIGITS) = short_decimal(self.rest()) {
            self.skip(length);
            return Ok(size as i64);
        }
        let length = self.count_from(self.position, u8::is_ascii_digit);
        let digits = &self.text[self.position..self.position + length];
        let size = digits.parse().map_err(|_| self.expected("a size below 2^63"))?;
        self.skip(length);
        Ok(size)
    }

    pub(crate) fn expect_x(&mut self) -> Result<(), Error> {
        if self.eat_byte(b'x') { Ok(()) } else { Err(self.expected("`x`")) }
    }

    /// Reads a float of this kind: a decimal literal with a point, or its bits in hexadecimal.
    pub fn parse_float(&mut self, kind: FloatKind) -> Result<Float, Error> {
        self.parse_number("a float")?.to_float(kind)
    }

    /// Reads an `f64`, or the bits of a float with its kind after them: `0x7FC00001_f32`.
    pub(crate) fn parse_float_of_any_kind(&mut self) -> Result<Float, Error> {
        let number = self.parse_number("a float")?;
        let suffix = self.peek_keyword().filter(|_| self.position == self.token_end);
        let kind = suffix.and_then(|word| FloatKind::from_name(word.strip_prefix('_')?));
        if kind.is_some() {
            self.parse_keyword()?;
        }
        number.to_float(kind.unwrap_or(FloatKind::F64))
    }

    pub(crate) fn is_number_next(&self) -> bool {
        self.peek().is_ascii_digit() || self.is_next("-")
    }

    pub(crate) fn is_integer_next(&self) -> bool {
        self.is_number_next() || self.is_next("true") || self.is_next("false")
    }

    #[inline]
    pub(crate) fn parse_number(&mut self, what: &str) -> Result<Number<'a>, Error> {
        let (start, rest) = (self.position, self.rest());
        let (value, length) = short_decimal(rest);
        if length == 0 || matches!(rest.get(length), Some(b'0'..=b'9' | b'.' | b'x')) {
            return self.parse_any_number(what);
        }
        self.skip(length);
        let (digits, short) = (&rest[..length], Some(value));
        Ok(Number { start, is_negative: false, is_float: false, radix: 10, digits, short })
    }

    fn parse_any_number(&mut self, what: &str) -> Result<Number<'a>, Error> {
        let start = self.position;
        let is_negative = self.eat("-");
        let mut first = self.position;
        let mut end = first + self.count_from(first, u8::is_ascii_digit);
        let (mut radix, mut is_float) = (10, false);
        match self.rest() {
            _ if end == first => return Err(self.expected(what)),
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                (first, radix) = (first + 2, 16);
                end = first + self.count_from(first, u8::is_ascii_hexdigit);
            }
            _ if self.byte_at(end) == b'.' => (end, is_float) = (self.fraction_end(end + 1), true),
            _ if end - first > MAX_DECIMAL_DIGITS => {
                return Err(Error::from(TOO_MANY_DIGITS).at(start));
            }
            _ => {}
        }
        self.advance_to(end);
        let digits = &self.text.as_bytes()[first..end];
        Ok(Number { start, is_negative, is_float, radix, digits, short: None })
    }

    fn fraction_end(&self, after_point: usize) -> usize {
        let end = after_point + self.count_from(after_point, u8::is_ascii_digit);
        if !matches!(self.byte_at(end), b'e' | b'E') {
            return end;
        }
        let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
        match self.count_from(exponent, u8::is_ascii_digit) {
            0 => end,
            length => exponent + length,
        }
    }

    #[inline]
    fn count_from(&self, start: usize, accepts: impl Fn(&u8) -> bool) -> usize {
        let bytes = self.text.as_bytes().get(start..).unwrap_or(&[]);
        bytes.iter().position(|byte| !accepts(byte)).unwrap_or(bytes.len())
    }

    #[inline]
    pub(crate) fn parse_integer_literal(&mut self) -> Result<Number<'a>, Error> {
        let number = self.parse_number("an integer")?;
        if number.is_float {
            Err(self.found_instead(number.start, "an integer"))
        } else {
            Ok(number)
        }
    }

    /// Reads an integer from 0 to `max`.
    pub(crate) fn parse_unsigned(&mut self, max: u64) -> Result<u64, Error> {
        let number = self.parse_integer_literal()?;
        let value = number.value(64).and_then(|value| value.to_u64());
        value.filter(|&value| value <= max && !number.is_negative).ok_or_else(|| {
            self.found_instead(number.start, &alloc::format!("an integer from 0 to {max}"))
        })
    }

    pub(crate) fn parse_optional_bool(&mut self) -> Option<bool> {
        if self.eat("true") { Some(true) } else { self.eat("false").then_some(false) }
    }

    pub(crate) fn parse_bool(&mut self) -> Result<bool, Error> {
        match self.parse_optional_bool() {
            Some(value) => Ok(value),
            None if self.is_number_next() => Ok(self.parse_unsigned(1)? == 1),
            None => Err(self.expected("`true` or `false`")),
        }
    }

    /// Reads an integer of any size. As in MLIR, `true` is the one-bit integer -1.
    pub(crate) fn parse_integer(&mut self) -> Result<Integer, Error> {
        if let Some(value) = self.parse_optional_bool() {
            return Ok(Integer::from(-i8::from(value)));
        }
        let number = self.parse_integer_literal()?;
        let value = number.value(IntegerType::MAX_WIDTH);
        value.ok_or_else(|| Error::from("the integer is too large").at(number.start))
    }

    /// Reads an integer for a machine type of at most 64 bits. The caller truncates the result.
    pub(crate) fn parse_machine_integer(
        &mut self,
        bits: u32,
        is_signed: bool,
    ) -> Result<i128, Error> {
        if !self.peek().is_ascii_digit()
            && let Some(value) = self.parse_optional_bool()
        {
            return Ok(-i128::from(value));
        }
        let number = self.parse_integer_literal()?;
        if let Some(value) = number.short_below(bits - 1) {
            return Ok(value.into());
        }
        let fits = |value: &i128| match (is_signed, *value < 0) {
            (true, _) => matches!(value >> (bits - 1), 0 | -1),
            (false, false) => value >> bits == 0,
            // MLIR wraps a negative literal around to unsigned if it fits the type when each digit
            // counts as four bits.
            (false, true) => {
                let width = 4 * number.text().trim_start_matches('0').len() as u32;
                width + u32::from(-value >> (width - 1) != 0) <= bits
            }
        };
        number.value(64).and_then(|value| value.to_i128()).filter(fits).ok_or_else(|| {
            let sign = if is_signed { 'i' } else { 'u' };
            self.found_instead(number.start, &alloc::format!("an integer that fits `{sign}{bits}`"))
        })
    }

    /// Reads a string, and returns what stands between its quotes.
    pub(crate) fn parse_raw_string(&mut self) -> Result<&'a [u8], Error> {
        if !self.is_string_next() {
            return Err(self.expected("a string"));
        }
        let (start, end) = (self.position, self.string_end(self.position)?);
        self.advance_to(end);
        Ok(&self.text.as_bytes()[start + 1..end - 1])
    }

    /// The offset after the string that opens at `open`, whose escapes are all valid.
    pub(super) fn string_end(&self, open: usize) -> Result<usize, Error> {
        let bytes = self.text.as_bytes();
        let mut at = open + 1;
        loop {
            at += match bytes.get(at) {
                Some(b'"') => return Ok(at + 1),
                None | Some(b'\n' | 0x0B | 0x0C) => {
                    return Err(Error::from("expected `\"` to close the string").at(at));
                }
                Some(b'\\') => match bytes[at + 1..] {
                    [b'"' | b'\\' | b'n' | b't', ..] => 2,
                    [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
                    _ => {
                        let known = "expected `\"`, `\\`, `n`, `t` or two hex digits after `\\`";
                        return Err(Error::from(known).at(at));
                    }
                },
                Some(_) => 1,
            };
        }
    }
}

const SHORT_DIGITS: usize = 18;

/// Reads up to [`SHORT_DIGITS`] decimal digits, and returns their value and their count.
#[inline]
fn short_decimal(text: &[u8]) -> (u64, usize) {
    let (mut value, mut length) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(length).filter(|_| length < SHORT_DIGITS) {
        (value, length) = (value * 10 + u64::from(digit - b'0'), length + 1);
    }
    (value, length)
}

fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(raw.len());
    loop {
        let (byte, length) = match *raw {
            [] => return bytes,
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high, low, ..] => (hex_value(high) << 4 | hex_value(low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        raw = &raw[length..];
    }
}
