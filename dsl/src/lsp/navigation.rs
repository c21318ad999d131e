//! From a name to its definition and to its uses, and from an `include` to its file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::source::Span;
use attrgen_tablegen::syntax::ast::{Statement, StatementKind, Word};
use gen_lsp_types::{
    Definition, DefinitionParams, DefinitionResponse, DocumentLink, DocumentLinkParams, Location,
    ReferenceParams,
};

use super::analysis::{Analysis, value_span};
use super::failure::Answer;
use super::workspace::Workspace;

pub(super) fn definition(
    workspace: &mut Workspace,
    params: DefinitionParams,
) -> Answer<Option<DefinitionResponse>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let included = analysis.program.unit.includes.iter().find(|(name, _)| name.contains(cursor));
    let spans = match (included, analysis.index().at(cursor)) {
        (Some(&(_, file)), _) => vec![Span::new(file, 0..0)],
        (_, Some(name)) => declarations(&analysis, name),
        (None, None) => namesake(&analysis, cursor).into_iter().collect(),
    };
    let locations = spans.into_iter().filter_map(|span| analysis.location(span)).collect();
    Ok(Some(DefinitionResponse::Definition(Definition::LocationList(locations))))
}

/// For a record of a multiclass, each `defm` that made it, outermost first, and then its `def`.
fn declarations(analysis: &Analysis, name: Reference) -> Vec<Span> {
    let store = analysis.store();
    match analysis.index().records(name, store, &analysis.sources)[..] {
        [record] if name.at != name.declaration => {
            store.spans(store.record(record).place).into_iter().rev().collect()
        }
        _ => setter(analysis, name).into_iter().chain([name.declaration]).collect(),
    }
}

/// For the field in `Record.field`, the `let` that gave it its value.
fn setter(analysis: &Analysis, field: Reference) -> Option<Span> {
    let (store, sources, index) = (analysis.store(), &analysis.sources, analysis.index());
    let dot = Span { start: field.at.start.checked_sub(1)?, end: field.at.start, ..field.at };
    let owner = index.at(dot.part(0..0)).filter(|_| sources.slice(dot) == ".")?;
    let &[record] = &index.records(owner, store, sources)[..] else { return None };
    let value = value_span(store, record, sources.slice(field.at))?;
    match analysis.statement(value)?.kind() {
        StatementKind::SetField(binding) => Some(binding.name.span()),
        _ => None,
    }
}

/// An error keeps names from being resolved: those in its statement, and the uses of what that
/// defines. For these, a statement that spells the same name is the best answer there is.
fn namesake(analysis: &Analysis, cursor: Span) -> Option<Span> {
    analysis.errors().next()?;
    let unit = &analysis.program.unit;
    let line = analysis.sources.line_range(cursor.file, analysis.sources.line(cursor));
    let mut words = unit.nodes_from(Span::new(cursor.file, line)).filter_map(Word::cast);
    let word = words.find(|word| word.span().contains(cursor))?.text();
    let mut defined =
        unit.statements().flat_map(Statement::with_nested).flat_map(Statement::defined_names);
    Some(defined.find(|name| name.text == word)?.span)
}

pub(super) fn links(
    workspace: &mut Workspace,
    params: DocumentLinkParams,
) -> Answer<Option<Vec<DocumentLink>>> {
    let (analysis, file) = workspace.document(&params.text_document.uri)?;
    let own: BTreeSet<_> =
        analysis.program.unit.includes.iter().filter(|(name, _)| name.file == file).collect();
    let link = |&(name, included)| {
        let target = analysis.location(Span::new(included, 0..0))?.uri;
        Some(DocumentLink::new(analysis.location(name)?.range, Some(target), None, None))
    };
    Ok(Some(own.into_iter().filter_map(link).collect()))
}

/// A declaration, in a form that finds it again under another root.
pub(super) struct Subject {
    /// Where it is declared, or else used if its declaration is built in.
    pub(super) path: PathBuf,
    span: Span,
    /// Tells a record from the others that its `def` has made.
    spelling: Option<String>,
    /// The root that it was found under.
    root: PathBuf,
}

impl Subject {
    pub(super) fn new(analysis: &Analysis, name: Reference) -> Option<Self> {
        let in_file = |span: Span| Some((analysis.path(span.file)?.to_owned(), span));
        let (path, span) = in_file(name.declaration).or_else(|| in_file(name.at))?;
        let is_record = matches!(name.meaning, Meaning::Record(_)) && name.at != name.declaration;
        let spelling = is_record.then(|| analysis.sources.slice(name.at).to_owned());
        Some(Self { path, span, spelling, root: analysis.root.clone() })
    }

    /// Every root that may use it.
    pub(super) fn roots(&self, workspace: &mut Workspace) -> BTreeSet<PathBuf> {
        workspace.expect_new_files();
        workspace.roots(&self.path).into_iter().chain([self.root.clone()]).collect()
    }

    /// Its declaration and its uses under one root.
    pub(super) fn references(&self, analysis: &Analysis) -> Vec<Reference> {
        let Some(file) = analysis.file(&self.path) else { return Vec::new() };
        let (all, span) = (&analysis.index().references, Span { file, ..self.span });
        let here = || all.iter().filter(|it| it.at == span);
        let Some(found) = here().find(|it| it.declaration == span).or_else(|| here().next()) else {
            return Vec::new();
        };
        let is_meant = |other: &&Reference| {
            let is_spelt_so =
                self.spelling.as_ref().is_none_or(|it| it == analysis.sources.slice(other.at));
            other.declaration == found.declaration && (other.at == other.declaration || is_spelt_so)
        };
        all.iter().filter(is_meant).copied().collect()
    }
}

pub(super) fn references(
    workspace: &mut Workspace,
    params: ReferenceParams,
) -> Answer<Option<Vec<Location>>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let Some(subject) = analysis.index().at(cursor).and_then(|name| Subject::new(&analysis, name))
    else {
        return Ok(None);
    };
    let mut places = BTreeSet::new();
    for root in subject.roots(workspace) {
        let analysis = match workspace.analysis(&root) {
            Err(failure) if !failure.is_outdated() => continue,
            other => other?,
        };
        let mut found = subject.references(&analysis);
        found.retain(|it| params.context.include_declaration || it.at != it.declaration);
        places.extend(
            found.iter().filter_map(|it| analysis.location(it.at)).map(|it| (it.uri, it.range)),
        );
    }
    Ok(Some(places.into_iter().map(|(uri, range)| Location { uri, range }).collect()))
}
