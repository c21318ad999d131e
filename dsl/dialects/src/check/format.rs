//! Checks that a format has each parameter once, and that its groups can work.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::Span;

use crate::model::{Argument, Definition, Format, Group, Language, Piece};

pub(super) fn check(
    definition: &Definition,
    format: &Format,
    language: Language,
    diagnostics: &mut Diagnostics,
) {
    let mut places: Vec<Option<Span>> = vec![None; definition.parameters.len()];
    for element in format.walk() {
        match &element.value {
            Piece::Group(group) => {
                check_group(definition, group, element.span, language, diagnostics)
            }
            Piece::Custom(custom) => {
                for argument in &custom.arguments {
                    if let Argument::Ref(index) = argument.value
                        && places[index].is_none()
                        && !definition.parameters[index].is_self_type
                    {
                        let name = &definition.parameters[index].item.name;
                        let message = format!("`{name}` is referred to before it is parsed");
                        diagnostics.error(code::FORMAT_PARAMETERS, argument.span, message);
                    }
                }
            }
            _ => {}
        }
        for (index, span) in element.value.bound() {
            let parameter = &definition.parameters[index];
            let name = &parameter.item.name;
            if let Some(first) = places[index].replace(span) {
                let message = format!("the format has the parameter `{name}` twice");
                diagnostics.error(code::FORMAT_PARAMETERS, span, message).label(first, "the first");
            }
        }
    }
    for (parameter, place) in definition.parameters.iter().zip(places) {
        if place.is_some() || parameter.is_self_type {
            continue;
        }
        let (owner, span) = (&definition.item, format.text.span);
        let message =
            format!("the format of `{}` leaves out `{}`", owner.name, parameter.item.name);
        let report = if parameter.is_optional() {
            diagnostics.lint(code::UNPRINTED_PARAMETER, span, message).within(owner.statement)
        } else {
            diagnostics.error(code::FORMAT_PARAMETERS, span, message)
        };
        report.label(parameter.span(), "this parameter is never printed");
    }
}

fn check_group(
    definition: &Definition,
    group: &Group,
    span: Span,
    language: Language,
    diagnostics: &mut Diagnostics,
) {
    let can_lead = |piece: &Piece| matches!(piece, Piece::Literal(_)) || !piece.bound().is_empty();
    if !group.lead().is_some_and(|(lead, _)| can_lead(&lead.value)) {
        let message = "an optional group must start with a literal, or with something that parses a parameter";
        diagnostics.error(code::FORMAT_GROUP, span, message);
    }
    let elements = group.then.iter().chain(&group.otherwise);
    for (index, span) in elements.flat_map(|element| element.value.bound()) {
        let parameter = &definition.parameters[index];
        if !parameter.is_optional() {
            let message =
                format!("`{}` is in an optional group, and is never absent", parameter.item.name);
            diagnostics
                .error(code::FORMAT_GROUP, span, message)
                .label(parameter.span(), "this is required")
                .help(match language {
                    Language::Ods => "make it an `OptionalParameter` or a `DefaultValuedParameter`",
                    Language::Rust => "make it an `Option`, or give it `#[attr(default)]`",
                });
        }
    }
}
