//! Maps C++ types to the model's.

use attrgen_rust::names;

use super::scope::Named;
use super::upstream::{self, CLASSES, FAMILIES, INTEGERS, KIND_SUFFIXES, LISTS, OPTIONS, meaning};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Builtin, Kind, ValueType};

/// Lists and options nest no deeper than this, which bounds the recursion. No real type comes near.
const DEEPEST: usize = 16;

/// What becomes of a class that attrgen does not know.
#[derive(Clone, Copy, PartialEq)]
enum Unknown<'a> {
    Fails,
    /// Its name suggests a stand-in.
    IsGuessed,
    /// The hooks of this definition choose a type for it.
    IsChosen(Def<'a>),
}

/// The type for a class that needs no definition.
fn known_class(name: &str) -> Option<ValueType> {
    if let Some(&integer) = meaning(INTEGERS, name) {
        Some(ValueType::Integer(integer))
    } else if meaning(FAMILIES, name).is_some() || upstream::float_spelling(name).is_some() {
        Some(ValueType::Any(Kind::Type))
    } else {
        meaning(CLASSES, name).cloned().or(upstream::builtin(name).map(ValueType::Builtin))
    }
}

/// The C++ names that need no definition, for suggestions.
pub(super) fn known_names<'a>() -> Vec<&'a str> {
    let mut names: Vec<&str> = Vec::new();
    Builtin::names().for_each(|name| names.push(name));
    INTEGERS.iter().for_each(|(_, more)| names.extend_from_slice(more));
    CLASSES.iter().for_each(|(_, more)| names.extend_from_slice(more));
    names
}

/// The type that replaces a class that only C++ knows, when there are no hooks.
fn stand_in(name: &str) -> ValueType {
    let row = KIND_SUFFIXES.iter().find(|(_, ends)| ends.iter().any(|end| name.ends_with(end)));
    row.map_or(ValueType::Opaque, |(kind, _)| ValueType::Any(*kind))
}

