//! A JIT compiler for a calculator in postfix notation, on inkwell.
//!
//! A program is a list of words: integers, `+`, `-`, `*`, `gcd`, `divmod`, `lldiv`, `fib`, `ones`,
//! `input`, `print`, `hex`, `lines` and `set-lines`.

mod compile;
mod runtime;

pub use compile::{compile, module_for_host, optimise};
pub use runtime::{Outcome, Rt, RtVariable, run};

#[forbid(unsafe_code)]
pub mod glue {
    attrgen_runtime::inkwell_glue!();
}

pub type Error = Box<dyn std::error::Error>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/inkwell.md")]
struct Manual;
