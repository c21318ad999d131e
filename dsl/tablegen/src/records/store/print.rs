//! Writes values, types and records as llvm-tblgen does.

use super::{Field, Id, Kind, RecordId, Shape, Store, Type};

pub struct Printer<'a> {
    store: &'a Store,
    out: &'a mut String,
    /// Once the text is this long, values are left out.
    most: usize,
}

/// Appends a number without the cost of `fmt`.
pub fn push_int(out: &mut String, number: i64) {
    fn digits(out: &mut String, magnitude: u64) {
        if magnitude >= 10 {
            digits(out, magnitude / 10);
        }
        out.push(char::from(b'0' + (magnitude % 10) as u8));
    }
    if number < 0 {
        out.push('-');
    }
    digits(out, number.unsigned_abs());
}

impl Store {
    /// A value for a message, cut short if it is long.
    pub fn show(&self, value: Id) -> String {
        const MOST: usize = 120;
        let mut out = String::new();
        Printer { store: self, out: &mut out, most: MOST }.value(value);
        if let Some((end, _)) = out.char_indices().nth(MOST) {
            out.truncate(end);
            out.push('…');
        }
        out
    }

    pub fn show_type(&self, ty: Type) -> String {
        let mut out = String::new();
        Printer::new(self, &mut out).ty(ty);
        out
    }
}

impl<'a> Printer<'a> {
    pub fn new(store: &'a Store, out: &'a mut String) -> Self {
        Self { store, out, most: usize::MAX }
    }

    fn put(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    fn int(&mut self, number: i64) -> &mut Self {
        push_int(self.out, number);
        self
    }

    /// A string without its quotes, or any other value.
    pub fn unquoted(&mut self, value: Id) -> &mut Self {
        match self.store.values.as_text(value) {
            Some(text) => self.put(text),
            None => self.value(value),
        }
    }

    fn record_name(&mut self, record: RecordId) -> &mut Self {
        self.unquoted(self.store.record(record).name)
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            if self.out.len() > self.most {
                break;
            } else if position > 0 {
                self.put(", ");
            }
            print(self, item);
        }
        self
    }

    fn values(&mut self, values: &[Id]) -> &mut Self {
        self.separated(values.iter().copied(), Self::value)
    }

    fn ty(&mut self, ty: Type) -> &mut Self {
        match self.store.types.shape(ty) {
            Shape::Unknown => self.put("?"),
            Shape::Bit => self.put("bit"),
            Shape::Int => self.put("int"),
            Shape::String => self.put("string"),
            Shape::Dag => self.put("dag"),
            Shape::Bits(width) => self.put("bits<").int(width.into()).put(">"),
            Shape::List(element) => self.put("list<").ty(element).put(">"),
            Shape::Record => match self.store.types.classes(ty) {
                &[class] => self.record_name(class),
                all => self.put("{").separated(all.iter().copied(), Self::record_name).put("}"),
            },
        }
    }

    pub fn value(&mut self, value: Id) -> &mut Self {
        let values = &self.store.values;
        let node = values.node(value);
        match node.kind {
            _ if self.out.len() > self.most => self,
            Kind::Unset => self.put("?"),
            Kind::Bit => self.put(if value == Id::TRUE { "1" } else { "0" }),
            Kind::Int => self.int(values.as_int(value).unwrap_or_default()),
            Kind::String => self.put("\"").put(values.text(value)).put("\""),
            Kind::Code => self.put("[{").put(values.text(value)).put("}]"),
            Kind::Def => self.record_name(RecordId(node.detail)),
            Kind::List => self.put("[").values(values.operands(value)).put("]"),
            Kind::Bits => {
                let highest_first = values.operands(value).iter().rev().copied();
                self.put("{ ").separated(highest_first, Self::value).put(" }")
            }
            Kind::Dag => self.dag(value),
            _ => self.unresolved(value),
        }
    }

