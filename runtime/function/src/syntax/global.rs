//! Reads a global variable, and notes where each part stands.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::declaration::named_type;
use super::{Read, Reader, Written, WrittenType};
use crate::global::{CONSTANT, THREAD_LOCAL, VARIABLE_KINDS};
use crate::{Attribute, Error, Global, Kind, Slot, Value, rules};

/// The models that may follow `thread_local` in parentheses.
pub const THREAD_MODELS: [&str; 3] = ["localdynamic", "initialexec", "localexec"];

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

impl WrittenGlobal {
    pub fn global(&self) -> Global {
        let written: Vec<&Attribute> = self.attributes.iter().map(|each| &each.attribute).collect();
        Global::new(&self.symbol, self.ty.ty.clone(), rules::merge(Slot::Function, &written).0)
    }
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
            let attribute = if self.eat_word("externally_initialized") {
                skipped.push(word.into());
                continue;
            } else if self.eat_word("thread_local") {
                let is_given = self.rest().starts_with('(');
                let model = if is_given { self.parenthesised(|it| Ok(it.word()))? } else { "" };
                Attribute::string(THREAD_LOCAL, model)
            } else if self.eat_word("constant") {
                Attribute::string(CONSTANT, "")
            } else {
                let attribute = self.attribute()?;
                let fits = VARIABLE_KINDS[..2].concat().contains(&attribute.kind);
                self.require(fits, start, &format!("a variable cannot have `{attribute}`"))?;
                attribute
            };
            attributes.push(Written { slot: Slot::Function, attribute, range: start..self.at });
            if word == "constant" {
                break;
            }
        }
        let (head, ty) = (head_start..self.at, self.written_type()?);
        let is_external = |each: &Written| {
            matches!(each.attribute.value, Value::Keyword("external" | "extern_weak"))
        };
        let is_definition = !attributes.iter().any(is_external);
        // The initialiser is passed over, as all else that no comma outside brackets leads to.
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
pub(crate) fn read_global(text: &str) -> Result<Global, Error> {
    let line = text.lines().find(|line| line.starts_with('@')).unwrap_or_default();
    Ok(Reader::new(line, 0, &|name| named_type(text, name)).global()?.global())
}
