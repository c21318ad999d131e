//! Between the compiler's byte offsets and the protocol's lines and UTF-16 columns.

use attrgen_tablegen::source::{FileId, Sources, Span};
use gen_lsp_types::{Position, Range};

pub(super) fn range(sources: &Sources, span: Span) -> Range {
    let position = |offset: u32| {
        let at = Span { start: offset, ..span };
        Position::new(sources.line(at) as u32 - 1, sources.width_before(at).utf16_units)
    };
    Range::new(position(span.start), position(span.end))
}

/// An empty span. A position past the end of its line, or of the file, stands for that end.
pub(super) fn cursor(sources: &Sources, file: FileId, position: Position) -> Span {
    let line = sources.line_range(file, position.line as usize + 1);
    let mut units = 0;
    let under_cursor = sources.text(file)[line.clone()].char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    let offset = under_cursor.map_or(line.end, |(at, _)| line.start + at);
    Span::new(file, offset..offset)
}
