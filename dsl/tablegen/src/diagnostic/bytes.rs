//! Finds the strings that decoding has changed.

use super::Diagnostics;
use super::catalog::language::INVALID_BYTES;
use crate::source::Span;

impl Diagnostics {
    /// Reports a string that held invalid bytes. `violated` is the encoding that its file breaks,
    /// if any.
    pub fn check_bytes(&mut self, string: &str, span: Span, violated: Option<&str>) {
        const MARK: char = char::REPLACEMENT_CHARACTER;
        if let Some(encoding) = violated
            && let Some(at) = string.find(MARK)
        {
            let message = format!("this string has bytes that are not valid {encoding}");
            self.lint(INVALID_BYTES, span.part(at..at + MARK.len_utf8()), message)
                .note("U+FFFD stands in their place")
                .help("save the file as UTF-8");
        }
    }
}
