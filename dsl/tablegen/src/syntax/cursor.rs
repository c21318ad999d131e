//! A position in a file's text, and the ways to move past a piece of it.

use super::token;
use crate::source::{FileId, Span};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) file: FileId,
    pub(super) text: &'a str,
    pub(super) at: usize,
}

pub(super) enum BadString {
    /// The offset of the first backslash that starts no known escape.
    Escape(usize),
    Unclosed,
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

impl<'a> Cursor<'a> {
    /// The byte that stands `ahead` bytes after the cursor, or 0 past the end.
    #[inline(always)]
    pub(super) fn peek(&self, ahead: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at + ahead < bytes.len() { bytes[self.at + ahead] } else { 0 }
    }

    #[inline(always)]
    pub(super) fn is_at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline(always)]
    pub(super) fn is_at_line_end(&self) -> bool {
        self.is_at_end() || matches!(self.peek(0), b'\n' | b'\r')
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline(always)]
    pub(super) fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.at as u32 }
    }

    #[inline]
    pub(super) fn skip_word(&mut self) {
        self.skip_to(|byte| !IS_WORD_BYTE[usize::from(byte)]);
    }

    /// Stops before the line's end.
    pub(super) fn skip_line(&mut self) {
        self.skip_to(|byte| matches!(byte, b'\n' | b'\r'));
    }

    /// Stops at the first byte that is wanted, or at the end.
    #[inline(always)]
    pub(super) fn skip_to(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| is_wanted(byte)).unwrap_or(rest.len());
    }

    /// Moves past a `/* … */` and the comments nested in it, and tells whether it is closed.
    /// One that is not reaches to the last `*/`, or else to the end of the file.
    pub(super) fn skip_block_comment(&mut self) -> bool {
        let (mut depth, mut last_closer) = (0usize, self.text.len());
        while !self.is_at_end() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => (self.at, depth) = (self.at + 2, depth + 1),
                (b'*', b'/') => {
                    (self.at, depth, last_closer) = (self.at + 2, depth - 1, self.at + 2)
                }
                _ => self.at += 1,
            }
            if depth == 0 {
                return true;
            }
        }
        self.at = last_closer;
        false
    }

    /// Moves past a string literal, which ends with its line at the latest.
    pub(super) fn skip_string(&mut self) -> Result<(), BadString> {
        let mut outcome = Ok(());
        self.at += 1;
        loop {
            self.skip_to(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
            if self.is_at_line_end() {
                return Err(BadString::Unclosed);
            }
            let byte = self.peek(0);
            self.at += 1;
            match byte {
                b'"' => return outcome,
                b'\\' if matches!(self.peek(0), b'\\' | b'\'' | b'"' | b't' | b'n') => self.at += 1,
                _ => outcome = outcome.and(Err(BadString::Escape(self.at - 1))),
            }
        }
    }

    /// Moves past a `[{ … }]`, and tells whether it is closed before the end of the file.
    pub(super) fn skip_code_block(&mut self) -> bool {
        while let Some(found) = self.rest().find('}') {
            self.at += found + 1;
            match self.peek(0) {
                b']' => {
                    self.at += 1;
                    return true;
                }
                // llvm-tblgen takes braces in pairs, so `}}]` is still code.
                b'}' => self.at += 1,
                _ => {}
            }
        }
        self.at = self.text.len();
        false
    }

    /// Moves past a number, or a name that starts with digits, and gives the kind of that token.
    pub(super) fn skip_number(&mut self) -> u8 {
        let is_signed = !self.peek(0).is_ascii_digit();
        match [self.peek(0), self.peek(1), self.peek(2)] {
            [b'0', b'x', first] if first.is_ascii_hexdigit() => {
                self.at += 2;
                self.skip_to(|byte| !byte.is_ascii_hexdigit());
            }
            [b'0', b'b', b'0' | b'1'] => {
                self.at += 2;
                self.skip_to(|byte| !matches!(byte, b'0' | b'1'));
            }
            _ => {
                self.at += 1;
                self.skip_to(|byte| !byte.is_ascii_digit());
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
