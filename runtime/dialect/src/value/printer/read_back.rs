//! Finds a text that reads back for a value whose format is ambiguous.
//!
//! MLIR's own text is tried first. Each further try writes one more of the things that MLIR omits:
//! a default, or the name of a parameter's definition. A try is printed, parsed and compared with
//! the value. Nested values have passed this test already, so a short stub stands in for each one
//! whose end is unambiguous.

use alloc::vec::Vec;
use core::any::Any;
use core::mem::replace;

use super::Printer;
use super::nested::{HOLE, Mode, Nested, Place};
use crate::builtin::{OpaqueAttr, OpaqueType, TypeAttr};
use crate::error::error;
use crate::value::definition::{Form, sigil};
use crate::value::parser::{Entry, Parser, Registry, STUB, is_identifier_byte};
use crate::{Error, Part};

/// The search writes up to this many omissions one by one, and then tries all of them at once.
const MOST_SINGLE_PLACES: usize = 16;

/// How many builtins may nest before a stub stands in. `"text" : i8` needs both of its levels to
/// show how it starts and ends.
const BUILTIN_LEVELS: usize = 2;

/// One way to write the body of an ambiguous format.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// How many of the things that MLIR omits are written, counted from the first.
    held: usize,
    /// How many such things have been met.
    met: usize,
    /// Whether words that MLIR joins get a space between them.
    is_spaced: bool,
}

/// The values that the stubs of one try stand for.
#[derive(Default)]
pub(super) struct Stubs {
    parts: Vec<Part>,
    builtin_levels: usize,
}

/// The first spelling whose text reads back as the value.
pub(crate) fn spelling(nested: Nested<'_>) -> Result<Spelling, Error> {
    let Some(reader) = nested.value.reader() else {
        return Ok(Spelling::default());
    };
    for is_spaced in [false, true] {
        for held in (0..=MOST_SINGLE_PLACES).chain([usize::MAX]) {
            let spelling = Spelling { held, met: 0, is_spaced };
            let mut printer = Printer::with_mode(Mode::Stubs(Stubs::default()));
            printer.spelling = Some(spelling);
            printer.write_symbol(nested, reader.info);
            let has_held_all = printer.spelling.is_some_and(|it| it.met <= held);
            if printer.reads_back(nested, reader) {
                return Ok(spelling);
            } else if has_held_all {
                break;
            }
        }
    }
    let (sigil, name) = (char::from(sigil(nested.is_type)), reader.info);
    Err(error!("the format of `{sigil}{name}` has no text that reads back as this value"))
}

impl Printer {
    /// Whether to write something that MLIR leaves out, so that what follows cannot take its place.
    #[doc(hidden)]
    pub fn holds_place(&mut self) -> bool {
        self.spelling.as_mut().is_some_and(|spelling| {
            spelling.met += 1;
            spelling.met <= spelling.held
        })
    }

    /// Marks a place where MLIR writes no space, and where the next token may join the last.
    #[doc(hidden)]
    pub fn keep_apart(&mut self) {
        let joins = |&last: &u8| is_identifier_byte(last) || last == b'-' || last == HOLE;
        let may_join = self.out.last().is_some_and(joins);
        // The text was tried without aliases, so none may touch what follows it.
        let is_after_alias = self.alias_end == Some(self.out.len());
        if may_join && (is_after_alias || self.spelling.is_some_and(|spelling| spelling.is_spaced))
        {
            self.write(" ");
        }
    }

    /// Runs `write` with the value's own spelling.
    pub(super) fn spelt(&mut self, nested: Nested<'_>, write: impl FnOnce(&mut Self)) {
        // The text of a type as an attribute is that of the type, and stands in the same place.
        if (nested.value as &dyn Any).is::<TypeAttr>() {
            return write(self);
        }
        let own = nested.value.info().is_ambiguous.then(|| self.spelling_of(nested));
        let outer = replace(&mut self.spelling, own);
        write(self);
        self.spelling = outer;
    }

    #[cold]
    fn spelling_of(&self, nested: Nested<'_>) -> Spelling {
        spelling(nested).unwrap_or_else(|error| {
            assert!(!self.is_for_reading(), "{error}; `new` and `checked` refuse such a value");
            Spelling::default()
        })
    }

    fn stubs(&mut self) -> &mut Stubs {
        match self.mode.as_deref_mut() {
            Some(Mode::Stubs(stubs)) => stubs,
            _ => unreachable!("only a try has stubs"),
        }
    }

    /// A stub starts and ends with the same kind of token as the value's own text.
    pub(super) fn print_stub(&mut self, nested: Nested<'_>, place: Place) -> bool {
        let (form, any) = (nested.value.info().form, nested.value as &dyn Any);
        let is_builtin =
            form == Form::Builtin && !any.is::<OpaqueAttr>() && !any.is::<OpaqueType>();
        if place == Place::Stripped && form != Form::Bracketed {
            return false;
        } else if is_builtin && place == Place::Full && self.stubs().builtin_levels < BUILTIN_LEVELS
        {
            self.stubs().builtin_levels += 1;
            self.write_out(nested);
            self.stubs().builtin_levels -= 1;
            return true;
        }
        let (sigil, index) = (char::from(sigil(nested.is_type)), self.stubs().parts.len());
        self.stubs().parts.push(nested.to_part());
        self.print_display(&match (place, form) {
            (Place::Stripped, _) => alloc::format!("<{sigil}{STUB}.v{index}>"),
            (_, Form::Bracketed) => alloc::format!("{sigil}{STUB}.v{index}<>"),
            _ => alloc::format!("{sigil}{STUB}.v{index}"),
        });
        if let Some(ty) = nested.value.trailing_type() {
            self.print_trailing_type(&ty);
        }
        true
    }

    fn reads_back(mut self, nested: Nested<'_>, reader: Entry) -> bool {
        let distinct = self.distinct.take().map(|numbers| numbers.by_number).unwrap_or_default();
        let registry =
            Registry::for_try(reader, core::mem::take(&mut self.stubs().parts), distinct);
        let text = self.finish();
        let mut parser = Parser::new(&registry, &text);
        match parser.parse_part(nested.is_type) {
            Ok(part) => parser.is_at_end() && nested.value.equals(part.erased()),
            // A hook has written a value without the printer, so nothing can be told.
            Err(_) => parser.has_met_stranger,
        }
    }
}
