//! Writes what was imported as definitions for people to keep.

mod remarks;
mod shared;

use attrgen_functions::model::{
    Function, Item, Leaf, Listed, Member, Row, Runtime, Tables, prototype,
};
use attrgen_runtime::function::__compiler::merge;
use attrgen_runtime::function::{Attribute, Attributes, LlvmType, Slot, Type, Value};

pub(crate) use self::remarks::{OPENMP_REMARKS, remarks};
use self::shared::Shared;

const WIDTH: usize = 100;
const ALLOW_AGGREGATE: &str = "// attrgen: allow(llvm-aggregate)\n";

/// `remarks` are lines of comment for the top.
pub(crate) fn definitions(tables: &Tables, source: &str, remarks: &str) -> String {
    // A table that has sets of its own keeps them, and any other has only plain attributes.
    let functions =
        tables.runtimes.iter().flat_map(|it| &it.functions).filter(|_| tables.sets.is_empty());
    let merged: Vec<Vec<Attributes>> = functions.map(|it| merged(it)).collect();
    let shared = Shared::find(&merged);
    let mut text = format!("{}{remarks}\n", comment(&format!("Imported from {source}.")));
    for aggregate in &tables.aggregates {
        let fields: Vec<String> =
            aggregate.fields().map(|(field, ty)| format!("{}: {ty}", field.name.value)).collect();
        text += &(bracketed("", &format!("{} {{", aggregate.head()), " ", &fields, "}") + "\n");
    }
    text += if tables.aggregates.is_empty() { "" } else { "\n" };

    for profile in &tables.profiles {
        text += &format!("{}profile {};\n\n", docs("", &profile.docs), profile.name.value);
    }
    let own = tables
        .sets
        .iter()
        .filter(|set| set.name.value != "Pure")
        .map(|set| (&*set.name.value, items(tables, &set.items, None)));
    for (name, items) in own.chain(
        shared
            .sets()
            .map(|(name, list)| (name, list.iter().map(|each| attribute(each, None)).collect())),
    ) {
        text += &bracketed("", &format!("attrs {name} {{"), " ", &items, "}");
        text += "\n";
    }
    let mut merged = merged.iter();
    for runtime in &tables.runtimes {
        let when = runtime.when.as_ref().map(|when| format!("\n  when {}\n", tables.spelt(when)));

        // An `allow` on the whole runtime would also excuse the rows that have their source's
        // types.
        let is_mixed = runtime.when.is_none() && runtime.rows().any(|row| row.when.is_some());
        text = text.trim_end().to_owned()
            + "\n\n"
            + &docs("", &runtime.docs)
            + if !is_mixed && runtime.functions.iter().any(has_lowered_aggregate) {
                ALLOW_AGGREGATE
            } else {
                ""
            }
            + &format!("runtime {}{}{{\n", runtime.name.value, when.as_deref().unwrap_or(" "));
        for variable in &runtime.variables {
            let mut list = items(tables, &variable.slots[Slot::Function.position()].items, None);
            list.retain(|word| word != "external");
            text += &(declaration(Member::Variable(variable), |_| list.clone())
                + &end(tables, runtime, variable));
        }
        for function in &runtime.functions {
            let merged = merged.next();
            let list = |slot: Slot| match merged {
                Some(merged) => {
                    shared.spell(&merged[slot.position()], |each| attribute(each, Some(function)))
                }
                None => items(tables, &function.slots[slot.position()].items, Some(function)),
            };
            if is_mixed && has_lowered_aggregate(function) {
                text += &format!("  {ALLOW_AGGREGATE}");
            }
            text +=
                &(declaration(Member::Function(function), list) + &end(tables, runtime, function));
        }
        text += "}\n";
    }
    text
}

