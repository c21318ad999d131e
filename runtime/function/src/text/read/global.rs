//! Reads a global variable, and notes where each part stands.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::declaration::{Written, WrittenType, named_type};
use super::{Read, Reader};
use crate::ir::{Error, Keyword, Kind, Slot, VARIABLE_KINDS, Value};

#[derive(Debug)]
pub struct WrittenGlobal {
    pub symbol: String,
    pub symbol_range: Range<usize>,
    /// From after the `=` to the end of `global` or `constant`.
    pub head: Range<usize>,
    pub ty: WrittenType,
    pub attributes: Vec<Written>,
    /// The first token of each part that a table cannot hold, such as `comdat` or `!dbg`.
    pub skipped: Vec<String>,
    pub is_definition: bool,
}

impl Reader<'_> {
    /// Reads from the `@` to the end of the text.
    pub fn global(&mut self) -> Read<WrittenGlobal> {
        let start = self.start();
        self.expect("@")?;
        let (symbol, symbol_range) = (self.name()?, start..self.at);
        self.expect("=")?;
        let (head_start, mut attributes, mut skipped) = (self.start(), Vec::new(), Vec::new());
        while !self.eat_word("global") {
            let (start, word) = (self.start(), self.peek_word());
            if self.eat_word("externally_initialized") {
                skipped.push(word.into());
                continue;
            }
            let written = self.written(Slot::Function)?;
            let fits = VARIABLE_KINDS[0].contains(&written.attribute.kind);
            self.require(fits, start, &format!("a variable cannot have `{}`", written.attribute))?;
            attributes.push(written);
            if word == "constant" {
                break;
            }
        }
        let (head, ty) = (head_start..self.at, self.written_type()?);
        let is_external = |each: &Written| {
            matches!(each.attribute.value, Value::Keyword(Keyword::External | Keyword::ExternWeak))
        };
        let is_definition = !attributes.iter().any(is_external);
        // Only a comma outside brackets starts an attribute. All else is skipped, such as the
        // initialiser.
        let mut depth = 0_usize;
        while let Some((_, token)) = self.token() {
            match (token, Kind::from_name(self.peek_word())) {
                ("(" | "[" | "{" | "<", _) => depth += 1,
                (")" | "]" | "}" | ">", _) => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                (",", Some(Kind::Section | Kind::Align)) => {
                    attributes.push(self.written(Slot::Function)?);
                }
                (",", _) => skipped.extend(self.token().map(|(_, token)| token.into())),
                _ if token.starts_with('#') => skipped.push(token.into()),
                _ => {}
            }
        }
        Ok(WrittenGlobal { symbol, symbol_range, head, ty, attributes, skipped, is_definition })
    }
}

/// The one variable in a module as LLVM prints it.
pub(crate) fn read_global(text: &str) -> Result<WrittenGlobal, Error> {
    let line = text.lines().find(|line| line.starts_with('@')).unwrap_or_default();
    Ok(Reader::new(line, 0, &|name| named_type(text, name)).global()?)
}
