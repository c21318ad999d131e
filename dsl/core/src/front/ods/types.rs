//! Maps C++ types to the model's.

use super::scope::Named;
use super::{Lowering, cpp};
use crate::model::dialect::{Kind, ValueType};

const INTEGERS: &[(&str, &[&str])] = &[
    ("i8", &["int8_t", "char", "signed char"]),
    ("i16", &["int16_t", "short", "short int"]),
    ("i32", &["int32_t", "int", "signed", "signed int"]),
    ("i64", &["int64_t", "long", "long int", "long long", "long long int"]),
    ("isize", &["ptrdiff_t", "intptr_t", "ssize_t"]),
    ("u8", &["uint8_t", "unsigned char"]),
    ("u16", &["uint16_t", "unsigned short"]),
    ("u32", &["uint32_t", "unsigned", "unsigned int"]),
    ("u64", &["uint64_t", "unsigned long", "unsigned long int", "unsigned long long"]),
    ("usize", &["size_t", "uintptr_t"]),
];

/// The runtime has these under their C++ names.
const BUILTINS: &[&str] = &[
    "AffineMapAttr",
    "ArrayAttr",
    "BoolAttr",
    "ComplexType",
    "DenseArrayAttr",
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseI8ArrayAttr",
    "DenseIntElementsAttr",
    "DenseResourceElementsAttr",
    "DenseStringElementsAttr",
    "DictionaryAttr",
    "DistinctAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "FunctionType",
    "IndexType",
    "IntegerAttr",
    "IntegerSetAttr",
    "IntegerType",
    "LocationAttr",
    "MemRefType",
    "NoneType",
    "OpaqueAttr",
    "OpaqueType",
    "RankedTensorType",
    "SparseElementsAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TupleType",
    "TypeAttr",
    "UnitAttr",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
];

/// Classes whose values are those of several builtin types.
pub(super) const FAMILIES: &[(&str, [&str; 2])] = &[
    ("TensorType", ["RankedTensorType", "UnrankedTensorType"]),
    ("BaseMemRefType", ["MemRefType", "UnrankedMemRefType"]),
];

const LISTS: &[&str] = &["ArrayRef", "SmallVector", "vector"];
const OPTIONS: &[&str] = &["optional", "Optional"];
const DEEPEST: usize = 16;

pub(super) fn builtin(name: &str) -> Option<ValueType> {
    let name = if name == "DenseIntOrFPElementsAttr" { "DenseElementsAttr" } else { name };
    let name = *BUILTINS.iter().find(|each| **each == name)?;
    Some(ValueType::Builtin(
        if name.ends_with("Type") { Kind::Type } else { Kind::Attribute },
        name,
    ))
}

/// Whether the text is Rust tokens. In a macro, the real lexer works only on rustc's own thread.
pub(super) fn is_rust(text: &str) -> bool {
    let mut closers = Vec::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        match character {
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            '{' => closers.push('}'),
            ')' | ']' | '}' if closers.pop() == Some(character) => {}
            '"' => match super::format::after_string(rest) {
                Some(after) => characters = after.chars(),
                None => return false,
            },
            // A character literal, as opposed to a lifetime.
            '\'' if rest.starts_with('\\') => {
                characters.nth(1);
                characters.find(|&each| each == '\'');
            }
            '\'' if rest.chars().nth(1) == Some('\'') => _ = characters.nth(1),
            ')' | ']' | '}' | '\\' | '`' => return false,
            _ if character.is_ascii() || character.is_alphanumeric() => {}
            _ => return false,
        }
    }
    closers.is_empty() && !text.trim().is_empty()
}

/// The Rust integer type for a C++ one.
pub(super) fn integer(name: &str) -> Option<&'static str> {
    INTEGERS.iter().find(|(_, names)| names.contains(&name)).map(|(rust, _)| *rust)
}

/// The range of a Rust integer type, where `usize` has 64 bits.
pub(super) fn range(integer: &str) -> std::ops::RangeInclusive<i128> {
    let bits = integer[1..].parse().unwrap_or(64);
    if integer.starts_with('u') {
        0..=(1 << bits) - 1
    } else {
        -(1 << (bits - 1))..=(1 << (bits - 1)) - 1
    }
}

/// `Float32Type` gives `f32`.
pub(super) fn float_name(class: &str) -> Option<String> {
    match class.strip_suffix("Type")? {
        "BFloat16" => Some("bf16".into()),
        "FloatTF32" => Some("tf32".into()),
        name => (name.strip_prefix("Float"))
            .filter(|format| format.starts_with(|first: char| first.is_ascii_digit()))
            .map(|format| format!("f{format}")),
    }
}

fn scalar(name: &str) -> Option<ValueType> {
    if let Some(rust) = integer(name) {
        return Some(ValueType::Integer(rust));
    }
    Some(match name {
        "bool" => ValueType::Bool,
        "float" | "double" | "APFloat" => ValueType::Float,
        "APInt" | "APSInt" => ValueType::WideInteger,
        "StringRef" | "StringLiteral" | "string" => ValueType::String,
        "Attribute" => ValueType::Any(Kind::Attribute),
        "Type" => ValueType::Any(Kind::Type),
        _ if FAMILIES.iter().any(|(family, _)| *family == name) => ValueType::Any(Kind::Type),
        "AffineMap" => ValueType::AffineMap,
        _ if float_name(name).is_some() => ValueType::Any(Kind::Type),
        "Location" | "CallSiteLoc" | "FileLineColLoc" | "FileLineColRange" | "FusedLoc"
        | "NameLoc" | "UnknownLoc" => builtin("LocationAttr")?,
        _ => builtin(name)?,
    })
}

