//! Keeps the text that only a dialect's C++ can take apart.

use alloc::string::String;

use super::Parser;
use crate::builtin::DistinctAttr;
use crate::value::opaque_text::OpaqueText;
use crate::value::printer::Nested;
use crate::{Error, Parameter, Part, Printer, Type, Visit, Visitor};

/// An alias whose text is no longer than this is written out in opaque text.
const LONGEST_WRITTEN_OUT: usize = 32;

/// A body that only C++ can parse, kept as it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpaqueBody {
    text: OpaqueText,
    self_type: Option<Type>,
}

impl OpaqueBody {
    /// All that follows the mnemonic, such as `<1, 2>`.
    pub fn text(&self) -> String {
        self.text.written_out()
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
        self.text.print(printer);
    }
}

/// One parameter that only C++ can parse, kept as it was written. It reaches to the next comma or
/// closing bracket.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueValue(OpaqueText);

impl OpaqueValue {
    /// The text, such as `DW_TAG_base_type`.
    pub fn text(&self) -> String {
        self.0.written_out()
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
        self.0.print(printer);
    }
}

impl Visit for OpaqueBody {
    fn visit(&mut self, visitor: &mut Visitor) {
        if !self.text.is_empty() {
            self.text.visit(visitor);
        }
        self.self_type.visit(visitor);
    }
}

impl Visit for OpaqueValue {
    fn visit(&mut self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

impl Parser<'_> {
    /// Reads the text from `start` to `end`, and leaves out the spaces at its end.
    fn take_text(&mut self, start: usize, end: usize) -> Result<OpaqueText, Error> {
        let end = start + self.text[start..end].trim_ascii_end().len();
        let text = self.opaque_text(start, end)?;
        self.advance_to(end);
        Ok(text)
    }

    /// Text that is kept as it is, but for its aliases and its `distinct` attributes. The value
    /// holds those itself, so that it means the same outside of its file.
    pub(super) fn opaque_text(&mut self, start: usize, end: usize) -> Result<OpaqueText, Error> {
        let (mut text, mut copied, mut at) = (OpaqueText::default(), start, start);
        while at < end {
            let (after, part) = match self.byte_at(at) {
                b'"' => (self.string_end(at)?, None),
                b'#' | b'!' => self.alias_in_text(at, end)?,
                b'd' => self.distinct_in_text(at, end)?,
                _ => (at + 1, None),
            };
            if let Some(part) = part {
                text.push_str(&self.text[copied..at]);
                let short = Nested::from(&part).excerpt(LONGEST_WRITTEN_OUT);
                match short.len() <= LONGEST_WRITTEN_OUT && !short.contains(DistinctAttr::OPENING) {
                    true => text.push_str(&short),
                    false => text.push_part(part),
                }
                copied = after;
            }
            at = after;
        }
        text.push_str(&self.text[copied..end]);
        // A name may end with `-`, as in `tuple<!a.b->`, and in opaque text that makes an arrow.
        if copied > start
            && !Parser::new(self.registry, &["<", &text.outline(), ">"].concat())
                .is_one_group(false)
        {
            let message = "with its aliases written out, this text has unbalanced brackets";
            return Err(Error::from(message).at(start));
        }
        Ok(text)
    }

    /// The end of the name at `sigil`, and its value if it is an alias.
    fn alias_in_text(&mut self, sigil: usize, end: usize) -> Result<(usize, Option<Part>), Error> {
        let after = self.name_end(sigil).min(end);
        let name = Some(&self.text[sigil..after]).filter(|_| self.byte_at(after) != b'<');
        let alias = name.and_then(|name| self.registry.aliases.known.get(name));
        // Reading it as an alias would add a level, which its value then takes over.
        let value = alias.map(|alias| self.use_alias(alias, self.depth + 1)).transpose()?;
        Ok((after, value.cloned()))
    }

    /// The end and the value of the `distinct` attribute at `start`, if one stands there.
    fn distinct_in_text(
        &mut self,
        start: usize,
        end: usize,
    ) -> Result<(usize, Option<Part>), Error> {
        let is_in_word = start > 0 && super::is_identifier_byte(self.byte_at(start - 1));
        let rest = self.text[start..end].strip_prefix(DistinctAttr::OPENING);
        let rest = rest.map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
        if is_in_word || !rest.is_some_and(|rest| rest.starts_with("]<")) {
            return Ok((start + 1, None));
        }
        let resume = self.token_end;
        self.reset(start);
        let (value, after) = (self.parse_part(false)?, self.token_end);
        self.reset(resume);
        Ok((after, Some(value)))
    }

    /// Whether all that is left would be read as one body without its name.
    pub(crate) fn is_one_value(&self) -> bool {
        self.stripped_body_end() == Ok(self.text.len())
    }

    /// Whether all that is left is one pair of angle brackets. With `may_end_in_type`, a colon and
    /// a type that ends in such a pair may follow.
    pub(crate) fn is_one_group(&mut self, may_end_in_type: bool) -> bool {
        let Ok(end) = self.group_end(self.position) else {
            return false;
        };
        self.advance_to(end);
        if !may_end_in_type || !self.eat_byte(b':') || !self.is_type_next() {
            return end == self.text.len();
        }
        let open = self.name_end(self.position);
        self.byte_at(open) == b'<' && self.group_end(open) == Ok(self.text.len())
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
