//! Every name in the text of a run, with what it refers to.

use attrgen_core::front::EvaluatedUnit;
use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::records::store::{RecordId, Store};
use attrgen_tablegen::records::store_of;
use attrgen_tablegen::source::{Sources, Span};
use rustc_hash::FxHashMap;

use super::labels;

pub(in crate::lsp) struct Index {
    /// Their order does not depend on how any name is spelt, so a rename keeps it.
    pub(in crate::lsp) references: Vec<Reference>,
    /// The records that each `def` has made. In a loop or a multiclass, it makes many.
    made: FxHashMap<Span, Vec<RecordId>>,
}

impl Index {
    pub(super) fn new(program: &EvaluatedUnit, sources: &Sources) -> Self {
        let store = store_of(&program.evaluated.records);
        let origin = |id: RecordId| store.spans(store.record(id).place)[0];
        let noted = program.evaluated.references.iter().flat_map(|noted| noted.all());
        let mut references: Vec<Reference> = noted.copied().collect();
        for reference in &mut references {
            // A class may be declared long before it is defined.
            if let Meaning::Class(class) = reference.meaning {
                reference.declaration = origin(class);
            }
        }
        let mut made: FxHashMap<Span, Vec<RecordId>> = FxHashMap::default();
        for &def in &store.defs {
            let at = origin(def);
            // A record that `Class<…>` made is placed at a name that means the class.
            if store.record(def).is_anonymous && sources.slice(at) != "def" {
                continue;
            }
            let siblings = made.entry(at).or_default();
            if siblings.is_empty() {
                references.push(Reference { at, declaration: at, meaning: Meaning::Record(def) });
            }
            siblings.push(def);
        }
        references.extend(labels::in_formats(program));
        Self { references, made }
    }

    /// The name that a cursor is in or at the end of. Of a name that is pasted together, a piece
    /// comes before the whole.
    pub(in crate::lsp) fn at(&self, cursor: Span) -> Option<Reference> {
        let touched = self.references.iter().filter(|it| it.at.contains(cursor));
        touched.min_by_key(|it| (it.at.end == cursor.start, it.at.end - it.at.start)).copied()
    }

    /// The records that a name stands for. A use names one record, and a `def` all that it has
    /// made.
    pub(in crate::lsp) fn records(
        &self,
        name: Reference,
        store: &Store,
        sources: &Sources,
    ) -> Vec<RecordId> {
        let is_meant = |&id: &RecordId| {
            name.at == name.declaration || store.name(id) == sources.slice(name.at)
        };
        let made =
            self.made.get(&name.declaration).filter(|_| matches!(name.meaning, Meaning::Record(_)));
        made.into_iter().flatten().copied().filter(is_meant).collect()
    }
}
