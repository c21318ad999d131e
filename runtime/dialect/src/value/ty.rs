//! The handle for a type of any kind.

use alloc::sync::Arc;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::builtin::{IndexType, IntegerType, NoneType};
use super::definition::Erased;
use super::interface::Implementation;
use super::node::Node;
use super::printer::Nested;
use crate::{Definition, FloatKind, Info, Interface};

/// A type of any kind. It is immutable, cheap to clone, and compares by value.
#[derive(Clone)]
pub struct Type(Storage);

#[derive(Clone)]
enum Storage {
    Scalar(Scalar),
    Shared(Arc<Node>),
}

/// The types that most attributes have. They are never allocated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar {
    Integer(IntegerType),
    Index,
    Float(FloatKind),
    None,
}

impl Scalar {
    fn of(value: &dyn Any) -> Option<Self> {
        if let Some(integer) = value.downcast_ref() {
            Some(Self::Integer(*integer))
        } else if let Some(float) = value.downcast_ref() {
            Some(Self::Float(*float))
        } else if value.is::<IndexType>() {
            Some(Self::Index)
        } else {
            value.is::<NoneType>().then_some(Self::None)
        }
    }
}

impl Type {
    /// `i1`
    pub const I1: Self = Self::signless(1);
    /// `i8`
    pub const I8: Self = Self::signless(8);
    /// `i16`
    pub const I16: Self = Self::signless(16);
    /// `i32`
    pub const I32: Self = Self::signless(32);
    /// `i64`
    pub const I64: Self = Self::signless(64);
    /// `f32`
    pub const F32: Self = Self::from_scalar(Scalar::Float(FloatKind::F32));
    /// `f64`
    pub const F64: Self = Self::from_scalar(Scalar::Float(FloatKind::F64));
    /// `index`
    pub const INDEX: Self = Self::from_scalar(Scalar::Index);
    /// `none`
    pub const NONE: Self = Self::from_scalar(Scalar::None);

    /// Wraps a value such as an `IntegerType`, as `into` does.
    pub fn new<T: Definition<Kind = Self>>(value: T) -> Self {
        match Scalar::of(&value) {
            Some(scalar) => Self::from_scalar(scalar),
            None => Self::from_shared(Node::share(value)),
        }
    }

    const fn signless(width: u8) -> Self {
        Self::from_scalar(Scalar::Integer(IntegerType::signless(width as u16)))
    }

    pub(crate) const fn from_scalar(scalar: Scalar) -> Self {
        Self(Storage::Scalar(scalar))
    }

    /// `node` must not hold one of the scalar types, which are stored inline.
    pub(crate) fn from_shared(node: Arc<Node>) -> Self {
        Self(Storage::Shared(node))
    }

    pub(crate) fn from_node(node: Arc<Node>) -> Self {
        Scalar::of(&node.value).map_or(Self::from_shared(node), Self::from_scalar)
    }

    #[inline]
    pub(crate) fn node(&self) -> Option<&Arc<Node>> {
        if let Storage::Shared(node) = &self.0 { Some(node) } else { None }
    }

    pub(crate) fn node_mut(&mut self) -> Option<&mut Arc<Node>> {
        if let Storage::Shared(node) = &mut self.0 { Some(node) } else { None }
    }

    #[inline]
    pub(crate) fn scalar(&self) -> Option<Scalar> {
        match self.0 {
            Storage::Scalar(scalar) => Some(scalar),
            Storage::Shared(_) => None,
        }
    }

    pub(crate) fn erased(&self) -> &dyn Erased {
        match &self.0 {
            Storage::Scalar(Scalar::Integer(integer)) => integer,
            Storage::Scalar(Scalar::Index) => &IndexType,
            Storage::Scalar(Scalar::Float(kind)) => kind,
            Storage::Scalar(Scalar::None) => &NoneType,
            Storage::Shared(node) => &node.value,
        }
    }

    /// Its dialect, mnemonic and interfaces.
    pub fn info(&self) -> &'static Info {
        self.erased().info()
    }

    /// Whether it is a `T`.
    pub fn is<T: Definition<Kind = Self>>(&self) -> bool {
        self.downcast_ref::<T>().is_some()
    }

    /// The type as a `T`, if it is one.
    pub fn downcast_ref<T: Definition<Kind = Self>>(&self) -> Option<&T> {
        (self.erased() as &dyn Any).downcast_ref()
    }

    /// The type as an interface, if it implements it: `ty.cast::<dyn ShapedType>()`.
    pub fn cast<I: Interface + ?Sized>(&self) -> Option<&I> {
        Implementation::cast(self.erased())
    }

    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        self.scalar() == Some(Scalar::None)
    }
}

impl<T: Definition<Kind = Self>> From<T> for Type {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Storage::Scalar(a), Storage::Scalar(b)) => a == b,
            (Storage::Shared(a), Storage::Shared(b)) => a.equals(b),
            _ => false,
        }
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(Nested::from(self).digest());
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nested::from(self).display(f)
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nested::from(self).debug(f)
    }
}
