//! Cuts the text of one file into tokens and comments.

use super::cursor::{BadString, Cursor};
use super::directives::{self, Directive};
use super::tokens::{GiveUp, Place, Tally, Tokens};
use super::{MAX_NESTING, token};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::{Comments, FileId, Span, Text};

const MAX_TOKENS: usize = 32 << 20;
/// With more stray characters than this, the file is not meant for attrgen.
const MOST_STRAYS: usize = 100;

/// Why the lexer hands control back to its caller.
pub(crate) enum Pause<'a> {
    /// An `include`, and the string after it. Neither has become a token.
    Include(Span),
    Directive(Directive<'a>),
    End,
}

pub(crate) struct Lexer<'a> {
    cursor: Cursor<'a>,
    violated_encoding: Option<&'static str>,
    /// The index of this file in [`Tokens::parts`].
    part: u16,
    /// Only blanks and comments stand before the cursor on its line.
    starts_line: bool,
    follows_include: bool,
}

impl<'a> Lexer<'a> {
    /// A lexer that adds to `tokens`, which must have room for one more part.
    pub(crate) fn new(file: FileId, text: &'a Text, tokens: &mut Tokens) -> Self {
        tokens.parts.push(Comments::new(file, text.string.clone()));
        Self {
            cursor: Cursor { file, text: &text.string, at: 0 },
            violated_encoding: text.violated_encoding,
            part: tokens.parts.len() as u16 - 1,
            starts_line: true,
            follows_include: false,
        }
    }

