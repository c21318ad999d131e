//! Runtimes as JSON, under the chosen profiles and for no target in particular.

use attrgen_functions::check::{CheckedTables, Resolved, common};
use attrgen_functions::model::types::keyword;
use attrgen_functions::model::{Member, OwnAttribute, OwnValue, Tables};
use attrgen_runtime::function::{Attribute, Attributes, Kind, Slot, Type};
use attrgen_runtime::{Speculatability, function};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::conditions::by_target;

/// For each key of a private attribute, the attribute and the key's position among its keys.
type Private<'a> = FxHashMap<String, (&'a OwnAttribute, usize)>;

pub(super) fn profiles(tables: &Tables, chosen: u64) -> Value {
    let profiles = tables.profiles.iter().enumerate();
    profiles.map(|(bit, each)| json!({ "name": each.name.value, "docs": each.docs, "on": chosen >> bit & 1 == 1 })).collect()
}

pub(super) fn own_attributes(tables: &Tables) -> Value {
    let each = tables.own.iter().map(|own| {
        let value = match &own.value {
            OwnValue::Flag => json!("flag"),
            OwnValue::Int => json!("int"),
            OwnValue::String => json!("string"),
            OwnValue::Choice(choices) | OwnValue::Choices(choices) => {
                choices.iter().map(|choice| &*choice.value).collect()
            }
        };
        let on: Value = own.places.iter().map(|place| place.keyword()).collect();
        let mut object = json!({ "name": own.name.value, "docs": own.docs, "value": value,
            "on": on,
            "many": matches!(own.value, OwnValue::Choices(_)),
            "private": own.is_private, });
        if !own.reaches.is_empty() {
            object["reaches"] = own.reaches.iter().map(|it| &*it.value).collect();
        }
        object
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
            "kind": keyword(&aggregate.definition),
            "packed": aggregate.definition.is_packed(),
            "align": aggregate.definition.align(),
            "fields": fields.collect::<Value>(),
        })
    });
    each.collect()
}

pub(super) fn runtimes(checked: &CheckedTables, profiles: u64) -> Value {
    let (tables, mut private) = (checked.tables(), Private::default());
    for own in tables.own.iter().filter(|own| own.is_private) {
        private.extend(own.keys().into_iter().enumerate().map(|(at, key)| (key, (own, at))));
    }
    let each = checked.runtimes().map(|(runtime, resolved)| {
        let rows = runtime
            .members()
            .zip(resolved)
            .map(|(each, its)| row(tables, &private, each, its, profiles));
        let mut functions: Vec<Value> = rows.collect();
        let variables = functions.split_off(runtime.functions.len());

        let mut object = json!({ "name": runtime.name.value, "docs": runtime.docs });
        object["functions"] = functions.into();
        object["variables"] = variables.into();
        object
    });
    each.collect()
}

fn row(
    tables: &Tables,
    private: &Private<'_>,
    row: Member<'_>,
    resolved: &Resolved,
    profiles: u64,
) -> Value {
    let groups = by_target(tables, resolved, profiles, |slots| slots);
    let cases: Vec<&[Attributes]> = groups.iter().map(|group| group.1).collect();
    let mut object =
        json!({ "name": row.name.value, "symbol": row.symbol.value, "docs": row.docs });
    describe(private, row, &cases, &mut object);
    object["profiles"] = tables.profiles_in(resolved.mentioned).map(|(_, name)| name).collect();
    if let Member::Function(function) = row {
        if function.is_extern {
            object["extern"] = json!(true);
        }
        let always = |test: &dyn Fn(&Attributes) -> bool| {
            !cases.is_empty() && cases.iter().all(|slots| test(&slots[Slot::Function.position()]))
        };
        let speculatability = match always(&|own| own.has(Kind::Speculatable)) {
            true => Speculatability::Speculatable,
            false => Speculatability::NotSpeculatable,
        };
        object["speculatability"] = json!(format!("{speculatability:?}"));
        object["pure"] = json!(always(&Attributes::is_pure));
    }
    if let Some(when) = &row.when {
        object["when"] = json!(tables.spelt(&when.value));
        object["present"] = json!(!cases.is_empty());
    }
    if cases.len() > 1 {
        let each = groups.iter().map(|(when, slots)| {
            let mut object = json!({ "when": when.as_ref().map(|when| tables.spelt(when)) });
            describe(private, row, &[slots], &mut object);
            object
        });
        object["targets"] = each.collect();
    }
    object
}

/// Adds a row's types, and the attributes that some cases have in common.
fn describe(private: &Private<'_>, row: Member<'_>, cases: &[&[Attributes]], object: &mut Value) {
    let header = common(cases, Slot::Function);
    let typed = |slot: Slot, ty: &Type| {
        let mut object = json!({ "type": ty.to_string() });
        attributes(private, &common(cases, slot), &mut object);
        object
    };
    let (row, signature) = match row {
        Member::Function(function) => (function, &function.signature),
        Member::Variable(variable) => {
            object["type"] = json!(variable.ty.value.to_string());
            return object["attributes"] = header.iter().map(ToString::to_string).collect();
        }
    };

    let parameters = signature.parameters.iter().enumerate().map(|(index, ty)| {
        let mut parameter = typed(Slot::Parameter(index), ty);
        parameter["name"] = json!(row.parameter_names[index]);
        parameter
    });
    object["parameters"] = parameters.collect();
    object["variadic"] = json!(signature.is_variadic);
    object["result"] = typed(Slot::Result, &signature.result);
    attributes(private, &header, object);
}

/// Adds LLVM's attributes as text, and any private ones as data.
fn attributes(private: &Private<'_>, all: &[&Attribute], object: &mut Value) {
    let public = all.iter().filter(|each| each.kind() != Kind::Private);
    object["attributes"] = public.map(ToString::to_string).collect();
    let mut found: Vec<_> = all
        .iter()
        .filter_map(|each| match (each.kind(), each.value()) {
            (Kind::Private, function::Value::String(key, text)) => Some((*private.get(key)?, text)),
            _ => None,
        })
        .collect();
    found.sort_by_key(|((_, position), _)| *position);
    for ((own, position), text) in found {
        match (&own.value, &mut object["private"][&own.name.value]) {
            (OwnValue::Choices(choices), Value::Array(chosen)) => {
                chosen.push(json!(choices[position].value));
            }
            (OwnValue::Choices(choices), value) => *value = json!([choices[position].value]),
            (OwnValue::Flag, value) => *value = json!(true),
            (OwnValue::Int, value) => *value = json!(text.parse::<i64>().ok()),
            (_, value) => *value = json!(text),
        }
    }
}
