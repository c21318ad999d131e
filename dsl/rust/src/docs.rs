//! Turns an author's Markdown into doc comments that hold no doctest and trigger no lint.

use proc_macro2::TokenStream;
use quote::quote;

use crate::fences::{Fences, Line};

/// `#[doc]` attributes for a text.
pub fn docs(text: &str) -> TokenStream {
    attributes(doc_lines(text))
}

/// `#[doc]` attributes for lines from [`doc_lines`].
pub fn attributes(lines: Vec<String>) -> TokenStream {
    let lines = lines.into_iter().map(|line| format!(" {line}").trim_end().to_owned());
    quote! { #(#[doc = #lines])* }
}

/// The lines of a text, each safe after `/// `.
pub fn doc_lines(text: &str) -> Vec<String> {
    let text = visible(text);
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let common = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut fences = Fences::default();
    let mut lines: Vec<String> = Vec::new();
    let mut hanging = String::new();
    for line in text.trim_end().lines().skip_while(|line| line.trim().is_empty()) {
        lines.push(match fences.read(line) {
            // Without a language, or with Rust, a block would be run as a test.
            Line::Opens(fence, _) => format!("{fence}text"),
            Line::Code if fences.open().is_none() => line.trim().to_owned(),
            Line::Code => line.get(common..).unwrap_or_default().to_owned(),
            // Indented prose would be a code block too.
            Line::Prose => hang(prose(line.trim()), &mut hanging),
        });
    }
    lines.extend(fences.open().map(str::to_owned));
    lines
}

/// Indents a line that continues a list item or a quotation. `hanging` is that indentation.
fn hang(line: String, hanging: &mut String) -> String {
    let marker = line.split(' ').next().unwrap_or_default();
    let number = marker.strip_suffix(['.', ')']).unwrap_or_default();
    if line.is_empty() || marker.starts_with('#') && marker.bytes().all(|byte| byte == b'#') {
        hanging.clear();
    } else if matches!(marker, "*" | "-" | "+") || number.parse::<u32>().is_ok() {
        *hanging = " ".repeat(marker.len() + 1);
    } else if line.starts_with('>') {
        *hanging = "> ".to_owned();
    } else {
        return format!("{hanging}{line}");
    }
    line
}

/// The text without the characters that rustc refuses in a comment.
fn visible(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => visible.push('\n'),
            '\t' => visible.push_str("    "),
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {}
            _ if character.is_control() => visible.push(' '),
            _ => visible.push(character),
        }
    }
    visible
}

/// Escapes what rustdoc would take for a link to an item or for HTML, and a fence inside a list or
/// a quotation.
fn prose(line: &str) -> String {
    if !line.contains(['[', '<', '`', '~']) {
        return line.to_owned();
    }
    let line = line.replace("```", "\\`\\`\\`").replace("~~~", "\\~\\~\\~");
    let has_link = line.contains("](http") || line.contains("<http");
    let mut escaped = String::with_capacity(line.len());
    let (mut in_code, mut previous) = (false, ' ');
    for character in line.chars() {
        match character {
            _ if previous == '\\' && !in_code => {}
            '`' => in_code = !in_code,
            '[' | ']' | '<' if !in_code && !has_link => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
        previous = character;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::doc_lines;

    #[test]
    fn list_items_keep_their_continuations() {
        assert_eq!(doc_lines("- a\n     b\n\nc"), ["- a", "  b", "", "c"]);
    }

    #[test]
    fn nothing_becomes_a_doctest_or_a_link() {
        let lines =
            doc_lines("\n  See a[0] and `b[1]`.\n\n      indented\n  ```\n    x\r\u{202e}\n");
        assert_eq!(lines, ["See a\\[0\\] and `b[1]`.", "", "indented", "```text", "  x", "```"]);
    }
}
