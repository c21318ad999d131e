//! Back ends: from a checked model to text. None reports a mistake in the input.

mod fences;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod markdown;
pub(crate) mod rust;
