//! The handle for an attribute of any kind.

use alloc::sync::Arc;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::builtin::{IntegerAttr, TypedAttr};
use super::definition::{Annotated, Erased};
use super::interface::Implementation;
use super::node::Node;
use super::printer::Nested;
use crate::{Definition, Info, Interface, Type};

/// An attribute of any kind. It is immutable, cheap to clone, and compares by value.
#[derive(Clone)]
pub struct Attribute(pub(crate) Arc<Node>);

impl Attribute {
    /// Wraps a typed attribute, as `into` does.
    pub fn new<T: Definition<Kind = Self>>(value: T) -> Self {
        Self(Node::share(value))
    }

    #[inline]
    pub(crate) fn erased(&self) -> &dyn Erased {
        &self.0.value
    }

    /// The value of its definition, without a type that was only written after it.
    #[inline]
    fn definition(&self) -> &dyn Erased {
        let annotated = (self.erased() as &dyn Any).downcast_ref::<Annotated>();
        annotated.map_or(self, |annotated| &annotated.attribute).erased()
    }

    /// Its dialect, mnemonic and interfaces.
    pub fn info(&self) -> &'static Info {
        self.erased().info()
    }

    /// Whether it is a `T`.
    pub fn is<T: Definition<Kind = Self>>(&self) -> bool {
        self.downcast_ref::<T>().is_some()
    }

    /// The attribute as a `T`, if it is one.
    pub fn downcast_ref<T: Definition<Kind = Self>>(&self) -> Option<&T> {
        (self.definition() as &dyn Any).downcast_ref()
    }

    /// The attribute as an interface, if it implements it: `attribute.cast::<dyn TypedAttr>()`.
    pub fn cast<I: Interface + ?Sized>(&self) -> Option<&I> {
        Implementation::cast(self.definition())
    }

    /// Its type, if it has one other than `none`.
    pub fn ty(&self) -> Option<Type> {
        let ty = self.cast::<dyn TypedAttr>().map(TypedAttr::ty);
        ty.or_else(|| self.erased().trailing_type()).filter(|ty| !ty.is_none())
    }

    /// The value of `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        self.downcast_ref::<IntegerAttr>()?.as_bool()
    }
}

impl<T: Definition<Kind = Self>> From<T> for Attribute {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&other.0)
    }
}

impl Eq for Attribute {}

impl Hash for Attribute {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.digest());
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nested::from(self).display(f)
    }
}

impl fmt::Debug for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nested::from(self).debug(f)
    }
}
