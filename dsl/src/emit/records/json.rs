//! All records as `llvm-tblgen --dump-json` writes them, with the keys of each object sorted.

use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CHUNK_BYTES, sorted_by_name, write_if_full};
use attrgen_core::records::store::{Id, Kind, Layout, Printer, RecordId, Store, push_int};
use attrgen_core::records::{Records, store_of};
use attrgen_core::source::Sources;

pub(crate) fn write_json(
    records: &Records,
    sources: &Sources,
    out: &mut dyn Write,
) -> io::Result<()> {
    let store = store_of(records);
    let text = String::with_capacity(2 * CHUNK_BYTES);
    let mut writer = Writer { store, sources, text, printed: String::new() };
    let defs = sorted_by_name(store, &store.defs);
    let mut orders = FxHashMap::default();
    let mut write = |writer: &mut Writer<'_>, name: &str, id: RecordId| {
        let layout = &store.record(id).layout;
        let order = orders.entry(Arc::as_ptr(layout)).or_insert_with(|| by_name(store, layout));
        writer.string(name).put(":").record(id, order);
        write_if_full(&mut writer.text, out)
    };
    // A name that is empty or starts with a space sorts before the two fixed keys.
    let (early, late) = defs.split_at(defs.partition_point(|&(name, _)| name < "!instanceof"));
    writer.put("{");
    for &(name, id) in early {
        write(&mut writer, name, id)?;
        writer.put(",");
    }
    writer.put("\"!instanceof\":{").instances(&defs).put("},\"!tablegen_json_version\":1");
    for &(name, id) in late {
        write(writer.put(","), name, id)?;
    }
    out.write_all(writer.put("}\n").text.as_bytes())
}

/// The fields' names and positions.
fn by_name<'a>(store: &'a Store, layout: &Layout) -> Vec<(&'a str, usize)> {
    let names = layout.fields().iter().map(|field| store.values.text(field.name));
    let mut order: Vec<_> = names.zip(0..).collect();
    order.sort_unstable();
    order
}

struct Writer<'a> {
    store: &'a Store,
    sources: &'a Sources,
    text: String,
    /// Room for a value in TableGen's syntax.
    printed: String,
}

fn needs_escape(byte: u8) -> bool {
    byte < b' ' || byte == b'"' || byte == b'\\'
}

impl Writer<'_> {
    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn int(&mut self, number: i64) -> &mut Self {
        push_int(&mut self.text, number);
        self
    }

    fn escaped(&mut self, mut rest: &str) -> &mut Self {
        while let Some(at) = rest.bytes().position(needs_escape) {
            self.put(&rest[..at]);
            match rest.as_bytes()[at] {
                b'\n' => self.put("\\n"),
                b'\t' => self.put("\\t"),
                b'\r' => self.put("\\r"),
                b'"' => self.put("\\\""),
                b'\\' => self.put("\\\\"),
                control => self.put(&format!("\\u{control:04x}")),
            };
            rest = &rest[at + 1..];
        }
        self.put(rest)
    }

    fn string(&mut self, text: &str) -> &mut Self {
        self.put("\"").escaped(text).put("\"")
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.put("[");
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.put(",");
            }
            write(self, item);
        }
        self.put("]")
    }

    fn instances(&mut self, defs: &[(&str, RecordId)]) -> &mut Self {
        let mut instances: FxHashMap<RecordId, Vec<&str>> = FxHashMap::default();
        for &(name, id) in defs {
            for &class in self.store.ancestors(id) {
                instances.entry(class).or_default().push(name);
            }
        }
        let classes = sorted_by_name(self.store, &self.store.classes);
        for (position, (name, class)) in classes.into_iter().enumerate() {
            self.put(if position > 0 { "," } else { "" }).string(name).put(":");
            self.array(instances.remove(&class).unwrap_or_default(), |it, name| it.string(name));
        }
        self
    }

    fn record(&mut self, id: RecordId, order: &[(&str, usize)]) {
        let Self { store, sources, .. } = *self;
        let record = store.record(id);
        self.put("{\"!anonymous\":").put(if record.is_anonymous { "true" } else { "false" });
        let open = record.layout.fields().iter().filter(|field| field.may_stay_open);
        self.put(",\"!fields\":").array(open, |it, field| it.value(field.name));
        self.put(",\"!locs\":").array(store.spans(record.place), |it, span| {
            let path = sources.name(span.file);
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            it.put("\"").escaped(file).put(":").int(sources.line(span) as i64).put("\"")
        });
        self.put(",\"!name\":").value(record.name).put(",\"!superclasses\":");
        self.array(store.ancestors(id), |it, &class| it.put("\"").put(store.name(class)).put("\""));
        for &(name, position) in order {
            self.put(",\"").put(name).put("\":").value(record.slots[position].value);
        }
        self.put("}");
    }

    fn value(&mut self, value: Id) -> &mut Self {
        let values = &self.store.values;
        let node = values.node(value);
        match node.kind {
            Kind::Unset => self.put("null"),
            Kind::Bit | Kind::Int => self.int(values.number(value).unwrap_or_default()),
            Kind::String | Kind::Code => self.string(values.text(value)),
            Kind::Bits | Kind::List => {
                self.array(values.operands(value).iter().copied(), Self::value)
            }
            Kind::Def => {
                let start = self.put("{\"def\":").text.len();
                let end = self.string(self.store.name(RecordId(node.detail))).text.len();
                self.put(",\"kind\":\"def\",\"printable\":").text.extend_from_within(start..end);
                self.put("}")
            }
            Kind::Dag => self.dag(value),
            Kind::Variable => {
                self.put("{\"kind\":\"var\"").printable(value);
                self.put(",\"var\":").value(Id(node.detail)).put("}")
            }
            Kind::BitOf if values.kind(values.operands(value)[0]) == Kind::Variable => {
                let name = Id(values.node(values.operands(value)[0]).detail);
                self.put("{\"index\":").int(node.detail.into()).put(",\"kind\":\"varbit\"");
                self.printable(value).put(",\"var\":").value(name).put("}")
            }
            _ => self.put("{\"kind\":\"complex\"").printable(value).put("}"),
        }
    }

    fn dag(&mut self, dag: Id) -> &mut Self {
        let (parts, names) = self.store.values.dag_parts(dag);
        let count = parts.len() - 1;
        self.put("{\"args\":").array(parts[..count].iter().zip(names), |it, (&value, &name)| {
            it.put("[").value(value).put(",").value(name).put("]")
        });
        self.put(",\"kind\":\"dag\"");
        if names[count] != Id::UNSET {
            self.put(",\"name\":").value(names[count]);
        }
        self.put(",\"operator\":").value(parts[count]).printable(dag).put("}")
    }

    fn printable(&mut self, value: Id) -> &mut Self {
        let mut printed = std::mem::take(&mut self.printed);
        printed.clear();
        Printer::new(self.store, &mut printed).value(value);
        self.put(",\"printable\":").string(&printed);
        self.printed = printed;
        self
    }
}
