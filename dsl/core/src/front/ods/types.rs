//! Maps C++ types to the model's.

use super::rust_text::is_rust;
use super::scope::Named;
use super::upstream::{self, CLASSES, FAMILIES, INTEGERS, KIND_SUFFIXES, LISTS, OPTIONS, meaning};
use super::{Lowering, cpp};
use crate::model::dialect::{Builtin, Kind, ValueType};

/// Lists and options nest no deeper than this, which bounds the recursion. No real type comes near.
const DEEPEST: usize = 16;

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

/// The type that replaces a class that only C++ knows, when there are no hooks.
fn stand_in(name: &str) -> ValueType {
    let row = KIND_SUFFIXES.iter().find(|(_, ends)| ends.iter().any(|end| name.ends_with(end)));
    row.map_or(ValueType::Opaque, |(kind, _)| ValueType::Any(*kind))
}

impl<'a> Lowering<'a> {
    /// The Rust type that the options give a C++ one.
    pub(super) fn mapped(&self, ty: &str, namespace: &str) -> Option<&'a str> {
        let squeezed = |text: &str| text.trim().trim_start_matches("::").replace(' ', "");
        let (ty, full) = (squeezed(ty), squeezed(&super::scope::qualify(namespace, ty)));
        let names = |key: &str| {
            [&ty, &full].iter().any(|each| *each == key || each.ends_with(&format!("::{key}")))
        };
        let (_, rust) =
            self.options.type_map.iter().rev().find(|(key, _)| names(&squeezed(key)))?;
        Some(rust)
    }

    /// The type of a parameter. The error is the part of it that is unknown.
    pub(super) fn value_type<'t>(
        &mut self,
        ty: &'t str,
        namespace: &str,
    ) -> Result<ValueType, &'t str> {
        self.nested_type(ty, namespace, self.options.no_hooks, 0)
    }

    /// The type of a method's argument or result. An unknown class gets no stand-in here.
    pub(super) fn method_type(&mut self, ty: &str, namespace: &str) -> Option<ValueType> {
        self.nested_type(ty, namespace, false, 0).ok()
    }

    fn nested_type<'t>(
        &mut self,
        ty: &'t str,
        namespace: &str,
        guess: bool,
        depth: usize,
    ) -> Result<ValueType, &'t str> {
        let ty = cpp::unqualified(ty);
        if let Some(rust) = ty.strip_prefix("rust:").or_else(|| self.mapped(ty, namespace)) {
            return match self.scope.find(ty, namespace).filter(|_| !ty.starts_with("rust:")) {
                _ if !is_rust(rust) => Err(ty),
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
            let inner = Box::new(self.nested_type(inner, namespace, guess, depth + 1)?);
            return Ok(if OPTIONS.contains(&cpp::bare(head)) {
                ValueType::Optional(inner)
            } else {
                ValueType::List(inner)
            });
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
        match named {
            Some(named) => self.named_type(named, guess).ok_or(ty),
            None if guess => Ok(stand_in(name)),
            None => Err(ty),
        }
    }

    fn named_type(&mut self, named: Named<'a>, guess: bool) -> Option<ValueType> {
        Some(match named {
            Named::Definition(def) => ValueType::Definition(self.definition_id(def)),
            Named::Enum(def) => ValueType::Enum(self.enum_id(def)),
            Named::EnumAsInteger(_) => ValueType::Builtin(Builtin::IntegerAttr),
            // Without hooks an interface may be known by its name alone, so no cast can be demanded.
            Named::Interface(def) if guess => ValueType::Any(def.kind()),
            Named::Interface(def) => ValueType::Implementing(self.interface_id(def)),
        })
    }

    pub(super) fn known_type_names(&self) -> Vec<&'a str> {
        let mut names: Vec<&str> = self.scope.class_names().chain(Builtin::names()).collect();
        INTEGERS.iter().for_each(|(_, more)| names.extend_from_slice(more));
        CLASSES.iter().for_each(|(_, more)| names.extend_from_slice(more));
        names
    }
}
