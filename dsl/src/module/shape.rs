//! The types of a body's values.

/// As much of a type as decides whether a value can hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Void,
    Pointer,
    /// With its bits.
    Integer(u32),
    Float,
    /// A struct, an array, a vector or a target's own type.
    Aggregate,
    /// A token, a label or metadata.
    Marker,
}

impl Shape {
    /// Whether two types of this shape are the same type, but for an address space.
    pub(crate) fn has_known_size(self) -> bool {
        matches!(self, Self::Pointer | Self::Integer(_))
    }

    /// A number, cut to the width of this integer type.
    pub(crate) fn truncate(self, number: u64) -> u64 {
        match self {
            Self::Integer(bits @ ..64) => number & !(u64::MAX << bits),
            _ => number,
        }
    }
}
