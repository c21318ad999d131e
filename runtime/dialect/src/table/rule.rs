//! What an operation's traits ask beyond the constraint of each argument.

/// A demand on an operation. The names in it are those of its [arguments](crate::Argument), or full
/// names of operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The types of these arguments agree, as in `AllTypesMatch`.
    Same(Aspect, &'static [&'static str]),
    /// One argument has the element type of another.
    ElementOf {
        /// The argument that has the element type.
        element: &'static str,
        /// The argument that has the shaped or complex type.
        container: &'static str,
    },
    /// A `VariadicOfVariadic` is divided by an attribute.
    Segments {
        /// The group of operands.
        operand: &'static str,
        /// The attribute with the size of each part.
        sizes: &'static str,
    },
    /// It stands directly in one of these operations.
    Parent(&'static [&'static str]),
    /// Each of its regions that is not empty ends in this operation.
    RegionsEndIn(&'static str),
    /// One of its traits is one of MLIR's under another name.
    Trait {
        /// The name among [`traits`](crate::Operation::traits).
        written: &'static str,
        /// The name in `mlir::OpTrait`.
        native: &'static str,
    },
    /// Only C++ can test what this text describes.
    Untested(&'static str),
}

/// What the types of a [`Rule::Same`] agree in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// They are equal.
    Type,
    /// The element type of a shaped type, or else the type itself.
    ElementType,
    /// The size of each dimension.
    Shape,
    /// The number of dimensions.
    Rank,
    /// The number of elements.
    ElementCount,
}
