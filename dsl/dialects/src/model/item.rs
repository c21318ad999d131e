//! What the parts of a dialect have in common, and the ids by which they refer to each other.

use attrgen_tablegen::source::Span;

/// The names, docs and place of anything that a dialect declares.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// The name as the input spells it, which messages use.
    pub name: String,
    /// Its Rust identifier.
    pub rust: String,
    /// The Rust module that declares it, if that is another than this one.
    pub home: Option<String>,
    pub docs: String,
    /// The place that messages point at.
    pub span: Span,
    /// Its whole statement. An `// attrgen: allow(…)` comment above that silences its lints.
    pub statement: Span,
}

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

/// An index into `Dialects::dialects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DialectId(pub usize);

/// An index into `Dialects::definitions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(pub usize);

/// An index into `Dialects::enums`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumId(pub usize);

/// An index into `Dialects::interfaces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceId(pub usize);
