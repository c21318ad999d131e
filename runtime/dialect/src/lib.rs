//! The half of `attrgen-runtime` for MLIR's attributes and types. Use it as `attrgen_runtime::dialect`.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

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
    pub use alloc::boxed::Box;
    pub use alloc::string::String;
    pub use alloc::sync::Arc;
    pub use alloc::vec::Vec;
    pub use alloc::{format, vec};

    pub use super::constraints::{constrain, has_elements, is_case, is_integer, is_spelt};
    pub use super::interface::Caster;
    pub use super::parser::StructParser;
    pub use super::visit::{Field, Unvisitable};
}
