//! What an IR library needs to hold these values as its own. `attrgen-melior` uses it, and any
//! release may change it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::value::definition::sigil;
use crate::value::printer::Nested;
use crate::{Context, Error, Info, Part};

/// Each attribute and type that is registered, with its dialect or by itself.
pub fn definitions(context: &Context) -> impl Iterator<Item = &'static Info> {
    context.registry.definitions()
}

/// The attributes and types that the value holds directly.
pub fn parts(value: &Part) -> Vec<Part> {
    let mut parts = value.open().found;
    parts.reverse();
    parts
}

/// A verified copy, with each of its [`parts`] replaced where `changes` has a value.
pub fn with_parts(value: &Part, changes: Vec<Option<Part>>) -> Result<Part, Error> {
    Ok(value.with_parts(changes)?.unwrap_or_else(|| value.clone()))
}

/// The mnemonic and the body of a dialect's value, in pieces. After each but the last comes a
/// nested value for the library to print: a dialect's, a `distinct` one or a resource.
pub fn outline(value: &Part) -> Vec<(String, Option<Part>)> {
    Nested::from(value).outline()
}

/// Reads an attribute or a type of a dialect. In `text`, `#_0` or `!_0` stands for the first of
/// `parts`.
pub fn parse(context: &Context, text: &str, parts: &[Part]) -> Result<Part, Error> {
    let read = |context: &Context| match text.starts_with('!') {
        true => context.parse_type(text).map(Part::Type),
        false => context.parse_attribute(text).map(Part::Attribute),
    };
    if parts.is_empty() {
        return read(context);
    }
    let name = |index: usize| {
        alloc::format!("{}_{index}", char::from(sigil(parts[index].as_type().is_some())))
    };
    let mut context = context.clone();
    for (index, part) in parts.iter().enumerate() {
        context.registry.aliases.define(name(index), part.clone());
    }
    read(&context).map_err(|error| {
        // The last comes first, so that `#_1` is not found in `#_10`.
        let mut message = error.message().to_string();
        for (index, part) in parts.iter().enumerate().rev() {
            message = message.replace(&name(index), &alloc::format!("{part:.80}"));
        }
        Error::new(message).at(error.offset().unwrap_or(0))
    })
}
