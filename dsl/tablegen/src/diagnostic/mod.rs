//! Errors and warnings. They stay data until someone renders them.

mod bytes;
pub mod catalog;
pub mod error;
mod excerpt;
mod finished;
mod help;
mod levels;
pub mod render;
mod sink;
mod suggest;

pub use error::Error;
pub use finished::{Diagnostic, Label, Severity, fix_of, has_error, span_of};
pub use help::Help;
pub use levels::Levels;
pub(crate) use sink::Checkpoint;
pub use sink::{Diagnostics, Report};
pub use suggest::suggest;
