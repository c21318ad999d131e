//! A header for C and C++, so that a runtime written in either is held against the same table.

mod attributes;
mod words;

use std::collections::BTreeSet;

use attrgen_runtime::function::{Attributes, Kind, LlvmType, Slot, Type};

use self::words::{comment, identifier, string};
use attrgen_core::check::Checked;
use attrgen_core::model::function::Function;
use attrgen_core::model::names;

const PROLOGUE: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef ATTRGEN_ATTRIBUTES
#ifdef __GNUC__
#define ATTRGEN_ATTRIBUTES(...) __attribute__((__VA_ARGS__))
#else
#define ATTRGEN_ATTRIBUTES(...)
#endif
#ifdef __has_attribute
#define ATTRGEN_HAS(attribute) __has_attribute(attribute)
#else
#define ATTRGEN_HAS(attribute) 0
#endif
#define ATTRGEN_QUOTE(text) #text
#define ATTRGEN_PREFIX(prefix) ATTRGEN_QUOTE(prefix)
#define ATTRGEN_SYMBOL(name) __asm__(ATTRGEN_PREFIX(__USER_LABEL_PREFIX__) name)
#endif

/* The table's pointers have no pointee, which a function of the C library may have. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#elif defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif

#ifdef __cplusplus
extern "C" {
#endif
"#;

const EPILOGUE: &str = "#ifdef __cplusplus
}
#endif

#if defined(__clang__)
#pragma clang diagnostic pop
#elif defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#endif
";

pub(crate) fn header(checked: &Checked, profiles: u64) -> String {
    let functions = checked.functions();
    let runtimes = functions.tables().runtimes.iter().map(|runtime| &*runtime.name.value);
    let guard = names::screaming_snake(
        &["attrgen", checked.source()].into_iter().chain(runtimes).collect::<Vec<_>>().join("_"),
    );
    let mut text = format!(
        "/* {} */\n\n#ifndef {guard}\n#define {guard}\n\n{PROLOGUE}\n",
        super::banner(checked)
    );
    let mut taken: BTreeSet<String> =
        functions.functions().map(|(each, _)| each.symbol.value.clone()).collect();
    for (function, resolved) in functions.functions() {
        text += &comment(&function.docs);
        text += &prototype(function, resolved.under(profiles), &mut taken).unwrap_or_else(|what| {
            comment(&format!("{} is left out: C cannot say {what}.", function.symbol.value))
        });
        text.push('\n');
    }
    text + EPILOGUE
}

/// The declaration, or what in it has no spelling in C. `taken` has the names in use.
fn prototype(
    function: &Function,
    slots: &[Attributes],
    taken: &mut BTreeSet<String>,
) -> Result<String, String> {
    let signature = &function.signature;
    let typed = |slot: Slot, ty: &Type, name: &str| {
        let ty = type_name(ty, &slots[slot.position()])?;
        let space = if name.is_empty() || ty.ends_with('*') { "" } else { " " };
        Ok::<String, String>(format!("{ty}{space}{name}"))
    };
    let mut parameters = Vec::new();
    let mut in_use = BTreeSet::new();
    for (index, (ty, name)) in
        signature.parameters.iter().zip(&function.parameter_names).enumerate()
    {
        let name = name.as_deref().map(identifier).filter(|name| in_use.insert(name.clone()));
        parameters.push(typed(Slot::Parameter(index), ty, &name.unwrap_or_default())?);
    }
    match (signature.is_variadic, parameters.is_empty()) {
        (true, true) => return Err("`...` without a parameter before it".into()),
        (true, false) => parameters.push("...".into()),
        (false, true) => parameters.push("void".into()),
        (false, false) => {}
    }
    let symbol = &function.symbol.value;
    let (mut name, mut label) = (identifier(symbol), String::new());
    if name != *symbol {
        name = identifier(&function.name.value);
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        label = match symbol.strip_prefix('\u{1}') {
            Some(verbatim) => format!(" __asm__({})", string(verbatim)),
            None => format!(" ATTRGEN_SYMBOL({})", string(symbol)),
        };
    }
    let convention = attributes::convention(&slots[Slot::Function.position()])?;
    let list: Vec<String> = convention
        .iter()
        .map(|name| format!("__{name}__"))
        .chain(attributes::list(signature, slots))
        .collect();
    let prefix = if list.is_empty() {
        String::new()
    } else {
        format!("ATTRGEN_ATTRIBUTES({})\n", list.join(", "))
    };
    let line = format!(
        "{prefix}{}({}){label};\n",
        typed(Slot::Result, &signature.result, &name)?,
        parameters.join(", ")
    );
    // Without its convention it would be called wrongly, so other compilers don't see it at all.
    Ok(match convention {
        Some(name) => format!("#if ATTRGEN_HAS(__{name}__)\n{line}#endif\n"),
        None => line,
    })
}

fn type_name(ty: &Type, attributes: &Attributes) -> Result<String, String> {
    let is_extension = |kind: Kind| matches!(kind, Kind::SignExt | Kind::ZeroExt | Kind::NoExt);
    if let Some(attribute) =
        attributes.iter().find(|each| each.kind().is_abi() && !is_extension(each.kind()))
    {
        return Err(format!("`{attribute}`"));
    }
    let sign =
        if attributes.has(Kind::ZeroExt) || ty.is_signed() == Some(false) { "u" } else { "" };
    Ok(match (ty, ty.to_llvm(64)) {
        (Type::Usize, _) => "size_t".into(),
        (Type::Isize, _) => "intptr_t".into(),
        (_, LlvmType::Void) => "void".into(),
        (_, LlvmType::Integer(1)) => "bool".into(),
        (_, LlvmType::Integer(bits @ (8 | 16 | 32 | 64))) => format!("{sign}int{bits}_t"),
        (_, LlvmType::Integer(128)) => format!("__{sign}int128_t"),
        (_, LlvmType::Float) => "float".into(),
        (_, LlvmType::Double) => "double".into(),
        (_, LlvmType::X86Fp80) => "long double".into(),
        (_, LlvmType::Pointer(0)) => "void *".into(),
        (_, other) => return Err(format!("`{other}` so that it is passed as LLVM passes it")),
    })
}
