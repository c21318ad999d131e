//! Writes the `struct` that should stand in the place of one of LLVM's.

use attrgen_runtime_function::{LlvmType, Slot, Type};
use attrgen_rust::names;

use crate::model::Function;

pub(super) fn struct_for(function: &Function, slot: Slot, ty: &Type) -> String {
    let name = match slot {
        Slot::Parameter(index) => match &function.parameter_names[index] {
            Some(name) => names::upper_camel(name),
            None => format!("{}Argument{index}", function.variant),
        },
        _ => format!("{}Result", function.variant),
    };
    // A field that is as wide as a pointer has a different type under each width.
    let [wide, narrow] = [64, 32].map(|bits| ty.to_llvm(bits));
    let mut structs = Vec::new();
    match declare(&name, &wide, &narrow, &mut structs) {
        Some(_) => format!("declare `{}`, and write `{name}` here", structs.join(" ")),
        None => {
            "declare a `struct` of C's types and write its name here, or pass a `ptr`".to_owned()
        }
    }
}

/// Adds a `struct` statement to `structs`, after those that it needs.
fn declare(
    name: &str,
    wide: &LlvmType,
    narrow: &LlvmType,
    structs: &mut Vec<String>,
) -> Option<()> {
    let fields = |ty: &LlvmType| match ty {
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => fields.clone(),
        _ => vec![ty.clone()],
    };
    let mut written = Vec::new();
    for (index, (wide, narrow)) in fields(wide).iter().zip(&fields(narrow)).enumerate() {
        written.push(format!(
            "f{index}: {}",
            field(&format!("{name}F{index}"), wide, narrow, structs)?
        ));
    }
    let packed = if let LlvmType::PackedStruct(_) = wide { " with packed" } else { "" };
    (!written.is_empty())
        .then(|| structs.push(format!("struct {name}{packed} {{ {} }}", written.join(", "))))
}

fn field(
    name: &str,
    wide: &LlvmType,
    narrow: &LlvmType,
    structs: &mut Vec<String>,
) -> Option<String> {
    Some(match (wide, narrow) {
        (LlvmType::Integer(64), LlvmType::Integer(32)) => "usize".to_owned(),
        (LlvmType::Integer(1), _) => "bool".to_owned(),
        (LlvmType::Integer(8 | 16 | 32 | 64 | 128), _) => wide.to_string(),
        (LlvmType::Float | LlvmType::Double | LlvmType::Pointer(0), _) => {
            Type::from(wide.clone()).to_string()
        }
        (LlvmType::Array(length @ 1.., wide), LlvmType::Array(_, narrow)) => {
            format!("[{}; {length}]", field(name, wide, narrow, structs)?)
        }
        (LlvmType::Struct(_) | LlvmType::PackedStruct(_), _) => {
            declare(name, wide, narrow, structs).map(|()| name.to_owned())?
        }
        _ => return None,
    })
}
