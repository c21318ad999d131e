//! Interfaces of attributes and types, and how a definition comes by one.

use super::{InterfaceId, Item, Kind, Value, ValueType};
use crate::source::Span;

#[derive(Debug)]
pub struct Interface {
    pub item: Item,
    pub kind: Kind,
    pub origin: Origin,
    pub bases: Vec<InterfaceId>,
    /// Those whose types map to Rust.
    pub methods: Vec<Method>,
    /// The C++ names of the others.
    pub left_out: Vec<String>,
}

/// Where an interface's trait is declared.
#[derive(Debug, PartialEq)]
pub enum Origin {
    Generated,
    /// In the runtime crate, under the item's Rust name.
    Runtime,
    /// At this Rust path.
    Mapped(String),
}

#[derive(Debug)]
pub struct Method {
    pub item: Item,
    pub is_static: bool,
    /// Rust names and types.
    pub arguments: Vec<(String, ValueType)>,
    pub result: Option<ValueType>,
    /// Whether a list is returned as a slice.
    pub lends: bool,
    /// What it returns unless it is overridden.
    pub default: Option<Value>,
}

/// One interface of one definition.
#[derive(Debug)]
pub struct Implementation {
    pub interface: InterfaceId,
    pub span: Span,
    /// The listed interface that has this one among its bases.
    pub base_of: Option<InterfaceId>,
    pub provider: Provider,
}

/// Who writes the `impl`.
#[derive(Debug)]
pub enum Provider {
    User,
    /// attrgen. For each method, the parameter that answers it; the user's hooks answer the others
    /// that have no default.
    Generated(Vec<Option<usize>>),
    /// Nobody, for want of hooks: only the interface's name is recorded.
    Named,
    /// Nobody, though the definition lists it: `TypedAttr` with nothing that gives a type.
    Missing,
}
