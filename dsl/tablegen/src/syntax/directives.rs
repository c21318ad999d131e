//! Reads the lines `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, without obeying them.

use super::cursor::Cursor;
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DirectiveKind {
    Define,
    IfDefined,
    IfNotDefined,
    Else,
    End,
}

pub(crate) struct Directive<'a> {
    pub(crate) kind: DirectiveKind,
    /// The keyword with its `#`.
    pub(crate) span: Span,
    /// The macro's name. It is empty for `#else` and `#endif`, and after an error.
    pub(crate) name: &'a str,
}

/// The directive at a `#` that starts a line. If there is none, the `#` is a paste.
pub(super) fn read<'a>(
    cursor: &mut Cursor<'a>,
    diagnostics: &mut Diagnostics,
) -> Option<Directive<'a>> {
    let (start, (kind, end)) = (cursor.at, keyword(*cursor)?);
    cursor.at = end;
    let span = cursor.span_from(start);
    skip_blanks(cursor);
    let name_start = cursor.at;
    let needs_name = !matches!(kind, DirectiveKind::Else | DirectiveKind::End);
    if needs_name && !cursor.peek(0).is_ascii_digit() {
        cursor.skip_word();
    }
    let name = &cursor.text[name_start..cursor.at];
    skip_blanks(cursor);
    let rest = cursor.at;
    cursor.skip_line();
    if needs_name && name.is_empty() {
        let message = format!("expected a macro's name after `{}`", &cursor.text[span.range()]);
        diagnostics.error(language::PREPROCESSOR, span, message);
    } else if cursor.at > rest && !cursor.text[rest..].starts_with("//") {
        let message = "only a comment may follow a directive on its line";
        diagnostics.error(language::PREPROCESSOR, cursor.span_from(rest), message);
    }
    Some(Directive { kind, span, name })
}

/// The next directive that can end a region which is turned off. As in llvm-tblgen, the lines of
/// such a region need not be TableGen: only their starts are looked at.
pub(super) fn next_condition<'a>(
    cursor: &mut Cursor<'a>,
    diagnostics: &mut Diagnostics,
) -> Option<Directive<'a>> {
    while !cursor.is_at_end() {
        cursor.skip_line();
        while !cursor.is_at_end() && cursor.is_at_line_end() {
            cursor.at += 1;
            skip_blanks(cursor);
        }
        if keyword(*cursor).is_some_and(|(kind, _)| kind != DirectiveKind::Define) {
            return read(cursor, diagnostics);
        }
    }
    None
}

/// The directive that starts at the cursor, and the end of its keyword.
fn keyword(mut cursor: Cursor<'_>) -> Option<(DirectiveKind, usize)> {
    let start = cursor.at;
    cursor.at += usize::from(cursor.peek(0) == b'#');
    cursor.skip_word();
    let kind = match &cursor.text[start..cursor.at] {
        "#define" => DirectiveKind::Define,
        "#ifdef" => DirectiveKind::IfDefined,
        "#ifndef" => DirectiveKind::IfNotDefined,
        "#else" => DirectiveKind::Else,
        "#endif" => DirectiveKind::End,
        _ => return None,
    };
    matches!(cursor.peek(0), b' ' | b'\t' | b'\r' | b'\n' | b'/' | 0).then_some((kind, cursor.at))
}

fn skip_blanks(cursor: &mut Cursor<'_>) {
    loop {
        match (cursor.peek(0), cursor.peek(1)) {
            (b' ' | b'\t', _) => cursor.at += 1,
            (b'/', b'*') => _ = cursor.skip_block_comment(),
            _ => return,
        }
    }
}
