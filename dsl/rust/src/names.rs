//! Spells names from the input as Rust identifiers.

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Keywords that have no raw form.
const RESERVED: &[&str] = &["_", "crate", "self", "Self", "super"];

pub fn is_rust_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|each: char| !each.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// `__kmpc_for_static_init_4u` gives `KmpcForStaticInit4u`. Capitals that are there stay.
pub fn upper_camel(name: &str) -> String {
    let mut camel = String::with_capacity(name.len());
    for word in words(name) {
        // Keeps `f_1_6` and `f_16` apart.
        if camel.ends_with(|each: char| each.is_ascii_digit())
            && word.as_bytes()[0].is_ascii_digit()
        {
            camel.push('_');
        }
        camel.push_str(&word[..1].to_ascii_uppercase());
        camel.push_str(&word[1..]);
    }
    identifier(camel)
}

/// `mayBeNull` gives `may_be_null`, and `DIFile` gives `di_file`. A keyword comes back raw.
pub fn snake(name: &str) -> String {
    identifier(snake_words(name))
}

/// `optimistic` gives `OPTIMISTIC`.
pub fn screaming_snake(name: &str) -> String {
    identifier(snake_words(name).to_ascii_uppercase())
}

fn snake_words(name: &str) -> String {
    let mut snake = String::with_capacity(name.len());
    for word in words(name).map(str::as_bytes) {
        for (at, byte) in word.iter().enumerate() {
            let starts_word = at == 0
                || byte.is_ascii_uppercase()
                    && (word[at - 1].is_ascii_lowercase()
                        || word.get(at + 1).is_some_and(u8::is_ascii_lowercase));
            if starts_word && !snake.is_empty() {
                snake.push('_');
            }
            snake.push(char::from(byte.to_ascii_lowercase()));
        }
    }
    snake
}

/// A runtime's enum or a struct, which keeps the capitals that its author gave it.
pub fn type_name(name: &str) -> String {
    // Such a type would hide Rust's own from all the code around it.
    if name == "str" { "str_".to_owned() } else { field_name(name) }
}

pub fn field_name(name: &str) -> String {
    identifier(word(name))
}

/// The enum of an own attribute's choices. Each runtime has its own, so that two derives can share
/// a file of definitions.
pub fn choice_type(runtime: &str, attribute: &str) -> String {
    identifier(word(runtime) + &upper_camel(attribute))
}

/// The enum of a runtime's variables.
pub fn variable_type(runtime: &str) -> String {
    choice_type(runtime, "variable")
}

/// A symbol as one word of C or of a definition: `rt.alloc` gives `rt_alloc`.
pub fn word(symbol: &str) -> String {
    let word = symbol.replace(|each: char| !each.is_ascii_alphanumeric(), "_");
    if word.starts_with(|first: char| !first.is_ascii_digit()) { word } else { format!("_{word}") }
}

/// Makes letters, digits and underscores a valid identifier.
pub fn identifier(name: String) -> String {
    if name.is_empty() {
        "__".to_owned()
    } else if name.as_bytes()[0].is_ascii_digit() {
        format!("_{name}")
    } else if RESERVED.contains(&name.as_str()) {
        name + "_"
    } else if KEYWORDS.contains(&name.as_str()) {
        format!("r#{name}")
    } else {
        name
    }
}

/// The token for a name that this module spelt.
pub fn token(identifier: &str) -> proc_macro2::Ident {
    let span = proc_macro2::Span::call_site();
    match identifier.strip_prefix("r#") {
        Some(raw) => proc_macro2::Ident::new_raw(raw, span),
        None => proc_macro2::Ident::new(identifier, span),
    }
}

#[cfg(test)]
mod tests {
    use super::{screaming_snake, snake, upper_camel};

    #[test]
    fn spellings() {
        assert_eq!(upper_camel("__kmpc_for_static_init_4u"), "KmpcForStaticInit4u");
        assert_eq!(upper_camel("llvm.memcpy.p0"), "LlvmMemcpyP0");
        assert_eq!(upper_camel("f_1_6"), "F1_6");
        assert_eq!(upper_camel("self"), "Self_");
        assert_eq!(upper_camel("2d"), "_2d");
        assert_eq!(snake("DIFileAttr"), "di_file_attr");
        assert_eq!(snake("type"), "r#type");
        assert_eq!(screaming_snake("fastMath"), "FAST_MATH");
    }
}
