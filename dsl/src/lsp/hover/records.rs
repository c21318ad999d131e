//! Describes TableGen's own things: records, classes, fields and variables.

use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::records::store::{RecordId, Store};
use attrgen_tablegen::source::Span;
use attrgen_tablegen::syntax::ast::{Statement, StatementKind};

use crate::emit::markdown::escape::{block, code, docs};
use crate::lsp::analysis::Analysis;

/// The most records that are named, of those that one statement has made.
const MOST_NAMES: usize = 20;

pub(super) fn describe(analysis: &Analysis, name: Reference) -> Option<String> {
    let (store, spelling) = (analysis.store(), analysis.sources.slice(name.declaration));
    let statement = analysis.statement(name.declaration)?;
    let source = match name.meaning {
        Meaning::Record(_) => {
            let made = analysis.index().records(name, store, &analysis.sources);
            return Some(remarks(statement) + &records(store, &made)?);
        }
        Meaning::Class(_) | Meaning::Multiclass(_) => {
            let whole = statement.span();
            let end = statement.body().map_or(whole.end, |body| body.span().start);
            analysis.sources.slice(Span { end, ..whole }).trim_end().to_owned()
        }
        Meaning::Field(ty) | Meaning::Parameter(ty) => {
            format!("{} {spelling}", store.show_type(ty))
        }
        Meaning::Alias(ty) => format!("deftype {spelling} = {}", store.show_type(ty)),
        Meaning::Variable(value) => {
            let typed = format!("{} {spelling}", store.show_type(store.values.ty(value)));
            let is_known = store.values.node(value).is_concrete;
            if is_known { format!("{typed} = {}", store.show(value)) } else { typed }
        }
        _ => {
            let line = analysis
                .sources
                .line_range(name.declaration.file, analysis.sources.line(name.declaration));
            analysis.sources.text(name.declaration.file)[line].trim().to_owned()
        }
    };
    let has_own_remarks = !matches!(name.meaning, Meaning::Parameter(_) | Meaning::Label);
    Some(
        block("tablegen", &source)
            + &if has_own_remarks { remarks(statement) } else { String::new() },
    )
}

/// What a `defm` has made, if `word` is in its name.
pub(super) fn made_by_defm(analysis: &Analysis, word: Span) -> Option<String> {
    let (store, statement) = (analysis.store(), analysis.statement(word)?);
    let StatementKind::Defm(_) = statement.kind() else { return None };
    let is_its = |&def: &RecordId| {
        store.spans(store.record(def).place).iter().any(|&it| statement.span().contains(it))
    };
    let made: Vec<RecordId> = store.defs.iter().copied().filter(is_its).collect();
    Some(remarks(statement) + &records(store, &made)?)
}

fn remarks(statement: Statement<'_>) -> String {
    docs(&statement.node().comments().remarks_above(statement.span().start))
}

/// The names of some records, and the first of them with its final fields.
fn records(store: &Store, records: &[RecordId]) -> Option<String> {
    let &first = records.first()?;
    let parents: Vec<&str> = store.parents(first).iter().map(|&it| store.name(it)).collect();
    let colon = if parents.is_empty() { "" } else { " : " };
    let mut source = format!("def {}{colon}{} {{\n", store.name(first), parents.join(", "));
    for (field, slot) in store.record(first).layout.fields().iter().zip(&store.record(first).slots)
    {
        let (ty, name) = (store.show_type(field.ty), store.values.text(field.name));
        source += &format!("  {ty} {name} = {};\n", store.show(slot.value));
    }
    let mut page = String::new();
    if records.len() > 1 {
        let names: Vec<String> =
            records.iter().take(MOST_NAMES).map(|&it| code(store.name(it))).collect();
        let more = if records.len() > MOST_NAMES { ", …" } else { "" };
        page = format!("It makes {} records: {}{more}\n\n", records.len(), names.join(", "));
    }
    Some(page + &block("tablegen", &(source + "}")))
}
