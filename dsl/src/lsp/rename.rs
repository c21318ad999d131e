//! Renames a declaration and all of its uses, or says why that cannot be done whole.
//!
//! Before the editor gets the edits, they are tried: each root that they touch is evaluated with
//! them, and must mean what it meant before.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::source::{Files, Span};
use attrgen_tablegen::syntax::scan;
use gen_lsp_types::{
    Location, PrepareRenameParams, PrepareRenameResult, Range, RenameParams, TextEdit, Uri,
    WorkspaceEdit,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::buffers::Buffers;
use super::failure::{Answer, Failure};
use super::navigation::Subject;
use super::positions;
use super::workspace::Workspace;

/// For each file, the bytes to replace, and their range for the editor.
type Edits = BTreeMap<PathBuf, (Uri, BTreeMap<(u32, u32), Range>)>;

pub(super) fn prepare(
    workspace: &mut Workspace,
    params: PrepareRenameParams,
) -> Answer<Option<PrepareRenameResult>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let name = renamable(workspace, &analysis, cursor)?;
    Ok(Some(PrepareRenameResult::Range(positions::range(&analysis.sources, bare(name)))))
}

pub(super) fn rename(
    workspace: &mut Workspace,
    params: RenameParams,
) -> Answer<Option<WorkspaceEdit>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let name = renamable(workspace, &analysis, cursor)?;
    let old = analysis.sources.slice(name.at);
    let new = params
        .new_name
        .strip_prefix('$')
        .filter(|_| old.starts_with('$'))
        .unwrap_or(&params.new_name);
    if !is_name(new) {
        return refuse(format!("`{new}` is no name: it may have only letters, digits and `_`"));
    }
    let Some(subject) = Subject::new(&analysis, name) else { return Ok(None) };
    let mut edits = Edits::new();
    for root in subject.roots(workspace) {
        let analysis = workspace.analysis(&root)?;
        let references = subject.references(&analysis);
        require_whole(&analysis, &references, old)?;
        for span in references.into_iter().map(bare) {
            let (path, location) = editable(workspace, &analysis, span)?;
            require_sure_column(&analysis, span)?;
            let (_, ranges) = edits.entry(path).or_insert((location.uri, BTreeMap::new()));
            ranges.insert((span.start, span.end), location.range);
        }
    }
    let trial = applied(workspace.buffers(), &edits, new)?;
    let mut roots: BTreeSet<PathBuf> =
        edits.keys().flat_map(|path| workspace.roots(path)).collect();
    roots.insert(analysis.root.clone());
    for root in roots {
        require_same_meaning(
            &*workspace.analysis(&root)?,
            &workspace.analyse(&root, &trial)?,
            new,
        )?;
    }
    let changes = edits.into_values().map(|(uri, ranges)| {
        (uri, ranges.into_values().map(|range| TextEdit::new(range, new.to_owned())).collect())
    });
    Ok(Some(WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() }))
}

