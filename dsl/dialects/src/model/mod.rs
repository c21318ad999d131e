//! Dialects: their attributes, types, enums, interfaces and operations.

mod builtin;
mod condition;
mod definition;
mod dialects;
mod enums;
mod format;
mod hooks;
mod interface;
mod item;
mod operation;
mod rust_text;
mod spacing;
mod value;

pub use builtin::{Builtin, IntegerType, Signedness};
pub use condition::{Bounds, Condition, Measure, Part, Property};
pub use definition::{Constraint, Definition, Notation, Parameter, Syntax};
pub use dialects::{Dialect, Dialects, Language};
pub use enums::{Case, Enum, Flags};
pub use format::{Argument, Custom, Element, Format, Group, Member, Piece, is_keyword, walk};
pub use interface::{Implementation, Interface, Method, Origin, Provider};
pub use item::{DefinitionId, DialectId, EnumId, InterfaceId, Item, Kind};
pub use operation::{Constant, Effect, EffectKind, Operation, Speculation, Trait};
pub use spacing::Spacing;
pub use value::{Value, ValueType};
