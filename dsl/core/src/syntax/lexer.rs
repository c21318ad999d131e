//! Cuts text into tokens, and bounds the nesting of brackets before the grammar recurses into them.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::MAX_NESTING;
use super::directives::Conditions;
use super::includes::{Includes, Search};
use super::token::{self, Tokens};
use crate::diagnostic::catalog::{Code, language};
use crate::diagnostic::{Diagnostics, Report};
use crate::options::Options;
use crate::source::{FileId, Sources, Span};

const MAX_TOKENS: usize = 32 << 20;
/// With more stray characters than this, the file is not meant for attrgen.
const MOST_STRAYS: usize = 100;

/// The tokens of `root` and its includes; none if an error makes reading on pointless.
pub(crate) fn tokenize(
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
    options: &Options,
    search: Search,
    root: FileId,
) -> Tokens {
    let mut lexer = Lexer {
        sources,
        diagnostics,
        tokens: Tokens::default(),
        macros: options.defines.iter().cloned().collect(),
        includes: Includes::new(&options.include_dirs, search),
        open_brackets: Vec::new(),
        open_braces: 0,
        strays: 0,
    };
    match lexer.file(root) {
        Ok(()) => lexer.tokens,
        Err(GiveUp) => Tokens::default(),
    }
}

/// An error was reported, and nothing more is read.
pub(super) struct GiveUp;

pub(super) struct Lexer<'a> {
    pub(super) sources: &'a mut Sources,
    pub(super) diagnostics: &'a mut Diagnostics,
    pub(super) tokens: Tokens,
    pub(super) macros: FxHashSet<String>,
    pub(super) includes: Includes<'a>,
    open_brackets: Vec<u8>,
    open_braces: usize,
    strays: usize,
}

/// A position in one file.
pub(super) struct Cursor<'a> {
    pub(super) file: FileId,
    pub(super) text: &'a str,
    pub(super) at: usize,
}

const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128u8 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

impl Cursor<'_> {
    /// The byte so far ahead, or 0 past the end.
    #[inline(always)]
    pub(super) fn peek(&self, ahead: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at + ahead < bytes.len() { bytes[self.at + ahead] } else { 0 }
    }

    #[inline]
    pub(super) fn skip_word(&mut self) {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() && IS_WORD_BYTE[bytes[self.at] as usize] {
            self.at += 1;
        }
    }

    fn skip_while(&mut self, wanted: fn(u8) -> bool) {
        while wanted(self.peek(0)) {
            self.at += 1;
        }
    }

    /// Stops before the line's end.
    pub(super) fn skip_line(&mut self) {
        self.at = self.text[self.at..].find('\n').map_or(self.text.len(), |found| self.at + found);
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.at as u32 }
    }

    /// A number, or a name that starts with digits.
    fn number(&mut self) -> u8 {
        let is_signed = !self.peek(0).is_ascii_digit();
        match [self.peek(0), self.peek(1), self.peek(2)] {
            [b'0', b'x', first] if first.is_ascii_hexdigit() => {
                self.at += 2;
                self.skip_while(|byte| byte.is_ascii_hexdigit());
            }
            [b'0', b'b', b'0' | b'1'] => {
                self.at += 2;
                self.skip_while(|byte| matches!(byte, b'0' | b'1'));
            }
            _ => {
                self.at += 1;
                self.skip_while(|byte| byte.is_ascii_digit());
                // As in llvm-tblgen, `2x4` and `1b0` are no names.
                let has_radix = matches!(
                    (self.peek(0), self.peek(1)),
                    (b'x', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F') | (b'b', b'0' | b'1')
                );
                if !is_signed && !has_radix && IS_WORD_BYTE[self.peek(0) as usize] {
                    self.skip_word();
                    return token::NAME;
                }
            }
        }
        token::INTEGER
    }
}