/// What stands for a class that only C++ knows, when there are no hooks.
fn stand_in(name: &str) -> ValueType {
    if name.ends_with("Attr") || name.ends_with("Attribute") || name.ends_with("AttrInterface") {
        ValueType::Any(Kind::Attribute)
    } else if name.ends_with("Type") || name.ends_with("TypeInterface") {
        ValueType::Any(Kind::Type)
    } else {
        ValueType::Opaque
    }
}

impl<'a> Lowering<'a> {
    /// The Rust type that the options give a C++ one.
    pub(super) fn mapped(&self, ty: &str, namespace: &str) -> Option<&'a str> {
        let squeezed = |text: &str| text.trim().trim_start_matches("::").replace(' ', "");
        let (ty, full) = (squeezed(ty), squeezed(&super::scope::qualify(namespace, ty)));
        let names = |key: &str| {
            [&ty, &full].iter().any(|each| *each == key || each.ends_with(&format!("::{key}")))
        };
        let (_, rust) =
            self.options.type_map.iter().rev().find(|(key, _)| names(&squeezed(key)))?;
        Some(rust)
    }

    /// The type of a parameter. The error is the part of it that is unknown.
    pub(super) fn value_type<'t>(
        &mut self,
        ty: &'t str,
        namespace: &str,
    ) -> Result<ValueType, &'t str> {
        self.nested_type(ty, namespace, self.options.no_hooks, 0)
    }

    /// The type of a method's argument or result, for which nothing stands in.
    pub(super) fn method_type(&mut self, ty: &str, namespace: &str) -> Option<ValueType> {
        self.nested_type(ty, namespace, false, 0).ok()
    }

    fn nested_type<'t>(
        &mut self,
        ty: &'t str,
        namespace: &str,
        guess: bool,
        depth: usize,
    ) -> Result<ValueType, &'t str> {
        let ty = cpp::unqualified(ty);
        if let Some(rust) = ty.strip_prefix("rust:").or_else(|| self.mapped(ty, namespace)) {
            return match self.scope.find(ty, namespace).filter(|_| !ty.starts_with("rust:")) {
                _ if !is_rust(rust) => Err(ty),
                // It is mapped to a trait, which is no type of a field.
                Some(Named::Interface(def)) => {
                    self.named_type(Named::Interface(def), guess).ok_or(ty)
                }
                _ => Ok(ValueType::Rust(rust.trim().to_owned())),
            };
        }
        if let Some((head, arguments)) = cpp::template(ty)
            && let (Some(inner), ..DEEPEST) = (arguments.first(), depth)
            && (OPTIONS.contains(&cpp::bare(head)) || LISTS.contains(&cpp::bare(head)))
        {
            let inner = Box::new(self.nested_type(inner, namespace, guess, depth + 1)?);
            return Ok(if OPTIONS.contains(&cpp::bare(head)) {
                ValueType::Optional(inner)
            } else {
                ValueType::List(inner)
            });
        }
        let name = cpp::bare(ty);
        let named = match self.scope.find(ty, namespace) {
            Some(named) => Some(named),
            None => {
                if let Some(known) = scalar(name) {
                    return Ok(known);
                } else if let Some(id) = self.runtime_interface(name) {
                    return Ok(ValueType::Implementing(id));
                }
                self.scope.find_anywhere(ty)
            }
        };
        match named {
            Some(named) => self.named_type(named, guess).ok_or(ty),
            None if guess => Ok(stand_in(name)),
            None => Err(ty),
        }
    }

    fn named_type(&mut self, named: Named<'a>, guess: bool) -> Option<ValueType> {
        Some(match named {
            Named::Definition(def) => ValueType::Definition(self.definition_id(def)),
            Named::Enum(def) => ValueType::Enum(self.enum_id(def)),
            Named::EnumAsInteger(_) => builtin("IntegerAttr")?,
            // Without hooks an interface may be known by its name alone, so no cast can be demanded.
            Named::Interface(def) if guess => ValueType::Any(super::interfaces::kind(def)),
            Named::Interface(def) => ValueType::Implementing(self.interface_id(def)),
        })
    }

    pub(super) fn known_type_names(&self) -> Vec<&'a str> {
        let integers = INTEGERS.iter().flat_map(|(_, names)| names.iter().copied());
        let others = ["bool", "double", "APFloat", "APInt", "StringRef", "Attribute", "Type"];
        self.scope
            .class_names()
            .chain(BUILTINS.iter().copied())
            .chain(integers)
            .chain(others)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::is_rust;

    #[test]
    fn rust_is_told_from_what_does_not_lex() {
        for text in ["&'static [u8; 2]", r#"f("(\"", ')', '\'', '\u{28}')"#, "Größe"] {
            assert!(is_rust(text), "{text}");
        }
        for text in [" ", "Vec<(", "f(]", "a)", "\"open", "a\\b", "a → b"] {
            assert!(!is_rust(text), "{text}");
        }
    }
}