    fn dag(&mut self, dag: Id) -> &mut Self {
        let (parts, names) = self.store.values.dag_parts(dag);
        let count = parts.len() - 1;
        self.put("(").dag_part((&parts[count], &names[count]));
        if count > 0 {
            self.put(" ").separated(parts[..count].iter().zip(names), Self::dag_part);
        }
        self.put(")")
    }

    fn dag_part(&mut self, (&value, &name): (&Id, &Id)) -> &mut Self {
        self.value(value);
        if name == Id::UNSET { self } else { self.put(":$").unquoted(name) }
    }

    fn unresolved(&mut self, value: Id) -> &mut Self {
        let node = self.store.values.node(value);
        let (operands, detail) = (self.store.values.operands(value), node.detail);
        match node.kind {
            Kind::Variable => self.unquoted(Id(detail)),
            Kind::Anonymous => self.put("anonymous_").int(detail.into()),
            Kind::BitOf => self.values(operands).put("{").int(detail.into()).put("}"),
            Kind::FieldOf => self.values(operands).put(".").unquoted(Id(detail)),
            Kind::Named => self.value(Id(detail)).put(": ").values(operands),
            Kind::Instance => {
                self.record_name(RecordId(detail)).put("<");
                self.separated(operands.iter().enumerate(), Self::argument).put(">")
            }
            Kind::Element | Kind::Slice => {
                self.value(operands[0]).put("[").value(operands[1]).put("]")
            }
            Kind::Interval => self.value(operands[0]).put("...").value(operands[1]),
            _ => self.operation(value),
        }
    }

    fn argument(&mut self, (position, &value): (usize, &Id)) -> &mut Self {
        if self.store.values.kind(value) != Kind::Named {
            self.int(position as i64).put(": ");
        }
        self.value(value)
    }

    fn operation(&mut self, value: Id) -> &mut Self {
        let node = self.store.values.node(value);
        let operands = self.store.values.operands(value);
        self.put("!").put(node.kind.name());
        match node.kind {
            Kind::Cast | Kind::GetDagArg => self.put("<").ty(node.ty).put(">("),
            Kind::IsA | Kind::Exists | Kind::Instances => {
                self.put("<").ty(Type::from_detail(node.detail)).put(">(")
            }
            _ => self.put("("),
        };
        match node.kind {
            Kind::Foreach | Kind::Filter | Kind::Sort => {
                self.unquoted(Id(node.detail)).put(", ").values(operands)
            }
            Kind::Foldl => {
                self.values(&operands[..2]).put(", ").unquoted(operands[2]).put(", ");
                self.unquoted(operands[3]).put(", ").value(operands[4])
            }
            Kind::Cond => self.separated(operands.chunks(2), |printer, case| {
                printer.value(case[0]).put(": ").value(case[1])
            }),
            _ => self.values(operands),
        };
        self.put(")")
    }

    fn declaration(&mut self, ty: Type, name: Id, value: Id) -> &mut Self {
        if self.store.values.kind(value) == Kind::Code {
            self.put("code")
        } else {
            self.ty(ty)
        };
        self.put(" ").unquoted(name).put(" = ").value(value)
    }

    /// A class or definition, from its name on.
    pub fn record(&mut self, id: RecordId) {
        let record = self.store.record(id);
        self.record_name(id);
        if !record.parameters().is_empty() {
            self.put("<").separated(record.parameters(), |printer, parameter| {
                printer.declaration(parameter.ty, parameter.full_name, parameter.default)
            });
            self.put(">");
        }
        let ancestors = self.store.ancestors(id);
        self.put(if ancestors.is_empty() { " {" } else { " {\t//" });
        for &class in ancestors {
            self.put(" ").record_name(class);
        }
        self.put("\n");
        for (wanted, lead) in [(true, "  field "), (false, "  ")] {
            for (field, slot) in record.layout.fields().iter().zip(&record.slots) {
                let &Field { name, ty, may_stay_open } = field;
                if may_stay_open == wanted {
                    self.put(lead).declaration(ty, name, slot.value).put(";\n");
                }
            }
        }
        self.put("}\n");
    }
}
