//! A value that is either an attribute or a type.

use alloc::sync::Arc;
use core::fmt;

use super::definition::Erased;
use super::node::Node;
use crate::{Attribute, Type};

/// An attribute or a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// An attribute.
    Attribute(Attribute),
    /// A type.
    Type(Type),
}

impl Part {
    pub(crate) fn of(node: Arc<Node>, is_type: bool) -> Self {
        if is_type { Self::Type(Type::from_node(node)) } else { Self::Attribute(Attribute(node)) }
    }

    /// The attribute, if it is one.
    pub fn as_attribute(&self) -> Option<&Attribute> {
        if let Self::Attribute(attribute) = self { Some(attribute) } else { None }
    }

    /// The type, if it is one.
    pub fn as_type(&self) -> Option<&Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// `None` for a type such as `i32`, which is never allocated.
    pub(crate) fn node(&self) -> Option<&Arc<Node>> {
        match self {
            Self::Attribute(attribute) => Some(&attribute.0),
            Self::Type(ty) => ty.node(),
        }
    }

    pub(crate) fn erased(&self) -> &dyn Erased {
        match self {
            Self::Attribute(attribute) => attribute.erased(),
            Self::Type(ty) => ty.erased(),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attribute(attribute) => attribute.fmt(f),
            Self::Type(ty) => ty.fmt(f),
        }
    }
}
