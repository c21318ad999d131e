//! Writes floats with the digits that MLIR gives them, and reads those that an `f64` cannot hold.
//!
//! MLIR tries three forms: six digits if they read back as the same float, else all the digits
//! that the kind can need if that text has a point, else the bits. Its digits are not always the
//! nearest ones, since it cuts the exact value short before it rounds, so this does the same.

use alloc::vec::Vec;

use super::digits::write_decimal;
use super::float::Magnitude;
use super::natural::Natural;
use super::{Float, FloatKind};

const SHORT_DIGITS: u32 = 6;
/// The long form gets an exponent if it would otherwise need more padding zeros than this.
const MAX_PADDING: i32 = 3;
/// A point halfway between two `f128` has fewer digits than this, so later ones only break a tie.
const MOST_DIGITS: usize = 12_000;
/// Beyond ten to this power, or below its inverse, every kind has only infinity or zero.
const FARTHEST_POWER: i64 = 5000;

impl Float {
    /// The float nearest to a literal such as `1.5e-3`, which has no sign.
    pub(crate) fn from_decimal(kind: FloatKind, is_negative: bool, literal: &str) -> Self {
        let (mut digits, mut exponent, mut is_fraction) = (Vec::new(), 0i64, false);
        for (at, byte) in literal.bytes().enumerate() {
            match byte {
                b'.' => is_fraction = true,
                b'e' | b'E' => {
                    let power = &literal[at + 1..];
                    let beyond = if power.starts_with('-') { i32::MIN } else { i32::MAX };
                    exponent += i64::from(power.parse().unwrap_or(beyond));
                    break;
                }
                _ => {
                    exponent -= i64::from(is_fraction);
                    if digits.len() == MOST_DIGITS {
                        exponent += 1;
                        digits[MOST_DIGITS - 1] |= u8::from(byte != b'0');
                    } else if byte != b'0' || !digits.is_empty() {
                        digits.push(byte);
                    }
                }
            }
        }
        let count = digits.len() as i64;
        let exponent = exponent.clamp(-FARTHEST_POWER - count, FARTHEST_POWER - count);
        Self::nearest(kind, is_negative, Natural::from_digits(&digits, 10), exponent as i32)
    }

    /// The float nearest to `digits * 10^exponent`.
    fn nearest(kind: FloatKind, is_negative: bool, digits: Natural, exponent: i32) -> Self {
        // Enough bits for any kind, and below them one that says whether more follow. The fraction
        // is log2(10), near enough to land within two bits.
        let shift = 120 - (digits.bits() as i32 + exponent * 33_219 / 10_000);
        let (scaled, is_inexact) = digits.scaled(exponent + shift, exponent);
        let significand = scaled.to_u128().unwrap_or(0) << 1 | u128::from(is_inexact);
        Self::round(kind, is_negative, significand, -shift - 1)
    }

    /// Writes the float. Returns `true` if it wrote decimal digits, and `false` if it wrote the
    /// bits.
    pub(crate) fn write_to(self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let Magnitude::Finite { significand, exponent } = self.magnitude() {
            if self.is_negative() {
                out.extend_from_slice(b"-");
            }
            if significand == 0 {
                out.extend_from_slice(b"0.000000e+00");
                return true;
            }
            let digits_start = out.len();
            let exact = Exact::new(significand, exponent);
            let short = exact.to_decimal(SHORT_DIGITS);
            if short.to_float(self.kind(), self.is_negative()) == self {
                short.print_short(out);
                return true;
            }
            let precision = 2 + self.kind().precision() * 59 / 196;
            exact.to_decimal(precision).print_long(precision, out);
            if out[digits_start..].contains(&b'.') {
                return true;
            }
        }
        out.truncate(start);
        out.extend(alloc::format!("{:#X}", self.to_bits()).bytes());
        false
    }
}

/// `odd * 2^exponent`
struct Exact {
    odd: u128,
    exponent: i32,
    /// The number of bits in the value once it is an integer. A value with a fraction is first
    /// multiplied by ten until it has none.
    bits: u32,
}

impl Exact {
    fn new(significand: u128, exponent: i32) -> Self {
        let zeros = significand.trailing_zeros();
        let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
        let fives = exponent.min(0).unsigned_abs();
        let bits = match Wide::times_fives(odd, fives) {
            Some(wide) => wide.bits(),
            None => Natural::from(odd).scaled(0, fives as i32).0.bits() as u32,
        };
        Self { odd, exponent, bits: bits + exponent.max(0) as u32 }
    }

    fn to_decimal(&self, precision: u32) -> Decimal {
        // 59/196 is LLVM's estimate of log10(2).
        let dropped = self.bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
        let mut exponent = self.exponent.min(0) + dropped as i32;
        let mut digits = scale(self.odd, self.exponent - exponent, -exponent);
        let excess = (digit_count(digits)).saturating_sub(precision);
        if excess > 0 {
            digits = (digits / 10u128.pow(excess - 1) + 5) / 10;
            exponent += excess as i32;
        }
        // Dividing a `u64` is much faster than dividing a `u128`.
        let ends_in_zero = |digits: u128| match u64::try_from(digits) {
            Ok(digits) => digits.is_multiple_of(10).then_some(u128::from(digits / 10)),
            Err(_) => digits.is_multiple_of(10).then_some(digits / 10),
        };
        while let Some(shorter) = ends_in_zero(digits) {
            (digits, exponent) = (shorter, exponent + 1);
        }
        Decimal { digits, exponent }
    }
}

