//! Attributes, types and declarations, as data. Nothing here reads text or knows a target.

mod attribute;
mod attributes;
pub(crate) mod const_str;
pub mod convention;
mod declaration;
mod error;
mod fault;
mod global;
mod keyword;
mod kind;
mod llvm_type;
mod memory;
mod passing;
mod slot;
mod types;
mod value;

pub use attribute::Attribute;
pub(crate) use attribute::old_location;
pub use attributes::Attributes;
pub use declaration::Declaration;
pub use error::{Conflict, Error};
pub use fault::{Fault, Lint, Rule};
pub use global::{Global, VARIABLE_KINDS};
pub use keyword::Keyword;
pub use kind::{DEFAULT_LLVM, Kind, fits};
pub(crate) use kind::{FIRST_WITH_DEAD_BYTES, KNOWN_LLVM, Operand, Role};
pub use llvm_type::{LlvmType, TargetType};
pub use memory::{Access, Captures, Location, Memory};
pub use passing::{Buffer, Passing, Piece};
pub use slot::Slot;
pub use types::{Aggregate, AggregateBuilder, OpenType, Signature, Size, Type};
pub use value::{AllocKind, Deferred, IntegerRange, Value};
pub(crate) use value::{DENORMAL_MODES, FLOAT_CLASSES};
