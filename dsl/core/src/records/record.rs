//! One record, and typed access to its fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::store::{Printer, RecordData, RecordId, Slot};
use super::{Dag, List, Records, Value};
use crate::diagnostic::suggest;
use crate::source::Span;

/// A definition or a class. `Display` prints it as `attrgen records` does, from its name on.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    id: RecordId,
}

impl<'a> Record<'a> {
    pub(super) fn new(records: &'a Records, id: RecordId) -> Self {
        Self { records, id }
    }

    fn data(self) -> &'a RecordData {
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

    /// Its fields' names and values, in the order of declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let RecordData { layout, slots, .. } = self.data();
        layout.fields().iter().zip(slots).map(move |(field, slot)| {
            (self.records.store.values.text(field.name), Value::new(self.records, slot.value))
        })
    }

    fn slot(self, field: &str) -> Option<Slot> {
        let name = self.records.store.values.find_string(field)?;
        Some(self.data().slots[self.data().layout.position(name)?])
    }

    /// The value of a field of any type, if there is such a field.
    pub fn get(self, field: &str) -> Option<Value<'a>> {
        self.slot(field).map(|slot| Value::new(self.records, slot.value))
    }

    /// A `bit` field. Like the other typed readers, it fails on a field that is missing, is `?`
    /// or holds something else.
    pub fn bit(self, field: &str) -> Result<bool, FieldError> {
        self.typed(field, "a bit", Value::as_bit)
    }

    /// An `int` field, or a `bit` or `bits` field as a number.
    pub fn int(self, field: &str) -> Result<i64, FieldError> {
        self.typed(field, "an integer", Value::as_int)
    }

    /// A `string` or `code` field.
    pub fn string(self, field: &str) -> Result<&'a str, FieldError> {
        self.typed(field, "a string", Value::as_str)
    }

    /// A field that holds a record.
    pub fn record(self, field: &str) -> Result<Record<'a>, FieldError> {
        self.typed(field, "a record", Value::as_record)
    }

    /// A `dag` field.
    pub fn dag(self, field: &str) -> Result<Dag<'a>, FieldError> {
        self.typed(field, "a dag", Value::as_dag)
    }

    /// A list of any values.
    pub fn list(self, field: &str) -> Result<List<'a>, FieldError> {
        self.typed(field, "a list", Value::as_list)
    }

    /// A list of integers.
    pub fn ints(self, field: &str) -> Result<Vec<i64>, FieldError> {
        self.typed(field, "a list of integers", |it| {
            it.as_list()?.iter().map(Value::as_int).collect()
        })
    }

    /// A list of strings.
    pub fn strings(self, field: &str) -> Result<Vec<&'a str>, FieldError> {
        self.typed(field, "a list of strings", |it| {
            it.as_list()?.iter().map(Value::as_str).collect()
        })
    }

    /// A list of records.
    pub fn records(self, field: &str) -> Result<Vec<Record<'a>>, FieldError> {
        self.typed(field, "a list of records", |it| {
            it.as_list()?.iter().map(Value::as_record).collect()
        })
    }

    fn typed<T>(
        self,
        field: &str,
        wanted: &str,
        read: fn(Value<'a>) -> Option<T>,
    ) -> Result<T, FieldError> {
        self.get(field).and_then(read).ok_or_else(|| self.mismatch(field, wanted))
    }

    fn mismatch(self, field: &str, wanted: &str) -> FieldError {
        let name = self.name();
        let (span, message) = match self.slot(field) {
            Some(slot) => {
                let found = self.records.store.show(slot.value);
                let message = format!("field `{field}` of `{name}` is `{found}`, not {wanted}");
                (self.records.store.span(slot.place), message)
            }
            None => {
                let near = suggest(field, self.fields().map(|(name, _)| name));
                let hint = near.map(|it| format!("; did you mean `{it}`?")).unwrap_or_default();
                (self.span(), format!("`{name}` has no field `{field}`{hint}"))
            }
        };
        FieldError { location: Location::new(self.records, span), message }
    }

    /// Whether it has an error, or holds a record that has one.
    pub(crate) fn is_broken(self) -> bool {
        self.data().is_broken
    }

    /// The name in its `def` or `class`; the keyword if the name is absent or starts with no word;
    /// or the class's name in `Class<…>`.
    pub(crate) fn span(self) -> Span {
        self.spans()[0]
    }

    /// [`span`](Self::span), and then each `defm` that instantiated it, innermost first.
    pub(crate) fn spans(self) -> Vec<Span> {
        self.records.store.spans(self.data().place)
    }

    /// The value that last set a field, quotes included; the field's name if nothing did.
    pub(crate) fn field_span(self, field: &str) -> Option<Span> {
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
    fn new(records: &Records, span: Span) -> Self {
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

/// A field is missing or does not hold what was asked for.
///
/// `Debug` prints what `Display` does, so that `?` and `unwrap` in a build script read well.
#[derive(Clone)]
pub struct FieldError {
    location: Location,
    message: String,
}

impl FieldError {
    /// Where the field was last set; where the record is defined, if it has no such field.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// What is wrong, with the names of the record and the field.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.message)
    }
}

impl fmt::Debug for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for FieldError {}
