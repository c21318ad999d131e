//! Applies an editor's changes to a text. A rope keeps each one cheap, however many come at once.

use gen_lsp_types::Position;
use gen_lsp_types::TextDocumentContentChangeEvent::{self, *};
use ropey::Rope;

pub(super) fn applied(text: &str, changes: Vec<TextDocumentContentChangeEvent>) -> String {
    let mut rope = Rope::from(text);
    for change in changes {
        match change {
            TextDocumentContentChangeWholeDocument(whole) => rope = whole.text.into(),
            TextDocumentContentChangePartial(part) => {
                let start = boundary(&mut rope, part.range.start);
                let end = boundary(&mut rope, part.range.end.max(part.range.start));
                rope.remove(start..end);
                rope.insert(start, &part.text);
            }
        }
    }
    rope.into()
}

/// The index of the character at a position. A position past the end of its line, or of the text,
/// stands for that end.
fn boundary(rope: &mut Rope, position: Position) -> usize {
    let Some(line) = rope.get_line(position.line as usize) else { return rope.len_chars() };
    let from_end = line.chars_at(line.len_chars()).reversed();
    let line_end = from_end.take_while(|last| matches!(last, '\r' | '\n')).count();
    let units = (line.len_utf16_cu() - line_end).min(position.character as usize);
    let column = line.utf16_cu_to_char(units);
    let index = rope.line_to_char(position.line as usize) + column;
    if line.char_to_utf16_cu(column) == units {
        return index;
    }
    // The editor cuts a surrogate pair in two, and goes on counting each half as a column.
    rope.remove(index..=index);
    rope.insert(index, "\u{fffd}\u{fffd}");
    index + 1
}
