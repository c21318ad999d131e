//! Finds the mistakes in dialects that show once they are in the model.

mod ambiguity;
mod brackets;
mod enums;
mod format;
mod operations;
mod repeats;
mod rust_names;
mod shape;

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::Spanned;

use self::repeats::repeats;
use crate::model::{Definition, Dialect, Dialects, Kind, Language, Provider, Syntax, is_keyword};

/// Returns the names of the Rust types and traits that the dialects will declare.
pub fn check(model: &Dialects, diagnostics: &mut Diagnostics) -> Vec<Spanned<String>> {
    for (first, second) in repeats(&model.dialects, |dialect| Some(dialect.name.value.clone())) {
        let message = format!("two dialects are named `{}`", second.name.value);
        diagnostics
            .error(code::DUPLICATE, second.name.span, message)
            .label(first.name.span, "the first");
    }
    for (dialect, definitions) in model.by_dialect() {
        dialect_name(dialect, diagnostics);
        mnemonics(&definitions, diagnostics);
        operations::check(dialect, diagnostics);
    }
    if !model.is_in_macro {
        for fault in model.invalid_rust() {
            diagnostics.error(code::INVALID_RUST, fault.span, fault.value);
        }
    }
    let types = rust_names::check(model, diagnostics);
    for definition in model.generated_definitions() {
        parameters(definition, diagnostics);
        interfaces(model, definition, diagnostics);
        syntax(model, definition, diagnostics);
    }
    for each in model.generated_enums() {
        enums::check(each, diagnostics);
    }
    types
}

fn dialect_name(dialect: &Dialect, diagnostics: &mut Diagnostics) {
    let name = &dialect.name.value;
    if !is_keyword(name) || name.contains('.') {
        let why = if name.contains('.') {
            "the first dot ends a dialect's name"
        } else {
            "it takes a letter or `_`, then letters, digits, `_` and `$`"
        };
        let message = format!("`{name}` cannot be the name of a dialect");
        diagnostics.error(code::INVALID_NAME, dialect.name.span, message).note(why);
    }
}

fn mnemonics(definitions: &[&Definition], diagnostics: &mut Diagnostics) {
    let named: Vec<_> =
        definitions.iter().filter_map(|each| Some((*each, each.mnemonic.as_ref()?))).collect();
    for (definition, mnemonic) in named.iter().filter(|(_, mnemonic)| !is_keyword(&mnemonic.value))
    {
        let message = format!("`{}` cannot be a mnemonic: it is not one keyword", mnemonic.value);
        diagnostics
            .error(code::INVALID_NAME, mnemonic.span, message)
            .here(format!("the mnemonic of `{}`", definition.item.name))
            .note("a keyword takes a letter or `_`, then letters, digits, `_`, `$` and `.`");
    }
    let twins = repeats(&named, |(each, mnemonic)| {
        Some(format!("{}{}", each.kind.sigil(), mnemonic.value))
    });
    for ((first, earlier), (second, later)) in twins {
        // C++ tells these two apart by their bodies. Without hooks both keep the body as text, so
        // either can read what the other prints.
        if [first, second].iter().all(|each| matches!(each.syntax, Syntax::Opaque)) {
            continue;
        }
        let message = format!("two {}s have the mnemonic `{}`", second.kind.noun(), later.value);
        diagnostics
            .error(code::DUPLICATE, later.span, message)
            .here(format!("`{}` could never be parsed", second.item.name))
            .label(earlier.span, format!("`{}` has it already", first.item.name));
    }
}

fn parameters(definition: &Definition, diagnostics: &mut Diagnostics) {
    for (first, second) in repeats(&definition.parameters, |each| Some(each.item.rust.clone())) {
        let (first, second) = (&first.item, &second.item);
        let message = if first.name == second.name {
            format!("`{}` has two parameters named `{}`", definition.item.name, second.name)
        } else {
            format!(
                "`{}` and `{}` would both be the field `{}`",
                first.name, second.name, second.rust
            )
        };
        diagnostics.error(code::DUPLICATE, second.span, message).label(first.span, "the first");
    }
    let self_types = definition.parameters.iter().filter(|each| each.is_self_type);
    for (index, parameter) in self_types.enumerate() {
        let message = match definition.kind {
            Kind::Type => "a type cannot have a self type",
            Kind::Attribute if index > 0 => "an attribute has at most one self type",
            Kind::Attribute => continue,
        };
        diagnostics.error(code::INVALID_PARAMETER, parameter.span(), message);
    }
}

fn interfaces(model: &Dialects, definition: &Definition, diagnostics: &mut Diagnostics) {
    let name = &definition.item.name;
    for each in &definition.interfaces {
        let interface = &model[each.interface];
        let listed = &interface.item.name;
        let report = if interface.kind != definition.kind {
            let (theirs, ours) = (interface.kind.noun(), definition.kind.noun());
            let message = format!(
                "`{listed}` is an interface of {theirs}s, so the {ours} `{name}` cannot have it"
            );
            diagnostics.error(code::INVALID_INTERFACE, each.span, message)
        } else if matches!(each.provider, Provider::Missing) {
            let message =
                format!("`{name}` has the interface `{listed}`, and nothing gives its type");
            diagnostics
                .error(code::INVALID_INTERFACE, each.span, message)
                .help("add a parameter `\"Type\":$type` or an `AttributeSelfTypeParameter`")
        } else {
            continue;
        };
        if let Some(derived) = each.base_of {
            report.note(format!("`{listed}` is a base of `{}`", model[derived].item.name));
        }
    }
}

fn syntax(model: &Dialects, definition: &Definition, diagnostics: &mut Diagnostics) {
    let item = &definition.item;
    let is_written = |parameter: &crate::model::Parameter| !parameter.is_self_type;
    match (&definition.syntax, &definition.mnemonic) {
        (Syntax::Bare, Some(_)) if definition.parameters.iter().any(is_written) => {
            let message = format!("`{}` has parameters, and no format to write them in", item.name);
            let option = match model.language {
                Language::Ods => "an `assemblyFormat`",
                Language::Rust => "a `format`",
            };
            diagnostics
                .error(code::FORMAT_CHOICE, item.span, message)
                .help(format!("give it {option}, such as \"`<` params `>`\""));
        }
        (Syntax::Bare | Syntax::Broken, _) => {}
        (_, None) => {
            let message = format!("`{}` has a format, and no mnemonic to start it", item.name);
            diagnostics.error(code::FORMAT_CHOICE, item.span, message);
        }
        (Syntax::Format(format), Some(_)) => {
            let errors = diagnostics.error_count();
            format::check(definition, format, model.language, diagnostics);
            brackets::check(format, diagnostics);
            if diagnostics.error_count() == errors {
                ambiguity::check(model, definition, diagnostics);
            }
        }
        (Syntax::Hook | Syntax::Opaque, Some(_)) => {}
    }
}
