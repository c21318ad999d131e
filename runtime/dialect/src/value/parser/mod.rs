//! Reads MLIR's text. This file has the cursor, keywords and punctuation.

mod aliases;
mod literals;
mod opaque;
mod registry;
mod structs;
mod symbols;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub(crate) use aliases::read_aliases;
pub(crate) use literals::Number;
pub use opaque::{OpaqueBody, OpaqueValue};
pub use registry::Entry;
pub(crate) use registry::{Fallback, Registry, STUB};
pub use structs::StructParser;

use self::symbols::Tail;
use super::builtin::DistinctAttr;
use crate::error::error;
use crate::{Error, Parameter, Part, Type};

/// How deep attributes and types may nest. It bounds the stack of parsing, printing and dropping.
const MAX_DEPTH: usize = 256;

/// How much stack the nesting may take. Unoptimised parsers of very large definitions would
/// otherwise overflow a thread's usual 2 MB before they reach [`MAX_DEPTH`].
const MAX_STACK_BYTES: usize = 3 << 19;

/// How many bytes of dense storage one text may ask for, beyond a multiple of its own length.
const STORAGE_ALLOWANCE: usize = 256 << 20;

/// A cursor in MLIR text, given to hooks. It always stands at a token, past spaces and comments.
///
/// `expect` and the `parse_*` methods fail with an error that has a position and says what was
/// expected. `eat` and the `parse_optional_*` methods consume nothing if there is no match.
#[derive(Debug)]
pub struct Parser<'a> {
    pub(crate) registry: &'a Registry,
    /// The text, cut off at the end of the innermost `#dialect<...>`.
    text: &'a str,
    position: usize,
    /// Where the previous token ended.
    token_end: usize,
    depth: usize,
    deepest: usize,
    /// How many bytes the aliases that were copied stand for.
    copied: usize,
    stack_start: usize,
    /// The type after the attribute whose body is being read.
    self_type: Option<Type>,
    /// Whether that body was written without `#dialect.name`. Then `text` does not end with it.
    is_stripped: bool,
    /// The `: type` after the body that is being read, which its format may go on into.
    tail: Option<Tail<'a>>,
    /// The definition that a parameter expects. It may be a copy of the one that is registered.
    wanted: Option<&'static Entry>,
    storage_left: usize,
    /// Set once the elements of a `dense` attribute are read a second time, as a splat. It stays
    /// set if that fails too, so that no enclosing attribute tries again.
    pub(crate) is_retrying: bool,
    /// Whether the text has named an attribute or a type that the registry lacks.
    pub(crate) has_met_stranger: bool,
    pub(crate) distinct: Option<BTreeMap<u64, DistinctAttr>>,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(crate) fn new(registry: &'a Registry, text: &'a str) -> Self {
        Self::starting_at(registry, text, 0)
    }

    #[inline]
    fn starting_at(registry: &'a Registry, text: &'a str, offset: usize) -> Self {
        let mut parser = Self {
            registry,
            text,
            position: 0,
            token_end: 0,
            depth: 0,
            deepest: 0,
            copied: 0,
            stack_start: stack_address(),
            self_type: None,
            is_stripped: false,
            tail: None,
            wanted: None,
            storage_left: STORAGE_ALLOWANCE.saturating_add(text.len().saturating_mul(16)),
            is_retrying: false,
            has_met_stranger: false,
            distinct: None,
        };
        parser.advance_to(offset);
        parser
    }

    /// The byte offset of the next token, for [`Error::at`].
    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether the body, or the whole text, has been read.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// An error at the next token.
    pub fn error(&self, message: &str) -> Error {
        Error::from(message).at(self.position)
    }

    /// An error at the next token: "expected `what`, found ...".
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let rest = self.text.get(self.position..).unwrap_or("");
        let word = rest.bytes().take(40).take_while(|&c| is_identifier_byte(c)).count();
        let error = match rest.chars().next() {
            None => error!("expected {what}, found nothing more"),
            Some('"') => error!("expected {what}, found {}", self.string_excerpt()),
            Some(next) if word == 0 => error!("expected {what}, found `{}`", next.escape_debug()),
            Some(_) => error!("expected {what}, found `{}`", &rest[..word]),
        };
        error.at(self.position)
    }

    fn string_excerpt(&self) -> &str {
        let end = self.string_end(self.position).ok().filter(|end| end - self.position <= 40);
        end.map_or("a string", |end| &self.text[self.position..end])
    }

    /// Reads a parameter, as `$name` in a format does.
    pub fn parse<T: Parameter>(&mut self) -> Result<T, Error> {
        T::parse(self)
    }

    /// Reads one or more items with commas between them.
    pub fn parse_list<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        loop {
            items.push(item(self)?);
            if !self.eat_byte(b',') {
                return Ok(items);
            }
        }
    }

    /// Reads any number of items with commas between them. It leaves a comma that no item follows.
    pub(crate) fn parse_items<T: Parameter>(
        &mut self,
        is_item_next: impl Fn(&Self) -> bool,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        let mut has_more = T::is_next(self);
        while has_more {
            items.push(T::parse(self)?);
            has_more = self.eat_before(",", &is_item_next);
        }
        Ok(items)
    }

    /// Consumes `mark` if it is next, and if what follows it passes the test.
    #[inline]
    pub(crate) fn eat_before(&mut self, mark: &str, test: impl FnOnce(&Self) -> bool) -> bool {
        let before = (self.position, self.token_end);
        let is_eaten = self.eat(mark) && test(self);
        if !is_eaten {
            (self.position, self.token_end) = before;
        }
        is_eaten
    }

    /// The keyword that is next, if `=` follows it.
    #[inline]
    pub(crate) fn peek_key(&self) -> Option<&'a str> {
        let word = self.peek_keyword()?;
        self.rest()[word.len()..].trim_ascii_start().starts_with(b"=").then_some(word)
    }

    pub(crate) fn parse_part(&mut self, is_type: bool) -> Result<Part, Error> {
        match is_type {
            true => self.parse_type().map(Part::Type),
            false => self.parse_attribute().map(Part::Attribute),
        }
    }

    /// Whether the next token is `token`, a keyword or punctuation.
    #[inline]
    pub fn is_next(&self, token: &str) -> bool {
        let (rest, token) = (self.rest(), token.as_bytes());
        if !rest.starts_with(token) {
            return false;
        }
        match (token, rest.get(token.len())) {
            ([b'-'], Some(b'>')) => false,
            ([first, ..], Some(&after)) if is_identifier_start(*first) => {
                !is_identifier_byte(after)
            }
            _ => !token.is_empty(),
        }
    }

    /// Consumes `token`, a keyword or punctuation, if it is next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_next(token);
        if found {
            self.advance_to(self.position + token.len());
        }
        found || token == ":" && self.enter_tail()
    }

    /// Consumes `token`, a keyword or punctuation.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Error {
        self.expected(&alloc::format!("`{token}`"))
    }

    /// The bare identifier that is next, without consuming it.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        let rest = self.rest();
        if !is_identifier_start(*rest.first()?) {
            return None;
        }
        let length = rest.iter().position(|&c| !is_identifier_byte(c)).unwrap_or(rest.len());
        self.text.get(self.position..self.position + length)
    }

    /// Reads a bare identifier, if one is next.
    pub fn parse_optional_keyword(&mut self) -> Option<&'a str> {
        let word = self.peek_keyword()?;
        self.skip(word.len());
        Some(word)
    }

    /// Reads a bare identifier.
    pub fn parse_keyword(&mut self) -> Result<&'a str, Error> {
        self.parse_optional_keyword().ok_or_else(|| self.expected("a keyword"))
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.position..).unwrap_or(&[])
    }

    /// The first byte of the next token, or 0 at the end.
    #[inline]
    pub(crate) fn peek(&self) -> u8 {
        self.byte_at(self.position)
    }

    #[inline]
    fn byte_at(&self, offset: usize) -> u8 {
        self.text.as_bytes().get(offset).copied().unwrap_or(0)
    }

    pub(crate) fn is_at_delimiter(&self) -> bool {
        matches!(self.peek(), 0 | b',' | b'>' | b')' | b']' | b'}')
    }

    #[inline]
    pub(crate) fn eat_byte(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.skip(1);
        }
        found
    }

    /// Reads what follows an item of a list. Returns `true` for a comma, and `false` for `close`.
    #[inline]
    pub(crate) fn list_continues(&mut self, close: u8) -> Result<bool, Error> {
        if self.eat_byte(b',') {
            Ok(true)
        } else if self.eat_byte(close) {
            Ok(false)
        } else {
            Err(self.expected_comma_or(close))
        }
    }

    #[cold]
    fn expected_comma_or(&self, close: u8) -> Error {
        self.expected(&alloc::format!("`,` or `{}`", char::from(close)))
    }

    /// Reads the items of a list that may be empty, and the bracket that closes it.
    pub(crate) fn parse_list_until<T>(
        &mut self,
        close: u8,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        let mut has_more = !self.eat_byte(close);
        while has_more {
            items.push(item(self)?);
            has_more = self.list_continues(close)?;
        }
        Ok(items)
    }

    /// Consumes a token of `length` bytes.
    #[inline]
    pub(crate) fn skip(&mut self, length: usize) {
        self.advance_to(self.position + length);
    }

    /// Moves the cursor to a position where it has been before.
    pub(crate) fn reset(&mut self, position: usize) {
        self.advance_to(position);
    }

    pub(crate) fn token_end(&self) -> usize {
        self.token_end
    }

    /// The text from `start` to the end of the last token.
    pub(crate) fn text_since(&self, start: usize) -> &'a str {
        self.text.get(start..self.token_end).unwrap_or("")
    }

    #[inline]
    fn advance_to(&mut self, token_end: usize) {
        (self.token_end, self.position) = (token_end, token_end);
        if self.byte_at(token_end) <= b'/' {
            self.skip_spaces();
        }
    }

    fn skip_spaces(&mut self) {
        let bytes = self.text.as_bytes();
        let mut at = self.position;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b' ' | b'\t' | b'\n' | b'\r' => at += 1,
                b'/' if bytes.get(at + 1) == Some(&b'/') => {
                    at += bytes[at..].iter().take_while(|c| !matches!(c, b'\n' | b'\r')).count();
                }
                _ => break,
            }
        }
        self.position = at;
    }

    /// Goes one level deeper. Each success is paired with a [`leave`](Self::leave).
    #[inline]
    pub(crate) fn enter(&mut self) -> Result<(), Error> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep(self.position));
        }
        if stack_address().abs_diff(self.stack_start) > MAX_STACK_BYTES {
            return Err(self.error("nested too deeply for 1.5 MB of stack"));
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        Ok(())
    }

    #[inline]
    pub(crate) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Allocates for `count` elements of `size` bytes. A short text can ask for very wide ones.
    pub(crate) fn allocate(&mut self, count: usize, size: usize) -> Result<Vec<u8>, Error> {
        self.charge_storage(count.saturating_mul(size))?;
        Ok(Vec::with_capacity(count * size))
    }

    pub(crate) fn charge_storage(&mut self, bytes: usize) -> Result<(), Error> {
        let left = self.storage_left.checked_sub(bytes);
        self.storage_left = left.ok_or_else(|| self.error("the values take more than 256 MB"))?;
        Ok(())
    }
}

#[inline]
fn stack_address() -> usize {
    let local = 0u8;
    (&raw const local).addr()
}

#[cold]
fn too_deep(position: usize) -> Error {
    error!("nested more than {MAX_DEPTH} levels deep").at(position)
}

#[inline]
fn is_identifier_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

#[inline]
pub(crate) fn is_identifier_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

pub(crate) fn is_bare_identifier(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is_identifier_start(first))
        && text.iter().all(|&byte| is_identifier_byte(byte))
}