impl<'a> Lowering<'a> {
    /// The Rust type that the options give a C++ one.
    pub(super) fn mapped(&self, ty: &str, namespace: &str) -> Option<&'a str> {
        let squeezed = |text: &str| text.trim().trim_start_matches("::").replace(' ', "");
        if self.options.type_map.is_empty() {
            return None;
        }
        let mut spellings = self.scope.full_names(ty, namespace);
        spellings.push(ty.to_owned());
        let spellings: Vec<String> = spellings.iter().map(|each| squeezed(each)).collect();
        let names = |key: &str| {
            spellings.iter().any(|each| each == key || each.ends_with(&format!("::{key}")))
                || known_class(cpp::bare(ty)).is_some()
                    && cpp::bare(key) == cpp::bare(ty)
                    && self.scope.find(ty, namespace).is_none()
        };
        let at = self.options.type_map.iter().rposition(|(key, _)| names(&squeezed(key)))?;
        self.used_mappings[at].set(true);
        Some(&self.options.type_map[at].1)
    }

    /// The type of a parameter. The error is a class whose record had a mistake.
    pub(super) fn parameter_type<'t>(
        &mut self,
        ty: &'t str,
        owner: Def<'a>,
    ) -> Result<ValueType, &'t str> {
        let unknown = if self.no_hooks { Unknown::IsGuessed } else { Unknown::IsChosen(owner) };
        self.nested_type(ty, owner.namespace(), unknown, 0)
    }

    /// Whether the name is a plain one that stands for nothing that attrgen knows.
    pub(super) fn is_unknown_class(&self, name: &str, namespace: &str) -> bool {
        !name.starts_with("rust:")
            && cpp::template(name).is_none()
            && known_class(cpp::bare(name)).is_none()
            && upstream::runtime_interface(cpp::bare(name)).is_none()
            && self.scope.find(name, namespace).or(self.scope.find_anywhere(name)).is_none()
            && self.mapped(name, namespace).is_none()
    }

    /// The type of a method's argument or result. An unknown class gets no stand-in here.
    pub(super) fn method_type(&mut self, ty: &str, namespace: &str) -> Option<ValueType> {
        self.nested_type(ty, namespace, Unknown::Fails, 0).ok()
    }

    fn chosen_type(&mut self, ty: &str, owner: Def<'a>) -> ValueType {
        let known = self.chosen_types.iter().position(|(cpp, _)| cpp == ty);
        if known.is_none() {
            let class = cpp::last_segment(ty.split('<').next().unwrap_or(ty));
            let mut name = names::upper_camel(class.trim_end_matches(['*', '&', ' ']));
            while self.chosen_types.iter().any(|(_, other)| *other == name) {
                name += &self.chosen_types.len().to_string();
            }
            self.chosen_types.push((ty.to_owned(), name));
        }
        let name = self.chosen_types[known.unwrap_or(self.chosen_types.len() - 1)].1.clone();
        ValueType::Chosen(self.definition_id(owner), name)
    }

    fn nested_type<'t>(
        &mut self,
        ty: &'t str,
        namespace: &str,
        unknown: Unknown<'a>,
        depth: usize,
    ) -> Result<ValueType, &'t str> {
        let guess = unknown == Unknown::IsGuessed;
        let ty = cpp::unqualified(ty);
        if let Some(rust) = ty.strip_prefix("rust:").or_else(|| self.mapped(ty, namespace)) {
            return match self.scope.find(ty, namespace).filter(|_| !ty.starts_with("rust:")) {
                // An interface is mapped to a trait, and a field cannot have a trait for its type.
                Some(Named::Interface(def)) => {
                    self.named_type(Named::Interface(def), guess).ok_or(ty)
                }
                _ => Ok(ValueType::Rust(rust.trim().to_owned())),
            };
        }
        if let Some((head, arguments)) = cpp::template(ty)
            && let (Some(inner), ..DEEPEST) = (arguments.first(), depth)
            && (OPTIONS.contains(&cpp::bare(head)) || LISTS.contains(&cpp::bare(head)))
        {
            let inner = Box::new(self.nested_type(inner, namespace, unknown, depth + 1)?);
            return Ok(if OPTIONS.contains(&cpp::bare(head)) {
                ValueType::Optional(inner)
            } else {
                ValueType::List(inner)
            });
        }
        if let (Unknown::IsChosen(_), Some((head, arguments))) = (unknown, cpp::template(ty))
            && let (upstream::PAIR, [first, second], ..DEEPEST) =
                (cpp::bare(head), &arguments[..], depth)
        {
            let first = self.nested_type(first, namespace, unknown, depth + 1)?;
            let second = self.nested_type(second, namespace, unknown, depth + 1)?;
            return Ok(ValueType::Pair(Box::new([first, second])));
        }
        let name = cpp::bare(ty);
        let named = match self.scope.find(ty, namespace) {
            Some(named) => Some(named),
            None => {
                if let Some(known) = known_class(name) {
                    return Ok(known);
                } else if let Some(id) = self.runtime_interface(name) {
                    return Ok(ValueType::Implementing(id));
                }
                self.scope.find_anywhere(ty)
            }
        };
        match (named, unknown) {
            (Some(named), _) => self.named_type(named, guess).ok_or(ty),
            (None, Unknown::IsGuessed) => Ok(stand_in(name)),
            (None, Unknown::IsChosen(owner))
                if !self.failed_classes.contains(cpp::last_segment(ty)) =>
            {
                Ok(match self.scope.heir_of(ty, namespace) {
                    Some(heir) => ValueType::Any(heir.kind()),
                    None => self.chosen_type(ty, owner),
                })
            }
            (None, _) => Err(ty),
        }
    }

    fn named_type(&mut self, named: Named<'a>, guess: bool) -> Option<ValueType> {
        Some(match named {
            Named::Definition(def) => ValueType::Definition(self.definition_id(def)),
            Named::Enum(def) => ValueType::Enum(self.enum_id(def)),
            Named::EnumAsInteger(_) => ValueType::Builtin(Builtin::IntegerAttr),
            // Without hooks an interface may be known by its name alone, so no cast can be
            // demanded.
            Named::Interface(def) if guess => ValueType::Any(def.kind()),
            Named::Interface(def) => ValueType::Implementing(self.interface_id(def)),
        })
    }
}
