//! Dialects: their attributes, types, enums, interfaces and operations.

mod definition;
mod enums;
mod format;
mod interface;
mod operation;
mod value;

pub use definition::{Condition, Constraint, Definition, Kind, Notation, Parameter, Syntax};
pub use enums::{Case, Enum, Flags};
pub use format::{Argument, Custom, Element, Format, Group, Member, Piece};
pub use interface::{Implementation, Interface, Method, Origin, Provider};
pub use operation::{Constant, Effect, EffectKind, Operation, Speculation, Trait};
pub use value::{Value, ValueType};

use crate::source::{Span, Spanned};

/// All that one file or one derive says about dialects.
#[derive(Debug, Default)]
pub struct Dialects {
    pub dialects: Vec<Dialect>,
    pub definitions: Vec<Definition>,
    pub enums: Vec<Enum>,
    pub interfaces: Vec<Interface>,
    /// Whether what ODS leaves to C++ is skipped, rather than asked of the user.
    pub no_hooks: bool,
}

#[derive(Debug)]
pub struct Dialect {
    pub name: Spanned<String>,
    pub docs: String,
    pub operations: Vec<Operation>,
}

/// What every named thing has.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// What messages call it.
    pub name: String,
    /// Its Rust identifier.
    pub rust: String,
    pub docs: String,
    /// Where messages point.
    pub span: Span,
    /// The statement, from its first word on, above which a lint can be allowed.
    pub statement: Span,
}

macro_rules! ids {
    ($($id:ident => $field:ident: $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(pub usize);

        impl std::ops::Index<$id> for Dialects {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }
    )*};
}

ids! {
    DialectId => dialects: Dialect,
    DefinitionId => definitions: Definition,
    EnumId => enums: Enum,
    InterfaceId => interfaces: Interface,
}

impl Dialects {
    pub fn is_empty(&self) -> bool {
        self.dialects.is_empty() && self.enums.is_empty() && self.interfaces.is_empty()
    }

    /// Each dialect with its attributes and types.
    pub fn by_dialect(&self) -> impl Iterator<Item = (&Dialect, Vec<&Definition>)> {
        self.dialects.iter().enumerate().map(|(index, dialect)| {
            let is_own = |definition: &&Definition| definition.dialect == DialectId(index);
            (dialect, self.definitions.iter().filter(is_own).collect())
        })
    }

    /// The interfaces whose traits are declared here.
    pub fn generated_interfaces(&self) -> impl Iterator<Item = &Interface> {
        self.interfaces.iter().filter(|each| each.origin == Origin::Generated)
    }

    /// Whether the values of a type are attributes or types, if they are either.
    pub fn kind_of(&self, ty: &ValueType) -> Option<Kind> {
        match ty {
            ValueType::Any(kind) | ValueType::Builtin(kind, _) => Some(*kind),
            ValueType::Implementing(id) => Some(self[*id].kind),
            ValueType::Definition(id) => Some(self[*id].kind),
            _ => None,
        }
    }

    /// `ub.poison`. Without a mnemonic, the Rust name stands in.
    pub fn full_name(&self, definition: &Definition) -> String {
        let mnemonic = definition.mnemonic.as_ref();
        let own = mnemonic.map_or(&definition.item.rust, |mnemonic| &mnemonic.value);
        format!("{}.{own}", self[definition.dialect].name.value)
    }
}

/// Whether MLIR reads the text as one bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|each| each.is_ascii_alphanumeric() || "_$.".contains(each))
}
