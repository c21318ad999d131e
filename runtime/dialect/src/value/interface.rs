//! Casts from a dynamic attribute or type to `dyn Trait`.
//!
//! Each definition carries a constant list of its implementations, and each of those carries its
//! bases. So nothing is registered at run time or link time, and no base can be missing.

use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Deref;

use super::definition::Erased;
use crate::error::error;
use crate::{Attribute, Error, Parameter, Parser, Part, Printer, Type, Visit, Visitor};

/// `dyn Trait`, for a trait that is an interface. [`interface!`](crate::interface) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interface",
    note = "declare a trait of your own as one with `attrgen_runtime::interface!`"
)]
pub trait Interface: 'static {
    /// The trait's name.
    const NAME: &'static str;
}

/// `dyn Trait` implements this for each `T` that implements `Trait`.
#[diagnostic::on_unimplemented(
    message = "`{T}` lists the interface `{Self}` but does not implement it",
    note = "a trait of your own also needs `attrgen_runtime::interface!`"
)]
pub trait ImplementedBy<T>: Interface {
    /// The row in the list of `T`'s interfaces.
    const IMPLEMENTATION: Implementation;
}

/// Declares a trait as an interface, so that attributes or types can list it and be cast to it.
/// Name its supertraits that are interfaces after a colon.
///
/// ```
/// use attrgen_runtime::dialect::builtin::TypedAttr;
///
/// trait Zero: TypedAttr {
///     fn is_zero(&self) -> bool;
/// }
/// attrgen_runtime::interface!(Zero: TypedAttr);
/// ```
#[macro_export]
macro_rules! interface {
    ($name:ident $(: $($base:path),+)? $(,)?) => {
        impl $crate::Interface for dyn $name {
            const NAME: &'static ::core::primitive::str = ::core::stringify!($name);
        }

        impl<Implementor: $name + 'static> $crate::private::ImplementedBy<Implementor> for dyn $name {
            const IMPLEMENTATION: $crate::private::Implementation =
                $crate::private::Implementation::with_caster(
                    ::core::stringify!($name),
                    &const {
                        $crate::private::Caster::<dyn $name>(|value| {
                            ::core::option::Option::Some(value.downcast_ref::<Implementor>()?)
                        })
                    },
                    &const {
                        [$($($crate::private::Implementation::of::<Implementor, dyn $base>()),+)?]
                    },
                );
        }
    };
}

/// Casts one concrete type to `I`. A caster is `'static`, so a downcast can pick the one for `I`
/// out of a list.
pub struct Caster<I: ?Sized + 'static>(pub fn(&dyn Any) -> Option<&I>);

/// One interface of one definition, as generated code lists it.
#[derive(Clone, Copy)]
pub struct Implementation {
    name: &'static str,
    caster: &'static (dyn Any + Sync),
    bases: &'static [Implementation],
}

impl Implementation {
    /// `T`'s implementation of `I` and of all its bases.
    pub const fn of<T, I: ImplementedBy<T> + ?Sized>() -> Self {
        I::IMPLEMENTATION
    }

    /// An interface whose methods exist only in C++. It is found by name, and casts to it fail.
    pub const fn named(name: &'static str) -> Self {
        Self { name, caster: &(), bases: &[] }
    }

    /// An interface that `caster`, a [`Caster`], casts to.
    pub const fn with_caster(
        name: &'static str,
        caster: &'static (dyn Any + Sync),
        bases: &'static [Self],
    ) -> Self {
        Self { name, caster, bases }
    }

    pub(crate) fn any_named(list: &[Self], name: &str) -> bool {
        list.iter().any(|one| one.name == name || Self::any_named(one.bases, name))
    }

    pub(crate) fn cast<I: Interface + ?Sized>(value: &dyn Erased) -> Option<&I> {
        Self::find::<I>(value.info().interfaces)?.0(value)
    }

    fn find<I: Interface + ?Sized>(list: &[Self]) -> Option<&'static Caster<I>> {
        for one in list {
            let caster: &'static dyn Any = one.caster;
            if let Some(found) = caster.downcast_ref().or_else(|| Self::find(one.bases)) {
                return Some(found);
            }
        }
        None
    }
}

impl fmt::Debug for Implementation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

macro_rules! constrained_handle {
    ($(#[$doc:meta])* $name:ident($handle:ident), $getter:ident) => {
        $(#[$doc])*
        pub struct $name<I: ?Sized>($handle, PhantomData<fn(&I)>);

        impl<I: Interface + ?Sized> $name<I> {
            /// Fails if the value does not implement `I`.
            pub fn new(value: impl Into<$handle>) -> Result<Self, Error> {
                let value = value.into();
                match value.cast::<I>() {
                    Some(_) => Ok(Self(value, PhantomData)),
                    None => Err(error!("`{value:.200}` does not implement `{}`", I::NAME)),
                }
            }

            /// The value as a plain attribute or type.
            pub fn $getter(&self) -> &$handle {
                &self.0
            }
        }

        impl<I: Interface + ?Sized> Deref for $name<I> {
            type Target = I;

            fn deref(&self) -> &I {
                self.0.cast().expect("the constructor made this cast")
            }
        }

        impl<I: ?Sized> From<$name<I>> for $handle {
            fn from(value: $name<I>) -> Self {
                value.0
            }
        }

        impl<I: Interface + ?Sized> Parameter for $name<I> {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
                let start = parser.position();
                Self::new($handle::parse(parser)?).map_err(|error| error.at(start))
            }

            fn print(&self, printer: &mut Printer) {
                self.0.print(printer);
            }

            fn is_next(parser: &Parser<'_>) -> bool {
                $handle::is_next(parser)
            }
        }

        impl<I: Interface + ?Sized> Visit for $name<I> {
            fn visit(&mut self, visitor: &mut Visitor) {
                if !visitor.is_exchanging() {
                    return self.0.visit(visitor);
                }
                let narrow = |new: &Part| Self::new(new.$getter()?.clone()).ok();
                visitor.visit_narrow(self, |old| Part::$handle(old.0), narrow);
            }
        }

        impl<I: ?Sized> Clone for $name<I> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<I: ?Sized> PartialEq for $name<I> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<I: ?Sized> Eq for $name<I> {}

        impl<I: ?Sized> Hash for $name<I> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<I: ?Sized> fmt::Debug for $name<I> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        impl<I: ?Sized> fmt::Display for $name<I> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

constrained_handle! {
    /// Any attribute that implements the interface `I`, to which it dereferences.
    AttrOf(Attribute), as_attribute
}

constrained_handle! {
    /// Any type that implements the interface `I`, to which it dereferences.
    TypeOf(Type), as_type
}
