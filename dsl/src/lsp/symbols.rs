//! The outline of a document, and the search for a name in the whole workspace.

use std::io;
use std::path::Path;

use attrgen_functions::model::Runtime;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::preprocess::{self, Beside, SearchPath, Unit};
use attrgen_tablegen::source::{FileId, Files, Sources, Span, Text};
use attrgen_tablegen::syntax::ast::{Declaration, Statement, StatementKind};
use attrgen_tablegen::syntax::{Node, Shapes};
use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Location,
    SymbolInformation, SymbolKind, Uri, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};

use super::analysis::Analysis;
use super::client::Kinds;
use super::failure::Answer;
use super::positions;
use super::workspace::Workspace;

/// The editor asks again with each letter, and nobody scrolls through more.
const MOST_FOUND: usize = 1000;

struct Symbol<'a> {
    name: &'a str,
    kind: SymbolKind,
    name_span: Span,
    whole: Span,
}

/// What the statements of a file declare, outer ones before inner ones.
fn symbols<'a>(unit: &'a Unit, sources: &'a Sources, file: FileId) -> Vec<Symbol<'a>> {
    let mut symbols = Vec::new();
    let mut add = |name_span: Span, kind: SymbolKind, whole: Span| {
        let whole = if whole.contains(name_span) { whole } else { name_span };
        if name_span.file == file {
            symbols.push(Symbol { name: sources.slice(name_span), kind, name_span, whole });
        }
    };
    let nodes = unit.nodes_from(Span::new(file, 0..sources.text(file).len()));
    for statement in nodes.filter_map(Statement::cast) {
        if let Some((name, kind)) = declared(statement) {
            add(name.span(), kind, statement.span());
        }
        match statement.kind() {
            StatementKind::Declaration(Declaration::Aggregate(aggregate)) => {
                aggregate
                    .fields
                    .for_each(|it| add(it.name.span(), SymbolKind::Field, it.name.span()));
            }
            // The outline keeps a statement while it is being edited.
            StatementKind::Broken(_) => {
                statement
                    .defined_names()
                    .iter()
                    .for_each(|it| add(it.span, SymbolKind::Null, it.span));
            }
            _ => {}
        }
    }
    symbols
}

fn declared(statement: Statement<'_>) -> Option<(Node<'_>, SymbolKind)> {
    Some(match statement.kind() {
        StatementKind::Class(it) | StatementKind::Multiclass(it) => {
            (it.name.node(), SymbolKind::Class)
        }
        StatementKind::Def(it) | StatementKind::Defm(it) => (it.name?.node(), SymbolKind::Object),
        StatementKind::Defvar(it) => (it.name.node(), SymbolKind::Variable),
        StatementKind::Defset { name, .. } => (name.node(), SymbolKind::Array),
        StatementKind::Deftype { name, .. } => (name.node(), SymbolKind::TypeParameter),
        StatementKind::Field(it) => (it.name.node(), SymbolKind::Field),
        StatementKind::Declaration(declaration) => {
            let kind = match declaration {
                Declaration::Profile { .. } => SymbolKind::Boolean,
                Declaration::Set { .. } => SymbolKind::Array,
                Declaration::Attribute { .. } => SymbolKind::Property,
                Declaration::Alias { .. } => SymbolKind::TypeParameter,
                Declaration::Aggregate(_) => SymbolKind::Struct,
                Declaration::Runtime { .. } => SymbolKind::Module,
                Declaration::Function(_) => SymbolKind::Function,
                Declaration::Variable(_) => SymbolKind::Variable,
                Declaration::Conflict(_) | Declaration::Extend(_) | Declaration::Trust(_) => {
                    return None;
                }
            };
            (declaration.name()?.node(), kind)
        }
        _ => return None,
    })
}

pub(super) fn outline(
    workspace: &mut Workspace,
    params: DocumentSymbolParams,
) -> Answer<Option<DocumentSymbolResponse>> {
    let (uri, kinds) = (&params.text_document.uri, workspace.client.outline_kinds());
    let (analysis, file) = workspace.document(uri)?;
    let sources = &analysis.sources;
    let symbols = symbols(&analysis.program.unit, sources, file);
    Ok(Some(if workspace.client.nests_symbols() {
        DocumentSymbolResponse::DocumentSymbolList(nested(&symbols, sources, kinds))
    } else {
        let listed = symbols.iter().map(|it| it.information(uri, sources, kinds));
        DocumentSymbolResponse::SymbolInformationList(listed.collect())
    }))
}

