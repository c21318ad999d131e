//! The pipeline of the attrgen compiler, which its macros and its generator share. It writes no
//! file.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead.

pub mod check;
#[cfg(not(feature = "dialect"))]
#[path = "no_dialects.rs"]
mod dialects;
pub mod driver;
pub mod front;
pub mod model;
mod options;
pub mod rust;

#[cfg(feature = "dialect")]
use attrgen_dialects as dialects;
pub use options::Options;
