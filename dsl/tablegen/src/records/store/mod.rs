//! The arenas that hold records, values and types. The evaluator fills them; the rest only reads.

mod kind;
mod layout;
mod print;
mod types;
mod values;

use std::sync::Arc;

pub use kind::{Kind, OPERATORS, Operator};
pub use layout::{Field, Layout};
pub use print::{Printer, push_int};
use rustc_hash::FxHashMap;
pub use types::{Shape, Type, Types};
pub use values::{Id, NEEDS_ANYTHING, NEEDS_COMPLETION, Node, Values};

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub u32);

/// A span, and the place that was reached before it, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place(u32);

impl Place {
    pub const NONE: Self = Self(0);
}

/// An interned list of superclasses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lineage(u32);

#[derive(Clone, Debug)]
struct Superclasses {
    direct: Vec<RecordId>,
    /// Every superclass, each after its own superclasses. One that is reached by two paths comes
    /// twice.
    all: Vec<RecordId>,
    ty: Type,
}

/// A field's value, and where it was last set.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub value: Id,
    pub place: Place,
}

/// A template parameter.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Id,
    /// `Class:name`, or `Multiclass::name`.
    pub full_name: Id,
    pub ty: Type,
    pub default: Id,
    pub place: Place,
}

/// What a class or multiclass has beyond a record.
#[derive(Clone, Debug)]
pub struct Template {
    pub parameters: Vec<Parameter>,
    /// The full name of its `NAME`.
    pub name_parameter: Id,
    /// The type that its name stands for.
    pub ty: Type,
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub condition: Option<Id>,
    pub message: Id,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct RecordData {
    /// A string, once the record is defined.
    pub name: Id,
    /// The record as a value, or `?` until that is needed.
    pub value: Id,
    /// The outermost `defm` that made it, and so on back to its `def`.
    pub place: Place,
    pub lineage: Lineage,
    pub layout: Arc<Layout>,
    pub slots: Vec<Slot>,
    pub checks: Vec<Check>,
    pub template: Option<Box<Template>>,
    pub is_anonymous: bool,
    /// An error was reported in it or in one of its classes, so its values cannot be trusted.
    pub is_broken: bool,
    /// That error may have cost it fields, parameters or superclasses.
    pub lacks_fields: bool,
}

impl RecordData {
    pub fn parameters(&self) -> &[Parameter] {
        self.template.as_ref().map_or(&[], |template| &template.parameters)
    }
}

/// What a name means outside of any scope.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbol {
    pub def: Option<RecordId>,
    pub class: Option<RecordId>,
    /// A top-level `defvar` or a `defset`.
    pub variable: Option<Id>,
}

#[derive(Clone, Debug)]
pub struct Store {
    pub values: Values,
    pub types: Types,
    /// Classes, definitions, and the prototypes of loops and multiclasses.
    pub records: Vec<RecordData>,
    /// In the order of definition.
    pub defs: Vec<RecordId>,
    pub classes: Vec<RecordId>,
    symbols: Vec<(Id, Symbol)>,
    places: Vec<(Span, Place)>,
    lineages: Vec<Superclasses>,
    extended: FxHashMap<(Lineage, RecordId), Lineage>,
    lineage_bytes: usize,
}

impl Default for Store {
    fn default() -> Self {
        let no_classes = Superclasses { direct: Vec::new(), all: Vec::new(), ty: Type::ANY_RECORD };
        Self {
            values: Values::default(),
            types: Types::default(),
            records: Vec::new(),
            defs: Vec::new(),
            classes: Vec::new(),
            symbols: vec![Default::default()],
            places: vec![Default::default()],
            lineages: vec![no_classes],
            extended: FxHashMap::default(),
            lineage_bytes: 0,
        }
    }
}

impl Store {
    /// A store with room for what this many nodes of syntax usually evaluate to in LLVM's files.
    /// That spares the copying and the rehashing of growth.
    pub fn for_syntax(nodes: usize) -> Self {
        /// A larger input may be mostly rows, which make no values, so its store grows as needed.
        const MOST_NODES: usize = 200_000;
        let (mut store, nodes) = (Self::default(), nodes.min(MOST_NODES));
        store.values.reserve(nodes * 13 / 20);
        store.records.reserve(nodes / 6);
        store.places.reserve(nodes / 2);
        store
    }

