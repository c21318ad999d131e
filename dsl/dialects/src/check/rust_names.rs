//! Finds the names that differ in the input and would be the same in Rust.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::FxHashSet;

use super::repeats::repeats;
use crate::model::{Dialects, Item, Language, Speculation};

/// Something that the generated module declares.
struct Declared {
    rust: String,
    /// What it stands for, as a message says it.
    origin: String,
    span: Span,
}

fn declared(item: &Item) -> Declared {
    Declared { rust: item.rust.clone(), origin: format!("`{}`", item.name), span: item.span }
}

fn hooks_trait(of: &Declared) -> Declared {
    let (rust, origin) = (format!("{}Hooks", of.rust), format!("the hooks of {}", of.origin));
    Declared { rust, origin, span: of.span }
}

/// Returns the names of the types and traits that the module will declare.
pub(super) fn check(model: &Dialects, diagnostics: &mut Diagnostics) -> Vec<Spanned<String>> {
    let (mut types, mut traits) = (Vec::new(), Vec::new());
    for definition in model.generated_definitions() {
        let (own, hooks) = (declared(&definition.item), model.hooks(definition));
        // Hooks come in pairs, such as `parse_x` and `print_x`, so one report covers both.
        if let Some((first, second)) = repeats(&hooks, |hook| Some(hook.value.clone())).first() {
            let message = format!("two hooks of {} would both be `{}`", own.origin, second.value);
            diagnostics.error(code::DUPLICATE, second.span, message).label(first.span, "the first");
        }
        if !hooks.is_empty() || !definition.chosen_types.is_empty() {
            traits.push(hooks_trait(&own));
        }
        types.push(own);
    }
    if matches!(model.language, Language::Rust) {
        return Vec::new();
    }
    types.extend(model.generated_enums().map(|each| declared(&each.item)));
    types.extend(model.generated_interfaces().map(|each| declared(&each.item)));
    let mut tables = Vec::new();
    let mut names = FxHashSet::default();
    // Two dialects of one name have an error of their own.
    for dialect in model.dialects.iter().filter(|each| names.insert(&each.name.value)) {
        if dialect.home.is_some() {
            continue;
        }
        let (origin, span) = (format!("the dialect `{}`", dialect.name.value), dialect.name.span);
        tables.push(Declared { rust: dialect.table_name(), origin: origin.clone(), span });
        let mut operations = dialect.operations.iter();
        if !model.no_hooks && operations.any(|each| each.speculation() == Speculation::Conditional)
        {
            let carrier = Declared { rust: dialect.carrier_name(), origin, span };
            traits.push(hooks_trait(&carrier));
            types.push(carrier);
        }
    }
    // Two types of one name have traits of one name, which needs no second report.
    if repeats(&types, |each| Some(each.rust.clone())).is_empty() {
        types.append(&mut traits);
    }
    for all in [&types, &tables] {
        for (first, second) in repeats(all, |each| Some(each.rust.clone())) {
            let Declared { rust, origin, span } = second;
            let message = format!("{} and {origin} would both generate `{rust}`", first.origin);
            diagnostics.error(code::DUPLICATE, *span, message).label(first.span, "the first");
        }
    }
    types.into_iter().map(|each| Spanned { value: each.rust, span: each.span }).collect()
}
