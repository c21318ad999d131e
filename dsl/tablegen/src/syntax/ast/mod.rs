//! Typed views of the syntax tree. Each names the parts that its rule has in `grammar.pest`.

/// Declares a type that is one node, and that converts to the node's span.
macro_rules! node_type {
    ($(#[$docs:meta])* $name:ident) => {
        $(#[$docs])*
        #[derive(Clone, Copy)]
        pub struct $name<'a>(pub(super) Node<'a>);

        impl<'a> $name<'a> {
            #[inline]
            pub fn node(self) -> Node<'a> {
                self.0
            }

            #[inline]
            pub fn span(self) -> Span {
                self.0.span()
            }
        }

        impl<'a> Element<'a> for $name<'a> {
            #[inline]
            fn take(from: &mut Siblings<'a>) -> Self {
                Self(from.0.required())
            }
        }

        impl From<$name<'_>> for Span {
            #[inline]
            fn from(syntax: $name<'_>) -> Self {
                syntax.span()
            }
        }
    };
}

mod declarations;
mod defined;
mod list;
mod literals;
mod spelling;
mod statements;
mod values;

pub use self::declarations::*;
pub use self::defined::DefinedName;
pub use self::list::List;
pub use self::literals::*;
pub use self::spelling::*;
pub use self::statements::*;
pub use self::values::*;
