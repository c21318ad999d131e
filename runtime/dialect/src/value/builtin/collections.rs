//! Arrays and dictionaries of attributes.

use alloc::vec::Vec;
use core::ops::Deref;

use super::UnitAttr;
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer, Text};

/// `[1, "two"]`. It dereferences to its elements.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ArrayAttr {
    elements: Vec<Attribute>,
}

builtin!(ArrayAttr: Attribute, "array", "an array"; holds elements);

impl ArrayAttr {
    /// An array of any attributes.
    pub fn new(elements: Vec<Attribute>) -> Self {
        Self { elements }
    }

    pub(super) fn parse_whole(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("[")?;
        Ok(Self::new(parser.parse_list_until(b']', Parser::parse_attribute)?).into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("[");
        printer.print_list(self, |element, printer| printer.print_eliding_default_type(element));
        printer.write("]");
    }
}

impl Deref for ArrayAttr {
    type Target = [Attribute];

    fn deref(&self) -> &[Attribute] {
        &self.elements
    }
}

impl<A: Into<Attribute>> FromIterator<A> for ArrayAttr {
    fn from_iter<I: IntoIterator<Item = A>>(elements: I) -> Self {
        Self::new(elements.into_iter().map(Into::into).collect())
    }
}

/// `{name = 1, flag}`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DictionaryAttr {
    entries: Vec<(Text, Attribute)>,
}

builtin!(DictionaryAttr: Attribute, "dictionary", "a dictionary"; holds entries);

impl DictionaryAttr {
    /// Sorts the entries. Fails if a key is empty or is given twice.
    pub fn new(mut entries: Vec<(Text, Attribute)>) -> Result<Self, Error> {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        if entries.first().is_some_and(|(key, _)| key.is_empty()) {
            return Err("a key of a dictionary cannot be empty".into());
        }
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(error!("the key `{}` is given twice", pair[0].0)),
            None => Ok(Self { entries }),
        }
    }

    /// The value of a key.
    pub fn get(&self, key: impl AsRef<[u8]>) -> Option<&Attribute> {
        let index = self.entries.binary_search_by(|entry| entry.0.as_bytes().cmp(key.as_ref()));
        Some(&self.entries[index.ok()?].1)
    }

    /// The entries, sorted by key.
    pub fn entries(&self) -> &[(Text, Attribute)] {
        &self.entries
    }

    pub(super) fn parse_whole(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("{")?;
        Ok(Self::new(parser.parse_list_until(b'}', parse_entry)?)?.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("{");
        printer.print_list(&self.entries, |(key, value), printer| {
            printer.print_keyword_or_string(key.as_bytes());
            if !value.is::<UnitAttr>() {
                printer.write(" = ");
                printer.print_attribute(value);
            }
        });
        printer.write("}");
    }
}

fn parse_entry(parser: &mut Parser<'_>) -> Result<(Text, Attribute), Error> {
    let key = parser.parse_keyword_or_string()?;
    Ok((key, if parser.eat_byte(b'=') { parser.parse_attribute()? } else { UnitAttr.into() }))
}
