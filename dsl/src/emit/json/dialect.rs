//! Dialects, enums and interfaces as JSON.

use attrgen_dialects::model::{
    Definition, Dialect, Dialects, Enum, Interface, Kind, List, Operation, Syntax,
};
use serde_json::{Value, json};

/// The array `dialects`.
pub(crate) fn dialects(model: &Dialects) -> Value {
    let dialects = model.by_dialect().map(|(dialect, definitions)| {
        let of = |kind: Kind| -> Value {
            definitions
                .iter()
                .filter(|each| each.kind == kind)
                .map(|each| definition(model, each))
                .collect()
        };
        json!({
            "name": dialect.name.value,
            "docs": dialect.docs,
            "attributes": of(Kind::Attribute),
            "types": of(Kind::Type),
            "operations": dialect.operations.iter().map(|each| operation(dialect, each)).collect::<Value>(),
        })
    });
    dialects.collect()
}

/// The array `enums`.
pub(crate) fn enums(model: &Dialects) -> Value {
    model.generated_enums().map(enumeration).collect()
}

/// The array `interfaces`.
pub(crate) fn interfaces(model: &Dialects) -> Value {
    model.generated_interfaces().map(|each| interface(model, each)).collect()
}

fn definition(model: &Dialects, definition: &Definition) -> Value {
    let parameters = definition.parameters.iter().map(|parameter| {
        json!({
            "name": parameter.item.name,
            "docs": parameter.item.docs,
            "type": model.type_name(&parameter.ty),
            "optional": parameter.is_optional(),
            "self_type": parameter.is_self_type,
        })
    });
    let format = match &definition.syntax {
        Syntax::Format(format) => Some(format.text.value.trim()),
        _ => None,
    };
    let interfaces =
        definition.interfaces.iter().map(|each| model[each.interface].item.name.as_str());
    json!({
        "name": model.full_name(definition),
        "rust_name": definition.item.rust,
        "docs": definition.item.docs,
        "parameters": parameters.collect::<Value>(),
        "format": format,
        "interfaces": interfaces.collect::<Value>(),
    })
}

fn operation(dialect: &Dialect, operation: &Operation) -> Value {
    let variables = |list| -> Value {
        let variables = operation.list(list).map(|each| {
            json!({
                "name": each.name,
                "count": each.count.word(),
                "constraint": dialect.requirements[each.requirement].summary,
            })
        });
        variables.collect()
    };
    let effects = operation.distinct_effects().map(|effects| {
        let effect =
            |(kind, resource)| json!({ "kind": format!("{kind:?}"), "resource": resource });
        effects.into_iter().map(effect).collect::<Value>()
    });
    json!({
        "name": operation.name,
        "docs": operation.item.docs,
        "operands": variables(List::Operands),
        "results": variables(List::Results),
        "attributes": variables(List::Attributes),
        "regions": variables(List::Regions),
        "successors": variables(List::Successors),
        "traits": operation.names(false),
        "interfaces": operation.names(true),
        "speculatability": format!("{:?}", operation.speculation()),
        "effects": effects,
        "recursive_effects": operation.has_recursive_effects(),
        "pure": operation.is_pure(),
        "constant_like": operation.is_constant_like(),
        "constant_attribute": operation.constant.as_ref().map(|constant| &constant.name),
    })
}

fn enumeration(each: &Enum) -> Value {
    let cases = each.cases.iter().map(
        |case| json!({ "name": case.item.name, "keyword": case.keyword, "value": each.bits(case) }),
    );
    json!({
        "name": each.item.name,
        "rust_name": each.item.rust,
        "docs": each.item.docs,
        "width": each.width,
        "separator": each.flags.as_ref().map(|flags| &flags.separator),
        "cases": cases.collect::<Value>(),
    })
}

fn interface(model: &Dialects, interface: &Interface) -> Value {
    json!({
        "name": interface.item.name,
        "rust_name": interface.item.rust,
        "docs": interface.item.docs,
        "of": interface.kind.noun(),
        "bases": interface.bases.iter().map(|&base| model[base].item.name.as_str()).collect::<Value>(),
        "methods": interface.methods.iter().map(|method| method.item.rust.as_str()).collect::<Value>(),
    })
}