/// Lines of comment that fit the page.
pub(crate) fn comment(words: &str) -> String {
    let mut lines = vec!["//".to_owned()];
    for word in words.split(|it: char| it == ' ' || it.is_control()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH || line == "//" => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("//   {word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// The attributes of each slot.
fn merged(row: &Row) -> Vec<Attributes> {
    let merged = |(slot, listed): (Slot, &Listed)| {
        merge(slot, &listed.items.iter().filter_map(Item::as_llvm).collect::<Vec<_>>()).0
    };

    row.slots().map(merged).collect()
}

/// Whether it has a struct that the author of the input has lowered for one target already.
fn has_lowered_aggregate(function: &Function) -> bool {
    let is_aggregate = |(_, ty): (Slot, &Type)| {
        matches!(
            ty,
            Type::Llvm(LlvmType::Struct(_) | LlvmType::PackedStruct(_) | LlvmType::Array(..))
        )
    };
    !function.is_intrinsic() && function.signature.types().any(is_aggregate)
}

/// A row's `when`, unless its runtime says that, and its semicolon.
fn end(tables: &Tables, runtime: &Runtime, row: &Row) -> String {
    match row.when.as_ref().filter(|_| runtime.when.is_none()) {
        Some(when) => format!("\n    when {};\n", tables.spelt(&when.value)),
        None => ";\n".to_owned(),
    }
}

fn docs(indent: &str, docs: &str) -> String {
    docs.lines().map(|line| format!("{indent}/// {line}").trim_end().to_owned() + "\n").collect()
}

/// On one line if it fits, and else with an item on each.
fn bracketed(indent: &str, open: &str, padding: &str, items: &[String], close: &str) -> String {
    let line = format!("{indent}{open}{padding}{}{padding}{close}", items.join(", "));
    if line.len() <= WIDTH || items.is_empty() {
        return line;
    }
    format!("{indent}{open}\n{indent}  {}\n{indent}{close}", items.join(&format!(",\n{indent}  ")))
}

fn declaration(member: Member<'_>, list: impl Fn(Slot) -> Vec<String>) -> String {
    let (name, symbol) = (&member.name.value, &member.symbol.value);
    let symbol = if name == symbol { String::new() } else { format!(" = {}", string(symbol)) };
    let mut text = match member {
        Member::Variable(variable) => format!("  static {name}{symbol}: {}", variable.ty.value),
        Member::Function(function) => {
            let (parameters, result) =
                prototype::signature(function, |slot| match &list(slot)[..] {
                    [] => String::new(),
                    items => format!(" [{}]", items.join(", ")),
                });
            bracketed("  ", &format!("fn {name}{symbol}("), "", &parameters, &format!("){result}"))
        }
    };

    for (index, item) in list(Slot::Function).iter().enumerate() {
        let (separator, lead) = if index == 0 { ("", "with ") } else { (",", "") };
        let used = text.len() - text.rfind('\n').map_or(0, |at| at + 1);
        let gap = if used + lead.len() + item.len() + 3 > WIDTH { "\n    " } else { " " };
        text += &format!("{separator}{gap}{lead}{item}");
    }
    docs("  ", &member.docs) + &text
}

fn items(tables: &Tables, list: &[Item], function: Option<&Function>) -> Vec<String> {
    let spell = |item: &Item| match item {
        Item::Leaf(leaf) => match &leaf.value {
            Leaf::Llvm(each) | Leaf::Own(_, each) => attribute(each, function),

            Leaf::AllocSize(words) => {
                format!(
                    "allocsize({})",
                    words.iter().map(|(word, _)| &**word).collect::<Vec<_>>().join(", ")
                )
            }
        },
        Item::Set(set) => tables.sets[set.value.0].name.value.clone(),
        Item::Without { .. } => unreachable!("only definitions have an `extend`"),
        // An OpenMP table tests its one profile and nothing else.
        Item::If(condition, then, otherwise) => {
            let profile: String =
                tables.profiles_in(condition.mentioned()).map(|(_, name)| name).collect();
            let [then, otherwise] =
                [then, otherwise].map(|branch| items(tables, branch, function).join(", "));
            match (then.is_empty(), otherwise.is_empty()) {
                (_, true) => format!("if {profile} {{ {then} }}"),
                (true, false) => format!("if !{profile} {{ {otherwise} }}"),
                (false, false) => format!("if {profile} {{ {then} }} else {{ {otherwise} }}"),
            }
        }
    };
    list.iter().map(spell).collect()
}

/// As LLVM spells it, but for what TableGen's strings and a parameter's name can say better.
fn attribute(attribute: &Attribute, function: Option<&Function>) -> String {
    match attribute.value() {
        Value::String(key, value) if value.is_empty() => string(key),
        Value::String(key, value) => format!("{}={}", string(key), string(value)),
        Value::Name(name) => format!("{}({})", attribute.kind().name(), string(name)),
        &Value::AllocSize(size, count) => {
            let name = |index: u32| {
                function.and_then(|function| function.parameter_names[index as usize].clone())
            };
            let words: Vec<String> = [size]
                .into_iter()
                .chain(count)
                .map(|index| name(index).unwrap_or(index.to_string()))
                .collect();
            format!("allocsize({})", words.join(", "))
        }
        _ => attribute.to_string(),
    }
}

fn string(text: &str) -> String {
    let escaped =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\t', "\\t");
    format!("\"{escaped}\"")
}
