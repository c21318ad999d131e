//! The values of digits and of bytes.

/// The unsigned value of at most 16 little-endian bytes.
pub(crate) fn u128_from_le(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))
}

/// The value of a byte that is a hexadecimal digit.
#[inline]
pub(crate) fn hex_value(digit: u8) -> u8 {
    (digit & 15) + 9 * (digit >> 6)
}
