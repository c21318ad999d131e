//! Reads a dialect's attributes and types: `#dialect.name<...>`, `!dialect<...>`, or a bare body.

use alloc::sync::Arc;
use core::any::Any;
use core::mem::replace;

use super::aliases::MOST_COPIED;
use super::{Entry, Fallback, MAX_DEPTH, Parser, STUB, is_identifier_byte, too_deep};
use crate::builtin::{OpaqueAttr, OpaqueType, TypedAttr};
use crate::error::error;
use crate::value::definition::{Annotated, Erased, Form, is_type, sigil};
use crate::value::node::Node;
use crate::value::printer::Nested;
use crate::{Attribute, Definition, Error, Info, Part, Shared, Type};

/// The parts of `#dialect.name<...>` or `#dialect<name ...>`.
struct Symbol<'a> {
    is_type: bool,
    start: usize,
    dialect: &'a str,
    /// The mnemonic and the body.
    content: core::ops::Range<usize>,
    wanted: Option<&'static Entry>,
}

enum Scanned<'a> {
    Symbol(Symbol<'a>),
    Alias(&'a Part),
}

/// The `: type` after `#dialect.name<...>`.
#[derive(Debug)]
pub(super) struct Tail<'a> {
    /// The text up to the end of the type.
    text: &'a str,
    start: usize,
    ty: Type,
    is_entered: bool,
}

