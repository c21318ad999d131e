//! Spells the tokens of an attribute's arguments or of `llvm(…)` as text for the runtime's reader.

use attrgen_runtime_function::__compiler::{Quoted, is_reserved};
use attrgen_runtime_function::Kind;
use attrgen_tablegen::eval::declared::Token;
use attrgen_tablegen::source::Span;

use super::Lowering;

impl Lowering<'_> {
    /// As `spelt`, for the arguments of a kind or else for a type. It resolves each struct and
    /// alias among them, and gives `None` if one of those has a mistake.
    pub(super) fn spelt_with_types(
        &mut self,
        tokens: &[Token],
        within: Option<Kind>,
        span: Span,
    ) -> Option<String> {
        let words = words(tokens, within);
        for (at, (token, word)) in tokens.iter().zip(&words).enumerate() {
            let is_measured = is_measure(&words[..at]);
            if !is_measured && has_own_meaning(word, &words[..at], within) {
                continue;
            } else if is_measured || self.types.declaration(word).is_some() {
                if let &Token::Word { span, .. } = token {
                    self.note_type(word, span);
                }
                self.named_type(word, span)?;
            } else if self.broken.contains(&**word) {
                return None;
            }
        }
        Some(joined(&words))
    }
}

/// Tokens as LLVM IR.
pub(super) fn spelt(tokens: &[Token]) -> String {
    joined(&words(tokens, None))
}

/// A variable stands for its value, unless its name means something to LLVM in that place.
fn words(tokens: &[Token], within: Option<Kind>) -> Vec<String> {
    let mut words = Vec::with_capacity(tokens.len());
    for token in tokens {
        words.push(match token {
            Token::Word { text, value: Some(value), .. }
                if !has_own_meaning(text, &words, within) =>
            {
                value.clone()
            }
            Token::Word { text, .. } => text.clone(),
            Token::Text(piece) => decimal(piece),
            Token::Quoted(string) => Quoted(string).to_string(),
        });
    }
    words
}

fn has_own_meaning(word: &str, before: &[String], within: Option<Kind>) -> bool {
    is_reserved(word, within) || (word == "x" && ends_with_length(before))
}

/// Whether the last word or `size_of(…)` is the length of an array or a vector, or its `vscale`.
fn ends_with_length(words: &[String]) -> bool {
    let before_length = match words {
        [rest @ .., _, close] if close == ")" && is_measure(rest) => &rest[..rest.len() - 2],
        [rest @ .., last] if last.starts_with(char::is_alphanumeric) => rest,
        _ => return false,
    };
    match before_length {
        [.., last] if last == "[" || last == "<" => true,
        [.., scale, times] => scale == "vscale" && times == "x",
        _ => false,
    }
}

/// Whether the words end with `size_of(` or `align_of(`.
fn is_measure(words: &[String]) -> bool {
    matches!(words, [.., name, open] if open == "(" && (name == "size_of" || name == "align_of"))
}

/// With spaces where LLVM prints them, since a message may quote the text.
fn joined(words: &[String]) -> String {
    let mut text = String::new();
    for word in words {
        let is_tight = matches!(&**word, "," | ":" | ")" | "]" | ">")
            || (word == "(" && !text.ends_with(','))
            || text.ends_with(['(', '[', '<']);
        if !text.is_empty() && !is_tight {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}

/// LLVM IR has no `0x` or `0b` in attributes.
pub(super) fn decimal(number: &str) -> String {
    let radix = match number.get(..2) {
        Some("0x") => 16,
        Some("0b") => 2,
        _ => return number.to_owned(),
    };
    u128::from_str_radix(&number[2..], radix)
        .map_or_else(|_| number.to_owned(), |value| value.to_string())
}
