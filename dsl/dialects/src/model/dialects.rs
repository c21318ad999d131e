//! The root of the dialect model, which owns everything that an id refers to.

use attrgen_rust::names::{screaming_snake, upper_camel};
use attrgen_tablegen::source::Spanned;

use super::definition::Definition;
use super::enums::Enum;
use super::interface::{Interface, Origin};
use super::item::{DefinitionId, DialectId, EnumId, InterfaceId, Kind};
use super::operation::Operation;
use super::value::ValueType;

/// All that one file or one derive says about dialects.
#[derive(Debug, Default)]
pub struct Dialects {
    pub dialects: Vec<Dialect>,
    pub definitions: Vec<Definition>,
    pub enums: Vec<Enum>,
    pub interfaces: Vec<Interface>,
    /// Whether what ODS leaves to C++ is skipped, rather than asked of the user.
    pub no_hooks: bool,
    pub language: Language,
    /// See [`Dialects::invalid_rust`].
    pub is_in_macro: bool,
}

/// What the dialects were written in. The checker words its advice for that language.
#[derive(Clone, Copy, Debug, Default)]
pub enum Language {
    #[default]
    Ods,
    /// `#[derive(DialectAttr)]`
    Rust,
}

#[derive(Debug)]
pub struct Dialect {
    pub name: Spanned<String>,
    pub docs: String,
    pub operations: Vec<Operation>,
    /// Whether it is here only because a parameter of another dialect uses a part of it.
    pub is_borrowed: bool,
    /// The Rust module that has its code, if that is another than this one.
    pub home: Option<String>,
}

impl Dialect {
    /// The Rust name of its table.
    pub fn table_name(&self) -> String {
        screaming_snake(&format!("{}_dialect", self.name.value))
    }

    /// The Rust name of the type that carries the hooks of its operations.
    pub fn carrier_name(&self) -> String {
        upper_camel(&format!("{}_dialect", self.name.value))
    }
}

macro_rules! indexed_by {
    ($($id:ident => $field:ident: $item:ty,)*) => {$(
        impl std::ops::Index<$id> for Dialects {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }
    )*};
}

indexed_by! {
    DialectId => dialects: Dialect,
    DefinitionId => definitions: Definition,
    EnumId => enums: Enum,
    InterfaceId => interfaces: Interface,
}

impl Dialects {
    pub fn is_empty(&self) -> bool {
        self.dialects.is_empty() && self.enums.is_empty() && self.interfaces.is_empty()
    }

    /// Each dialect that is generated here, with its attributes and types.
    pub fn by_dialect(&self) -> impl Iterator<Item = (&Dialect, Vec<&Definition>)> {
        let mut members = vec![Vec::new(); self.dialects.len()];
        self.definitions.iter().for_each(|each| members[each.dialect.0].push(each));
        self.dialects.iter().zip(members).filter(|(each, _)| each.home.is_none())
    }

    pub fn generated_definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(|each| each.item.home.is_none())
    }

    pub fn generated_enums(&self) -> impl Iterator<Item = &Enum> {
        self.enums.iter().filter(|each| each.item.home.is_none())
    }

    /// The interfaces whose traits are declared here.
    pub fn generated_interfaces(&self) -> impl Iterator<Item = &Interface> {
        self.interfaces.iter().filter(|each| each.origin == Origin::Generated)
    }

    /// Whether the values of a type are attributes or types, if they are either.
    pub fn kind_of(&self, ty: &ValueType) -> Option<Kind> {
        match ty {
            ValueType::Any(kind) => Some(*kind),
            ValueType::Builtin(builtin) => Some(builtin.kind()),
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

    /// The Rust type as a reference page shows it, without paths and without `Arc`.
    pub fn type_name(&self, ty: &ValueType) -> String {
        let name = match ty {
            ValueType::Bool => "bool",
            ValueType::Integer(integer) => integer.name(),
            ValueType::Builtin(builtin) => builtin.name(),
            ValueType::WideInteger => "Integer",
            ValueType::Float => "Float",
            ValueType::String => "Text",
            ValueType::Any(Kind::Attribute) => "Attribute",
            ValueType::Any(Kind::Type) => "Type",
            ValueType::Implementing(id) => return format!("dyn {}", self[*id].item.rust),
            ValueType::Definition(id) => &self[*id].item.rust,
            ValueType::Enum(id) => &self[*id].item.rust,
            ValueType::AffineMap => "AffineMap",
            ValueType::List(inner) => return format!("Vec<{}>", self.type_name(inner)),
            ValueType::Optional(inner) | ValueType::Nullable(inner) => {
                return format!("Option<{}>", self.type_name(inner));
            }
            ValueType::Pair(pair) => {
                return format!("({}, {})", self.type_name(&pair[0]), self.type_name(&pair[1]));
            }
            ValueType::Fallible(inner) => {
                return format!("Result<{}, Error>", self.type_name(inner));
            }
            ValueType::Rust(text) | ValueType::Chosen(_, text) => text,
            ValueType::Opaque => "OpaqueValue",
            ValueType::OpaqueBody => "OpaqueBody",
            ValueType::Outcome => "Result<(), Error>",
        };
        name.to_owned()
    }
}
