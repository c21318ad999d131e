//! Attributes with an identity, and the numbers that texts give them.

use alloc::collections::BTreeMap;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::UnitAttr;
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer};

/// `distinct[0]<...>`: an attribute that equals only itself.
///
/// Its number identifies it within a file, once [`read_aliases`](crate::Context::read_aliases) has
/// read that, and otherwise within one text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DistinctAttr {
    origin: usize,
    /// Its number, if `origin` stands for a file and not for this attribute alone.
    number: Option<u64>,
    referenced: Attribute,
}

builtin!(DistinctAttr: Attribute, "distinct", "a `distinct` attribute"; holds referenced);

impl DistinctAttr {
    pub(crate) const OPENING: &str = "distinct[";

    /// A new identity.
    pub fn new(referenced: Attribute) -> Self {
        Self { origin: Self::new_origin(), number: None, referenced }
    }

    /// The attribute between the angle brackets, or `unit`.
    pub fn referenced(&self) -> &Attribute {
        &self.referenced
    }

    pub(crate) fn new_origin() -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("[")?;
        let number = parser.parse_unsigned(u64::MAX)?;
        parser.expect("]")?;
        parser.expect("<")?;
        let referenced =
            if parser.is_next(">") { UnitAttr.into() } else { parser.parse_attribute()? };
        parser.expect(">")?;
        let file = &parser.registry.aliases;
        let first = || match file.origin {
            Some(origin) => Self { origin, number: Some(number), referenced: referenced.clone() },
            None => Self::new(referenced.clone()),
        };
        let known = match file.distinct.get(&number) {
            Some(known) => known,
            None => parser.distinct.get_or_insert_default().entry(number).or_insert_with(first),
        };
        if known.referenced != referenced {
            let earlier = &known.referenced;
            return Err(error!("expected `distinct[{number}]` to hold `{earlier:.200}` again"));
        }
        Ok(known.clone().into())
    }

    fn print_to(&self, printer: &mut Printer) {
        let number = match printer.is_for_hashing() {
            true => 0,
            false => printer.distinct.get_or_insert_default().number_of(self),
        };
        printer.print_display(&format_args!("{}{number}]<", Self::OPENING));
        if !self.referenced.is::<UnitAttr>() {
            printer.print_attribute(&self.referenced);
        }
        printer.write(">");
    }
}

/// The number of each `distinct` attribute that one printer has written.
#[derive(Default)]
pub(crate) struct DistinctNumbers {
    pub(crate) by_number: BTreeMap<u64, DistinctAttr>,
    /// A replace keeps the identity and changes what it holds, so that is a part of the key.
    by_identity: BTreeMap<(usize, Option<u64>, usize), u64>,
    /// All lower numbers are taken.
    lowest_free: u64,
}

impl DistinctNumbers {
    /// An attribute keeps the number of its file if that is free, and so reads back there as
    /// itself.
    fn number_of(&mut self, attribute: &DistinctAttr) -> u64 {
        let key = (attribute.origin, attribute.number, attribute.referenced.0.digest());
        *self.by_identity.entry(key).or_insert_with(|| {
            while self.by_number.contains_key(&self.lowest_free) {
                self.lowest_free += 1;
            }
            let own = attribute.number.filter(|number| !self.by_number.contains_key(number));
            let number = own.unwrap_or(self.lowest_free);
            self.by_number.insert(number, attribute.clone());
            number
        })
    }
}
