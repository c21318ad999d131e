//! The half of `attrgen-runtime` for MLIR's attributes and types. Use it as
//! `attrgen_runtime::dialect`.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

mod affine;
mod constraints;
mod context;
mod error;
#[doc(hidden)]
pub mod host;
mod number;
mod table;
mod text;
mod value;
mod walk;

pub use context::Context;
pub use error::Error;
pub use number::{Float, FloatKind, Integer};
pub use table::{
    Argument, Aspect, Constant, Constraint, Count, Dialect, Effect, EffectKind, EffectTarget,
    MaterializeError, Operation, Rule,
};
pub use text::Text;
pub use value::attribute::Attribute;
pub use value::builtin;
pub use value::definition::{Definition, Info};
pub use value::enums::Enum;
#[doc(hidden)]
pub use value::interface::Interface;
pub use value::interface::{AttrOf, TypeOf};
pub use value::parameter::Parameter;
pub use value::parser::{OpaqueBody, OpaqueValue, Parser};
pub use value::part::Part;
pub use value::printer::{AliasPrinter, Printer};
pub use value::shared::Shared;
pub use value::ty::Type;
pub use value::visit::{Visit, Visitor};

/// What only generated code needs. Any release may change it.
#[doc(hidden)]
pub mod private {
    pub use alloc::sync::Arc;
    pub use alloc::vec::Vec;

    pub use crate::constraints::*;
    pub use crate::value::definition::{Form, Kind, assert_format};
    pub use crate::value::enums::{EnumCase, EnumInfo};
    pub use crate::value::interface::{Caster, Implementation, ImplementedBy};
    pub use crate::value::parser::{Entry, StructParser};
    pub use crate::value::printer::display;
    pub use crate::value::visit::Field;
}
