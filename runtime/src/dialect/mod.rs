//! MLIR attributes and types, read and printed as MLIR's own text.
//!
//! A [`Context`] knows a set of definitions and parses text into an [`Attribute`] or a [`Type`].
//! Both are cheap to clone, compare by value, print with `Display`, and downcast to the Rust type
//! of their [`Definition`] or cast to an [`Interface`].
//!
//! ```
//! use attrgen_runtime::dialect::{Context, builtin::ArrayAttr};
//!
//! let attribute = Context::new().parse_attribute("[1 : i64, 0x10 : i8, @main]")?;
//! assert_eq!(attribute.to_string(), "[1, 16 : i8, @main]");
//! assert_eq!(attribute.downcast_ref::<ArrayAttr>().unwrap().len(), 3);
//! # Ok::<(), attrgen_runtime::dialect::Error>(())
//! ```

mod attribute;
pub mod builtin;
mod constant;
mod constraints;
mod context;
mod definition;
mod enums;
mod error;
mod format;
mod interface;
mod number;
mod operation;
mod parameter;
mod parser;
mod printer;
mod table;
mod text;
mod ty;
mod visit;
mod walk;

pub use attribute::Attribute;
pub use constant::{Constant, MaterializeError};
pub use context::Context;
pub use definition::{Definition, Info, Kind};
pub use enums::{Enum, EnumCase, EnumInfo};
pub use error::Error;
pub use interface::{AttrOf, Implementation, ImplementedBy, Interface, TypeOf};
pub use number::{Float, FloatKind, Integer};
pub use operation::{Effect, EffectKind, Operation};
pub use parameter::Parameter;
pub use parser::{OpaqueBody, OpaqueValue, Parser};
pub use printer::Printer;
pub use table::{Dialect, Entry};
pub use text::Text;
pub use ty::Type;
pub use visit::{Visit, Visitor};
pub use walk::Part;

/// What only generated code needs.
#[doc(hidden)]
pub mod private {
    pub use super::constraints::{constrain, has_elements, is_case, is_integer, is_spelt};
    pub use super::interface::Caster;
    pub use super::parser::StructParser;
    pub use super::visit::{Field, Unvisitable};
    pub use alloc::{boxed::Box, format, string::String, sync::Arc, vec, vec::Vec};
}
