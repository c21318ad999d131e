//! The constant tables of dialects, and the questions that they answer.

mod argument;
mod constant;
mod dialect;
mod operation;
mod rule;

pub use argument::{Argument, Constraint, Count};
pub(crate) use constant::materialize;
pub use constant::{Constant, MaterializeError};
pub use dialect::Dialect;
pub use operation::{Effect, EffectKind, EffectTarget, Operation};
pub use rule::{Aspect, Rule};
