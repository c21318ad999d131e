//! A JIT compiler for a calculator in postfix notation, on Cranelift.
//!
//! A program is a list of words: integers, `+`, `-`, `*`, `gcd`, `divmod`, `lldiv`, `fib`, `input`,
//! `print`, `hex`, `lines` and `set-lines`.

mod compile;
mod runtime;

pub use compile::Program;
pub use runtime::Outcome;

pub mod glue {
    attrgen_runtime::cranelift_glue!(call);
}

pub type Error = Box<dyn std::error::Error>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/cranelift.md")]
struct Manual;
