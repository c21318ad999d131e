//! Spells the tokens of an attribute's arguments or of `llvm(…)` as text for the runtime's reader.

use attrgen_runtime_function::__compiler::Quoted;
use attrgen_runtime_function::{Attribute, Type};
use attrgen_tablegen::eval::declared::Token;
use attrgen_tablegen::source::Span;

use super::Lowering;

impl Lowering<'_> {
    /// As `spelt`, with each struct and alias written out. `None` if one of them has a mistake.
    pub(super) fn spelt_with_types(&mut self, tokens: &[Token], span: Span) -> Option<String> {
        let mut text = String::new();
        for token in tokens {
            let mut word = spelling(token, &text);
            let is_measured = text.ends_with("size_of(") || text.ends_with("align_of(");
            let is_declared = self.types.declaration(&word).is_some();
            if is_measured || is_declared && !is_reserved(&word) && word != "x" {
                if let &Token::Word { span, .. } = token {
                    self.note_type(&word, span);
                }
                let ty = self.named_type(&word, span)?.ty;
                word = if is_measured { format!("{ty:#}") } else { in_llvm(&ty) };
            } else if self.broken.contains(&*word) && !is_reserved(&word) {
                return None;
            }
            push(&mut text, &word);
        }
        Some(text)
    }
}

/// A type where LLVM IR wants one.
fn in_llvm(ty: &Type) -> String {
    match ty {
        Type::Deferred(inner) => format!("{inner:#}"),
        _ if ty.follows_target() => format!("{ty:#}"),
        _ => ty.to_llvm(64).to_string(),
    }
}

/// Tokens as LLVM IR.
pub(super) fn spelt(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        let word = spelling(token, &text);
        push(&mut text, &word);
    }
    text
}

/// A variable stands for its value, unless it is named like a word of LLVM's.
fn spelling(token: &Token, before: &str) -> String {
    let follows_count = before.ends_with(|last: char| last.is_ascii_digit() || "e)".contains(last));
    match token {
        Token::Word { text, .. } if text == "x" && follows_count => text.clone(),
        Token::Word { text, value: Some(value), .. } if !is_reserved(text) => value.clone(),
        Token::Word { text, .. } => text.clone(),
        Token::Text(piece) => decimal(piece),
        Token::Quoted(string) => Quoted(string).to_string(),
    }
}

/// With spaces where LLVM prints them, since text that waits for a target is shown as it is.
fn push(text: &mut String, word: &str) {
    let is_tight = matches!(word, "," | ":" | ")" | "]" | ">")
        || (word == "(" && !text.ends_with(','))
        || text.ends_with(['(', '[', '<']);
    if !text.is_empty() && !is_tight {
        text.push(' ');
    }
    text.push_str(word);
}

fn is_reserved(word: &str) -> bool {
    let means = |template: &str| template.replace('_', word).parse::<Attribute>().is_ok();
    ["ret", "vscale", "addrspace", "target", "sync", "async"].contains(&word)
        || ["byval(_)", "memory(_)", "memory(_: none)", "captures(_)", "nofpclass(_)"]
            .into_iter()
            .any(means)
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
