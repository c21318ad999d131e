//! An unsigned integer of any size, with the few operations that reading and printing need.
//!
//! `num-bigint` would add too much to every user's clean build; docs/performance.md has the figure.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use super::digits::{hex_value, u128_from_le};

/// Decimal text takes quadratic time, so longer numbers are read and written in hexadecimal only.
pub(crate) const MAX_DECIMAL_DIGITS: usize = 100_000;
/// A number of this many bits has at most `MAX_DECIMAL_DIGITS` digits.
const MAX_DECIMAL_BITS: u64 = 332_192;

/// The highest powers of ten and of five in a limb.
const TENS: u32 = 19;
const FIVES: u32 = 27;

/// Little-endian limbs, of which the last is not 0.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Natural(Vec<u64>);

impl Natural {
    pub(super) fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(bytes.chunks(8).map(|limb| u128_from_le(limb) as u64).collect()).trimmed()
    }

    /// The value of digits in base 10 or 16.
    pub(super) fn from_digits(digits: &[u8], radix: u32) -> Self {
        let limb = |digits: &[u8]| {
            let add = |sum: u64, &digit: &u8| sum * u64::from(radix) + u64::from(hex_value(digit));
            digits.iter().fold(0, add)
        };
        if radix == 16 {
            return Self(digits.rchunks(16).map(limb).collect()).trimmed();
        }
        let mut value = Self::default();
        for part in digits.chunks(TENS as usize) {
            value.multiply_add(10u64.pow(part.len() as u32), limb(part));
        }
        value
    }

    /// The little-endian bytes, padded to at least `length`.
    pub(super) fn to_le_bytes(&self, length: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(length);
        self.0.iter().for_each(|limb| bytes.extend_from_slice(&limb.to_le_bytes()));
        bytes.resize(length.max(bytes.len()), 0);
        bytes
    }

    pub(super) fn to_u128(&self) -> Option<u128> {
        match self.0[..] {
            [] => Some(0),
            [low] => Some(low.into()),
            [low, high] => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        }
    }

    pub(super) fn bits(&self) -> u64 {
        self.0.last().map_or(0, |top| 64 * self.0.len() as u64 - u64::from(top.leading_zeros()))
    }

    pub(super) fn is_power_of_two(&self) -> bool {
        matches!(&self.0[..], [low @ .., top] if top.is_power_of_two() && low.iter().all(|&limb| limb == 0))
    }

    /// `self * 2^twos * 5^fives`, rounded down, and whether that lost anything.
    pub(super) fn scaled(mut self, twos: i32, fives: i32) -> (Self, bool) {
        let steps = |count: u32| (0..count).step_by(FIVES as usize).map(move |done| count - done);
        let power = |left: u32| 5u64.pow(left.min(FIVES));
        let (up, down) = (twos.max(0) as u32, twos.min(0).unsigned_abs());

        steps(fives.max(0) as u32).for_each(|left| self.multiply_add(power(left), 0));
        self.multiply_add(1 << (up % 64), 0);
        self.0 = [&alloc::vec![0; up as usize / 64][..], &self.0].concat();

        let mut is_inexact = false;
        for left in steps(fives.min(0).unsigned_abs()) {
            is_inexact |= self.divide(power(left)) != 0;
        }
        is_inexact |= self.divide(1 << (down % 64)) != 0;
        let (lost, kept) = self.0.split_at(self.0.len().min(down as usize / 64));
        (Self(kept.to_vec()), is_inexact || lost.iter().any(|&limb| limb != 0))
    }

    fn multiply_add(&mut self, factor: u64, addend: u64) {
        let mut carry = u128::from(addend);
        for limb in &mut self.0 {
            carry += u128::from(*limb) * u128::from(factor);
            (*limb, carry) = (carry as u64, carry >> 64);
        }
        if carry != 0 {
            self.0.push(carry as u64);
        }
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u64) -> u64 {
        let (mut rest, divisor) = (0, u128::from(divisor));
        for limb in self.0.iter_mut().rev() {
            let part = rest << 64 | u128::from(*limb);
            (*limb, rest) = ((part / divisor) as u64, part % divisor);
        }
        *self = core::mem::take(self).trimmed();
        rest as u64
    }

    fn trimmed(mut self) -> Self {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
        self
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl From<u128> for Natural {
    fn from(value: u128) -> Self {
        Self(alloc::vec![value as u64, (value >> 64) as u64]).trimmed()
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (true, [low @ .., top]) = (self.bits() > MAX_DECIMAL_BITS, &self.0[..]) {
            write!(f, "{top:#X}")?;
            return low.iter().rev().try_for_each(|limb| write!(f, "{limb:016X}"));
        }
        let (mut rest, mut parts) = (self.clone(), Vec::new());
        while !rest.0.is_empty() {
            parts.push(rest.divide(10u64.pow(TENS)));
        }
        write!(f, "{}", parts.pop().unwrap_or(0))?;
        parts.iter().rev().try_for_each(|part| write!(f, "{part:019}"))
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use num_bigint::BigUint;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Natural;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_num_bigint(
            bytes in prop::collection::vec(prop_oneof![Just(0), Just(255), any::<u8>()], 0..60),
            twos in -300..300,
            fives in -120..120,
        ) {
            let (ours, theirs) = (Natural::from_le_bytes(&bytes), BigUint::from_bytes_le(&bytes));
            assert_eq!((ours.to_string(), ours.bits()), (theirs.to_string(), theirs.bits()));
            assert_eq!(ours.is_power_of_two(), theirs.count_ones() == 1);
            for radix in [10, 16] {
                assert!(Natural::from_digits(theirs.to_str_radix(radix).as_bytes(), radix) == ours);
            }

            let power = |twos: i32, fives: i32| BigUint::from(5u8).pow(fives.max(0) as u32) << twos.max(0);
            let (above, below) = (theirs * power(twos, fives), power(-twos, -fives));
            let (scaled, is_inexact) = ours.scaled(twos, fives);
            assert!(scaled == Natural::from_le_bytes(&(&above / &below).to_bytes_le()));
            assert_eq!(is_inexact, above % below != BigUint::ZERO);
        }
    }
}
