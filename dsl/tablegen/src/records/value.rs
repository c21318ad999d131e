//! The values of fields.

use std::fmt;

use super::store::{Id, Kind, Printer};
use super::{Record, Records};

/// What a field, a list or a dag holds. `Display` prints it in TableGen's syntax.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(&'a str),
    /// A list.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A definition.
    Record(Record<'a>),
    /// An expression, which only a class, a `field` or a single bit can hold.
    Unresolved(Unresolved<'a>),
}

/// A value and the records that it belongs to.
#[derive(Clone, Copy)]
struct Handle<'a> {
    records: &'a Records,
    id: Id,
}

impl fmt::Debug for Handle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        Printer::new(&self.records.store, &mut text).value(self.id);
        f.write_str(&text)
    }
}

impl<'a> Value<'a> {
    pub(super) fn new(records: &'a Records, id: Id) -> Self {
        let values = &records.store.values;
        let handle = Handle { records, id };
        match values.kind(id) {
            Kind::Unset => Self::Unset,
            Kind::Bit => Self::Bit(id == Id::TRUE),
            Kind::Bits => Self::Bits(Bits(handle)),
            Kind::Int => Self::Int(values.as_int(id).unwrap_or_default()),
            Kind::String | Kind::Code => Self::String(values.text(id)),
            Kind::List => Self::List(List(handle)),
            Kind::Dag => Self::Dag(Dag(handle)),
            _ => match values.as_def(id) {
                Some(record) => Self::Record(Record::new(records, record)),
                None => Self::Unresolved(Unresolved(handle)),
            },
        }
    }

    /// A `bit`, or a number that is 0 or 1.
    pub fn as_bit(self) -> Option<bool> {
        self.as_int().filter(|number| matches!(number, 0 | 1)).map(|number| number == 1)
    }

    /// An `int`, a `bit`, or `bits` that are all known and fit in 64.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Bit(bit) => Some(bit.into()),
            Self::Bits(bits) => bits.iter().enumerate().try_fold(0, |sum, (at, bit)| match bit {
                Self::Bit(false) => Some(sum),
                Self::Bit(true) if at < 64 => Some(sum | 1 << at),
                _ => None,
            }),
            _ => None,
        }
    }

    /// A `string` or `code`.
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// A list.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// A `dag`.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }

    /// A definition.
    pub fn as_record(self) -> Option<Record<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => write!(f, "{}", u8::from(bit)),
            Self::Int(number) => write!(f, "{number}"),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Record(record) => f.write_str(record.name()),
            Self::Bits(Bits(handle))
            | Self::List(List(handle))
            | Self::Dag(Dag(handle))
            | Self::Unresolved(Unresolved(handle)) => write!(f, "{handle:?}"),
        }
    }
}

impl<'a> Handle<'a> {
    fn operands(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator {
        let operands = self.records.store.values.operands(self.id);
        operands.iter().map(move |&id| Value::new(self.records, id))
    }
}

/// The value of a `bits<n>` field.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a>(Handle<'a>);

impl<'a> Bits<'a> {
    /// The bits from the lowest up: each a [`Value::Bit`], [`Value::Unset`], or a
    /// [`Value::Unresolved`] that names a bit of another field.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator {
        self.0.operands()
    }
}

/// A list of values.
#[derive(Clone, Copy, Debug)]
pub struct List<'a>(Handle<'a>);

impl<'a> List<'a> {
    /// The elements, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator {
        self.0.operands()
    }
}

/// `(operator argument:$name, …)`
#[derive(Clone, Copy, Debug)]
pub struct Dag<'a>(Handle<'a>);

impl<'a> Dag<'a> {
    fn parts(
        self,
    ) -> impl DoubleEndedIterator<Item = (Value<'a>, Option<&'a str>)> + ExactSizeIterator {
        let values = &self.0.records.store.values;
        self.0.operands().zip(values.dag_parts(self.0.id).1.iter().map(|&it| values.as_text(it)))
    }

    /// The operator, most often a record.
    pub fn operator(self) -> Value<'a> {
        self.parts().next_back().map_or(Value::Unset, |(operator, _)| operator)
    }

    /// The operator's name, without the `$`.
    pub fn operator_name(self) -> Option<&'a str> {
        self.parts().next_back()?.1
    }

    /// Each argument, and its name without the `$`.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> {
        let mut parts = self.parts();
        parts.next_back();
        parts
    }
}

/// An expression whose value is not known. [`Value`]'s `Display` prints it.
#[derive(Clone, Copy, Debug)]
pub struct Unresolved<'a>(Handle<'a>);

impl<'a> Unresolved<'a> {
    /// The field and the position, if this is one bit of a field, as `rd{3}` is in an encoding.
    pub fn as_bit_of_field(self) -> Option<(&'a str, usize)> {
        let values = &self.0.records.store.values;
        let (field, position) = match values.kind(self.0.id) {
            Kind::BitOf => (values.operands(self.0.id)[0], values.node(self.0.id).detail as usize),
            _ => (self.0.id, 0),
        };
        let node = values.node(field);
        let is_bit = values.ty(self.0.id) == super::store::Type::BIT;
        (is_bit && node.kind == Kind::Variable).then(|| (values.text(Id(node.detail)), position))
    }
}
