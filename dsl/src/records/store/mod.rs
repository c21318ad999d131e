//! The arenas that hold records, values and types. The evaluator fills them; the rest only reads.

mod kind;
mod layout;
mod print;
mod types;
mod values;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use kind::{Kind, OPERATORS, Operator};
pub(crate) use layout::{Field, Layout};
pub(crate) use print::{Printer, push_int};
pub(crate) use types::{Shape, Type, Types};
pub(crate) use values::{Id, NEEDS_ANYTHING, NEEDS_COMPLETION, Node, Values};

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RecordId(pub(crate) u32);

/// A span, and the place that was reached before it, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place(u32);

impl Place {
    pub(crate) const NONE: Self = Self(0);
}

/// An interned list of superclasses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lineage(u32);

#[derive(Debug)]
struct Superclasses {
    direct: Vec<RecordId>,
    /// Each after its own, and as often as it is reached.
    all: Vec<RecordId>,
    ty: Type,
}

/// A field's value, and where it was last set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) value: Id,
    pub(crate) place: Place,
}

/// A template parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Id,
    /// `Class:name`, or `Multiclass::name`.
    pub(crate) full_name: Id,
    pub(crate) ty: Type,
    pub(crate) default: Id,
    pub(crate) place: Place,
}

/// What a class or multiclass has beyond a record.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub(crate) parameters: Vec<Parameter>,
    /// The full name of its `NAME`.
    pub(crate) name_parameter: Id,
    /// The type that its name stands for.
    pub(crate) ty: Type,
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub(crate) condition: Option<Id>,
    pub(crate) message: Id,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct RecordData {
    /// A string, once the record is defined.
    pub(crate) name: Id,
    /// The record as a value, or `?` until that is needed.
    pub(crate) value: Id,
    /// The outermost `defm` that made it, and so on back to its `def`.
    pub(crate) place: Place,
    pub(crate) lineage: Lineage,
    pub(crate) layout: Arc<Layout>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) checks: Vec<Check>,
    pub(crate) template: Option<Box<Template>>,
    pub(crate) is_anonymous: bool,
    /// An error was reported in it or in one of its classes, so its values cannot be trusted.
    pub(crate) is_broken: bool,
    /// That error may have cost it fields, parameters or superclasses.
    pub(crate) lacks_fields: bool,
}

impl RecordData {
    pub(crate) fn parameters(&self) -> &[Parameter] {
        self.template.as_ref().map_or(&[], |template| &template.parameters)
    }
}

/// What a name means outside of any scope.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symbol {
    pub(crate) def: Option<RecordId>,
    pub(crate) class: Option<RecordId>,
    /// A top-level `defvar` or a `defset`.
    pub(crate) variable: Option<Id>,
}

#[derive(Debug)]
pub(crate) struct Store {
    pub(crate) values: Values,
    pub(crate) types: Types,
    /// Classes, definitions, and the prototypes of loops and multiclasses.
    pub(crate) records: Vec<RecordData>,
    /// In the order of definition.
    pub(crate) defs: Vec<RecordId>,
    pub(crate) classes: Vec<RecordId>,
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
    #[inline(always)]
    pub(crate) fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    #[inline(always)]
    pub(crate) fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }

    /// The name of a class or of a finished definition.
    pub(crate) fn name(&self, id: RecordId) -> &str {
        self.values.as_text(self.record(id).name).unwrap_or_default()
    }

    /// `name` is a string, not code.
    #[inline]
    pub(crate) fn symbol(&self, name: Id) -> &Symbol {
        &self.symbols[self.values.symbol(name) as usize].1
    }

    pub(crate) fn symbol_named(&self, name: &str) -> Symbol {
        self.values.find_string(name).map(|name| *self.symbol(name)).unwrap_or_default()
    }

    pub(crate) fn symbol_mut(&mut self, name: Id) -> &mut Symbol {
        if self.values.symbol(name) == 0 {
            self.values.set_symbol(name, self.symbols.len() as u32);
            self.symbols.push((name, Symbol::default()));
        }
        &mut self.symbols[self.values.symbol(name) as usize].1
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, &Symbol)> {
        self.symbols[1..].iter().map(|(name, symbol)| (self.values.text(*name), symbol))
    }

    pub(crate) fn place(&mut self, span: Span, after: Place) -> Place {
        self.places.push((span, after));
        Place(self.places.len() as u32 - 1)
    }

    pub(crate) fn span(&self, place: Place) -> Span {
        self.places[place.0 as usize].0
    }

    /// The spans that lead to a place, earliest first.
    pub(crate) fn spans(&self, mut place: Place) -> Vec<Span> {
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

    pub(crate) fn parents(&self, id: RecordId) -> &[RecordId] {
        &self.superclasses(id).direct
    }

    /// Every superclass, each after its own.
    #[inline]
    pub(crate) fn ancestors(&self, id: RecordId) -> &[RecordId] {
        &self.superclasses(id).all
    }

    /// The type that a record has as a value.
    pub(crate) fn type_of_record(&self, id: RecordId) -> Type {
        self.superclasses(id).ty
    }

    pub(crate) fn add_parent(&mut self, id: RecordId, class: RecordId) {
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

    /// Tells those who derive from `class`, which was only declared then, of its new `parent`.
    /// Gives the number of entries that it visited.
    pub(crate) fn add_late_ancestor(&mut self, class: RecordId, parent: RecordId) -> usize {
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
    pub(crate) fn bytes(&self) -> usize {
        self.values.bytes()
            + size_of_val(&*self.records)
            + size_of_val(&*self.symbols)
            + size_of_val(&*self.places)
            + self.lineage_bytes
    }
}
