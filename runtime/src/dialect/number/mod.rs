//! Integers of any width and floats of each kind, as values.

mod decimal;
mod float;
mod integer;
mod natural;

pub use float::{Float, FloatKind};
pub use integer::Integer;
pub(crate) use integer::TOO_MANY_DIGITS;
pub(crate) use natural::MAX_DECIMAL_DIGITS;

/// The unsigned value of at most 16 little-endian bytes.
pub(crate) fn u128_from_le(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))
}
