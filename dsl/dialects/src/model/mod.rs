//! Dialects: their attributes, types, enums, interfaces and operations.

mod builtin;
mod definition;
mod dialects;
mod enums;
mod format;
mod hooks;
mod interface;
mod item;
mod operation;
mod rust_text;
mod value;

pub use builtin::{Builtin, IntegerType, Signedness};
pub use definition::{Condition, Constraint, Definition, Notation, Parameter, Syntax};
pub use dialects::{Dialect, Dialects, Language};
pub use enums::{Case, Enum, Flags};
pub use format::{Argument, Custom, Element, Format, Group, Member, Piece, is_keyword};
pub use interface::{Implementation, Interface, Method, Origin, Provider};
pub use item::{DefinitionId, DialectId, EnumId, InterfaceId, Item, Kind};
pub use operation::{Constant, Effect, EffectKind, Operation, Speculation, Trait};
pub use value::{Value, ValueType};
