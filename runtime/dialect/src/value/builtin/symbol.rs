//! References to symbols.

use alloc::vec::Vec;

use crate::{Attribute, Error, Parser, Printer, Text};

/// `@name`, or `@outer::@inner`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRefAttr {
    root: Text,
    nested: Vec<Text>,
}

builtin!(SymbolRefAttr: Attribute, "symbol_ref", "a symbol reference");

impl SymbolRefAttr {
    /// `@root`.
    pub fn new(root: impl Into<Text>) -> Self {
        Self { root: root.into(), nested: Vec::new() }
    }

    /// Appends `::@name`.
    #[must_use]
    pub fn with_nested(mut self, name: impl Into<Text>) -> Self {
        self.nested.push(name.into());
        self
    }

    /// The first name.
    pub fn root(&self) -> &Text {
        &self.root
    }

    /// The names after the first.
    pub fn nested(&self) -> &[Text] {
        &self.nested
    }

    pub(super) fn parse_whole(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        let mut symbol = Self::new(parser.parse_symbol_name()?);
        loop {
            // A single colon is not part of the reference, so the cursor may have to go back.
            let end = parser.token_end();
            if !parser.eat_byte(b':') || !parser.eat_byte(b':') {
                parser.reset(end);
                return Ok(symbol.into());
            }
            symbol.nested.push(parser.parse_symbol_name()?);
        }
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_symbol_name(self.root.as_bytes());
        for name in &self.nested {
            printer.write("::");
            printer.print_symbol_name(name.as_bytes());
        }
    }
}
