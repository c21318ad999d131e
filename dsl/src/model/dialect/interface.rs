//! Interfaces of attributes and types, and how a definition comes by one.

use super::{InterfaceId, Item, Kind, Value, ValueType};
use crate::source::Span;

#[derive(Debug)]
pub(crate) struct Interface {
    pub(crate) item: Item,
    pub(crate) kind: Kind,
    pub(crate) origin: Origin,
    pub(crate) bases: Vec<InterfaceId>,
    /// Those whose types map to Rust.
    pub(crate) methods: Vec<Method>,
    /// The C++ names of the others.
    pub(crate) left_out: Vec<String>,
}

/// Where an interface's trait is declared.
#[derive(Debug, PartialEq)]
pub(crate) enum Origin {
    Generated,
    /// In the runtime crate, under the item's Rust name.
    Runtime,
    /// At this Rust path.
    Mapped(String),
}

#[derive(Debug)]
pub(crate) struct Method {
    pub(crate) item: Item,
    pub(crate) is_static: bool,
    /// Rust names and types.
    pub(crate) arguments: Vec<(String, ValueType)>,
    pub(crate) result: Option<ValueType>,
    /// Whether a list is returned as a slice.
    pub(crate) lends: bool,
    /// What it returns unless it is overridden.
    pub(crate) default: Option<Value>,
}

/// One interface of one definition.
#[derive(Debug)]
pub(crate) struct Implementation {
    pub(crate) interface: InterfaceId,
    pub(crate) span: Span,
    /// The listed interface that has this one among its bases.
    pub(crate) base_of: Option<InterfaceId>,
    pub(crate) provider: Provider,
}

/// Who writes the `impl`.
#[derive(Debug)]
pub(crate) enum Provider {
    User,
    /// attrgen. For each method, the parameter that answers it; the user's hooks answer the others
    /// that have no default.
    Generated(Vec<Option<usize>>),
    /// Nobody, for want of hooks: only the interface's name is recorded.
    Named,
    /// Nobody, though the definition lists it: `TypedAttr` with nothing that gives a type.
    Missing,
}
