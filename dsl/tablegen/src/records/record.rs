//! One record: its name, its classes and its place.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Records;
use super::store::{Printer, RecordData, RecordId, Slot};
use crate::source::Span;

/// A definition or a class. `Display` prints it as `attrgen records` does, from its name on.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: &'a Records,
    id: RecordId,
}

impl<'a> Record<'a> {
    pub(super) fn new(records: &'a Records, id: RecordId) -> Self {
        Self { records, id }
    }

    pub(super) fn data(self) -> &'a RecordData {
        self.records.store.record(self.id)
    }

    /// Its name; `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.records.store.name(self.id)
    }

    /// Whether it was made by a `def` without a name, or by `Class<…>` in a value.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Where it is defined.
    pub fn location(self) -> Location {
        Location::new(self.records, self.span())
    }

    /// All classes that it derives from, each after its own superclasses. One that it reaches by
    /// two paths comes twice.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        self.records.store.ancestors(self.id).iter().map(move |&id| Self::new(self.records, id))
    }

    /// Whether it derives from the class of this name, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        let store = &self.records.store;
        store.symbol_named(class).class.is_some_and(|it| store.ancestors(self.id).contains(&it))
    }

    pub(super) fn slot(self, field: &str) -> Option<Slot> {
        let name = self.records.store.values.find_string(field)?;
        Some(self.data().slots[self.data().layout.position(name)?])
    }
}

/// What front ends know about a record, and users of the records API do not.
pub trait Origin {
    /// Whether it has an error, or holds a record that has one.
    fn is_broken(&self) -> bool;

    /// The name in its `def` or `class`; the keyword if the name is absent or starts with no word;
    /// or the class's name in `Class<…>`.
    fn span(&self) -> Span;

    /// [`span`](Self::span), and then each `defm` that instantiated it, innermost first.
    fn spans(&self) -> Vec<Span>;

    /// The value that last set a field, quotes included; the field's name if nothing did.
    fn field_span(&self, field: &str) -> Option<Span>;
}

impl Origin for Record<'_> {
    fn is_broken(&self) -> bool {
        self.data().is_broken
    }

    fn span(&self) -> Span {
        self.records.store.first_span(self.data().place)
    }

    fn spans(&self) -> Vec<Span> {
        self.records.store.spans(self.data().place)
    }

    fn field_span(&self, field: &str) -> Option<Span> {
        self.slot(field).map(|slot| self.records.store.span(slot.place))
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        Printer::new(&self.records.store, &mut text).record(self.id);
        f.write_str(&text)
    }
}

/// A place in a file. `Display` prints `file:line:column`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as it was given or included.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl Location {
    pub(super) fn new(records: &Records, span: Span) -> Self {
        let Some(sources) = &records.sources else {
            return Self::default();
        };
        let (line, column) = sources.line_column(span);
        Self { file: sources.name(span.file).to_owned(), line, column }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
