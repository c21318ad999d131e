//! The packed table of a runtime, and what a generated enum can be asked.
//!
//! rustc takes minutes over 20,000 nested struct literals and a second over a few byte strings, so
//! a table is bytes. `format` describes them, `pack` writes them, and the rest reads them.

mod case;
mod codec;
mod contract;
mod format;
mod pack;
mod present;
mod profiles;
mod row;
mod runtime;
mod variable;
mod variant;
mod view;

pub use case::{Case, Item};
pub(crate) use contract::{Contract, FunctionTraits, Objection, SlotContract, SlotTraits};
pub use format::{FORMAT, Parts, Table, require_format};
pub use pack::{Cases, Packed, Packer};
pub use present::{FunctionRow, VariableRow};
pub use profiles::Profiles;
pub use runtime::Runtime;
pub use variable::Variable;
pub use variant::Variant;
pub use view::View;