    #[inline(always)]
    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    #[inline(always)]
    pub fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }

    /// For a class or a multiclass.
    pub fn template(&self, id: RecordId) -> &Template {
        static NONE: Template =
            Template { parameters: Vec::new(), name_parameter: Id::UNSET, ty: Type::ANY_RECORD };
        self.record(id).template.as_deref().unwrap_or(&NONE)
    }

    /// The name of a class or of a finished definition.
    pub fn name(&self, id: RecordId) -> &str {
        self.values.as_text(self.record(id).name).unwrap_or_default()
    }

    /// `name` is a string, not code.
    #[inline]
    pub fn symbol(&self, name: Id) -> &Symbol {
        &self.symbols[self.values.symbol(name) as usize].1
    }

    pub fn symbol_named(&self, name: &str) -> Symbol {
        self.values.find_string(name).map(|name| *self.symbol(name)).unwrap_or_default()
    }

    pub fn symbol_mut(&mut self, name: Id) -> &mut Symbol {
        if self.values.symbol(name) == 0 {
            self.values.set_symbol(name, self.symbols.len() as u32);
            self.symbols.push((name, Symbol::default()));
        }
        &mut self.symbols[self.values.symbol(name) as usize].1
    }

    pub fn symbols(&self) -> impl Iterator<Item = (&str, &Symbol)> {
        self.symbols[1..].iter().map(|(name, symbol)| (self.values.text(*name), symbol))
    }

    pub fn place(&mut self, span: Span, after: Place) -> Place {
        self.places.push((span, after));
        Place(self.places.len() as u32 - 1)
    }

    pub fn span(&self, place: Place) -> Span {
        self.places[place.0 as usize].0
    }

    /// The first of [`spans`](Self::spans).
    pub fn first_span(&self, mut place: Place) -> Span {
        while self.places[place.0 as usize].1 != Place::NONE {
            place = self.places[place.0 as usize].1;
        }
        self.span(place)
    }

    /// The spans that lead to a place, earliest first.
    pub fn spans(&self, mut place: Place) -> Vec<Span> {
        let mut spans = Vec::new();
        while place != Place::NONE {
            let (span, earlier) = self.places[place.0 as usize];
            spans.push(span);
            place = earlier;
        }
        spans.reverse();
        spans
    }

    #[inline]
    fn superclasses(&self, id: RecordId) -> &Superclasses {
        &self.lineages[self.record(id).lineage.0 as usize]
    }

    pub fn parents(&self, id: RecordId) -> &[RecordId] {
        &self.superclasses(id).direct
    }

    /// Every superclass, each after its own.
    #[inline]
    pub fn ancestors(&self, id: RecordId) -> &[RecordId] {
        &self.superclasses(id).all
    }

    /// The type that a record has as a value.
    pub fn type_of_record(&self, id: RecordId) -> Type {
        self.superclasses(id).ty
    }

    pub fn add_parent(&mut self, id: RecordId, class: RecordId) {
        let before = self.record(id).lineage;
        let after = self.extended.get(&(before, class)).copied().unwrap_or_else(|| {
            let direct = [self.parents(id), &[class]].concat();
            let all = [self.ancestors(id), self.ancestors(class), &[class]].concat();
            self.lineage_bytes += size_of_val(&*all) + 3 * size_of_val(&*direct);
            let ty = self.record_type(direct.clone());
            let after = Lineage(self.lineages.len() as u32);
            self.lineages.push(Superclasses { direct, all, ty });
            self.extended.insert((before, class), after);
            after
        });
        self.record_mut(id).lineage = after;
    }

    /// Adds `parent` to the ancestors of each record that derived from `class` while that was only
    /// declared. It returns the number of entries that it visited.
    pub fn add_late_ancestor(&mut self, class: RecordId, parent: RecordId) -> usize {
        self.types.forget_relations();
        let added = [self.ancestors(parent), &[parent]].concat();
        let mut work = 0;
        for lineage in &mut self.lineages {
            work += 1 + lineage.all.len() / 16;
            if let Some(at) = lineage.all.iter().position(|&each| each == class) {
                lineage.all.splice(at..at, added.iter().copied());
                self.lineage_bytes += size_of_val(&*added);
                work += added.len();
            }
        }
        work
    }

    /// The memory in use, without the records' fields.
    pub fn bytes(&self) -> usize {
        self.values.bytes()
            + size_of_val(&*self.records)
            + size_of_val(&*self.symbols)
            + size_of_val(&*self.places)
            + self.lineage_bytes
    }
}
