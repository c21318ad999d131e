//! Reads the fields of a record as Rust values.

use std::fmt;

use super::record::{Location, Origin, Record};
use super::store::RecordData;
use super::value::{Dag, List, Value};
use crate::diagnostic::suggest;

impl<'a> Record<'a> {
    /// Its fields' names and values, in the order of declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let RecordData { layout, slots, .. } = self.data();
        layout.fields().iter().zip(slots).map(move |(field, slot)| {
            (self.records.store.values.text(field.name), Value::new(self.records, slot.value))
        })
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
