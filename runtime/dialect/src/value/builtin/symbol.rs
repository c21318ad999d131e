//! The attributes that stand for an identity: symbol references and `distinct`.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::UnitAttr;
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer, Text};

/// `@name`, or `@outer::@inner`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRefAttr {
    root: Text,
    nested: Vec<Text>,
}

builtin!(SymbolRefAttr: Attribute, "symbol_ref", "a symbol reference");

impl SymbolRefAttr {
    /// `@root`. An empty name prints, but does not parse.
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

/// `distinct[0]<...>`: an attribute that equals only its own clones. The number identifies it only
/// within one text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DistinctAttr {
    identity: usize,
    referenced: Attribute,
}

builtin!(DistinctAttr: Attribute, "distinct", "a `distinct` attribute"; holds referenced);

impl DistinctAttr {
    /// A new identity.
    pub fn new(referenced: Attribute) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self { identity: NEXT.fetch_add(1, Ordering::Relaxed), referenced }
    }

    /// The attribute between the angle brackets, or `unit`.
    pub fn referenced(&self) -> &Attribute {
        &self.referenced
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("[")?;
        let number = parser.parse_unsigned(u64::MAX)?;
        parser.expect("]")?;
        parser.expect("<")?;
        let referenced =
            if parser.is_next(">") { UnitAttr.into() } else { parser.parse_attribute()? };
        parser.expect(">")?;
        let known = parser
            .distinct
            .get_or_insert_default()
            .entry(number)
            .or_insert_with(|| Self::new(referenced.clone()));
        if known.referenced != referenced {
            return Err(error!(
                "expected `distinct[{number}]` to hold `{}` again",
                known.referenced
            ));
        }
        Ok(known.clone().into())
    }

    fn print_to(&self, printer: &mut Printer) {
        let numbers = printer.distinct.get_or_insert_default();
        let next = numbers.len();
        let number = *numbers.entry(self.identity).or_insert(next);
        printer.write("distinct[");
        printer.print(&number);
        printer.write("]<");
        if !self.referenced.is::<UnitAttr>() {
            printer.print_attribute(&self.referenced);
        }
        printer.write(">");
    }
}