fn refuse<T>(reason: String) -> Answer<T> {
    Err(Failure::refusal(reason))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A label keeps its `$`.
fn bare(name: Reference) -> Span {
    Span { start: name.at.start + u32::from(name.meaning == Meaning::Label), ..name.at }
}

fn renamable(workspace: &Workspace, analysis: &Analysis, cursor: Span) -> Answer<Reference> {
    let Some(name) = analysis.index().at(cursor) else {
        return refuse("only a name that the files declare in full can be renamed".to_owned());
    };
    editable(workspace, analysis, name.declaration)?;
    let written = analysis.sources.slice(name.declaration);
    let records = analysis.index().records(name, analysis.store(), &analysis.sources);
    if records.iter().any(|&record| analysis.store().name(record) != written)
        || !is_name(written.trim_start_matches('$'))
    {
        let place = analysis.place(name.declaration);
        return refuse(format!("this name is put together at {place}, by a paste or a `defm`"));
    }
    Ok(name)
}

fn editable(workspace: &Workspace, analysis: &Analysis, span: Span) -> Answer<(PathBuf, Location)> {
    match analysis.path(span.file).zip(analysis.location(span)) {
        Some((path, location)) if workspace.owns(path) => Ok((path.to_owned(), location)),
        _ => refuse(format!(
            "`{}` stands in {}, which is not in the workspace",
            analysis.sources.slice(span),
            analysis.sources.name(span.file)
        )),
    }
}

/// The editor will read a closed file in an encoding of its own choice. If that is not the one that
/// attrgen has read it in, the two agree on a column only after plain ASCII.
fn require_sure_column(analysis: &Analysis, name: Span) -> Answer<()> {
    let sources = &analysis.sources;
    let Some(encoding) = sources.decoded(name.file).violated_encoding else { return Ok(()) };
    let line = sources.line_range(name.file, sources.line(name));
    if sources.text(name.file)[line.start..name.start as usize].is_ascii() {
        return Ok(());
    }
    refuse(format!(
        "{} is not valid {encoding}; open that file, or save it as UTF-8",
        analysis.place(name)
    ))
}

/// Refuses unless `references` are all the uses of the name `old`, and each of them is only that.
fn require_whole(analysis: &Analysis, references: &[Reference], old: &str) -> Answer<()> {
    let Some(first) = references.first() else { return Ok(()) };
    let (all, sources) = (&analysis.index().references, &analysis.sources);
    let renamed: FxHashSet<Span> = references.iter().map(|it| it.at).collect();
    if let Some(computed) = references.iter().find(|it| sources.slice(it.at) != old) {
        return refuse(format!("at {}, the name is computed", analysis.place(computed.at)));
    }
    if let Some(shared) =
        all.iter().find(|it| renamed.contains(&it.at) && it.declaration != first.declaration)
    {
        let (at, other) = (analysis.place(shared.at), analysis.place(shared.declaration));
        return refuse(format!("the `{old}` at {at} also stands for what {other} declares"));
    }
    match unexplained(analysis, *first, old) {
        Some(at) => refuse(format!(
            "the `{old}` at {} may be a use, but it is in text that was not evaluated",
            analysis.place(at)
        )),
        None => Ok(()),
    }
}

/// A place that spells a name, and whose meaning is unknown: it comes after an error, a condition
/// turns it off, or it is a `$label` in C++.
fn unexplained(analysis: &Analysis, name: Reference, spelling: &str) -> Option<Span> {
    let (all, sources) = (&analysis.index().references, &analysis.sources);
    let known: BTreeSet<Span> = all.iter().map(|it| it.at).collect();
    let scope = scope(analysis, name);
    let has_errors = analysis.errors().next().is_some();
    // A statement that was evaluated has at least one known name, since it declares or uses one.
    let has_run = |token: Span| {
        let statement = analysis.statement(token).map(|it| it.span());
        statement.is_some_and(|it| {
            known.range(it.part(0..0)..).next().is_some_and(|&name| it.contains(name))
        })
    };
    let files = sources
        .files()
        .filter(|&file| analysis.path(file).is_some() && sources.text(file).contains(spelling));
    let tokens = files.flat_map(|file| scan(file, sources.decoded(file)).tokens);
    tokens.filter(|&token| scope.is_none_or(|scope| scope.contains(token))).find_map(|token| {
        let text = sources.slice(token);
        if text == spelling {
            return (!known.contains(&token) && (has_errors || !has_run(token))).then_some(token);
        }
        let inside = text.match_indices(spelling).filter(|_| name.meaning == Meaning::Label);
        let mut whole_words = inside
            .map(|(start, _)| start..start + spelling.len())
            .filter(|word| !text.get(word.end..=word.end).is_some_and(is_name));
        whole_words.find_map(|word| Some(token.part(word)).filter(|it| !known.contains(it)))
    })
}

/// The text to which a local name is confined.
fn scope(analysis: &Analysis, name: Reference) -> Option<Span> {
    let statement = analysis.statement(name.declaration)?;
    match name.meaning {
        Meaning::Label | Meaning::Parameter(_) | Meaning::Variable(_) => analysis.scope(statement),
        _ => None,
    }
}

/// The open documents, and the other files that are edited, as they would be afterwards.
fn applied(buffers: &Buffers, edits: &Edits, new: &str) -> Answer<Buffers> {
    let mut trial = buffers.clone();
    for (path, (uri, ranges)) in edits {
        let (old, mut text, mut done) =
            (buffers.read(path).map_err(Failure::refusal)?.string, String::new(), 0);
        for &(start, end) in ranges.keys() {
            text.extend([&old[done..start as usize], new]);
            done = end as usize;
        }
        trial.put(path.clone(), uri.clone(), 0, &(text + &old[done..]));
    }
    Ok(trial)
}

fn require_same_meaning(before: &Analysis, after: &Analysis, new: &str) -> Answer<()> {
    if after.errors().count() > before.errors().count() {
        let known: FxHashSet<&str> = before.errors().collect();
        let error = after.errors().find(|error| !known.contains(error)).or(after.errors().last());
        return refuse(format!("the rename would cause an error: {}", error.unwrap_or_default()));
    }
    if shape(before) != shape(after) {
        return refuse(format!("with `{new}`, some name would stand for something else"));
    }
    Ok(())
}

/// What no rename may change: which names refer to one thing, and how many fields each record has.
fn shape(analysis: &Analysis) -> (Vec<usize>, Vec<usize>) {
    let (store, mut firsts) = (analysis.store(), FxHashMap::default());
    let names = analysis.index().references.iter().enumerate();
    let names = names.map(|(position, name)| *firsts.entry(name.declaration).or_insert(position));
    (names.collect(), store.defs.iter().map(|&def| store.record(def).slots.len()).collect())
}
