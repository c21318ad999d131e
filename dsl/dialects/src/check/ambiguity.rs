//! Reports the formats for which MLIR's own code prints text that it cannot read back.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;

use crate::model::{Definition, Dialects, Notation};
use crate::read_back::{Cause, Finding, findings};

pub(super) fn check(model: &Dialects, definition: &Definition, diagnostics: &mut Diagnostics) {
    let statement = definition.item.statement;
    for parameter in &definition.parameters {
        if parameter.notation == Notation::UnquotedInCpp {
            let name = &parameter.item.name;
            let message =
                format!("MLIR prints `{name}` without quotes, and cannot parse that back");
            diagnostics
                .lint(code::UNQUOTED_STRING, parameter.span(), message)
                .help("make it a `StringRefParameter`")
                .within(statement);
        }
    }
    for Finding { cause, span, other } in findings(model, definition) {
        let Some((message, label, help)) = describe(cause) else {
            continue;
        };
        let report = diagnostics.lint(code::AMBIGUOUS_FORMAT, span, message).within(statement);
        if let Some(other) = other {
            report.label(other, label);
        }
        if !help.is_empty() {
            report.help(help);
        }
    }
}

/// The message, the label of what is misread, and the help.
fn describe(cause: Cause<'_>) -> Option<(String, &'static str, &'static str)> {
    Some(match cause {
        Cause::TakesComma(list) | Cause::TakesKey(list) => (
            format!("`{}` is a list, and takes the comma that follows it", list.item.name),
            "never reached",
            "put the list last, or in brackets",
        ),
        Cause::TakesType(it) => (
            format!("`{}` is an attribute, and takes the `: type` that follows it", it.item.name),
            "never reached",
            "put the attribute in brackets, or use another mark than `:`",
        ),
        Cause::Mistaken(it) => (
            format!("without `{}`, what follows is parsed in its place", it.item.name),
            "this may start alike",
            "",
        ),
        Cause::AlwaysWanted(it) => (
            format!("`{}` is not always printed, but the parser always wants it", it.item.name),
            "",
            "make it the anchor of a group that starts with a literal, as in (`x` $name^)?",
        ),
        Cause::Rides(it, anchor) => (
            format!("whether `{}` is printed depends on `{}`", it.item.name, anchor.item.name),
            "",
            "give it a group of its own",
        ),
        Cause::OpenEnded(directive) => (
            format!("{directive} has optional parameters, and takes the comma that follows it"),
            "never reached",
            "",
        ),
        Cause::EmptyStruct => (
            "when this `struct` is empty, the next word is taken for a key".into(),
            "this word",
            "",
        ),
        Cause::LikeLead(text) => (
            format!("this group starts with `{text}`, and so may what stands in its place"),
            "the parser enters the group even when this was printed",
            "",
        ),
        Cause::JoinedWords => (
            "without a space before this, two words are read as one".into(),
            "",
            "put ` ` between them",
        ),
        Cause::Unquoted(case) => (
            format!("`{}` is printed without quotes, and is no bare word", case.keyword),
            "this case",
            "an enum that is no `EnumAttrInfo`, such as an `I32Enum`, is printed with them",
        ),
        Cause::Unproved | Cause::Foreign => return None,
    })
}