fn digit_count(value: u128) -> u32 {
    u64::try_from(value).map_or_else(|_| value.ilog10(), u64::ilog10) + 1
}

/// `value * 2^twos * 5^fives`, rounded down. The result is known to fit.
fn scale(value: u128, twos: i32, fives: i32) -> u128 {
    if fives >= 0 && twos <= 0 {
        if let Some(wide) = Wide::times_fives(value, fives as u32) {
            return wide.shifted_down(twos.unsigned_abs());
        }
    } else if let (..=0, Some(divisor)) = (fives, 5u128.checked_pow(fives.unsigned_abs())) {
        match twos {
            ..0 => return (value >> twos.unsigned_abs()) / divisor,
            _ if twos as u32 <= value.leading_zeros() => return (value << twos) / divisor,
            _ => {}
        }
    }
    Natural::from(value).scaled(twos, fives).0.to_u128().unwrap_or(u128::MAX)
}

/// An integer on the stack, long enough for all but very small floats.
struct Wide {
    limbs: [u64; 10],
    length: usize,
}

impl Wide {
    /// The highest power of five in a limb.
    const STEP: u32 = 27;

    fn times_fives(value: u128, mut fives: u32) -> Option<Self> {
        if fives > 6 * Self::STEP {
            return None;
        }
        let mut wide = Self { limbs: [0; 10], length: 2 };
        (wide.limbs[0], wide.limbs[1]) = (value as u64, (value >> 64) as u64);
        while fives > 0 {
            let step = fives.min(Self::STEP);
            let factor = u128::from(5u64.pow(step));
            let mut carry = 0;
            wide.length += 1;
            for limb in &mut wide.limbs[..wide.length] {
                carry += u128::from(*limb) * factor;
                (*limb, carry) = (carry as u64, carry >> 64);
            }
            fives -= step;
        }
        Some(wide)
    }

    fn bits(&self) -> u32 {
        let top = self.limbs[..self.length].iter().rposition(|&limb| limb != 0).unwrap_or(0);
        64 * (top as u32 + 1) - self.limbs[top].leading_zeros()
    }

    fn shifted_down(&self, shift: u32) -> u128 {
        let limb = |index: u32| u128::from(self.limbs[(shift / 64 + index) as usize]);
        let low = (limb(0) | limb(1) << 64) >> (shift % 64);
        low | limb(2).unbounded_shl(128 - shift % 64)
    }
}

/// `digits * 10^exponent`, where the digits do not end in 0.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    /// The nearest float, for a decimal of few digits.
    fn to_float(self, kind: FloatKind, is_negative: bool) -> Float {
        // Up to 5^22 the operands are exact as `f64`, so the one operation rounds correctly.
        // Rounding that again to less than half the precision is known to be harmless.
        let places = self.exponent.unsigned_abs();
        if kind.precision() <= 53 && places <= 22 {
            let (digits, power) = (self.digits as u32 as f64, 5u64.pow(places) as f64);
            let power = power * f64::from(1u32 << places);
            let value = if self.exponent < 0 { digits / power } else { digits * power };
            return Float::from_f64(kind, if is_negative { -value } else { value });
        }
        Float::nearest(kind, is_negative, self.digits.into(), self.exponent)
    }

    /// Writes the digits, and returns where they begin and how many they are.
    fn print_digits(self, out: &mut Vec<u8>) -> (usize, i32) {
        let start = out.len();
        match u64::try_from(self.digits) {
            Ok(digits) => write_decimal(digits, out),
            Err(_) => out.extend(alloc::format!("{}", self.digits).bytes()),
        }
        (start, (out.len() - start) as i32)
    }

    /// `1.500000e+03`
    fn print_short(self, out: &mut Vec<u8>) {
        let (start, count) = self.print_digits(out);
        out.insert(start + 1, b'.');
        out.resize(start + 2 + SHORT_DIGITS as usize, b'0');
        let exponent = self.exponent + count - 1;
        out.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
        if exponent.abs() < 10 {
            out.extend_from_slice(b"0");
        }
        write_decimal(exponent.unsigned_abs().into(), out);
    }

    /// `3.14159274`, `0.00123456789`, `1.23456789E-4` or `1234567`
    fn print_long(self, precision: u32, out: &mut Vec<u8>) {
        let (start, count) = self.print_digits(out);
        let whole_digits = self.exponent + count;
        if self.exponent > MAX_PADDING
            || whole_digits > precision as i32
            || 1 - whole_digits > MAX_PADDING
        {
            out.insert(start + 1, b'.');
            out.extend((count == 1).then_some(b'0'));
            out.extend_from_slice(if whole_digits > 0 { b"E+" } else { b"E-" });
            write_decimal((whole_digits - 1).unsigned_abs().into(), out);
        } else if self.exponent >= 0 {
            out.resize(start + whole_digits as usize, b'0');
        } else if whole_digits > 0 {
            out.insert(start + whole_digits as usize, b'.');
        } else {
            out.truncate(start);
            out.extend_from_slice(&b"0.00"[..(2 - whole_digits) as usize]);
            self.print_digits(out);
        }
    }
}
