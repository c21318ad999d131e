//! Spells the prototype of a function as a definition does.

use attrgen_runtime_function::{Slot, Type};

use super::rows::{Function, Member};

/// `name(a: ptr, i32, ...) -> u8`, or `name: u8` for a variable.
pub fn prototype(member: Member<'_>, name: &str) -> String {
    let function = match member {
        Member::Function(function) => function,
        Member::Variable(variable) => return format!("{name}: {}", variable.ty.value),
    };

    let (parameters, result) = signature(function, |_| String::new());
    format!("{name}({}){result}", parameters.join(", "))
}

/// The parameters, and the result with its arrow, with more text after each type.
pub fn signature(function: &Function, after: impl Fn(Slot) -> String) -> (Vec<String>, String) {
    let signature = &function.signature;
    let named = signature.parameters.iter().zip(&function.parameter_names).enumerate();
    let mut parameters: Vec<String> = named
        .map(|(index, (ty, name))| {
            let name = name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            format!("{name}{ty}{}", after(Slot::Parameter(index)))
        })
        .collect();
    parameters.extend(signature.is_variadic.then(|| "...".to_owned()));
    match (&signature.result, after(Slot::Result)) {
        (Type::Void, after) if after.is_empty() => (parameters, String::new()),
        (result, after) => (parameters, format!(" -> {result}{after}")),
    }
}
