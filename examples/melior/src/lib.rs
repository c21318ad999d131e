//! A compiler for a dialect of decimal fixed-point numbers, on melior.
//!
//! A program is an MLIR module with `func.func @main(i64) -> i64`. It may use `fixed`, `arith`,
//! `scf` and `func`.

pub mod fixed;
mod lower;
mod pipeline;

pub use lower::lower;
pub use pipeline::{context, optimise, run};

pub type Error = Box<dyn std::error::Error>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/melior.md")]
struct Manual;
