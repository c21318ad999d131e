//! Integers of any width and floats of each kind, as values.

mod decimal;
mod digits;
mod float;
mod integer;
mod natural;

pub(crate) use digits::{hex_value, u128_from_le, write_decimal};
pub use float::{Float, FloatKind};
pub use integer::Integer;
pub(crate) use integer::{MAX_WIDTH, TOO_MANY_DIGITS};
pub(crate) use natural::MAX_DECIMAL_DIGITS;
