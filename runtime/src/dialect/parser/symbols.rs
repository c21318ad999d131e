//! Reads a dialect's attributes and types: `#dialect.name<...>`, `!dialect<...>`, or a bare body.

use alloc::string::String;
use alloc::sync::Arc;
use core::any::Any;
use core::mem::replace;

use super::{MAX_DEPTH, Parser, is_identifier_byte, too_deep};
use crate::dialect::builtin::{OpaqueAttr, OpaqueType, TypedAttr};
use crate::dialect::definition::{Erased, Form, is_type};
use crate::dialect::error::error;
use crate::dialect::{Attribute, Definition, Error, Implementation, Info, Printer, Type};

/// The parts of `#dialect.name<...>` or `#dialect<name ...>`.
struct Symbol<'a> {
    is_type: bool,
    start: usize,
    dialect: &'a str,
    /// The mnemonic and the body.
    content: core::ops::Range<usize>,
}

impl<'a> Parser<'a> {
    /// The type that follows the attribute whose body is being read, if there is one.
    pub fn self_type(&self) -> Option<Type> {
        self.self_type.clone()
    }

    /// The self type as a `T`, or the error that it is missing or of another kind.
    #[doc(hidden)]
    pub fn self_type_as<T>(&self, convert: fn(Type) -> Option<T>) -> Result<T, Error> {
        let ty = self.self_type().ok_or("expected `:` and a type after the attribute")?;
        convert(ty.clone()).ok_or_else(|| error!("the attribute cannot have the type `{ty}`"))
    }

    /// Reads a `T` in full, or its body alone.
    pub(crate) fn parse_definition<T: Definition>(&mut self) -> Result<T, Error> {
        let start = self.position;
        let sigil = if is_type::<T>() { b'!' } else { b'#' };
        // With `const`, rustc compiles for each `T` only the branches that it can take.
        if const { matches!(T::INFO.form, Form::WithBody) } && self.peek() != sigil {
            self.enter()?;
            let outer = (self.self_type.take(), replace(&mut self.is_stripped, true));
            let value = T::parse_body(self);
            (self.self_type, self.is_stripped) = outer;
            self.leave();
            return value.and_then(|value| value.verify().map(|()| value)).map_err(|e| e.at(start));
        }
        let value = if const { is_type::<T>() } {
            (self.parse_type()?.erased() as &dyn Any).downcast_ref().cloned()
        } else {
            (&*self.parse_attribute()?.0 as &dyn Any).downcast_ref().cloned()
        };
        value.ok_or_else(|| self.wrong_kind(start, T::INFO, sigil))
    }

    #[cold]
    fn wrong_kind(&self, start: usize, info: &Info, sigil: u8) -> Error {
        match info.form {
            Form::Builtin => self.found_instead(start, info.summary()),
            _ => self.found_instead(start, &alloc::format!("`{}{info}`", char::from(sigil))),
        }
    }

    /// The error that what was read since `start` is not `what`.
    #[cold]
    pub(crate) fn found_instead(&self, start: usize, what: &str) -> Error {
        let text = self.text_since(start);
        let end = text.char_indices().nth(60).map_or(text.len(), |(end, _)| end);
        let more = if end < text.len() { "..." } else { "" };
        error!("expected {what}, found `{}{more}`", &text[..end]).at(start)
    }

    pub(crate) fn parse_dialect_attribute(&mut self) -> Result<Attribute, Error> {
        let symbol = self.scan_symbol(false)?;
        let colon = self.position;
        let ty = if self.eat_byte(b':') { Some(self.parse_type()?) } else { None };
        let Some(value) = self.parse_symbol(&symbol, ty.clone())? else {
            let text = &self.text[symbol.content];
            return Ok(OpaqueAttr::from_parts(symbol.dialect, text, ty).into());
        };
        match ty {
            Some(ty) => check_trailing_type(value, &ty).map_err(|error| error.at(colon)),
            None => Ok(Attribute(value)),
        }
    }

    pub(crate) fn parse_dialect_type(&mut self) -> Result<Type, Error> {
        let symbol = self.scan_symbol(true)?;
        Ok(match self.parse_symbol(&symbol, None)? {
            Some(value) => Type::from_shared(value),
            None => OpaqueType::from_parts(symbol.dialect, &self.text[symbol.content]).into(),
        })
    }

