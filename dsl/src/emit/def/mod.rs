//! Writes what was read from `OMPKinds.def` or a `.ll` file as definitions for people to keep.

mod remarks;
mod shared;

use attrgen_core::check::Checked;
use attrgen_functions::model::{Function, Item, Leaf, Member, Tables, prototype};
use attrgen_runtime::function::{Attribute, LlvmType, Slot, Type, Value};

pub(crate) use self::remarks::{OPENMP_REMARKS, remarks};
use self::shared::Shared;

const WIDTH: usize = 100;

/// `remarks` are lines of comment for the top.
pub(crate) fn definitions(checked: &Checked, remarks: &str) -> String {
    let tables = checked.functions().tables();
    let shared = Shared::find(checked.functions());
    let mut text = format!(
        "// Imported from {}.\n{remarks}\n",
        checked.source().replace(char::is_control, " ")
    );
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
    for (runtime, resolved) in checked.functions().runtimes() {
        // Whoever wrote the input has lowered its structs for one target already.
        let is_aggregate = |(_, ty): (Slot, &Type)| {
            matches!(
                ty,
                Type::Llvm(LlvmType::Struct(_) | LlvmType::PackedStruct(_) | LlvmType::Array(..))
            )
        };
        let is_lowered = runtime
            .functions
            .iter()
            .any(|it| !it.is_intrinsic() && it.signature.types().any(is_aggregate));
        let when = runtime.when.as_ref().map(|when| format!("\n  when {}\n", tables.spelt(when)));

        text = text.trim_end().to_owned()
            + "\n\n"
            + &docs("", &runtime.docs)
            + if is_lowered { "// attrgen: allow(llvm-aggregate)\n" } else { "" }
            + &format!("runtime {}{}{{\n", runtime.name.value, when.as_deref().unwrap_or(" "));
        for variable in &runtime.variables {
            let mut list = items(tables, &variable.slots[Slot::Function.position()].items, None);
            list.retain(|word| word != "external");
            text += &declaration(Member::Variable(variable), |_| list.clone());
        }
        for (function, resolved) in runtime.functions.iter().zip(resolved) {
            let list = |slot: Slot| match tables.sets.is_empty() {
                true => shared.spell(&resolved.cases[0].1[slot.position()], |each| {
                    attribute(each, Some(function))
                }),
                false => items(tables, &function.slots[slot.position()].items, Some(function)),
            };
            text += &declaration(Member::Function(function), list);
        }
        text += "}\n";
    }
    text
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
    docs("  ", &member.docs) + &text + ";\n"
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
