//! Glue for code generators. Its logic is ordinary code over a trait for each library. A macro
//! implements that trait in the user's crate, against the user's version of the library.

mod callee;
pub mod cranelift;
pub mod inkwell;
mod memo;
mod refusals;

pub use callee::{Callee, CalleeType};
