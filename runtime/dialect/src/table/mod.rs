//! The constant tables of dialects, and the questions that they answer.

mod constant;
mod dialect;
mod operation;

pub(crate) use constant::materialize;
pub use constant::{Constant, MaterializeError};
pub use dialect::Dialect;
pub use operation::{Effect, EffectKind, Operation};
