//! An attribute or a type, and its parameters.

use super::{DialectId, Format, Implementation, Item, Value, ValueType};
use crate::source::{Span, Spanned};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Attribute,
    Type,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Type => "type",
        }
    }

    pub fn sigil(self) -> char {
        match self {
            Self::Attribute => '#',
            Self::Type => '!',
        }
    }
}

#[derive(Debug)]
pub struct Definition {
    pub item: Item,
    pub kind: Kind,
    pub dialect: DialectId,
    pub mnemonic: Option<Spanned<String>>,
    pub parameters: Vec<Parameter>,
    pub syntax: Syntax,
    /// Whether the user writes a verifier.
    pub has_verifier: bool,
    /// Closed over their bases.
    pub interfaces: Vec<Implementation>,
}

/// What follows the mnemonic.
#[derive(Debug)]
pub enum Syntax {
    /// Nothing.
    Bare,
    Format(Format),
    /// What the user's parser and printer say.
    Hook,
    /// Text that only C++ understands. The only parameter keeps it.
    Opaque,
    /// A mistake in the format has been reported.
    Broken,
}

#[derive(Debug)]
pub struct Parameter {
    /// `name` is the format's `$name` and the key in a `struct`; `rust` is the field, or its index.
    pub item: Item,
    pub ty: ValueType,
    /// The value that is not printed. It makes the parameter optional.
    pub default: Option<Value>,
    pub notation: Notation,
    /// Whether it is the type after the attribute's colon.
    pub is_self_type: bool,
    pub constraint: Option<Constraint>,
}

/// How a parameter is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As every value of its type is.
    Usual,
    /// An enum's keywords, never in quotes: what `EnumParameter` gives an `EnumAttrInfo`.
    Keywords,
    /// A C++ string with no printer, which MLIR prints without its quotes.
    UnquotedInCpp,
    /// A `std::optional<bool>`, which MLIR prints as `1` or `0`.
    Digit,
    /// As the user's parser and printer say.
    Hook,
}

/// What an attribute or a type must be to stand as a parameter.
#[derive(Debug)]
pub struct Constraint {
    pub summary: String,
    pub condition: Condition,
}

#[derive(Debug, PartialEq)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// It is this builtin or this definition.
    IsA(ValueType),
    /// It has the interface of this name.
    HasInterface(String),
    /// It is an attribute whose type meets this.
    HasType(Box<Condition>),
    /// It is a shaped type whose element type meets this.
    HasElements(Box<Condition>),
    /// It is an `IntegerAttr` with the width of this enum, and one of its values.
    CaseOf(super::EnumId),
    /// It is the scalar type with this text, such as `f32`.
    Spelt(String),
    /// It is an integer type; the prefix is `i`, `si` or `ui`.
    Integer {
        prefix: Option<&'static str>,
        width: Option<u32>,
    },
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// Whether it holds of everything, or of nothing.
    pub fn is_constant(&self) -> bool {
        matches!(self, Self::All(parts) | Self::Any(parts) if parts.is_empty())
    }
}

impl Parameter {
    /// A required parameter in its type's usual notation.
    pub fn new(item: Item, ty: ValueType) -> Self {
        Self {
            item,
            ty,
            default: None,
            notation: Notation::Usual,
            is_self_type: false,
            constraint: None,
        }
    }

    pub fn is_optional(&self) -> bool {
        self.default.is_some()
    }

    pub fn span(&self) -> Span {
        self.item.span
    }
}

impl Definition {
    pub fn self_type(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.is_self_type)
    }
}