impl Lexer<'_> {
    pub(super) fn error(&mut self, code: &'static Code, span: Span, message: &str) -> &mut Report {
        self.diagnostics.error(code, span, message)
    }

    pub(super) fn give_up(&mut self, code: &'static Code, span: Span, message: &str) -> GiveUp {
        self.error(code, span, message);
        GiveUp
    }

    pub(super) fn file(&mut self, file: FileId) -> Result<(), GiveUp> {
        let text = self.sources.text(file).clone();
        let bytes = text.as_bytes();
        let mut cursor = Cursor { file, text: &text, at: 0 };
        let mut conditions = Conditions::default();
        let mut starts_line = true;
        let mut previous = 0;
        while cursor.at < bytes.len() {
            let start = cursor.at;
            match bytes[start] {
                b' ' | b'\t' | b'\r' => cursor.at += 1,
                b'\n' => (cursor.at, starts_line) = (start + 1, true),
                b'/' if cursor.peek(1) == b'/' => cursor.skip_line(),
                b'/' if cursor.peek(1) == b'*' => self.block_comment(&mut cursor)?,
                b'#' if starts_line && self.directive(&mut cursor, &mut conditions)? => {}
                _ => {
                    let kind = self.token(&mut cursor)?;
                    let span = cursor.span_from(start);
                    if kind == token::STRING && previous == token::INCLUDE {
                        self.tokens.kinds.pop();
                        self.tokens.spans.pop();
                        self.include(span)?;
                    } else if self.tokens.spans.len() < MAX_TOKENS {
                        self.tokens.kinds.push(kind as char);
                        self.tokens.spans.push(span);
                    } else {
                        let message = "the input has more than the limit of 32 million tokens";
                        return Err(self.give_up(language::LIMIT, span, message));
                    }
                    (previous, starts_line) = (kind, false);
                    conditions.saw_text();
                }
            }
        }
        self.end_of_file(file, conditions)
    }

    pub(super) fn block_comment(&mut self, cursor: &mut Cursor<'_>) -> Result<(), GiveUp> {
        let opening = Span::new(cursor.file, cursor.at..cursor.at + 2);
        let mut depth = 0usize;
        while cursor.at < cursor.text.len() {
            match (cursor.peek(0), cursor.peek(1)) {
                (b'/', b'*') => (cursor.at, depth) = (cursor.at + 2, depth + 1),
                (b'*', b'/') => (cursor.at, depth) = (cursor.at + 2, depth - 1),
                _ => cursor.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
        Err(self.give_up(language::SYNTAX, opening, "this comment has no closing `*/`"))
    }

    #[inline]
    fn token(&mut self, cursor: &mut Cursor<'_>) -> Result<u8, GiveUp> {
        let start = cursor.at;
        let byte = cursor.peek(0);
        let (kind, length) = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                cursor.skip_word();
                return Ok(token::of_word(&cursor.text.as_bytes()[start..cursor.at]));
            }
            b'0'..=b'9' => return Ok(cursor.number()),
            b'-' | b'+' if cursor.peek(1).is_ascii_digit() => return Ok(cursor.number()),
            b'"' => return Ok(self.string(cursor)),
            b'[' if cursor.peek(1) == b'{' => return self.code_block(cursor),
            b'$' if cursor.peek(1).is_ascii_alphabetic() || cursor.peek(1) == b'_' => {
                cursor.at += 1;
                cursor.skip_word();
                return Ok(token::LABEL);
            }
            b'(' | b'[' | b'<' | b'{' => {
                self.open(byte, cursor.file, start..start + 1)?;
                (byte, 1)
            }
            b')' | b']' | b'>' | b'}' | b';' => {
                self.close(byte);
                (byte, 1)
            }
            b'.' if cursor.peek(1) == b'.' && cursor.peek(2) == b'.' => (token::ELLIPSIS, 3),
            b'-' if cursor.peek(1) == b'>' => (token::ARROW, 2),
            b'&' | b'|' if cursor.peek(1) == byte => (byte, 2),
            b',' | b':' | b'=' | b'.' | b'#' | b'!' | b'?' | b'-' => (byte, 1),
            b'*' | b'%' => (token::SIGIL, 1),
            _ => return self.stray(cursor),
        };
        cursor.at += length;
        Ok(kind)
    }

    fn open(&mut self, bracket: u8, file: FileId, at: Range<usize>) -> Result<(), GiveUp> {
        self.open_brackets.push(bracket);
        self.open_braces += usize::from(bracket == b'{');
        if self.open_braces.max(self.open_brackets.len() - self.open_braces) > MAX_NESTING {
            let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
            return Err(self.give_up(language::LIMIT, Span::new(file, at), &message));
        }
        Ok(())
    }

    /// A closer that matches nothing is left for the grammar to report.
    fn close(&mut self, closer: u8) {
        while let Some(&top) = self.open_brackets.last() {
            let is_pair =
                matches!((top, closer), (b'(', b')') | (b'[', b']') | (b'<', b'>') | (b'{', b'}'));
            let is_abandoned = closer == b';' && top != b'{';
            if !is_pair && !is_abandoned {
                return;
            }
            self.open_brackets.pop();
            self.open_braces -= usize::from(top == b'{');
            if is_pair {
                return;
            }
        }
    }

    fn string(&mut self, cursor: &mut Cursor<'_>) -> u8 {
        let (start, bytes) = (cursor.at, cursor.text.as_bytes());
        let mut kind = token::STRING;
        cursor.at += 1;
        while cursor.at < bytes.len() && bytes[cursor.at] != b'\n' {
            cursor.at += 1;
            match bytes[cursor.at - 1] {
                b'"' => return kind,
                b'\\' if matches!(cursor.peek(0), b'\\' | b'\'' | b'"' | b't' | b'n') => {
                    cursor.at += 1;
                }
                b'\\' if kind == token::STRING => {
                    let span = cursor.span_from(cursor.at - 1);
                    self.error(language::SYNTAX, span, "this backslash starts no known escape")
                        .help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#);
                    kind = token::INVALID;
                }
                _ => {}
            }
        }
        self.error(language::SYNTAX, cursor.span_from(start), "this string has no closing `\"`");
        // The string may have swallowed the end of its statement, which recovery looks for.
        if cursor.text[start..cursor.at].ends_with(';') {
            cursor.at -= 1;
        }
        token::INVALID
    }

    fn code_block(&mut self, cursor: &mut Cursor<'_>) -> Result<u8, GiveUp> {
        let opening = Span::new(cursor.file, cursor.at..cursor.at + 2);
        while let Some(found) = cursor.text[cursor.at..].find('}') {
            cursor.at += found + 1;
            match cursor.peek(0) {
                b']' => {
                    cursor.at += 1;
                    return Ok(token::CODE_BLOCK);
                }
                // llvm-tblgen takes braces in pairs, so `}}]` is still code.
                b'}' => cursor.at += 1,
                _ => {}
            }
        }
        let report = self.error(language::SYNTAX, opening, "this code block has no closing `}]`");
        if cursor.text[opening.start as usize..].contains("}}]") {
            report.help("`}}]` does not close it; write `} }]`");
        }
        Err(GiveUp)
    }

    #[cold]
    fn stray(&mut self, cursor: &mut Cursor<'_>) -> Result<u8, GiveUp> {
        let start = cursor.at;
        let stray = cursor.text[start..].chars().next().unwrap_or_default();
        cursor.at += stray.len_utf8();
        let message = format!("unexpected character `{}`", stray.escape_debug());
        self.error(language::SYNTAX, cursor.span_from(start), &message);
        self.strays += 1;
        if self.strays > MOST_STRAYS { Err(GiveUp) } else { Ok(token::INVALID) }
    }
}

/// The text that a valid string literal stands for.
pub(crate) fn unescape(literal: &str) -> Cow<'_, str> {
    let inner = &literal[1..literal.len() - 1];
    if !inner.contains('\\') {
        return Cow::Borrowed(inner);
    }
    let mut text = String::with_capacity(inner.len());
    let mut characters = inner.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                other => other.unwrap_or('\\'),
            },
            _ => character,
        });
    }
    Cow::Owned(text)
}
