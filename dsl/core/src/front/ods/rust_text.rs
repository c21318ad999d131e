//! Tells whether the text after `rust:`, or in a type mapping, can be lexed as Rust.

use super::format::after_string;

/// In a macro, the real lexer works only on rustc's own thread, and front ends run on another.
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
            '"' => match after_string(rest) {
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