    /// Adds tokens up to the next directive or `include`.
    pub(crate) fn run(
        &mut self,
        tokens: &mut Tokens,
        tally: &mut Tally,
        diagnostics: &mut Diagnostics,
    ) -> Result<Pause<'a>, GiveUp> {
        while !self.cursor.is_at_end() {
            let start = self.cursor.at;
            match self.cursor.peek(0) {
                b' ' | b'\t' => self.cursor.skip_to(|byte| !matches!(byte, b' ' | b'\t')),
                b'\n' | b'\r' => (self.cursor.at, self.starts_line) = (start + 1, true),
                b'/' if matches!(self.cursor.peek(1), b'/' | b'*') => {
                    self.comment(tally, diagnostics);
                    tokens.parts[usize::from(self.part)].push(start..self.cursor.at);
                }
                first => {
                    if first == b'#'
                        && self.starts_line
                        && let Some(directive) = directives::read(&mut self.cursor, diagnostics)
                    {
                        return Ok(Pause::Directive(directive));
                    }
                    let kind = self.token(tokens, tally, diagnostics)?;
                    let span = self.cursor.span_from(start);
                    let names_file = kind == token::STRING && self.follows_include;
                    (self.follows_include, self.starts_line) = (kind == token::INCLUDE, false);
                    if names_file {
                        tokens.pop();
                        return Ok(Pause::Include(span));
                    }
                    tally.tokens += 1;
                    if tally.tokens > MAX_TOKENS {
                        let message = "the input has more than the limit of 32 million tokens";
                        return Err(GiveUp::at_limit(diagnostics, span, message));
                    }
                    tokens.push(kind, Place { part: self.part, start: span.start, end: span.end });
                }
            }
        }
        Ok(Pause::End)
    }

    /// Skips text that a condition turns off, up to the next directive that may end it.
    pub(crate) fn skip(&mut self, diagnostics: &mut Diagnostics) -> Pause<'a> {
        directives::next_condition(&mut self.cursor, diagnostics)
            .map_or(Pause::End, Pause::Directive)
    }

    /// Keeps the `include` at which the lexer has paused as a statement of the tree.
    pub(crate) fn keep_include(&self, name: Span, tokens: &mut Tokens) {
        tokens.push(token::INCLUDED, Place { part: self.part, start: name.start, end: name.end });
    }

    /// Whether the next word is `else`, which goes on with the statement before it.
    pub(crate) fn is_before_else(&self) -> bool {
        let mut ahead = self.cursor;
        loop {
            match (ahead.peek(0), ahead.peek(1)) {
                (b' ' | b'\t' | b'\n' | b'\r', _) => ahead.at += 1,
                (b'/', b'/') => ahead.skip_line(),
                (b'/', b'*') => _ = ahead.skip_block_comment(),
                _ => return ahead.rest().starts_with("else"),
            }
        }
    }

    fn comment(&mut self, tally: &mut Tally, diagnostics: &mut Diagnostics) {
        let opening = Span::new(self.cursor.file, self.cursor.at..self.cursor.at + 2);
        if self.cursor.peek(1) == b'/' {
            self.cursor.skip_line();
        } else if !self.cursor.skip_block_comment() {
            diagnostics.error(language::SYNTAX, opening, "this comment has no closing `*/`");
            tally.has_gaps = true;
        }
    }

    /// Moves past one token, and gives its kind.
    #[inline]
    fn token(
        &mut self,
        tokens: &mut Tokens,
        tally: &mut Tally,
        diagnostics: &mut Diagnostics,
    ) -> Result<u8, GiveUp> {
        let cursor = &mut self.cursor;
        let (start, byte) = (cursor.at, cursor.peek(0));
        let (kind, length) = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                cursor.skip_word();
                return Ok(token::of_word(&cursor.text.as_bytes()[start..cursor.at]));
            }
            b'0'..=b'9' => return Ok(cursor.skip_number()),
            b'-' | b'+' if cursor.peek(1).is_ascii_digit() => return Ok(cursor.skip_number()),
            b'"' => return Ok(self.string(diagnostics)),
            b'[' if cursor.peek(1) == b'{' => return Ok(self.code_block(tally, diagnostics)),
            b'$' if cursor.peek(1).is_ascii_alphabetic() || cursor.peek(1) == b'_' => {
                cursor.at += 1;
                cursor.skip_word();
                return Ok(token::LABEL);
            }
            b'(' | b'[' | b'<' | b'{' => {
                if !tokens.open(byte) {
                    let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                    let span = Span::new(cursor.file, start..start + 1);
                    return Err(GiveUp::at_limit(diagnostics, span, &message));
                }
                (byte, 1)
            }
            b')' | b']' | b'>' | b'}' | b';' => {
                tokens.close(byte);
                (byte, 1)
            }
            b'.' if cursor.peek(1) == b'.' && cursor.peek(2) == b'.' => (token::ELLIPSIS, 3),
            b'-' if cursor.peek(1) == b'>' => (token::ARROW, 2),
            b'&' | b'|' if cursor.peek(1) == byte => (byte, 2),
            b',' | b':' | b'=' | b'.' | b'#' | b'!' | b'?' | b'-' => (byte, 1),
            b'*' | b'%' | b'|' => (token::SIGIL, 1),
            _ => return self.stray(tally, diagnostics),
        };
        cursor.at += length;
        Ok(kind)
    }

    fn string(&mut self, diagnostics: &mut Diagnostics) -> u8 {
        let start = self.cursor.at;
        match self.cursor.skip_string() {
            Ok(()) => {
                self.check_bytes(start, diagnostics);
                return token::STRING;
            }
            Err(BadString::Escape(at)) => {
                let span = Span::new(self.cursor.file, at..at + 1);
                diagnostics
                    .error(language::SYNTAX, span, "this backslash starts no known escape")
                    .help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#);
            }
            Err(BadString::Unclosed) => {
                let message = "this string has no closing `\"`";
                diagnostics.error(language::SYNTAX, self.cursor.span_from(start), message);
                // The string may have swallowed the end of its statement, which recovery looks for.
                self.cursor.at -= usize::from(self.cursor.text[..self.cursor.at].ends_with(';'));
            }
        }
        token::INVALID
    }

    fn code_block(&mut self, tally: &mut Tally, diagnostics: &mut Diagnostics) -> u8 {
        let start = self.cursor.at;
        if self.cursor.skip_code_block() {
            self.check_bytes(start, diagnostics);
            return token::CODE_BLOCK;
        }
        let opening = Span::new(self.cursor.file, start..start + 2);
        let report =
            diagnostics.error(language::SYNTAX, opening, "this code block has no closing `}]`");
        if self.cursor.text[start..].contains("}}]") {
            report.help("`}}]` does not close it; write `} }]`");
        }
        tally.has_gaps = true;
        token::INVALID
    }

    /// For the string or code block from `start` to the cursor.
    fn check_bytes(&self, start: usize, diagnostics: &mut Diagnostics) {
        let string = &self.cursor.text[start..self.cursor.at];
        diagnostics.check_bytes(string, self.cursor.span_from(start), self.violated_encoding);
    }

    #[cold]
    fn stray(&mut self, tally: &mut Tally, diagnostics: &mut Diagnostics) -> Result<u8, GiveUp> {
        let start = self.cursor.at;
        let stray = self.cursor.rest().chars().next().unwrap_or_default();
        self.cursor.at += stray.len_utf8();
        let span = self.cursor.span_from(start);
        if let Some(encoding) = self.violated_encoding
            && stray == char::REPLACEMENT_CHARACTER
        {
            let message = format!("these bytes are not valid {encoding}");
            diagnostics.error(language::UNREADABLE, span, message).help("save the file as UTF-8");
        } else if stray == '\0' {
            // UTF-16 without a byte order mark has a NUL in every other byte, so one error is
            // enough.
            diagnostics
                .error(
                    language::UNREADABLE,
                    span,
                    "this is a NUL byte, which cannot stand in source text",
                )
                .help("save the file as UTF-8, or as UTF-16 with a byte order mark");
            return Err(GiveUp);
        } else {
            let message = format!("unexpected character `{}`", stray.escape_debug());
            diagnostics.error(language::SYNTAX, span, message);
        }
        tally.strays += 1;
        if tally.strays > MOST_STRAYS { Err(GiveUp) } else { Ok(token::INVALID) }
    }
}

/// Whether a line starts with one of `names` and `(`, outside of comments and code blocks. No
/// statement starts in that way, so such a file is in another language.
pub fn starts_line_with_call(text: &str, names: &[&str]) -> bool {
    let mut cursor = Cursor { file: FileId::default(), text, at: 0 };
    let mut starts_line = true;
    while !cursor.is_at_end() {
        let start = cursor.at;
        match (cursor.peek(0), cursor.peek(1)) {
            (b' ' | b'\t', _) => cursor.at += 1,
            (b'\n' | b'\r', _) => (cursor.at, starts_line) = (start + 1, true),
            (b'/', b'/') => cursor.skip_line(),
            (b'/', b'*') => _ = cursor.skip_block_comment(),
            (b'[', b'{') => _ = cursor.skip_code_block(),
            (b'"', _) => _ = cursor.skip_string(),
            _ => {
                cursor.skip_word();
                let word = &text.as_bytes()[start..cursor.at];
                if std::mem::take(&mut starts_line)
                    && names.iter().any(|name| name.as_bytes() == word)
                    && cursor.rest().trim_start_matches([' ', '\t']).starts_with('(')
                {
                    return true;
                }
                cursor.at = cursor.at.max(start + 1);
            }
        }
    }
    false
}
