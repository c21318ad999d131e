//! Ties each `$name` in an `assemblyFormat` to the `$name` that declares it.
//!
//! The compiler reads only the formats that it generates code for. This covers operations too, and
//! a format that is half written.

use attrgen_core::front::EvaluatedUnit;
use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::preprocess::Unit;
use attrgen_tablegen::records::store::{RecordId, Store};
use attrgen_tablegen::records::store_of;
use attrgen_tablegen::source::Span;
use attrgen_tablegen::syntax::Node;
use attrgen_tablegen::syntax::ast::{Literal, Statement, Word};
use rustc_hash::FxHashSet;

/// The fields of ODS whose labels a format may name.
const DECLARING_FIELDS: [&str; 5] = ["parameters", "arguments", "results", "regions", "successors"];

pub(super) fn in_formats(EvaluatedUnit { unit, evaluated }: &EvaluatedUnit) -> Vec<Reference> {
    let store = store_of(&evaluated.records);
    let (mut references, mut seen) = (Vec::new(), FxHashSet::default());
    for &record in store.classes.iter().chain(&store.defs) {
        let Some(format) = value_span(store, record, "assemblyFormat") else { continue };
        let fields = DECLARING_FIELDS.iter().filter_map(|field| value_span(store, record, field));
        // A class may take the labels as an argument, and then only the definition spells them.
        let written = fields.chain(definition(unit, store, record));
        let labels: Vec<Word<'_>> = written
            .flat_map(|span| unit.nodes_from(span).filter_map(Word::cast))
            .filter(|word| word.text().starts_with('$'))
            .collect();
        let literals = unit.nodes_from(format).filter_map(Literal::cast);
        let declared = labels.iter().map(|label| (label.span(), label.text()));
        for (at, name) in declared.chain(literals.flat_map(variables)) {
            if let Some(label) = labels.iter().find(|label| label.text() == name)
                && seen.insert((at, label.span()))
            {
                references.push(Reference {
                    at,
                    declaration: label.span(),
                    meaning: Meaning::Label,
                });
            }
        }
    }
    references
}

/// The value that last set a field.
pub(in crate::lsp) fn value_span(store: &Store, record: RecordId, field: &str) -> Option<Span> {
    let record = store.record(record);
    let position = record.layout.position(store.values.find_string(field)?)?;
    Some(store.span(record.slots[position].place))
}

fn definition(unit: &Unit, store: &Store, record: RecordId) -> Option<Span> {
    let name = store.spans(store.record(record).place)[0];
    let around = unit.nodes_from(name).take(1).flat_map(Node::ancestors);
    around.filter_map(Statement::cast).map(Statement::span).next()
}

/// Each `$name` in a string or a code block.
fn variables(literal: Literal<'_>) -> impl Iterator<Item = (Span, &str)> {
    let text = literal.written();
    text.match_indices('$').map(move |(start, _)| {
        let name =
            text[start + 1..].bytes().take_while(|&it| it.is_ascii_alphanumeric() || it == b'_');
        let range = start..start + 1 + name.count();
        (literal.inner_span().part(range.clone()), &text[range])
    })
}
