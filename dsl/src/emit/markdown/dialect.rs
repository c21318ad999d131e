//! The reference of dialects, enums and interfaces.

use attrgen_dialects::model::{
    Definition, Dialect, Dialects, Enum, Interface, List, Operation, Syntax,
};

use super::escape::{block, code, docs, text};

/// A second-level section for each dialect, one for the enums and one for the interfaces.
pub(crate) fn page(model: &Dialects) -> String {
    let mut page = String::new();
    for (dialect, definitions) in model.by_dialect() {
        page += &format!("## Dialect {}\n\n{}", code(&dialect.name.value), docs(&dialect.docs));
        page.extend(definitions.iter().map(|each| definition(model, each)));
        if !dialect.operations.is_empty() {
            let head = [
                "operation",
                "summary",
                "speculatability",
                "memory effects",
                "traits and interfaces",
            ];
            page += &format!(
                "### Operations\n\n{}",
                table(head, dialect.operations.iter().map(operation))
            );
            page.extend(dialect.operations.iter().map(|each| variables(dialect, each)));
        }
    }
    if model.generated_enums().next().is_some() {
        page += "## Enums\n\n";
        page.extend(model.generated_enums().map(enumeration));
    }
    if model.generated_interfaces().next().is_some() {
        page += "## Interfaces\n\n";
        page.extend(model.generated_interfaces().map(|each| interface(model, each)));
    }
    page
}

/// Nothing, if there are no rows.
fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("| {} |\n{}|\n{rows}\n", head.join(" | "), "|---".repeat(N))
    }
}

fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(code).collect::<Vec<_>>().join(", ")
}

/// A paragraph, unless its list is empty.
fn listing(title: &str, list: String) -> String {
    if list.is_empty() { list } else { format!("{title}: {list}.\n\n") }
}

fn summary(docs: &str) -> String {
    text(docs.lines().next().unwrap_or_default())
}

fn definition(model: &Dialects, definition: &Definition) -> String {
    let name = format!("{}{}", definition.kind.sigil(), model.full_name(definition));
    let mut section = format!("### {}\n\n{}", code(&name), docs(&definition.item.docs));
    section += &listing("In Rust", code(&definition.item.rust));
    if let Syntax::Format(format) = &definition.syntax {
        section += &block(
            "text",
            &format.text.value.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        );
    }
    let rows = definition.parameters.iter().map(|each| {
        let optional = if each.is_optional() { "yes" } else { "no" };
        [
            code(&each.item.name),
            code(&model.type_name(&each.ty)),
            optional.to_owned(),
            summary(&each.item.docs),
        ]
    });
    section += &table(["parameter", "type", "optional", "summary"], rows);
    let interfaces =
        definition.interfaces.iter().map(|each| model[each.interface].item.name.as_str());
    section + &listing("Interfaces", list(interfaces))
}

fn operation(operation: &Operation) -> [String; 5] {
    let mut effects: Vec<String> = match operation.distinct_effects() {
        Some(effects) => {
            effects.iter().map(|(kind, resource)| format!("{kind:?} {}", code(resource))).collect()
        }
        None => vec!["unknown".to_owned()],
    };
    effects.extend(operation.has_recursive_effects().then(|| "those of its regions".to_owned()));
    [
        code(&operation.name),
        summary(&operation.item.docs),
        format!("{:?}", operation.speculation()),
        if effects.is_empty() { "none".to_owned() } else { effects.join(", ") },
        list([operation.names(false), operation.names(true)].concat()),
    ]
}

/// A section for an operation, unless it has no variables.
fn variables(dialect: &Dialect, operation: &Operation) -> String {
    let rows = List::ALL.into_iter().flat_map(|list| operation.list(list)).map(|each| {
        [
            each.list.noun().to_owned(),
            if each.name.is_empty() { String::new() } else { code(&each.name) },
            each.count.word().to_owned(),
            text(&dialect.requirements[each.requirement].summary),
        ]
    });
    let table = table(["kind", "name", "count", "constraint"], rows);
    if table.is_empty() { table } else { format!("#### {}\n\n{table}", code(&operation.name)) }
}

fn enumeration(each: &Enum) -> String {
    let rows = each.cases.iter().map(|case| {
        let value = if each.flags.is_some() {
            format!("{:#x}", each.bits(case))
        } else {
            case.value.to_string()
        };
        [code(&case.item.rust), code(&case.keyword), value]
    });
    let separator =
        each.flags.as_ref().map(|flags| code(flags.separator.trim())).unwrap_or_default();
    let (title, about) = (code(&each.item.rust), docs(&each.item.docs));
    let (separator, cases) =
        (listing("Cases combine with", separator), table(["case", "keyword", "value"], rows));
    format!("### {title}\n\n{about}{separator}{cases}")
}

fn interface(model: &Dialects, interface: &Interface) -> String {
    let bases =
        listing("Bases", list(interface.bases.iter().map(|&base| model[base].item.name.as_str())));
    let rows = interface.methods.iter().map(|method| {
        let result = method.result.as_ref().map(|ty| code(&model.type_name(ty)));
        [code(&method.item.rust), result.unwrap_or_default(), summary(&method.item.docs)]
    });
    let (title, about) = (code(&interface.item.rust), docs(&interface.item.docs));
    format!("### {title}\n\n{about}{bases}{}", table(["method", "result", "summary"], rows))
}
