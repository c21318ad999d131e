//! Writes an attribute or a type in full, as `#dialect.name<...>` or `#dialect<...>`, or as its
//! body alone.

use alloc::string::String;

use super::{Nested, Place, Printer};
use crate::value::definition::{Form, Info, sigil};
use crate::value::parser::{Parser, Registry, is_identifier_byte};

impl Printer {
    #[inline]
    pub(crate) fn print_in_full(&mut self, nested: Nested<'_>) {
        if !self.substitutes(nested, Place::Full) {
            self.write_out(nested);
        }
    }

    /// Writes the value itself, whatever the mode does with those that it holds.
    pub(crate) fn write_out(&mut self, nested: Nested<'_>) {
        let info = nested.value.info();
        if self.spelling.is_some() || info.is_ambiguous {
            self.spelt(nested, |printer| printer.write_symbol(nested, info));
        } else {
            self.write_symbol(nested, info);
        }
    }

    #[inline]
    pub(super) fn write_symbol(&mut self, nested: Nested<'_>, info: &Info) {
        if info.form == Form::Builtin {
            return nested.value.print(self);
        }
        assert!(
            !info.mnemonic().is_empty() || !self.is_for_reading(),
            "a definition of `{}` has no mnemonic, so its values have no text",
            info.dialect()
        );
        let name = self.open_symbol(nested.is_type, info.dialect());
        self.write(info.mnemonic());
        let body = self.out.len();
        nested.value.print(self);
        self.finish_symbol(nested, info, name, body);
    }

    pub(crate) fn print_body(&mut self, nested: Nested<'_>) {
        self.spelt(nested, |printer| nested.value.print(printer));
    }

    /// Writes the body without `#dialect.name`, unless it could not be read like that.
    pub(crate) fn print_stripped(&mut self, nested: Nested<'_>) {
        let (info, start) = (nested.value.info(), self.out.len());
        if matches!(info.form, Form::Builtin | Form::WithoutBody) || self.must_qualify(nested, info)
        {
            return self.print_in_full(nested);
        } else if self.substitutes(nested, Place::Stripped) {
            return;
        } else if info.form == Form::Bracketed {
            return self.print_body(nested);
        }
        // An open body is a part of the text around it, and so is spelt along with that. If it is
        // misread there, a later try writes its name. As in MLIR, an empty one gets it at once.
        if self.spelling.is_some() {
            nested.value.print(self);
            if self.out.len() == start {
                self.print_in_full(nested);
            }
            return;
        }
        self.print_body(nested);
        let body = self.out[start..].trim_ascii_start();
        let is_misread = body.first().is_none_or(|&first| first == sigil(nested.is_type))
            || info.form == Form::Opaque && !scan(body, |parser| parser.is_one_value());
        if is_misread {
            let body = self.out.split_off(start);
            let name = self.open_symbol(nested.is_type, info.dialect());
            self.write(info.mnemonic());
            let start = self.out.len();
            self.out.extend(body);
            self.finish_symbol(nested, info, name, start);
        }
    }

    /// A body alone has no place for the type after it. An ambiguous format tries it all the same,
    /// since the body may imply the type.
    fn must_qualify(&mut self, nested: Nested<'_>, info: &Info) -> bool {
        match self.spelling {
            Some(_) => self.holds_place(),
            None if info.form == Form::Bracketed => false,
            None => nested.value.trailing_type().is_some_and(|ty| !ty.is_none()),
        }
    }

    #[inline]
    fn finish_symbol(&mut self, nested: Nested<'_>, info: &Info, name: usize, body: usize) {
        if self.out.get(body).is_some_and(|&first| is_identifier_byte(first)) {
            self.out.insert(body, b' ');
        }
        let ty = nested.value.trailing_type();
        let may_end_in_type = !nested.is_type && ty.is_none() && self.spelling.is_none();
        let is_pretty = match info.form {
            Form::Bracketed => info.has_pretty_name,
            _ => is_pretty(&self.out[name..], may_end_in_type),
        };
        if !is_pretty {
            self.bracket_symbol(name);
        }
        if let Some(ty) = ty.filter(|ty| !ty.is_none() || self.holds_place()) {
            self.write(" : ");
            self.print_type(&ty);
        }
    }

    /// Writes a symbol of an unregistered dialect.
    pub(crate) fn print_opaque(
        &mut self,
        is_type: bool,
        dialect: &str,
        text: impl FnOnce(&mut Self),
    ) {
        let name = self.open_symbol(is_type, dialect);
        text(self);
        // In brackets, a last `-` would make an arrow of the bracket.
        if !is_pretty(&self.out[name..], false) && !self.out.ends_with(b"-") {
            self.bracket_symbol(name);
        }
    }

    /// Writes `#dialect.` and returns where the rest begins.
    #[inline]
    fn open_symbol(&mut self, is_type: bool, dialect: &str) -> usize {
        self.out.push(sigil(is_type));
        self.write(dialect);
        self.out.push(b'.');
        self.out.len()
    }

    fn bracket_symbol(&mut self, name: usize) {
        self.out[name - 1] = b'<';
        self.out.push(b'>');
    }
}

pub(crate) const fn is_pretty_name(name: &[u8]) -> bool {
    let mut rest = name;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' | b'_', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty() && matches!(name, [first, ..] if first.is_ascii_alphabetic())
}

/// Whether the text can follow `#dialect.`: a name, and at most one pair of angle brackets. MLIR
/// also lets `name<...> : type<...>` stand there.
fn is_pretty(text: &[u8], may_end_in_type: bool) -> bool {
    let (name, body) = text.split_at(text.iter().position(|&c| c == b'<').unwrap_or(text.len()));
    is_pretty_name(name)
        && (body.is_empty() || scan(body, |parser| parser.is_one_group(may_end_in_type)))
}

fn scan(text: &[u8], test: impl FnOnce(&mut Parser<'_>) -> bool) -> bool {
    test(&mut Parser::new(&Registry::default(), &String::from_utf8_lossy(text)))
}
