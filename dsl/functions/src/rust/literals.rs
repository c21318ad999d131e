//! Long literals, broken into lines so that checked-in tables stay easy on editors and diffs.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

const WIDTH: usize = 84;
const BREAK: &str = "\\\n            ";

pub(super) fn bytes(bytes: &[u8]) -> TokenStream {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = String::with_capacity(bytes.len() * 5);
    for line in bytes.chunks(WIDTH / 4) {
        text += BREAK;
        for &byte in line {
            text += "\\x";
            text.push(char::from(DIGITS[usize::from(byte >> 4)]));
            text.push(char::from(DIGITS[usize::from(byte & 15)]));
        }
    }
    format!("b\"{text}\"")
        .parse()
        .unwrap_or_else(|_| Literal::byte_string(bytes).into_token_stream())
}

/// A string that may be broken after each space.
pub(super) fn spaced(words: &str) -> TokenStream {
    let (mut text, mut line_start) = (BREAK.to_owned(), BREAK.len());
    for word in words.split_inclusive(' ') {
        // A break swallows the spaces after it.
        if text.len() - line_start + word.len() > WIDTH && text.len() > line_start && word != " " {
            text += BREAK;
            line_start = text.len();
        }
        match word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_ ".contains(&byte)) {
            true if word == " " => text += "\\x20",
            true => text += word,
            false => text.extend(word.escape_default()),
        }
    }
    format!("\"{text}\"").parse().unwrap_or_else(|_| Literal::string(words).into_token_stream())
}
