//! The reference of runtimes: each row with its attributes under each condition.

use attrgen_functions::check::{CheckedTables, Resolved, condition};
use attrgen_functions::model::prototype::prototype;
use attrgen_functions::model::{Member, OwnValue, Tables};
use attrgen_runtime::function::{Attribute, Slot};

use super::escape::{block, code, docs, text};

pub(super) fn sections(checked: &CheckedTables) -> String {
    let tables = checked.tables();
    let mut page = String::new();
    if !tables.profiles.is_empty() {
        page += "## Profiles\n\n";
    }
    for profile in &tables.profiles {
        page += &format!("### {}\n\n{}", code(&profile.name.value), docs(&profile.docs));
    }
    if !tables.own.is_empty() {
        page += "## Attributes\n\n";
    }
    for own in &tables.own {
        let value = match &own.value {
            OwnValue::Flag => "A flag".to_owned(),
            OwnValue::Int => "An integer".to_owned(),
            OwnValue::String => "A string".to_owned(),
            OwnValue::Choices(choices) => {
                format!("Any of {}", listed(choices.iter().map(|choice| &choice.value)))
            }
            OwnValue::Choice(choices) => {
                format!("One of {}", listed(choices.iter().map(|choice| &choice.value)))
            }
        };
        let places = listed(own.places.iter().map(|place| place.keyword()));
        let private = if own.is_private { " It is private, and not in LLVM IR." } else { "" };
        let reaches = match &own.reaches[..] {
            [] => String::new(),
            all => format!(
                " A function without it never reaches {}.",
                listed(all.iter().map(|it| &it.value))
            ),
        };
        page += &format!(
            "### {}\n\n{value}, on {places}.{private}{reaches}\n\n{}",
            code(&own.name.value),
            docs(&own.docs)
        );
    }
    page += &types(tables);
    for (runtime, resolved) in checked.runtimes() {
        page += &format!("## Runtime {}\n\n{}", code(&runtime.name.value), docs(&runtime.docs));
        for (function, resolved) in runtime.members().zip(resolved) {
            page += &format!("### {}\n\n{}", code(&function.name.value), docs(&function.docs));
            let keyword = match function {
                Member::Variable(_) => "static ",
                Member::Function(it) if it.is_extern => "extern ",
                Member::Function(_) => "",
            };
            let when =
                function.when.as_ref().map(|it| format!(" when {}", tables.spelt(&it.value)));
            let prototype = prototype(function, &function.symbol.value);
            page += &block("text", &format!("{keyword}{prototype}{}", when.unwrap_or_default()));
            page += &attributes(tables, function, resolved);
        }
    }
    page
}

fn types(tables: &Tables) -> String {
    let mut page = String::new();
    for alias in &tables.aliases {
        page += &format!("### {}\n\n{}", code(&alias.name.value), docs(&alias.docs));
        page += &block("text", &format!("type {} = {}", alias.name.value, alias.ty));
    }
    for aggregate in &tables.aggregates {
        page += &format!("### {}\n\n{}", code(&aggregate.name.value), docs(&aggregate.docs));
        let mut definition = aggregate.head() + " {\n";
        for (field, ty) in aggregate.fields() {
            definition.extend(field.docs.lines().map(|line| format!("  /// {line}\n")));
            definition += &format!("  {}: {ty},\n", field.name.value);
        }
        page += &block("text", &(definition + "}"));
    }
    if page.is_empty() { page } else { format!("## Types\n\n{page}") }
}

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| code(&item.to_string())).collect::<Vec<_>>().join(", ")
}

/// A table with a row for each slot and condition.
fn attributes(tables: &Tables, function: Member<'_>, resolved: &Resolved) -> String {
    let mut rows = String::new();
    let all: Vec<u64> = resolved.cases.iter().map(|case| case.0).collect();
    for (slot, _) in function.slots() {
        let mut under: Vec<(&Attribute, Vec<u64>)> = Vec::new();
        for &(profiles, ref slots) in &resolved.cases {
            for attribute in &slots[slot.position()] {
                match under.iter_mut().find(|(known, _)| *known == attribute) {
                    Some((_, list)) => list.push(profiles),
                    None => under.push((attribute, vec![profiles])),
                }
            }
        }
        under.sort_by_key(|(_, list)| (std::cmp::Reverse(list.len()), list.clone()));
        for group in under.chunk_by(|a, b| a.1 == b.1) {
            let place = match (function, slot) {
                (Member::Variable(_), _) => Some("the variable".to_owned()),
                (Member::Function(it), Slot::Parameter(index)) => {
                    it.parameter_names[index].as_deref().map(code)
                }
                _ => None,
            };

            let when = condition(tables, resolved.mentioned, &all, &group[0].1)
                .map_or("always".into(), |when| code(&tables.spelt(&when)));
            let attributes = listed(group.iter().map(|(attribute, _)| attribute));
            rows += &format!(
                "| {} | {when} | {attributes} |\n",
                place.unwrap_or_else(|| text(&slot.to_string()))
            );
        }
    }
    if rows.is_empty() {
        rows
    } else {
        format!("| on | when | attributes |\n|---|---|---|\n{rows}\n")
    }
}
