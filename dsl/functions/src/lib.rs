//! Compiles tables of runtime functions: from each kind of input to a checked model, and to Rust.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead.

pub mod check;
pub mod front;
pub mod model;
pub mod rust;
