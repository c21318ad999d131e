//! An integer of any size.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

use super::u128_from_le;
use crate::dialect::builtin::IntegerType;
use crate::dialect::error::error;
use crate::dialect::parser::hex_value;
use crate::dialect::{Error, Printer};

/// An integer of any size. It has no width of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Integer(Value);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    Small(i128),
    /// Never within the range of `Small`.
    Big(Box<BigInt>),
}

impl Integer {
    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        match self.0 {
            Value::Small(value) => Some(value),
            Value::Big(_) => None,
        }
    }

    /// The value, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        match &self.0 {
            Value::Small(value) => (*value).try_into().ok(),
            Value::Big(value) => (&**value).try_into().ok(),
        }
    }

    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.to_i128()?.try_into().ok()
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.0 == Value::Small(0)
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Value::Small(value) => *value < 0,
            Value::Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// The value of the low `width` bits of little-endian bytes. Missing bytes count as 0.
    #[inline]
    pub fn from_le_bytes(bytes: &[u8], width: u32, is_signed: bool) -> Self {
        match (width, is_signed, bytes) {
            (32, true, &[a, b, c, d]) => i32::from_le_bytes([a, b, c, d]).into(),
            (64, true, &[a, b, c, d, e, f, g, h]) => {
                i64::from_le_bytes([a, b, c, d, e, f, g, h]).into()
            }
            _ => Self::from_any_bytes(bytes, width, is_signed),
        }
    }

    fn from_any_bytes(bytes: &[u8], width: u32, is_signed: bool) -> Self {
        let length = width.div_ceil(8) as usize;
        let bytes = &bytes[..length.min(bytes.len())];
        if width == 0 {
            return 0.into();
        }
        if width <= 128 {
            let unused = 128 - width;
            let high = u128_from_le(bytes) << unused;
            return if is_signed {
                (high as i128 >> unused).into()
            } else {
                (high >> unused).into()
            };
        }
        let mut bytes = bytes.to_vec();
        bytes.resize(length, 0);
        let unused = width.wrapping_neg() % 8;
        let high = bytes[length - 1] << unused;
        bytes[length - 1] = if is_signed { (high as i8 >> unused) as u8 } else { high >> unused };
        Self::from_big(match is_signed {
            true => BigInt::from_signed_bytes_le(&bytes),
            false => BigInt::from_bytes_le(Sign::Plus, &bytes),
        })
    }

    /// Appends the low `width` bits of the two's complement, as whole little-endian bytes.
    #[inline]
    pub fn append_le_bytes(&self, width: u32, out: &mut Vec<u8>) {
        match (width, &self.0) {
            (32, Value::Small(value)) => out.extend_from_slice(&(*value as u32).to_le_bytes()),
            (64, Value::Small(value)) => out.extend_from_slice(&(*value as u64).to_le_bytes()),
            _ => self.append_any_bytes(width, out),
        }
    }

    fn append_any_bytes(&self, width: u32, out: &mut Vec<u8>) {
        let length = width.div_ceil(8) as usize;
        let end = out.len() + length;
        let mut append = |bytes: &[u8]| out.extend_from_slice(&bytes[..length.min(bytes.len())]);
        match &self.0 {
            Value::Small(value) => append(&value.to_le_bytes()),
            Value::Big(value) => append(&value.to_signed_bytes_le()),
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            out[end - 1] &= (1 << (width % 8)) - 1;
        }
    }

    /// The number of bits that differ from the sign: 7 for both 127 and -128.
    pub(crate) fn significant_bits(&self) -> u64 {
        match &self.0 {
            Value::Small(value) => (128 - (value ^ (value >> 127)).leading_zeros()).into(),
            Value::Big(value) if self.is_negative() => (value.magnitude() - 1u32).bits(),
            Value::Big(value) => value.bits(),
        }
    }

    /// The value less 2^`width`.
    pub(crate) fn wrapped_down(&self, width: u32) -> Self {
        match self.0 {
            Value::Small(value) if width < 127 => (value - (1 << width)).into(),
            _ => Self::from_big(self.to_big() - (BigInt::from(1u32) << width)),
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self.to_i128().and_then(i128::checked_neg) {
            Some(value) => value.into(),
            None => Self::from_big(-self.to_big()),
        }
    }

    /// The value of digits in base 10 or 16, if it has at most `width` bits.
    pub(crate) fn from_digits(digits: &[u8], radix: u32, width: u32) -> Option<Self> {
        let value = if digits.len() <= 16 {
            let add =
                |value: u64, &digit: &u8| value * u64::from(radix) + u64::from(hex_value(digit));
            digits.iter().fold(0, add).into()
        } else {
            let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
            // Each digit after the first adds three bits or more, so this skips hopeless work.
            if digits.len() > width as usize / 3 + 1 {
                return None;
            }
            Self::from_big(magnitude(digits, radix).into())
        };
        (value.significant_bits() <= width.into()).then_some(value)
    }

    #[inline]
    pub(crate) fn print_to(&self, printer: &mut Printer) {
        match &self.0 {
            Value::Small(value) => printer.print_i128(*value),
            Value::Big(value) => printer.print_display(value),
        }
    }

    fn from_big(value: BigInt) -> Self {
        Self(i128::try_from(&value).map_or_else(|_| Value::Big(Box::new(value)), Value::Small))
    }

    fn to_big(&self) -> BigInt {
        match &self.0 {
            Value::Small(value) => (*value).into(),
            Value::Big(value) => (**value).clone(),
        }
    }
}

/// Splits long decimal numbers in halves, since reading digit by digit takes quadratic time.
fn magnitude(digits: &[u8], radix: u32) -> BigUint {
    if radix == 16 || digits.len() <= 4096 {
        return BigUint::parse_bytes(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let shift = low.len() as u32;
    ((magnitude(high, 10) * BigUint::from(5u32).pow(shift)) << shift) + magnitude(low, 10)
}

macro_rules! conversions {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Integer {
            #[inline]
            fn from(value: $integer) -> Self {
                Self(Value::Small(value as i128))
            }
        }
    )*};
}

conversions!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

impl From<u128> for Integer {
    fn from(value: u128) -> Self {
        i128::try_from(value).map_or_else(|_| Self::from_big(value.into()), Self::from)
    }
}

impl Default for Integer {
    fn default() -> Self {
        0.into()
    }
}

/// Reads decimal digits, or hexadecimal ones after `0x`, with an optional minus sign.
impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (digits, radix) = unsigned.strip_prefix("0x").map_or((unsigned, 10), |hex| (hex, 16));
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Err(error!("expected an integer, found `{text}`"));
        }
        let value = Self::from_digits(digits.as_bytes(), radix, IntegerType::MAX_WIDTH);
        let value = value.ok_or("the integer is too large")?;
        Ok(if text.starts_with('-') { value.negated() } else { value })
    }
}

impl Ord for Integer {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Value::Small(a), Value::Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Integer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Small(value) => fmt::Display::fmt(value, f),
            Value::Big(value) => fmt::Display::fmt(value, f),
        }
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
