//! All records as `llvm-tblgen --dump-json` writes them, with the keys of each object sorted.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use attrgen_tablegen::records::store::{Id, Kind, Layout, Printer, RecordId, Store, push_int};
use attrgen_tablegen::records::{Records, store_of};
use attrgen_tablegen::source::{Sources, Span};
use rustc_hash::FxHashMap;
use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};
use serde_json::value::RawValue;

use super::order::{CHUNK_BYTES, sorted_by_name};

pub(crate) fn write_json(
    records: &Records,
    sources: &Sources,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(CHUNK_BYTES, out);
    let dump = Dump {
        store: store_of(records),
        sources,
        scratch: RefCell::default(),
        references: RefCell::default(),
    };
    dump.serialize(&mut serde_json::Serializer::with_formatter(&mut out, LlvmEscapes))?;
    out.write_all(b"\n")?;
    out.flush()
}

/// LLVM writes a backspace and a form feed by their numbers, and not as `\b` and `\f`.
struct LlvmEscapes;

impl Formatter for LlvmEscapes {
    fn write_char_escape<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let escape = match escape {
            CharEscape::Backspace => CharEscape::AsciiControl(b'\x08'),
            CharEscape::FormFeed => CharEscape::AsciiControl(b'\x0c'),
            other => other,
        };
        CompactFormatter.write_char_escape(out, escape)
    }
}

/// An array of an iterator's items.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The whole document.
struct Dump<'a> {
    store: &'a Store,
    sources: &'a Sources,
    /// Room for a string that has to be put together, which saves an allocation for each.
    scratch: RefCell<String>,
    /// The JSON of each reference to a record. Most values are such references, to few records.
    references: RefCell<FxHashMap<RecordId, Box<RawValue>>>,
}

impl Serialize for Dump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let defs = sorted_by_name(self.store, &self.store.defs);
        // Records of the same classes share a layout, so its fields are sorted only once.
        let mut orders = FxHashMap::default();
        let mut write = |object: &mut S::SerializeMap, &(name, id): &(&str, RecordId)| {
            let layout = &self.store.record(id).layout;
            let fields = orders.entry(Arc::as_ptr(layout)).or_insert_with(|| self.sorted(layout));
            object.serialize_entry(name, &Def { dump: self, id, fields })
        };
        // A name that is empty or starts with a space sorts before the two fixed keys.
        let (early, late) = defs.split_at(defs.partition_point(|&(name, _)| name < "!instanceof"));
        let mut object = serializer.serialize_map(None)?;
        early.iter().try_for_each(|def| write(&mut object, def))?;
        object.serialize_entry("!instanceof", &Instances { store: self.store, defs: &defs })?;
        object.serialize_entry("!tablegen_json_version", &1)?;
        late.iter().try_for_each(|def| write(&mut object, def))?;
        object.end()
    }
}

impl<'a> Dump<'a> {
    /// The names of the fields in order, each with its position in the layout.
    fn sorted(&self, layout: &Layout) -> Vec<(&'a str, usize)> {
        let names = layout.fields().iter().map(|field| self.store.values.text(field.name));
        let mut fields: Vec<_> = names.zip(0..).collect();
        fields.sort_unstable();
        fields
    }

    fn value(&self, id: Id) -> Value<'_> {
        Value(self, id)
    }
}

/// For each class, the names of the records that derive from it.
struct Instances<'a> {
    store: &'a Store,
    defs: &'a [(&'a str, RecordId)],
}

impl Serialize for Instances<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut instances: FxHashMap<RecordId, Vec<&str>> = FxHashMap::default();
        for &(name, id) in self.defs {
            for &class in self.store.ancestors(id) {
                instances.entry(class).or_default().push(name);
            }
        }
        let classes = sorted_by_name(self.store, &self.store.classes).into_iter();
        serializer.collect_map(
            classes.map(|(name, id)| (name, instances.remove(&id).unwrap_or_default())),
        )
    }
}

struct Def<'a> {
    dump: &'a Dump<'a>,
    id: RecordId,
    fields: &'a [(&'a str, usize)],
}

