//! The glue for Cranelift.

mod backend;
mod cache;
mod calls;
mod imports;
mod lower;
mod macros;
mod packing;
mod registers;
mod scalar;

pub use backend::{Builder, Clash, Convention, Module, Purpose, Signature};
pub use cache::Cache;
pub use calls::{Body, address, build_return, call, call_indirect, define, store};
pub use imports::{declare, import_variable};
pub use lower::Lowered;
pub use scalar::{Lane, Scalar};
