//! Keeps the text that only a dialect's C++ can take apart.

use alloc::string::String;

use super::Parser;
use crate::{Error, Parameter, Printer, Type, Visit, Visitor};

/// A body that only C++ can parse, kept as it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpaqueBody {
    text: String,
    self_type: Option<Type>,
}

impl OpaqueBody {
    /// All that follows the mnemonic, such as `<1, 2>`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The type after the attribute, if one was written.
    pub fn self_type(&self) -> Option<Type> {
        self.self_type.clone()
    }
}

impl Parameter for OpaqueBody {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let (start, end) = match parser.is_stripped {
            true => (parser.position, parser.stripped_body_end()?),
            false => (parser.token_end, parser.text.len()),
        };
        if parser.is_stripped && start == end {
            return Err(parser.expected("a value"));
        }
        Ok(Self { text: parser.take_text(start, end)?, self_type: parser.self_type() })
    }

    fn print(&self, printer: &mut Printer) {
        printer.write(&self.text);
    }
}

/// One parameter that only C++ can parse, kept as it was written. It reaches to the next comma or
/// closing bracket.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueValue(String);

impl OpaqueValue {
    /// The text, such as `DW_TAG_base_type`.
    pub fn text(&self) -> &str {
        &self.0
    }
}

impl Parameter for OpaqueValue {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let end = parser.stripped_body_end()?;
        if end == parser.position {
            return Err(parser.expected("a value"));
        }
        parser.take_text(parser.position, end).map(Self)
    }

    fn print(&self, printer: &mut Printer) {
        printer.write(&self.0);
    }
}

impl Visit for OpaqueBody {
    fn visit(&mut self, visitor: &mut Visitor) {
        if !self.text.is_empty() {
            visitor.mark_opaque();
        }
        self.self_type.visit(visitor);
    }
}

impl Visit for OpaqueValue {
    fn visit(&mut self, visitor: &mut Visitor) {
        visitor.mark_opaque();
    }
}

impl Parser<'_> {
    /// Reads the text from `start` to `end`, and leaves out the spaces at its end.
    fn take_text(&mut self, start: usize, end: usize) -> Result<String, Error> {
        let end = start + self.text[start..end].trim_ascii_end().len();
        let text = self.opaque_text(start, end)?;
        self.advance_to(end);
        Ok(text)
    }

    /// The end of a body that was written without its name. It is one bracketed group, or else the
    /// text up to the next delimiter.
    fn stripped_body_end(&self) -> Result<usize, Error> {
        if self.peek() == b'<' {
            return self.group_end(self.position);
        }
        let mut at = self.position;
        loop {
            at = match self.byte_at(at) {
                b'<' | b'[' | b'{' | b'(' => self.group_end(at)?,
                b'"' => self.string_end(at)?,
                b'-' if self.byte_at(at + 1) == b'>' => at + 2,
                0 | b',' | b'>' | b']' | b'}' | b')' => return Ok(at),
                _ => at + 1,
            };
        }
    }
}