fn nested(mut symbols: &[Symbol<'_>], sources: &Sources, kinds: Kinds) -> Vec<DocumentSymbol> {
    let mut siblings = Vec::new();
    while let [symbol, rest @ ..] = symbols {
        let children;
        (children, symbols) =
            rest.split_at(rest.iter().take_while(|it| symbol.whole.contains(it.whole)).count());
        let [whole, name] =
            [symbol.whole, symbol.name_span].map(|it| positions::range(sources, it));
        let children = (!children.is_empty()).then(|| nested(children, sources, kinds));
        siblings.push(DocumentSymbol::new(
            symbol.name.to_owned(),
            None,
            symbol.kind_among(kinds),
            None,
            None,
            whole,
            name,
            children,
        ));
    }
    siblings
}

impl Symbol<'_> {
    fn kind_among(&self, kinds: Kinds) -> SymbolKind {
        kinds.choose(
            self.kind,
            if self.kind == SymbolKind::Object { SymbolKind::Constant } else { SymbolKind::Class },
        )
    }

    fn information(&self, uri: &Uri, sources: &Sources, kinds: Kinds) -> SymbolInformation {
        let location = Location::new(uri.clone(), positions::range(sources, self.name_span));
        SymbolInformation::new(
            None,
            location,
            BaseSymbolInformation::new(self.name.to_owned(), self.kind_among(kinds), None, None),
        )
    }
}

/// Finds what any file of the workspace spells out, and what the open roots have computed.
pub(super) fn search(
    workspace: &mut Workspace,
    params: WorkspaceSymbolParams,
) -> Answer<Option<WorkspaceSymbolResponse>> {
    let query = params.query.to_ascii_lowercase();
    let matches = |text: &str| text.to_ascii_lowercase().contains(&query);
    let (kinds, mut found) = (workspace.client.search_kinds(), Vec::new());
    for path in workspace.files() {
        let buffers = workspace.buffers();
        let text = buffers.read(&path).ok().filter(|text| matches(&text.string));
        let Some((text, uri)) = text.zip(buffers.uri(&path)) else { continue };
        let mut sources = Sources::default();
        let file = sources.add("", text);
        let unit = parse_alone(file, &mut sources);
        let symbols = symbols(&unit, &sources, file).into_iter().filter(|it| matches(it.name));
        found.extend(symbols.map(|symbol| symbol.information(&uri, &sources, kinds)));
        if found.len() >= MOST_FOUND {
            break;
        }
    }
    let open: Vec<Uri> = workspace.buffers().all().iter().map(|it| it.uri.clone()).collect();
    for uri in open {
        let (analysis, _) = workspace.document(&uri)?;
        for symbol in computed(&analysis).filter(|it| matches(it.name)).take(MOST_FOUND) {
            let place = analysis.location(symbol.name_span);
            let information = place.map(|it| symbol.information(&it.uri, &analysis.sources, kinds));
            found.extend(information.filter(|it| !found.contains(it)));
        }
    }
    found.sort_by_key(|it| it.base_symbol_information.name.len());
    found.truncate(MOST_FOUND);
    Ok(Some(WorkspaceSymbolResponse::SymbolInformationList(found)))
}

/// The records and the rows whose names are not written out, since a paste or a `defm` made them.
fn computed(analysis: &Analysis) -> impl Iterator<Item = Symbol<'_>> {
    let store = analysis.store();
    let named = store.defs.iter().filter(|&&def| !store.record(def).is_anonymous);
    let records = named
        .map(|&def| (store.name(def), SymbolKind::Object, store.span(store.record(def).place)));
    let rows = analysis.findings.tables().runtimes.iter().flat_map(Runtime::members).map(|row| {
        let kind =
            if row.function().is_none() { SymbolKind::Variable } else { SymbolKind::Function };
        (row.row().name.value.as_str(), kind, row.name.span)
    });
    let computed = records.chain(rows).filter(|&(name, _, at)| analysis.sources.slice(at) != name);
    computed.map(|(name, kind, at)| Symbol { name, kind, name_span: at, whole: at })
}

/// The syntax of a file, as if all that it includes were empty.
fn parse_alone(file: FileId, sources: &mut Sources) -> Unit {
    struct Empty;
    impl Files for Empty {
        fn read(&self, _: &Path) -> io::Result<Text> {
            Ok(Text::default())
        }
    }
    let search =
        SearchPath { files: &Empty, folders: &[], beside: Beside::First, built_in: &Empty };
    let settings = preprocess::Settings { search, defines: &[], is_foreign: |_| false };
    preprocess::read(file, &settings, &mut Shapes::default(), sources, &mut Diagnostics::default())
}
