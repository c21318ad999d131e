//! Makes declarations for a target, and holds those of a module against them.

mod append;
mod compare;
mod function;
mod parse;
mod variable;

pub(crate) use append::{Calls, append_table, check_definition};
pub use append::{new_contradictions, spelt_like};
pub(crate) use compare::loadable_types;
pub use compare::{Side, difference, same_types, surplus};
pub use function::{Policy, Prototype, symbol_on};