    /// Finds the end of the symbol by counting brackets. The body cannot be parsed yet, because it
    /// may need the type that follows it.
    fn scan_symbol(&mut self, is_type: bool) -> Result<Symbol<'a>, Error> {
        let start = self.position;
        let name = &self.rest()[1..];
        let length = name.iter().take_while(|&&c| is_identifier_byte(c) || c == b'-').count();
        let name_end = start + 1 + length;
        let dot = name[..length].iter().position(|&c| c == b'.').map(|dot| start + 1 + dot);
        let dialect = &self.text[start + 1..dot.unwrap_or(name_end)];
        if dialect.is_empty() {
            return Err(Error::from("expected the name of a dialect").at(start + 1));
        }
        let has_brackets = self.byte_at(name_end) == b'<';
        let end = if has_brackets { self.group_end(name_end)? } else { name_end };
        let content = match dot {
            Some(dot) => dot + 1..end,
            None if has_brackets => name_end + 1..end - 1,
            None => {
                let alias = &self.text[start..end];
                let error = error!("expected `.` or `<` after `{alias}`: there are no aliases");
                return Err(error.at(end));
            }
        };
        self.advance_to(end);
        Ok(Symbol { is_type, start, dialect, content })
    }

    /// Reads the mnemonic and the body, and leaves the cursor where it was. Returns `None` for an
    /// unknown dialect.
    fn parse_symbol(
        &mut self,
        symbol: &Symbol<'a>,
        self_type: Option<Type>,
    ) -> Result<Option<Arc<dyn Erased>>, Error> {
        let (text, resume) = (self.text, self.token_end);
        let outer =
            (replace(&mut self.self_type, self_type), replace(&mut self.is_stripped, false));
        self.text = &text[..symbol.content.end];
        self.advance_to(symbol.content.start);
        let value = self.parse_content(symbol);
        (self.self_type, self.is_stripped) = outer;
        self.text = text;
        self.advance_to(resume);
        value
    }

    fn parse_content(&mut self, symbol: &Symbol<'a>) -> Result<Option<Arc<dyn Erased>>, Error> {
        let mnemonic = self.peek_keyword();
        let entry =
            mnemonic.and_then(|name| self.context.find(symbol.is_type, symbol.dialect, name));
        let Some(entry) = entry else {
            return self.check_unregistered(symbol).map(|()| None);
        };
        self.skip(entry.info.mnemonic().len());
        let value = (entry.parse)(self).map_err(|error| error.at(symbol.start))?;
        if self.is_at_end() { Ok(Some(value)) } else { Err(self.left_over(entry.info)) }
    }

    #[cold]
    fn left_over(&self, info: &Info) -> Error {
        self.expected(&alloc::format!("the end of `{info}`"))
    }

    fn check_unregistered(&self, symbol: &Symbol<'a>) -> Result<(), Error> {
        let Symbol { dialect, start, is_type, .. } = *symbol;
        if self.context.knows_dialect(dialect) {
            let kind = if is_type { "a type" } else { "an attribute" };
            Err(self.expected(&alloc::format!("{kind} of the dialect `{dialect}`")))
        } else if !self.context.allows_unregistered {
            Err(error!("the dialect `{dialect}` is not registered").at(start))
        } else if !super::is_bare_identifier(dialect.as_bytes()) {
            Err(error!("`{dialect}` cannot be the name of a dialect").at(start))
        } else {
            Ok(())
        }
    }

    /// The offset after the bracket that closes the one at `open`.
    pub(crate) fn group_end(&self, open: usize) -> Result<usize, Error> {
        let bytes = self.text.as_bytes();
        // A level of nesting may have several brackets.
        let mut closers = [0; 2 * MAX_DEPTH];
        let (mut depth, mut at) = (0, open);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'<' | b'[' | b'{' | b'(' => {
                    let closer = if byte == b'(' { b')' } else { byte + 2 };
                    *closers.get_mut(depth).ok_or_else(|| too_deep(at))? = closer;
                    depth += 1;
                }
                b'>' | b']' | b'}' | b')' => {
                    if closers[depth - 1] != byte {
                        break;
                    }
                    depth -= 1;
                    if depth == 0 {
                        return Ok(at + 1);
                    }
                }
                b'-' if bytes.get(at + 1) == Some(&b'>') => at += 1,
                b'"' => at = self.string_end(at)? - 1,
                _ => {}
            }
            at += 1;
        }
        Err(error!("expected `{}` to close a bracket", char::from(closers[depth - 1])).at(at))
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

/// Refuses a trailing type that the attribute has no use for. MLIR would drop it in silence.
fn check_trailing_type(value: Arc<dyn Erased>, ty: &Type) -> Result<Attribute, Error> {
    let typed = || Implementation::cast::<dyn TypedAttr>(&*value).map(TypedAttr::ty);
    match value.trailing_type().or_else(typed) {
        Some(own) if own == *ty => Ok(Attribute(value)),
        Some(own) => Err(error!("expected the attribute's own type `{own}`, found `{ty}`")),
        None => Err(error!("`#{}` takes no type", value.info())),
    }
}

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

impl crate::dialect::Parameter for OpaqueBody {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let (start, end) = match parser.is_stripped {
            true => (parser.position, parser.stripped_body_end()?),
            false => (parser.token_end, parser.text.len()),
        };
        if parser.is_stripped && start == end {
            return Err(parser.expected("a value"));
        }
        let text = parser.text[start..end].trim_ascii_end().into();
        parser.advance_to(end);
        Ok(Self { text, self_type: parser.self_type() })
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

impl crate::dialect::Parameter for OpaqueValue {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let end = parser.stripped_body_end()?;
        let text = parser.text[parser.position..end].trim_ascii_end();
        if text.is_empty() {
            return Err(parser.expected("a value"));
        }
        parser.advance_to(end);
        Ok(Self(text.into()))
    }

    fn print(&self, printer: &mut Printer) {
        printer.write(&self.0);
    }
}
