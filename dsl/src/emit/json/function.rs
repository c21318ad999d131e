//! Runtime functions as JSON, under the chosen profiles and for no target in particular.

use attrgen_runtime::function::{Slot, Type};
use serde_json::{Value, json};

use attrgen_core::check::function::{Checked, Resolved};
use attrgen_core::model::function::{Function, OwnValue, Tables};

pub(super) fn profiles(tables: &Tables, chosen: u64) -> Value {
    let profiles = tables.profiles.iter().enumerate();
    profiles.map(|(bit, each)| json!({ "name": each.name.value, "docs": each.docs, "on": chosen >> bit & 1 == 1 })).collect()
}

pub(super) fn own_attributes(tables: &Tables) -> Value {
    let each = tables.own.iter().map(|own| {
        let value = match &own.value {
            OwnValue::Flag => json!("flag"),
            OwnValue::Int => json!("int"),
            OwnValue::Choice(choices) => choices.iter().map(|choice| &*choice.value).collect(),
        };
        let on: Value = own.places.iter().map(|place| place.keyword()).collect();
        json!({ "name": own.name.value, "docs": own.docs, "value": value, "on": on })
    });
    each.collect()
}

pub(super) fn aliases(tables: &Tables) -> Value {
    let each = tables.aliases.iter();
    each.map(|alias| json!({ "name": alias.name.value, "docs": alias.docs, "type": alias.ty.to_string() })).collect()
}

/// Each comes after those that its fields name.
pub(super) fn aggregates(tables: &Tables) -> Value {
    let each = tables.aggregates.iter().map(|aggregate| {
        let fields = aggregate.fields().map(|(field, ty)| {
            json!({ "name": field.name.value, "docs": field.docs, "type": ty.to_string() })
        });
        json!({
            "name": aggregate.name.value,
            "docs": aggregate.docs,
            "kind": aggregate.definition.keyword(),
            "packed": aggregate.definition.is_packed(),
            "align": aggregate.definition.align(),
            "fields": fields.collect::<Value>(),
        })
    });
    each.collect()
}

pub(super) fn runtimes(checked: &Checked, profiles: u64) -> Value {
    let each = checked.runtimes().map(|(runtime, resolved)| {
        let functions = runtime.functions.iter().zip(resolved);
        let mut object = json!({ "name": runtime.name.value, "docs": runtime.docs });
        object["functions"] = functions
            .map(|(each, resolved)| function(checked.tables(), each, resolved, profiles))
            .collect();
        object
    });
    each.collect()
}

fn function(tables: &Tables, function: &Function, resolved: &Resolved, profiles: u64) -> Value {
    let slots = resolved.under(profiles);
    let attributes =
        |slot: Slot| slots[slot.position()].iter().map(ToString::to_string).collect::<Value>();
    let typed =
        |slot: Slot, ty: &Type| json!({ "type": ty.to_string(), "attributes": attributes(slot) });
    let parameters = function.signature.parameters.iter().enumerate().map(|(index, ty)| {
        let mut parameter = typed(Slot::Parameter(index), ty);
        parameter["name"] = json!(function.parameter_names[index]);
        parameter
    });
    let own = &slots[Slot::Function.position()];
    json!({
        "name": function.name.value,
        "symbol": function.symbol.value,
        "docs": function.docs,
        "parameters": parameters.collect::<Value>(),
        "variadic": function.signature.is_variadic,
        "result": typed(Slot::Result, &function.signature.result),
        "attributes": attributes(Slot::Function),
        "profiles": tables.profiles_in(resolved.mentioned).map(|(_, name)| name).collect::<Value>(),
        "speculatability": format!("{:?}", own.speculatability()),
        "pure": own.is_pure(),
    })
}
