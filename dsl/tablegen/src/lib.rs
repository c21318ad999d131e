//! Reads and evaluates TableGen and attrgen's declarations. It knows neither LLVM nor MLIR.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead.

pub mod diagnostic;
pub mod eval;
pub mod preprocess;
pub mod records;
pub mod source;
pub mod syntax;
