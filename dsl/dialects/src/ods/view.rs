//! A forgiving view of a record: MLIR's versions differ in their fields, and many are left `?`.

use attrgen_tablegen::records::{Origin, Record, Records, Value};
use attrgen_tablegen::source::{FileId, Span};

use crate::model::Kind;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Def<'a>(Record<'a>);

/// An argument of a dag.
#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    String(&'a str),
    Def(Def<'a>),
    Other,
}

impl<'a> Argument<'a> {
    pub(super) fn def(self) -> Option<Def<'a>> {
        match self {
            Self::Def(def) => Some(def),
            _ => None,
        }
    }
}

impl<'a> From<Value<'a>> for Argument<'a> {
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::String(text) => Self::String(text),
            Value::Record(record) => Self::Def(Def(record)),
            _ => Self::Other,
        }
    }
}

impl<'a> Def<'a> {
    pub(super) fn all(records: &'a Records, class: &str) -> impl Iterator<Item = Self> + use<'a> {
        records.derived_from(class).map(Self)
    }

    /// An error was reported in it or in a record that it holds, so its fields mean nothing.
    pub(super) fn is_broken(self) -> bool {
        self.0.is_broken()
    }

    pub(super) fn name(self) -> &'a str {
        self.0.name()
    }

    pub(super) fn is_anonymous(self) -> bool {
        self.0.is_anonymous()
    }

    pub(super) fn is_a(self, class: &str) -> bool {
        self.0.is_a(class)
    }

    /// Whether a definition or an interface is for attributes or for types.
    pub(super) fn kind(self) -> Kind {
        if self.is_a("AttrDef") || self.is_a("AttrInterface") {
            Kind::Attribute
        } else {
            Kind::Type
        }
    }

    /// The dialect of a definition or an operation.
    pub(super) fn dialect(self) -> Option<Self> {
        self.def("dialect").or_else(|| self.def("opDialect"))
    }

    /// The namespace of its C++ class.
    pub(super) fn namespace(self) -> &'a str {
        let owner = if self.is_a("AttrOrTypeDef") { self.dialect().unwrap_or(self) } else { self };
        owner.text("cppNamespace")
    }

    /// The C++ class that a definition derives from, unless that is one of MLIR's own.
    pub(super) fn base_class(self) -> Option<&'a str> {
        let class = self.text("cppBaseClassName").trim_start_matches(':');
        (!matches!(class.rsplit_once("::"), Some(("mlir", _)))
            && !["", "Type", "Attribute"].contains(&class))
        .then_some(class)
    }

    pub(super) fn span(self) -> Span {
        self.0.span()
    }

    pub(super) fn field_span(self, field: &str) -> Option<Span> {
        self.0.field_span(field)
    }

    /// Whether one of the files defines it, itself or through a `defm`.
    pub(super) fn is_in(self, files: &[FileId]) -> bool {
        self.0.spans().iter().any(|span| files.contains(&span.file))
    }

    pub(super) fn has(self, field: &str) -> bool {
        self.0.get(field).is_some()
    }

    pub(super) fn string(self, field: &str) -> Option<&'a str> {
        match self.0.get(field)? {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// A string, or else the empty one.
    pub(super) fn text(self, field: &str) -> &'a str {
        self.string(field).unwrap_or_default()
    }

    pub(super) fn bit(self, field: &str) -> bool {
        matches!(self.0.get(field), Some(Value::Bit(true)))
    }

    pub(super) fn int(self, field: &str) -> Option<i64> {
        self.0.int(field).ok()
    }

    pub(super) fn def(self, field: &str) -> Option<Self> {
        Argument::from(self.0.get(field)?).def()
    }

    pub(super) fn defs(self, field: &str) -> Vec<Self> {
        let Some(Value::List(list)) = self.0.get(field) else {
            return Vec::new();
        };
        list.iter().filter_map(|each| Argument::from(each).def()).collect()
    }

    pub(super) fn strings(self, field: &str) -> Vec<&'a str> {
        let Some(Value::List(list)) = self.0.get(field) else {
            return Vec::new();
        };
        let string = |each| if let Value::String(text) = each { Some(text) } else { None };
        list.iter().filter_map(string).collect()
    }

    pub(super) fn dag(self, field: &str) -> Vec<(Argument<'a>, Option<&'a str>)> {
        let Some(Value::Dag(dag)) = self.0.get(field) else {
            return Vec::new();
        };
        dag.arguments().map(|(value, name)| (value.into(), name)).collect()
    }
}
