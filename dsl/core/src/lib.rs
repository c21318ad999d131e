//! The stages of the attrgen compiler that both its macros and its generator need.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead. It has no features and writes no file.

pub mod check;
pub mod diagnostic;
pub mod driver;
pub mod eval;
pub mod front;
pub mod model;
pub mod preprocess;
pub mod records;
pub mod rust;
pub mod source;
pub mod syntax;
