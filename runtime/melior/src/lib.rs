//! Makes the dialects that attrgen generates real in MLIR, through [`melior`].
//!
//! After [`load`], MLIR parses and prints their attributes and types in the syntax of ODS, verifies
//! their operations by the table, and lets their traits steer its passes. The [`Bridge`] that it
//! returns converts values in both directions. `docs/melior.md` in attrgen's repository is the
//! manual.

#![deny(missing_docs, unsafe_code)]
// An attribute caches its hash, and nothing else in it changes.
#![allow(clippy::mutable_key_type)]

mod bridge;
mod callbacks;
#[allow(unsafe_code)]
mod ffi;
mod groups;
mod load;
mod row;
mod rules;
mod values;
mod verify;

pub use attrgen_runtime::dialect::Error;
pub use bridge::Bridge;
pub use load::{HookResult, Ignored, Loader, load};