fn wanted<T: Definition>() -> Option<&'static Entry> {
    if const { matches!(T::INFO.form, Form::Builtin) } {
        None
    } else {
        Some(&const { Entry::of::<T>() })
    }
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
        convert(ty.clone()).ok_or_else(|| error!("the attribute cannot have the type `{ty:.200}`"))
    }

    /// Reads the body of a `T`, and verifies the value. The printer's test that a text reads back
    /// only compares the value, and so skips that.
    #[inline]
    pub(super) fn parse_checked<T: Definition>(&mut self) -> Result<T, Error> {
        let value = T::parse_body(self)?;
        if self.registry.stubs.is_none() {
            value.verify_erased()?;
        }
        Ok(value)
    }

    /// Reads a `T` in full, or its body alone.
    pub(crate) fn parse_definition<T: Definition>(&mut self) -> Result<T, Error> {
        let start = self.position;
        if self.is_body_next::<T>() {
            return self.parse_stripped();
        }
        let value = self.parse_in_full(is_type::<T>(), wanted::<T>(), T::INFO.form)?;
        self.charge_copy(start)?;
        let value = (value.erased() as &dyn Any).downcast_ref().cloned();
        value.ok_or_else(|| self.wrong_kind(start, T::INFO, is_type::<T>()))
    }

    /// As [`parse_definition`](Self::parse_definition), but shares the value of an alias.
    pub(crate) fn parse_shared<T: Definition>(&mut self) -> Result<Shared<T>, Error> {
        let start = self.position;
        if self.is_body_next::<T>() {
            return self.parse_stripped().map(Shared::new);
        }
        let value = self.parse_in_full(is_type::<T>(), wanted::<T>(), T::INFO.form)?;
        Shared::of(&value).ok_or_else(|| self.wrong_kind(start, T::INFO, is_type::<T>()))
    }

    #[inline]
    fn is_body_next<T: Definition>(&self) -> bool {
        // With `const`, rustc compiles for each `T` only the branches that it can take.
        (const { !matches!(T::INFO.form, Form::Builtin | Form::WithoutBody) })
            && self.peek() != sigil(is_type::<T>())
            && !self.is_stub_next(T::INFO.form)
    }

    /// While the printer tests its text, a stub between angle brackets stands for each bracketed
    /// body.
    fn is_stub_next(&self, form: Form) -> bool {
        form == Form::Bracketed && self.registry.stubs.is_some() && self.is_next("<")
    }

    fn parse_stripped<T: Definition>(&mut self) -> Result<T, Error> {
        let start = self.position;
        self.enter()?;
        let outer = (self.self_type.take(), replace(&mut self.is_stripped, true));
        let value = self.parse_checked();
        (self.self_type, self.is_stripped) = outer;
        self.leave();
        value.map_err(|error| error.at(start))
    }

    /// Two modules may each have a Rust type for one definition. This gives the `wanted` one,
    /// whichever is registered.
    fn parse_in_full(
        &mut self,
        is_type: bool,
        wanted: Option<&'static Entry>,
        form: Form,
    ) -> Result<Part, Error> {
        let read = |parser: &mut Parser<'_>| {
            parser.wanted = wanted;
            let value = parser.parse_part(is_type);
            parser.wanted = None;
            value
        };
        let (start, is_stub) = (self.position, self.is_stub_next(form) && self.eat("<"));
        let value = read(self)?;
        if is_stub {
            self.expect(">")?;
        }
        let is_other_copy = wanted.is_some_and(|entry| !(entry.holds)(value.erased()));
        if is_other_copy && self.alias_since(start).is_some() {
            let text = Nested::from(&value).excerpt(MOST_COPIED);
            self.charge_storage(text.len())?;
            return Ok(read(&mut Parser::new(self.registry, &text)).unwrap_or(value));
        }
        Ok(value)
    }

    #[cold]
    fn wrong_kind(&self, start: usize, info: &Info, is_type: bool) -> Error {
        match info.form {
            Form::Builtin => self.found_instead(start, info.summary()),
            _ => {
                self.found_instead(start, &alloc::format!("`{}{info}`", char::from(sigil(is_type))))
            }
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
        let start = self.position;
        let symbol = match self.scan_symbol(false)? {
            Scanned::Symbol(symbol) => symbol,
            Scanned::Alias(value) => {
                return value
                    .as_attribute()
                    .cloned()
                    .ok_or_else(|| self.found_instead(start, "an attribute"));
            }
        };
        let (colon, is_pretty) = (self.position, symbol.content.end == self.token_end);
        let (mut ty, mut tail) = (None, None);
        if self.eat_byte(b':') {
            let start = self.position;
            let ty = ty.insert(self.parse_type()?);
            let text = &self.text[..self.token_end];
            tail = is_pretty.then(|| Tail { text, start, ty: ty.clone(), is_entered: false });
        }
        let outer = replace(&mut self.tail, tail);
        let node = self.inside(&symbol, ty.clone(), Self::parse_registered);
        let attribute = self.finish_attribute(&symbol, node, ty, colon);
        self.tail = outer;
        attribute
    }

    /// Deals with a name that is not registered, and with the type after the `colon`. It is a
    /// function of its own so that its variables take no stack while the body is read.
    #[inline]
    fn finish_attribute(
        &mut self,
        symbol: &Symbol<'a>,
        node: Result<Option<Arc<Node>>, Error>,
        ty: Option<Type>,
        colon: usize,
    ) -> Result<Attribute, Error> {
        let attribute = match node? {
            Some(node) => Some(Attribute(node)),
            None => self.inside(symbol, ty.clone(), |parser, symbol| {
                parser.parse_unregistered(symbol, &parser.registry.attribute_fallbacks)
            })?,
        };
        let is_type_read = self.tail.as_ref().is_some_and(|tail| tail.is_entered);
        match (attribute, ty) {
            (None, ty) => {
                let text = self.opaque_text(symbol.content.start, symbol.content.end)?;
                Ok(OpaqueAttr::from_parts(symbol.dialect, text, ty).into())
            }
            (Some(attribute), Some(ty)) if !is_type_read => {
                self.with_trailing_type(attribute, ty).map_err(|error| error.at(colon))
            }
            (Some(attribute), _) => Ok(attribute),
        }
    }

    /// MLIR drops a trailing type that the attribute has no use for. Here it is refused, or kept
    /// where the context keeps other text that it does not understand.
    fn with_trailing_type(&self, attribute: Attribute, ty: Type) -> Result<Attribute, Error> {
        let typed = || attribute.cast::<dyn TypedAttr>().map(TypedAttr::ty);
        let info = attribute.info();
        let is_kept = info.has_interface("TypedAttr") || self.registry.allows_unregistered;
        match attribute.erased().trailing_type().or_else(typed) {
            Some(own) if own == ty => Ok(attribute),
            Some(own) => {
                Err(error!("expected the attribute's own type `{own:.200}`, found `{ty:.200}`"))
            }
            None if !is_kept || matches!(info.form, Form::Builtin) => {
                Err(error!("`#{info}` takes no type"))
            }
            None if ty.is_none() => Ok(attribute),
            None => Ok(Attribute(Node::share(Annotated { attribute, ty }))),
        }
    }

    pub(crate) fn parse_dialect_type(&mut self) -> Result<Type, Error> {
        let start = self.position;
        let symbol = match self.scan_symbol(true)? {
            Scanned::Symbol(symbol) => symbol,
            Scanned::Alias(value) => {
                return value.as_type().cloned().ok_or_else(|| self.found_instead(start, "a type"));
            }
        };
        self.parse_type_symbol(&symbol)
    }

    /// Reads a type in full, or one of `dialect` without the `!dialect.` before it.
    #[doc(hidden)]
    pub fn parse_type_in(&mut self, dialect: &'a str) -> Result<Type, Error> {
        // Dialects had types of this name before MLIR had one.
        let is_own = |name: &&str| {
            !self.is_type_next()
                || *name == "token" && self.registry.find(true, dialect, name).is_some()
        };
        let Some(name) = self.peek_keyword().filter(is_own) else {
            return self.parse_type();
        };
        let (start, mut end) = (self.position, self.position + name.len());
        if self.byte_at(end) == b'<' {
            end = self.group_end(end)?;
        }
        self.enter()?;
        self.advance_to(end);
        let symbol = Symbol { is_type: true, start, dialect, content: start..end, wanted: None };
        let ty = self.parse_type_symbol(&symbol);
        self.leave();
        ty
    }

    fn parse_type_symbol(&mut self, symbol: &Symbol<'a>) -> Result<Type, Error> {
        let outer = self.tail.take();
        let ty = match self.inside(symbol, None, Self::parse_registered) {
            Ok(Some(node)) => Ok(Type::from_shared(node)),
            Ok(None) => self.parse_unregistered_type(symbol),
            Err(error) => Err(error),
        };
        self.tail = outer;
        ty
    }

    fn parse_unregistered_type(&mut self, symbol: &Symbol<'a>) -> Result<Type, Error> {
        let hooked = self.inside(symbol, None, |parser, symbol| {
            parser.parse_unregistered(symbol, &parser.registry.type_fallbacks)
        });
        if let Some(ty) = hooked? {
            return Ok(ty);
        }
        let text = self.opaque_text(symbol.content.start, symbol.content.end)?;
        Ok(OpaqueType::from_parts(symbol.dialect, text).into())
    }

    /// At the end of a body, moves past the colon that follows it, if one does.
    pub(super) fn enter_tail(&mut self) -> bool {
        let is_at_end = self.is_at_end();
        let Some(tail) = self.tail.as_mut().filter(|tail| is_at_end && !tail.is_entered) else {
            return false;
        };
        tail.is_entered = true;
        (self.text, self.position) = (tail.text, tail.start);
        true
    }

    /// The type of the tail, if the cursor is at it. To parse it a second time would take
    /// exponential time where such attributes nest.
    #[inline]
    pub(crate) fn take_tail_type(&mut self) -> Option<Type> {
        let tail =
            self.tail.as_ref().filter(|tail| tail.is_entered && tail.start == self.position)?;
        let ty = tail.ty.clone();
        self.advance_to(tail.text.len());
        Some(ty)
    }

    /// Finds the end of the symbol by counting brackets. The body cannot be parsed yet, because it
    /// may need the type that follows it.
    #[inline]
    fn scan_symbol(&mut self, is_type: bool) -> Result<Scanned<'a>, Error> {
        let start = self.position;
        let name_end = self.name_end(start);
        let name = &self.text.as_bytes()[start + 1..name_end];
        let dot = name.iter().position(|&c| c == b'.').map(|dot| start + 1 + dot);
        let dialect = &self.text[start + 1..dot.unwrap_or(name_end)];
        if dialect.is_empty() {
            return Err(Error::from("expected the name of a dialect").at(start + 1));
        }
        let has_brackets = self.byte_at(name_end) == b'<';
        let end = if has_brackets { self.group_end(name_end)? } else { name_end };
        let content = match dot {
            Some(dot) => dot + 1..end,
            None if has_brackets => name_end + 1..end - 1,
            None => return self.parse_alias(&self.text[start..end]).map(Scanned::Alias),
        };
        self.advance_to(end);
        Ok(Scanned::Symbol(Symbol { is_type, start, dialect, content, wanted: self.wanted.take() }))
    }

    /// Lets `read` see only the mnemonic and the body, and leaves the cursor where it was.
    #[inline]
    fn inside<T>(
        &mut self,
        symbol: &Symbol<'a>,
        self_type: Option<Type>,
        read: fn(&mut Self, &Symbol<'a>) -> T,
    ) -> T {
        let (text, resume) = (self.text, self.token_end);
        let outer =
            (replace(&mut self.self_type, self_type), replace(&mut self.is_stripped, false));
        self.text = &text[..symbol.content.end];
        self.advance_to(symbol.content.start);
        let value = read(self, symbol);
        (self.self_type, self.is_stripped) = outer;
        self.text = text;
        self.advance_to(resume);
        value
    }

    /// Returns `None` for a name that is not registered.
    fn parse_registered(&mut self, symbol: &Symbol<'a>) -> Result<Option<Arc<Node>>, Error> {
        let mnemonic = self.peek_keyword();
        let entry =
            mnemonic.and_then(|name| self.registry.find(symbol.is_type, symbol.dialect, name));
        let Some(entry) = entry else {
            return Ok(None);
        };
        let entry = symbol.wanted.filter(|wanted| wanted.is_named_like(entry)).unwrap_or(entry);
        self.skip(entry.info.mnemonic().len());
        let value = (entry.parse)(self).map_err(|error| error.at(symbol.start))?;
        if self.is_at_end() { Ok(Some(value)) } else { Err(self.left_over(entry.info)) }
    }

    #[cold]
    fn left_over(&self, info: &Info) -> Error {
        self.expected(&alloc::format!("the end of `{info}`"))
    }

    /// Asks the dialect's latest hook. Returns `None` if the text is to be kept as it is.
    fn parse_unregistered<T>(
        &mut self,
        symbol: &Symbol<'a>,
        hooks: &[(&str, Fallback<T>)],
    ) -> Result<Option<T>, Error> {
        let start = self.position;
        if let Some((_, hook)) = hooks.iter().rfind(|(dialect, _)| *dialect == symbol.dialect) {
            match hook(self).map_err(|error| error.at(symbol.start))? {
                Some(value) if self.is_at_end() => return Ok(Some(value)),
                Some(_) => return Err(self.expected("the end of the body")),
                None => self.reset(start),
            }
        }
        self.has_met_stranger |= symbol.dialect != STUB;
        self.check_unregistered(symbol).map(|()| None)
    }

    fn check_unregistered(&self, symbol: &Symbol<'a>) -> Result<(), Error> {
        let Symbol { dialect, start, is_type, .. } = *symbol;
        let is_closed = !self.registry.allows_unregistered || dialect == "builtin";
        if is_closed && self.registry.knows_dialect(dialect) {
            let kind = if is_type { "a type" } else { "an attribute" };
            Err(self.expected(&alloc::format!("{kind} of the dialect `{dialect}`")))
        } else if !self.registry.allows_unregistered {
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
                // One lookup passes most bytes.
                _ if is_identifier_byte(byte) => {}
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
}
