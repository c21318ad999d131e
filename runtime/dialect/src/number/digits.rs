//! The values of digits and of bytes.

use alloc::vec::Vec;

/// The unsigned value of at most 16 little-endian bytes.
pub(crate) fn u128_from_le(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))
}

/// The value of a byte that is a hexadecimal digit.
#[inline]
pub(crate) fn hex_value(digit: u8) -> u8 {
    (digit & 15) + 9 * (digit >> 6)
}

pub(crate) fn write_decimal(mut value: u64, out: &mut Vec<u8>) {
    if value < 10 {
        return out.push(b'0' + value as u8);
    }
    // A copy of a fixed length is inlined and so faster. It is the most digits that there can be.
    let (start, length) = (out.len(), value.ilog10() as usize + 1);
    out.extend_from_slice(&[0; 20]);
    out.truncate(start + length);
    for digit in out[start..].iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
    }
}
