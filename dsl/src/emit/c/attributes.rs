//! The attributes of GCC and clang that follow from LLVM's. None promises more than the table.

use attrgen_runtime::function::{
    Access, Attribute, Attributes, Keyword, Kind, Signature, Slot, Type, Value,
};

use super::words::string;

const SAME: &[(Kind, &str)] = &[
    (Kind::NoUnwind, "nothrow"),
    (Kind::NoReturn, "noreturn"),
    (Kind::NoCallback, "leaf"),
    (Kind::NoInline, "noinline"),
    (Kind::ReturnsTwice, "returns_twice"),
];

pub(super) fn list(signature: &Signature, slots: &[Attributes]) -> Vec<String> {
    let [function, result, parameters @ ..] = slots else {
        return Vec::new();
    };
    let mut names: Vec<&str> =
        SAME.iter().filter(|row| function.has(row.0)).map(|row| row.1).collect();
    match (function.has(Kind::Cold), function.has(Kind::Hot)) {
        (true, false) => names.push("cold"),
        (false, true) => names.push("hot"),
        _ => {}
    }
    let returns = signature.result != Type::Void && !function.has(Kind::NoReturn);
    let is_total = returns && function.has(Kind::NoUnwind) && function.has(Kind::WillReturn);
    match function.memory().anywhere() {
        Access::None if is_total => names.push("const"),
        Access::Read if is_total => names.push("pure"),
        // GCC's `malloc` also says that the block holds no pointers, which `realloc` breaks.
        _ if returns && result.has(Kind::NoAlias) && is_fresh(signature, function) => {
            names.push("malloc")
        }
        _ => {}
    }
    if result.has(Kind::NonNull) {
        names.push("returns_nonnull");
    }
    let mut list: Vec<String> = names.iter().map(|name| format!("__{name}__")).collect();
    let with = |kind: Kind| {
        (1..)
            .zip(parameters)
            .filter(move |(_, each)| each.has(kind))
            .map(|(number, _)| number.to_string())
    };
    let nonnull: Vec<String> = with(Kind::NonNull).collect();
    if !nonnull.is_empty() {
        list.push(format!("__nonnull__({})", nonnull.join(", ")));
    }
    if returns && signature.result == Type::Ptr {
        let is_size = |index: u32| {
            signature.ty(Slot::Parameter(index as usize)).is_some_and(|ty| *ty != Type::Bool)
        };
        if let Some(&Value::AllocSize(size, count)) =
            function.get(Kind::AllocSize).map(Attribute::value)
            && [size].into_iter().chain(count).all(is_size)
        {
            let count = count.map(|count| format!(", {}", count + 1)).unwrap_or_default();
            list.push(format!("__alloc_size__({}{count})", size + 1));
        }
        list.extend(
            with(Kind::AllocAlign).next().map(|number| format!("__alloc_align__({number})")),
        );
        if let Some(Value::Integer(bytes)) = result.get(Kind::Align).map(Attribute::value) {
            list.push(format!("__assume_aligned__({bytes})"));
        }
    }
    list.extend(of_symbol(function));
    list
}

/// The error is what C cannot say.
pub(super) fn of_variable(header: &Attributes) -> Result<Vec<String>, String> {
    let mut list = Vec::new();
    for attribute in header {
        match (attribute.kind(), attribute.value()) {
            (Kind::AddrSpace, Value::Integer(0)) => {}
            (Kind::Align, Value::Integer(bytes)) => list.push(format!("__aligned__({bytes})")),
            (Kind::AddrSpace | Kind::Align, _) => return Err(format!("`{attribute}`")),
            (Kind::Section, Value::Name(name)) if name.contains(char::is_control) => {
                return Err(format!("`{attribute}`"));
            }
            (Kind::Section, Value::Name(name)) => {
                list.push(format!("__section__({})", string(name)))
            }
            _ => {}
        }
    }
    list.extend(of_symbol(header));
    Ok(list)
}

fn of_symbol(header: &Attributes) -> impl Iterator<Item = String> {
    let visibility = header.get(Kind::Visibility).map(|word| format!("__visibility__(\"{word}\")"));
    let is_weak = header.has_keyword(Keyword::ExternWeak);
    visibility.into_iter().chain(is_weak.then(|| "__weak__".to_owned()))
}

/// Whether the result cannot be a block that the caller has filled.
fn is_fresh(signature: &Signature, function: &Attributes) -> bool {
    match function.get(Kind::AllocKind).map(Attribute::value) {
        Some(Value::AllocKind(kind)) => kind.has("alloc"),
        _ => !signature.parameters.iter().any(|ty| ty.holds(&|ty| *ty == Type::Ptr)),
    }
}
