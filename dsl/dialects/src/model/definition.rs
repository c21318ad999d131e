//! An attribute or a type, and its parameters.

use attrgen_tablegen::source::{Span, Spanned};

use super::builtin::Signedness;
use super::format::Format;
use super::interface::Implementation;
use super::item::{DialectId, EnumId, Item, Kind};
use super::value::{Value, ValueType};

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
    /// The C++ types that its hooks choose Rust types for, and the names that they have there.
    pub chosen_types: Vec<(String, String)>,
    /// Those that it lists, and all of their bases.
    pub interfaces: Vec<Implementation>,
}

/// What follows the mnemonic.
#[derive(Debug)]
pub enum Syntax {
    /// Nothing.
    Bare,
    Format(Format),
    /// The user writes the parser and the printer.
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
    /// In a derive, what the name of the field's type suggests: `String` is most likely a string.
    /// Only the checker uses the guess. Generated code uses the type as it was written.
    pub guessed_ty: Option<ValueType>,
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
    /// In the same way as any other value of its type.
    Usual,
    /// An enum's keywords, never in quotes: what `EnumParameter` gives an `EnumAttrInfo`.
    Keywords,
    /// A C++ string with no printer, which MLIR prints without its quotes.
    UnquotedInCpp,
    /// A `std::optional<bool>`, which MLIR prints as `1` or `0`.
    Digit,
    /// A type of a dialect's own base class, whose C++ parser may let the `!dialect.` be left out.
    InDialect,
    /// The user writes its parser and its printer.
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
    CaseOf(EnumId),
    /// It is the scalar type with this text, such as `f32`.
    Spelt(String),
    /// It is an integer type. `None` allows any signedness, or any width.
    Integer {
        signedness: Option<Signedness>,
        width: Option<u32>,
    },
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// Whether it is true for every value, or false for every value.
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
            guessed_ty: None,
            default: None,
            notation: Notation::Usual,
            is_self_type: false,
            constraint: None,
        }
    }

    /// The type whose notation the checker assumes.
    pub fn apparent_ty(&self) -> &ValueType {
        self.guessed_ty.as_ref().unwrap_or(&self.ty)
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
