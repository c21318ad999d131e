//! Reads LLVM IR's spelling of types, attributes and declarations. Definitions and `.ll` files both
//! go through it, so they agree on what a valid value is.

mod attribute;
mod declaration;
mod global;
mod llvm_type;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::str::FromStr;

pub(crate) use declaration::read_module;
pub use declaration::{Written, WrittenDeclaration, WrittenType};
pub use global::WrittenGlobal;
pub(crate) use global::read_global;

use crate::ir::{Attribute, Error, LlvmType, Type};

/// What is wrong with a text, and where.
#[derive(Debug)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub message: String,
    pub range: Range<usize>,
}

/// What the compiler needs to know of a [`SyntaxError`] to give it a code.
#[derive(Clone, Copy, Debug)]
pub enum SyntaxErrorKind {
    /// The text does not follow the grammar.
    Grammar,
    /// A word stands where an attribute must, and no attribute has that name.
    UnknownAttribute,
    /// An attribute is known, and its value is wrong.
    InvalidValue,
    /// The module as a whole is too large.
    Limit,
}

impl SyntaxError {
    pub fn new(message: String, range: Range<usize>) -> Self {
        Self { kind: SyntaxErrorKind::Grammar, message, range }
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self::Syntax(error.message)
    }
}

type Read<T> = Result<T, SyntaxError>;

/// Gives the text after `%name = type`.
pub type NamedTypes<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// Gives the struct, the union or the alias that a definition file has under a name.
pub type SourceTypes<'a> = &'a dyn Fn(&str) -> Option<Type>;

/// The most types that one reader makes. There is a limit because named types can double at each
/// level.
const MOST_TYPES: usize = 1 << 16;

