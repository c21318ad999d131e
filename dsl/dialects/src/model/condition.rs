//! What ODS's constraints ask of an attribute or a type.

use super::builtin::{Builtin, Signedness};
use super::item::{EnumId, Kind};
use super::value::ValueType;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// The value has this part, and the part meets the condition. If there are several such parts,
    /// each must.
    Of(Part, Box<Condition>),
    /// It is this builtin or this definition.
    IsA(ValueType),
    /// It is the definition with this dialect and this mnemonic, whichever Rust type holds it.
    Named(Kind, String, String),
    /// It has the interface of this name.
    HasInterface(String),
    /// It is an `IntegerAttr` with the width of this enum, and one of its values.
    CaseOf(EnumId),
    /// It is the scalar type with this text, such as `f32`.
    Spelt(String),
    /// It is an integer type. `None` allows any signedness, or any width.
    Integer {
        signedness: Option<Signedness>,
        width: Option<u32>,
    },
    /// This measure of the value lies between the two bounds, both included.
    Within(Measure, Option<i128>, Option<i128>),
    Has(Property),
}

/// What a condition can look at inside a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// The type of an attribute.
    Type,
    /// The type that a `TypeAttr` holds.
    HeldType,
    /// The element type of a shaped or a complex type.
    ElementType,
    /// Each attribute of an array, dense or not.
    Items,
    Item(usize),
    /// Each type of a tuple.
    Members,
    /// Each type of a tuple and of those inside it, but for the tuples themselves.
    Leaves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Rank,
    ElementCount,
    /// The size of a dimension. A negative index counts from the end.
    Dimension(i64),
    /// The bits of an `IntegerAttr`, in two's complement.
    Signed,
    /// The same bits without a sign.
    Unsigned,
    /// The number of items in an array.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Rank,
    StaticShape,
    /// It is a `memref` with the default layout or a `strided` one.
    Strides,
    AnyScalable,
    AllScalable,
    LastScalable,
    /// A dimension before the last is scalable.
    LeadingScalable,
    /// It is an integer with exactly one bit set.
    OneBit,
    /// No item of the array is less than the one before it.
    Order,
    /// No item of the array equals the one before it.
    NoRepeats,
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn builtin(builtin: Builtin) -> Self {
        Self::IsA(ValueType::Builtin(builtin))
    }

    /// Whether it is true for every value, or false for every value.
    pub fn is_constant(&self) -> bool {
        matches!(self, Self::All(parts) | Self::Any(parts) if parts.is_empty())
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat =
            parts.into_iter().flat_map(|it| if let Self::All(all) = it { all } else { vec![it] });
        Self::joined(flat.collect(), Self::All, Self::NEVER)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat =
            parts.into_iter().flat_map(|it| if let Self::Any(any) = it { any } else { vec![it] });
        Self::joined(flat.collect(), Self::Any, Self::ALWAYS)
    }

    /// `decisive` is the constant that makes the other parts needless.
    fn joined(parts: Vec<Self>, join: fn(Vec<Self>) -> Self, decisive: Self) -> Self {
        let mut distinct = Vec::new();
        for part in parts {
            if part == decisive {
                return decisive;
            } else if !distinct.contains(&part) {
                distinct.push(part);
            }
        }
        if distinct.len() == 1 { distinct.remove(0) } else { join(distinct) }
    }

    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::All(all) if all.is_empty() => Self::NEVER,
            Self::Any(any) if any.is_empty() => Self::ALWAYS,
            Self::Not(inner) => *inner,
            _ => Self::Not(Box::new(self)),
        }
    }

    /// Applies the condition to a part of the value. As in C++, another condition must ensure that
    /// the part exists.
    #[must_use]
    pub fn of(self, part: Part) -> Self {
        let holds_for_none = matches!(part, Part::Items | Part::Members | Part::Leaves);
        if self == Self::ALWAYS || self == Self::NEVER && !holds_for_none {
            return self;
        }
        Self::Of(part, Box::new(self))
    }
}

/// A predicate whose C++ may be known only in part. Only C++ can judge a value that meets the first
/// condition and not the second.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// Every valid value meets it.
    pub necessary: Condition,
    /// Only valid values meet it.
    pub sufficient: Condition,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { necessary: Condition::ALWAYS, sufficient: Condition::NEVER };

    pub fn is_exact(&self) -> bool {
        self.necessary == self.sufficient
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let (necessary, sufficient) = Self::unzip(parts.into_iter().collect());
        Self { necessary: Condition::all(necessary), sufficient: Condition::all(sufficient) }
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let (necessary, sufficient) = Self::unzip(parts.into_iter().collect());
        Self { necessary: Condition::any(necessary), sufficient: Condition::any(sufficient) }
    }

    fn unzip(parts: Vec<Self>) -> (Vec<Condition>, Vec<Condition>) {
        parts.into_iter().map(|part| (part.necessary, part.sufficient)).unzip()
    }

    #[must_use]
    pub fn negated(self) -> Self {
        Self { necessary: self.sufficient.negated(), sufficient: self.necessary.negated() }
    }

    #[must_use]
    pub fn of(self, part: Part) -> Self {
        Self { necessary: self.necessary.of(part), sufficient: self.sufficient.of(part) }
    }
}

impl From<Condition> for Bounds {
    fn from(exact: Condition) -> Self {
        Self { necessary: exact.clone(), sufficient: exact }
    }
}
