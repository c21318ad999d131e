//! Checks that an operation's variables can be told apart, by name and by position.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;

use super::repeats::repeats;
use crate::model::{Count, List, Operation, Rule, Variable};

pub(super) fn check(operation: &Operation, diagnostics: &mut Diagnostics) {
    names(operation, diagnostics);
    for (list, word) in [(List::Operands, "Operand"), (List::Results, "Result")] {
        division(operation, list, word, diagnostics);
    }
    for list in [List::Regions, List::Successors] {
        variadic_last(operation, list, diagnostics);
    }
    rules(operation, diagnostics);
}

fn names(operation: &Operation, diagnostics: &mut Diagnostics) {
    let owner = &operation.item.name;
    let name = |each: &Variable| Some(each.name.clone()).filter(|name| !name.is_empty());
    for (first, second) in repeats(&operation.variables, name) {
        let message = format!("`{owner}` has the name `${}` twice", second.name);
        diagnostics
            .error(code::DUPLICATE, second.span, message)
            .label(first.span, format!("this {} has it first", first.list.noun()));
    }
    for nameless in operation.list(List::Attributes).filter(|each| each.name.is_empty()) {
        diagnostics
            .error(
                code::INVALID_SHAPE,
                nameless.span,
                format!("an attribute of `{owner}` has no name"),
            )
            .help("write one after its constraint, as in `I32Attr:$width`");
    }
}

/// Checks that a trait divides the values among several groups of varying size. `word` is `Operand`
/// or `Result`, as in `AttrSizedOperandSegments`.
fn division(operation: &Operation, list: List, word: &str, diagnostics: &mut Diagnostics) {
    let (owner, plural) = (&operation.item.name, list.plural());
    let (by_attribute, evenly) =
        (format!("AttrSized{word}Segments"), format!("SameVariadic{word}Size"));
    let varying: Vec<_> = operation.list(list).filter(|each| each.count != Count::One).collect();
    match (operation.find(&by_attribute), operation.find(&evenly), &varying[..]) {
        (Some(first), Some(second), _) => {
            let message = format!("`{owner}` divides its {plural} in two ways");
            diagnostics
                .error(code::INVALID_SHAPE, second.through.span, message)
                .here("this makes the groups equal")
                .label(first.through.span, "this takes their sizes from an attribute");
        }
        (None, None, [first, second, ..]) => {
            let message =
                format!("nothing says how `{owner}` divides its {plural} among its groups");
            diagnostics
                .error(code::INVALID_SHAPE, second.span, message)
                .here("the size of this group varies")
                .label(first.span, "and so does that of this one")
                .help(format!("add the trait `{by_attribute}` or `{evenly}`"));
        }
        _ => {}
    }
}

fn variadic_last(operation: &Operation, list: List, diagnostics: &mut Diagnostics) {
    let mut rest = operation.list(list).skip_while(|each| each.count == Count::One);
    if let (Some(variadic), Some(next)) = (rest.next(), rest.next()) {
        let (owner, noun) = (&operation.item.name, list.noun());
        let message = format!("only the last {noun} of `{owner}` can be variadic");
        diagnostics
            .error(code::INVALID_SHAPE, variadic.span, message)
            .label(next.span, "this follows it");
    }
}

fn rules(operation: &Operation, diagnostics: &mut Diagnostics) {
    for name in operation.rules.iter().flat_map(Rule::variables) {
        if !operation.variables.iter().any(|each| each.name == name) {
            let owner = &operation.item.name;
            let message = format!("`{owner}` refers to `{name}`, and has no `${name}`");
            diagnostics.error(code::INVALID_SHAPE, operation.item.span, message);
        }
    }
}
