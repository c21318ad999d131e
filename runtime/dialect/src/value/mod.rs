//! Attributes and types, with their parser and their printer. Attributes and types hold each other,
//! and each definition reads and writes itself, so these modules form one layer.

pub(crate) mod attribute;
pub mod builtin;
pub(crate) mod definition;
pub(crate) mod enums;
pub(crate) mod interface;
pub(crate) mod node;
pub(crate) mod opaque_text;
pub(crate) mod parameter;
pub(crate) mod parser;
pub(crate) mod part;
pub(crate) mod printer;
pub(crate) mod shared;
pub(crate) mod ty;
pub(crate) mod visit;