/// A position in a text.
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    named_types: NamedTypes<'a>,
    /// None outside a definition file, where nothing can wait for a target.
    source_types: Option<SourceTypes<'a>>,
    /// None outside a module.
    data_layout: Option<&'a str>,
    depth: usize,
    types_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, at: usize, named_types: NamedTypes<'a>) -> Self {
        Self {
            text,
            at,
            named_types,
            source_types: None,
            data_layout: None,
            depth: 0,
            types_left: MOST_TYPES,
        }
    }

    /// How many types it has read, with those inside named ones.
    pub fn types_read(&self) -> usize {
        MOST_TYPES - self.types_left
    }

    /// For a module's text, in which `addrspace("A")` and the like have a meaning.
    pub fn with_data_layout(self, data_layout: &'a str) -> Self {
        Self { data_layout: Some(data_layout), ..self }
    }

    /// For a definition file, in which `usize`, `size_of(Span)` and the like have a meaning.
    pub fn for_definitions(text: &'a str, source_types: SourceTypes<'a>) -> Self {
        Self { source_types: Some(source_types), ..Self::new(text, 0, &|_| None) }
    }

    /// Reads one thing that is all of the text.
    pub fn whole<T>(mut self, read: fn(&mut Self) -> Read<T>) -> Read<T> {
        let value = read(&mut self)?;
        if self.rest().is_empty() { Ok(value) } else { Err(self.expected("nothing more")) }
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        let mut rest = &self.text[self.at..];
        loop {
            rest = rest.trim_ascii_start();
            if rest.starts_with(';') {
                rest = rest.split_once(['\n', '\r']).map_or("", |(_, after)| after);
            } else if let Some(comment) = rest.strip_prefix("/*") {
                rest = comment.split_once("*/").map_or("", |(_, after)| after);
            } else {
                return rest;
            }
        }
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token);
        if is_next {
            self.at = self.start() + token.len();
        }
        is_next
    }

    pub fn expect(&mut self, token: &str) -> Read<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// The next keyword, name or number; empty if something else is next.
    pub fn peek_word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..word_length(rest)]
    }

    /// Passes over a word or a string with the sigil before it, or else one character. It gives
    /// where that starts, and its text.
    pub fn token(&mut self) -> Option<(usize, &'a str)> {
        let rest = self.rest();
        let (start, first) = (self.text.len() - rest.len(), rest.chars().next()?);
        let sigil = usize::from(matches!(first, '@' | '%' | '$' | '!' | '#' | '^'));
        let length = match rest[sigil..].strip_prefix('"') {
            Some(inner) => inner.find('"').map_or(rest.len(), |end| sigil + end + 2),
            None => (sigil + word_length(&rest[sigil..])).max(first.len_utf8()),
        };
        self.at = start + length;
        Some((start, &rest[..length]))
    }

    fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.eat(word);
        word
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    /// The value of the next word in a table.
    fn one_of<T: Copy>(&mut self, table: &[(T, &str)]) -> Read<T> {
        let word = self.peek_word();
        if let Some(&(value, _)) = table.iter().find(|row| row.1 == word) {
            self.eat(word);
            return Ok(value);
        }
        let names: Vec<String> = table.iter().map(|row| format!("`{}`", row.1)).collect();
        Err(self.expected(&format!("one of {}", names.join(", "))))
    }

    fn number<T: TryFrom<i128>>(&mut self, what: &str) -> Read<T> {
        let word = self.peek_word();
        let value = match word.strip_prefix("u0x") {
            Some(digits) => i128::from_str_radix(digits, 16).ok(),
            None => word.parse().ok(),
        };
        let value = value.and_then(|it| it.try_into().ok()).ok_or_else(|| self.expected(what))?;
        self.word();
        Ok(value)
    }

    fn string(&mut self) -> Read<String> {
        let quoted = self.rest().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (raw, after) = quoted.ok_or_else(|| self.expected("a string in quotes"))?;
        let start = self.start();
        self.at = self.text.len() - after.len();
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        let (mut bytes, mut rest) = (Vec::new(), raw.as_bytes());
        while let Some(&first) = rest.first() {
            let (byte, length) = match *rest {
                [b'\\', b'\\', ..] => (b'\\', 2),
                [b'\\', high, low, ..] => match (digit(high), digit(low)) {
                    (Some(high), Some(low)) => (high << 4 | low, 3),
                    _ => (first, 1),
                },
                _ => (first, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        String::from_utf8(bytes).map_err(|_| self.error_since(start, "this string is not UTF-8"))
    }

    /// What follows `@` or `%`.
    pub fn name(&mut self) -> Read<String> {
        match self.peek_word() {
            "" if self.rest().starts_with('"') => self.string(),
            "" => Err(self.expected("a name")),
            _ => Ok(self.word().into()),
        }
    }

    /// Reads one or more items with commas between them.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = alloc::vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn parenthesised<T>(&mut self, inner: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.expect("(")?;
        let value = inner(self)?;
        self.expect(")")?;
        Ok(value)
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        let (start, rest) = (self.start(), self.rest());
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let found = &rest[..self.peek_word().len().max(first)];
        match found {
            "" => SyntaxError::new(format!("expected {what}"), self.at..self.at),
            _ if found.starts_with(|it: char| it.is_whitespace() || it.is_control()) => {
                SyntaxError::new(
                    format!("expected {what}, found `{}`", found.escape_default()),
                    start..start + found.len(),
                )
            }
            _ => SyntaxError::new(
                format!("expected {what}, found `{found}`"),
                start..start + found.len(),
            ),
        }
    }

    fn error_since(&self, start: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(message.into(), start..self.at.max(start))
    }

    /// An error over all since `start`, unless `holds`.
    fn require(&self, holds: bool, start: usize, message: &str) -> Read<()> {
        if holds { Ok(()) } else { Err(self.error_since(start, message)) }
    }
}

impl FromStr for Attribute {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::new(text, 0, &|_| None).whole(Reader::attribute)?)
    }
}

impl FromStr for LlvmType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::new(text, 0, &|_| None).whole(Reader::llvm_type)?)
    }
}

/// Reads a scalar such as `u8`, or `llvm(…)`.
impl FromStr for Type {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.strip_prefix("llvm(").and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) => {
                Ok(Reader::for_definitions(inner, &|_| None).whole(Reader::open_type)?.into())
            }
            None => Self::named(text).ok_or_else(|| Error::Syntax(format!("`{text}` is no type"))),
        }
    }
}

/// Whether a byte may stand in a keyword, a name or a number.
pub fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'$')
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| is_word_part(byte)).count()
}
