//! The handle for an attribute or a type of one known kind.

use core::any::Any;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use super::definition::is_type;
use super::node::Node;
use super::printer::Nested;
use crate::{Attribute, Definition, Error, Parameter, Parser, Part, Printer, Type, Visit, Visitor};

/// A `T`, to which it dereferences, held as an [`Attribute`] or a [`Type`] holds it.
///
/// It is the type of a field through which definitions can nest without bound. Unlike an `Arc`, it
/// is hashed, compared and walked once, however often it is shared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shared<T>(pub(crate) Part, PhantomData<fn() -> T>);

impl<T: Definition> Shared<T> {
    /// Wraps a value, as `into` does.
    pub fn new(value: T) -> Self {
        Self(Part::of(Node::share(value), is_type::<T>()), PhantomData)
    }

    pub(crate) fn of(part: &Part) -> Option<Self> {
        (part.erased() as &dyn Any).is::<T>().then(|| Self(part.clone(), PhantomData))
    }
}

impl<T: Definition> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Definition<Kind = Self>> From<Shared<T>> for Attribute {
    fn from(value: Shared<T>) -> Self {
        value.0.as_attribute().expect("a `T` is an attribute").clone()
    }
}

impl<T: Definition<Kind = Self>> From<Shared<T>> for Type {
    fn from(value: Shared<T>) -> Self {
        value.0.as_type().expect("a `T` is a type").clone()
    }
}

impl<T: Definition> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        (self.0.erased() as &dyn Any).downcast_ref().expect("each constructor takes a `T`")
    }
}

impl<T: Definition> Parameter for Shared<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse_shared()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_stripped(Nested::from(&self.0));
    }

    fn print_qualified(&self, printer: &mut Printer) {
        printer.print_in_full(Nested::from(&self.0));
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }
}

impl<T: Definition> Visit for Shared<T> {
    fn visit(&mut self, visitor: &mut Visitor) {
        if visitor.is_exchanging() {
            visitor.visit_narrow(self, |old| old.0, Self::of);
        } else {
            self.0.visit(visitor);
        }
    }
}

impl<T> fmt::Display for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl<T> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nested::from(&self.0).debug(f)
    }
}
