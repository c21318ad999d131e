//! An integer of any size.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use super::digits::{hex_value, u128_from_le};
use super::natural::{MAX_DECIMAL_DIGITS, Natural};
use crate::Error;
use crate::error::error;

pub(crate) const TOO_MANY_DIGITS: &str = "write an integer of over 100,000 digits in hexadecimal";

/// The width of MLIR's widest integer type. No literal may need more bits.
pub(crate) const MAX_WIDTH: u32 = (1 << 24) - 1;

/// An integer of any size. It has no width of its own. Past 100,000 digits its text is hexadecimal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Integer(Value);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    Small(i128),
    /// Never within the range of `Small`.
    Big(Box<Big>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Big {
    is_negative: bool,
    magnitude: Natural,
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
            Value::Big(value) => value.magnitude.to_u128().filter(|_| !value.is_negative),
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
            Value::Big(value) => value.is_negative,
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
        let is_negative = is_signed && high >= 0x80;
        if is_negative {
            negate(&mut bytes);
        }
        Self::from_big(is_negative, Natural::from_le_bytes(&bytes))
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
            Value::Big(value) => {
                let mut bytes = value.magnitude.to_le_bytes(length);
                if value.is_negative {
                    negate(&mut bytes);
                }
                append(&bytes);
            }
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            out[end - 1] &= (1 << (width % 8)) - 1;
        }
    }

    /// The number of bits that the value needs besides its sign: 7 for both 127 and -128.
    pub(crate) fn significant_bits(&self) -> u64 {
        match &self.0 {
            Value::Small(value) => (128 - (value ^ (value >> 127)).leading_zeros()).into(),
            Value::Big(value) => {
                value.magnitude.bits()
                    - u64::from(value.is_negative && value.magnitude.is_power_of_two())
            }
        }
    }

    /// The value minus 2^`width`. The value must have exactly `width` bits.
    pub(crate) fn wrapped_down(&self, width: u32) -> Self {
        match self.0 {
            Value::Small(value) if width < 127 => (value - (1 << width)).into(),
            _ => {
                let mut bytes = Vec::new();
                self.append_any_bytes(width, &mut bytes);
                Self::from_any_bytes(&bytes, width, true)
            }
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self.to_i128().and_then(i128::checked_neg) {
            Some(value) => value.into(),
            None => Self::from_big(!self.is_negative(), self.magnitude()),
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
            // Each digit after the first adds at least three bits, so a longer number cannot fit.
            if digits.len() > width as usize / 3 + 1 {
                return None;
            }
            Self::from_big(false, Natural::from_digits(digits, radix))
        };
        (value.significant_bits() <= width.into()).then_some(value)
    }

    fn from_big(is_negative: bool, magnitude: Natural) -> Self {
        let small = magnitude.to_u128().and_then(|value| match is_negative {
            true => 0i128.checked_sub_unsigned(value),
            false => value.try_into().ok(),
        });
        Self(
            small
                .map_or_else(|| Value::Big(Box::new(Big { is_negative, magnitude })), Value::Small),
        )
    }

    fn magnitude(&self) -> Natural {
        match &self.0 {
            Value::Small(value) => value.unsigned_abs().into(),
            Value::Big(value) => value.magnitude.clone(),
        }
    }
}

/// Takes the two's complement of little-endian bytes.
fn negate(bytes: &mut [u8]) {
    let mut carry = true;
    for byte in bytes {
        (*byte, carry) = (!*byte).overflowing_add(carry.into());
    }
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
        i128::try_from(value).map_or_else(|_| Self::from_big(false, value.into()), Self::from)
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
        if radix == 10 && digits.len() > MAX_DECIMAL_DIGITS {
            return Err(TOO_MANY_DIGITS.into());
        }
        let value = Self::from_digits(digits.as_bytes(), radix, MAX_WIDTH);
        let value = value.ok_or("the integer is too large")?;
        Ok(if text.starts_with('-') { value.negated() } else { value })
    }
}

impl Ord for Integer {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Value::Small(a), Value::Small(b)) => a.cmp(b),
            _ => match (self.is_negative(), other.is_negative()) {
                (false, false) => self.magnitude().compare(&other.magnitude()),
                (true, true) => other.magnitude().compare(&self.magnitude()),
                (own, others) => others.cmp(&own),
            },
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
            Value::Big(value) => {
                f.pad_integral(!value.is_negative, "", &value.magnitude.to_string())
            }
        }
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
