//! Interfaces of attributes and types, and who implements them for a definition.

use attrgen_tablegen::source::Span;

use super::item::{InterfaceId, Item, Kind};
use super::value::{Value, ValueType};

#[derive(Debug)]
pub struct Interface {
    pub item: Item,
    pub kind: Kind,
    pub origin: Origin,
    pub bases: Vec<InterfaceId>,
    /// The methods whose C++ types all have a Rust counterpart.
    pub methods: Vec<Method>,
    /// The C++ names of the other methods.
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
    /// attrgen writes it. The list has an entry for each method: the parameter that it returns, or
    /// `None` if the method keeps its default or, lacking one, calls a hook.
    Generated(Vec<Option<usize>>),
    /// It would need a hook, and hooks are off. Only the interface's name is recorded.
    Named,
    /// The definition lists `TypedAttr`, but nothing gives its type. The checker reports this.
    Missing,
}