impl Serialize for Def<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (dump, store) = (self.dump, self.dump.store);
        let record = store.record(self.id);
        let open = record.layout.fields().iter().filter(|field| field.may_stay_open);
        let (spans, classes) = (store.spans(record.place), store.ancestors(self.id));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("!anonymous", &record.is_anonymous)?;
        object.serialize_entry("!fields", &Array(open.map(|field| dump.value(field.name))))?;
        object.serialize_entry("!locs", &Array(spans.iter().map(|&span| Location(dump, span))))?;
        object.serialize_entry("!name", &dump.value(record.name))?;
        object
            .serialize_entry("!superclasses", &Array(classes.iter().map(|&id| store.name(id))))?;
        for &(name, position) in self.fields {
            object.serialize_entry(name, &dump.value(record.slots[position].value))?;
        }
        object.end()
    }
}

/// `Ops.td:12`
struct Location<'a>(&'a Dump<'a>, Span);

impl Serialize for Location<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Dump { sources, scratch, .. }, span) = *self;
        let (path, mut text) = (sources.name(span.file), scratch.borrow_mut());
        text.clear();
        text.extend([path.rsplit(['/', '\\']).next().unwrap_or(path), ":"]);
        push_int(&mut text, sources.line(span) as i64);
        serializer.serialize_str(&text)
    }
}

/// A value in TableGen's own syntax.
struct Printable<'a>(&'a Dump<'a>, Id);

impl Serialize for Printable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = self.0.scratch.borrow_mut();
        text.clear();
        Printer::new(self.0.store, &mut text).value(self.1);
        serializer.serialize_str(&text)
    }
}

struct Value<'a>(&'a Dump<'a>, Id);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(dump, id) = *self;
        let values = &dump.store.values;
        match values.kind(id) {
            Kind::Unset => serializer.serialize_none(),
            Kind::Bit | Kind::Int => {
                serializer.serialize_i64(values.number(id).unwrap_or_default())
            }
            Kind::String | Kind::Code => serializer.serialize_str(values.text(id)),
            Kind::Bits | Kind::List => {
                serializer.collect_seq(values.operands(id).iter().map(|&each| dump.value(each)))
            }
            Kind::Def => {
                let record = RecordId(values.node(id).detail);
                match dump.references.borrow_mut().entry(record) {
                    Entry::Occupied(known) => known.get().serialize(serializer),
                    Entry::Vacant(slot) => {
                        let json = reference(dump.store.name(record)).map_err(S::Error::custom)?;
                        slot.insert(json).serialize(serializer)
                    }
                }
            }
            _ => {
                let mut object = serializer.serialize_map(None)?;
                self.entries(&mut object)?;
                object.end()
            }
        }
    }
}

fn reference(name: &str) -> serde_json::Result<Box<RawValue>> {
    let mut json = Vec::new();
    let entries = [("def", name), ("kind", "def"), ("printable", name)];
    serde_json::Serializer::with_formatter(&mut json, LlvmEscapes).collect_map(entries)?;
    serde_json::from_slice(&json)
}

impl Value<'_> {
    /// The entries of a value that JSON has no type for.
    fn entries<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Self(dump, id) = *self;
        let (values, printable) = (&dump.store.values, Printable(dump, id));
        let node = values.node(id);
        match node.kind {
            Kind::Dag => {
                // The operator and its name come last in the store.
                let (parts, names) = values.dag_parts(id);
                let count = parts.len() - 1;
                let arguments = (0..count).map(|at| (dump.value(parts[at]), dump.value(names[at])));
                object.serialize_entry("args", &Array(arguments))?;
                object.serialize_entry("kind", "dag")?;
                if names[count] != Id::UNSET {
                    object.serialize_entry("name", &dump.value(names[count]))?;
                }
                object.serialize_entry("operator", &dump.value(parts[count]))?;
                object.serialize_entry("printable", &printable)
            }
            Kind::Variable => {
                object.serialize_entry("kind", "var")?;
                object.serialize_entry("printable", &printable)?;
                object.serialize_entry("var", &dump.value(Id(node.detail)))
            }
            Kind::BitOf if values.kind(values.operands(id)[0]) == Kind::Variable => {
                let name = Id(values.node(values.operands(id)[0]).detail);
                object.serialize_entry("index", &node.detail)?;
                object.serialize_entry("kind", "varbit")?;
                object.serialize_entry("printable", &printable)?;
                object.serialize_entry("var", &dump.value(name))
            }
            _ => {
                object.serialize_entry("kind", "complex")?;
                object.serialize_entry("printable", &printable)
            }
        }
    }
}
