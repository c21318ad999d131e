//! An attribute or a type, and its parameters.

use attrgen_tablegen::source::{Span, Spanned};

use super::condition::Condition;
use super::format::{Element, Format, Piece};
use super::interface::Implementation;
use super::item::{DialectId, Item, Kind};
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
    /// Whether it can hold definitions to any depth, so that a field holds it through a handle.
    pub is_unbounded: bool,
    /// Each C++ type for which its hooks choose a Rust type, and the name of that associated type.
    pub chosen_types: Vec<(String, String)>,
    /// The interfaces that it lists, and all of their bases.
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
    /// Only the analysis of the format uses it. Generated code uses the type as it was written.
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

    /// Whether its parser looks at the next token, and reads nothing if no value starts there.
    pub fn looks_first(&self) -> bool {
        matches!(self.ty, ValueType::Optional(_) | ValueType::List(_))
    }

    pub fn span(&self) -> Span {
        self.item.span
    }
}

impl Definition {
    pub fn self_type(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.is_self_type)
    }

    /// Whether its text after the mnemonic is always one pair of angle brackets.
    pub fn is_bracketed(&self) -> bool {
        let Syntax::Format(format) = &self.syntax else {
            return false;
        };
        let step = |element: &Element| match &element.value {
            Piece::Literal(text) => i32::from(text == "<") - i32::from(text == ">"),
            _ => 0,
        };
        let [first, inner @ .., last] = &format.elements[..] else {
            return false;
        };
        let mut depth = 0;
        let stays_open = super::walk(inner).into_iter().all(|element| {
            depth += step(element);
            depth >= 0
        });
        // A hook may print either half of a pair.
        [step(first), step(last)] == [1, -1]
            && stays_open
            && self.self_type().is_none()
            && format.customs().is_empty()
    }
}
