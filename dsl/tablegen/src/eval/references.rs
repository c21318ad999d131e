//! What each name in the text refers to, for an editor. It is only noted on request.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::records::store::{Id, RecordId, Store, Type};
use crate::source::Span;
use crate::syntax::ast::Literal;

/// One occurrence of a name. A declaration refers to itself.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub at: Span,
    /// The name in the declaration, which tells apart things of one name. For a record that a loop
    /// or a multiclass made, it is the first word of the name in its `def`.
    pub declaration: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Class(RecordId),
    Multiclass(RecordId),
    Record(RecordId),
    Field(Type),
    Parameter(Type),
    /// A `defvar`, a `defset`, or the variable of a loop or an operator, with its value.
    Variable(Id),
    /// A `deftype`.
    Alias(Type),
    // `front::defs` notes the rest. The model has each under the span of its name.
    Profile,
    /// A set, or an attribute of the project's own.
    Attributes,
    /// A struct, a union or a `type`.
    Type,
    Runtime,
    /// A function or a variable of a runtime.
    Row,
    /// A `$name` of ODS. Only an editor follows these.
    Label,
}

#[derive(Clone, Debug, Default)]
pub struct References {
    all: Vec<Reference>,
    /// The text of a loop or of a `let … in` is visited many times.
    seen: FxHashSet<(Span, Span)>,
    /// Top-level variables and type aliases have a namespace each, so the key says which it is.
    globals: FxHashMap<(Id, bool), Span>,
    /// By the record's [`origin`] and the field's name.
    fields: FxHashMap<(Span, Id), Span>,
}

/// Where a record was written. Its copies share this, and unlike an id it is never used again.
fn origin(store: &Store, id: RecordId) -> Span {
    store.first_span(store.record(id).place)
}

impl References {
    /// In the order of evaluation.
    pub fn all(&self) -> &[Reference] {
        &self.all
    }

    pub fn add(&mut self, at: Span, declaration: Span, meaning: Meaning) {
        if self.seen.insert((at, declaration)) {
            self.all.push(Reference { at, declaration, meaning });
        }
    }

    pub fn declare(&mut self, at: Span, meaning: Meaning) {
        self.add(at, at, meaning);
    }

    pub(super) fn declare_global(&mut self, name: Id, at: Span, meaning: Meaning) {
        self.globals.insert((name, matches!(meaning, Meaning::Alias(_))), at);
        self.declare(at, meaning);
    }

    pub(super) fn use_global(&mut self, name: Id, at: Span, meaning: Meaning) {
        if let Some(&declaration) = self.globals.get(&(name, matches!(meaning, Meaning::Alias(_))))
        {
            self.add(at, declaration, meaning);
        }
    }

    pub(super) fn use_record(
        &mut self,
        store: &Store,
        at: Span,
        id: RecordId,
        meaning: fn(RecordId) -> Meaning,
    ) {
        self.add(at, origin(store, id), meaning(id));
    }

    /// The string in `!cast<Class>("Name")` or `!exists<Class>("Name")`.
    pub(super) fn use_record_named(&mut self, store: &Store, name: Literal<'_>) {
        if let Some(id) = store.symbol_named(name.written()).def {
            self.use_record(store, name.inner_span(), id, Meaning::Record);
        }
    }

    /// A field that the record has inherited is not declared anew.
    pub(super) fn declare_field(&mut self, store: &Store, at: Span, owner: RecordId, name: Id) {
        self.fields.entry((origin(store, owner), name)).or_insert(at);
        self.use_field(store, at, owner, name);
    }

    pub(super) fn use_field(&mut self, store: &Store, at: Span, owner: RecordId, name: Id) {
        let layout = &store.record(owner).layout;
        let mut declarers = store.ancestors(owner).iter().chain([&owner]);
        if let Some(position) = layout.position(name)
            && let Some(&declaration) =
                declarers.find_map(|&id| self.fields.get(&(origin(store, id), name)))
        {
            self.add(at, declaration, Meaning::Field(layout.fields()[position].ty));
        }
    }

    /// The field in `value.name`.
    pub(super) fn use_field_of(&mut self, store: &Store, at: Span, value: Id, name: Id) {
        let (def, classes) =
            (store.values.as_def(value), store.types.classes(store.values.ty(value)));
        let has_field = |&&id: &&RecordId| store.record(id).layout.position(name).is_some();
        if let Some(&owner) = def.iter().chain(classes).find(has_field) {
            self.use_field(store, at, owner, name);
        }
    }

    pub(super) fn use_parameter(&mut self, store: &Store, at: Span, owner: RecordId, name: Id) {
        if let Some(parameter) = store.record(owner).parameters().iter().find(|it| it.name == name)
        {
            self.add(at, store.span(parameter.place), Meaning::Parameter(parameter.ty));
        }
    }

    /// A field of `owner`, or else a parameter.
    pub(super) fn use_member(&mut self, store: &Store, at: Span, owner: RecordId, name: Id) {
        match store.record(owner).layout.position(name) {
            Some(_) => self.use_field(store, at, owner, name),
            None => self.use_parameter(store, at, owner, name),
        }
    }
}
