//! Lints on values that would not arrive whole.

use attrgen_runtime_function::__compiler::loses_bytes;
use attrgen_runtime_function::{Declaration, LlvmType, Slot, Target, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::types as lint;

use super::case::{Case, Verdict};
use crate::model::function::Function;

/// LLVM's numbers for `ccc`, `x86_64_sysvcc` and `win64cc`.
const C_CONVENTIONS: [u32; 3] = [0, 78, 79];

/// `portable` has the function's own types, with nothing lowered.
pub(super) fn check(case: &mut Case<'_>, portable: &Declaration, target: Option<&Target>) {
    let function = case.function;
    let convention = portable.attributes(Slot::Function).convention();
    // A module and LLVM's own table have the types that their authors lowered to.
    if !case.tables.is_lowered && !function.signature.is_openmp {
        for (slot, ty) in llvm_aggregates(function, convention) {
            let message = format!("no C ABI passes a struct or an array as LLVM passes `{ty}`");
            case.finding(Verdict::Lint(lint::LLVM_AGGREGATE), slot, message, &[]).help =
                Some(suggestion(function, slot, ty).into());
        }
    }
    let (Some(target), Some(lowered)) = (target, case.lowered.take()) else { return };
    for (slot, ty) in function.signature.types() {
        if lowered.passing(slot).is_some_and(|passing| loses_bytes(ty, &passing, target)) {
            let message = format!("on {}, clang leaves a part of `{ty}` behind", target.triple());
            case.finding(Verdict::Lint(lint::LOSSY_UNION), slot, message, &[]).help =
                Some("give the union a first field that fills it, such as an array".into());
        }
    }
}

/// Each struct or array of LLVM's that a function passes under one of C's conventions.
pub fn llvm_aggregates(
    function: &Function,
    convention: u32,
) -> impl Iterator<Item = (Slot, &Type)> {
    let is_called =
        C_CONVENTIONS.contains(&convention) && !function.symbol.value.starts_with("llvm.");
    function.signature.types().filter(move |(_, ty)| {
        let is_llvm = is_called && matches!(ty, Type::Llvm(_) | Type::Deferred(_));
        is_llvm
            && matches!(
                ty.to_llvm(64),
                LlvmType::Struct(_) | LlvmType::PackedStruct(_) | LlvmType::Array(..)
            )
    })
}

fn suggestion(function: &Function, slot: Slot, ty: &Type) -> String {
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
