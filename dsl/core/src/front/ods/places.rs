//! Finds where a definition wrote something. Values carry no place, so this searches the text, and
//! falls back on the definition's name.

use std::ops::Range;

use super::view::Def;
use crate::source::{Sources, Span};

fn part(span: Span, range: Range<usize>) -> Span {
    let start = span.start as usize;
    Span::new(span.file, start + range.start..start + range.end)
}

/// The first word of the line that holds `name`.
pub(super) fn line_start(sources: &Sources, name: Span) -> Span {
    let line = sources.line_range(name.file, sources.line(name));
    let text = &sources.text(name.file)[line.clone()];
    let start = line.end - text.trim_start().len();
    Span::new(name.file, start..start)
}

/// The statement that defines a record.
pub(super) fn statement(sources: &Sources, name: Span) -> Span {
    let end = rest_of_statement(sources, name).end;
    Span { end, ..line_start(sources, name) }
}

/// From `start` to the end of its statement, or of the list element that it begins.
pub(super) fn rest_of_statement(sources: &Sources, start: Span) -> Span {
    let text = sources.text(start.file).get(start.start as usize..).unwrap_or_default();
    let after = |at: usize, end: &str| {
        text[at..].find(end).map_or(text.len(), |found| at + found + end.len())
    };
    let (mut at, mut depth) = (0, 0_usize);
    while at < text.len() {
        at = match &text.as_bytes()[at..] {
            [b'[', b'{', ..] => after(at, "}]"),
            [b'/', b'/', ..] => after(at, "\n"),
            [b'/', b'*', ..] => after(at, "*/"),
            [b'"', ..] => {
                text.len() - super::format::after_string(&text[at + 1..]).map_or(0, str::len)
            }
            [b';' | b']' | b')' | b'>' | b'}', ..] if depth == 0 => break,
            [b'}', ..] if depth == 1 => break,
            [byte, ..] => {
                depth = depth + usize::from(b"[({<".contains(byte))
                    - usize::from(b"])}>".contains(byte));
                at + 1
            }
            [] => break,
        };
    }
    part(start, 0..at)
}

/// Each place in `within` where `word` stands, not as a part of a longer word.
pub(super) fn words(sources: &Sources, within: Span, word: &str) -> impl Iterator<Item = Span> {
    let text = sources.slice(within);
    let is_word = |each: char| each.is_ascii_alphanumeric() || each == '_';
    text.match_indices(word)
        .map(|(at, word)| at..at + word.len())
        .filter(move |found| {
            let joins_before = word.starts_with(is_word) && text[..found.start].ends_with(is_word);
            let joins_after = word.ends_with(is_word) && text[found.end..].starts_with(is_word);
            !joins_before && !joins_after && !found.is_empty()
        })
        .map(move |found| part(within, found))
}

/// The value that sets a field, in the definition or in a class of its file; else the definition.
pub(super) fn field(sources: &Sources, def: Def, field: &str) -> Span {
    let own = def.field_span(field).filter(|span| span.file == def.span().file);
    rest_of_statement(sources, own.unwrap_or(def.span()))
}

/// The text of a string field, where it is written out.
pub(super) fn string(sources: &Sources, def: Def, name: &str, value: &str) -> Span {
    let places = [field(sources, def, name), rest_of_statement(sources, def.span())];
    let written = |within: Span| {
        let text = sources.slice(within);
        let quoted = text.find(&format!("\"{value}\"")).map(|at| at + 1);
        let at = quoted.or_else(|| text.find(&format!("[{{{value}}}]")).map(|at| at + 2))?;
        Some(part(within, at..at + value.len()))
    };
    places.into_iter().find_map(written).unwrap_or(def.span())
}

/// A range of a string field's text. If the text was put together from pieces, the range is looked
/// for in `statement`.
pub(super) fn in_string(
    sources: &Sources,
    whole: Span,
    statement: Span,
    text: &str,
    range: Range<usize>,
) -> Span {
    if sources.slice(whole) == text {
        return part(whole, range);
    }
    let piece = &text[range.clone()];
    let earlier = text[..range.start].matches(piece).count();
    words(sources, statement, piece).nth(earlier).unwrap_or(whole)
}
