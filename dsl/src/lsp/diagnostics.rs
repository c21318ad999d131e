//! Sends the editor the diagnostics that have changed, and offers their quick fixes.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;

use attrgen_tablegen::diagnostic::{Diagnostic, Severity, fix_of, span_of};
use attrgen_tablegen::source::Span;
use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse,
    DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, TextEdit, Uri, WorkspaceEdit,
};
use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::buffers::Buffer;
use super::client::Client;
use super::failure::Answer;
use super::transport::Outbox;
use super::workspace::Workspace;

type ByFile = BTreeMap<Uri, Vec<lsp::Diagnostic>>;

/// What the editor shows for each document, and for which version of it.
#[derive(Default)]
pub(super) struct Publisher {
    shown: BTreeMap<Uri, PublishDiagnosticsParams>,
}

impl Publisher {
    /// Checks each open document, the last edited first. It stops early for a newer edit.
    pub(super) fn publish(
        &mut self,
        workspace: &mut Workspace,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let (mut needed, mut found): (Vec<Rc<Analysis>>, _) = (Vec::new(), ByFile::new());
        let open: Vec<Buffer> = workspace.buffers().all().into_iter().cloned().collect();
        // A twin is a file that is open once more, under another URI and with a text of its own.
        let mut paths = BTreeSet::new();
        let (documents, twins): (Vec<&Buffer>, Vec<_>) =
            open.iter().partition(|it| paths.insert(&it.path));
        for (position, &buffer) in documents.iter().enumerate() {
            let Some(analyses) = check(workspace, buffer, &mut found) else { return Ok(()) };
            needed.extend(analyses);
            // The document that is being typed in does not wait for the other roots.
            if position == 0 && documents.len() > 1 {
                let mut early = found.clone();
                gather(workspace, &mut early);
                self.show(&buffer.uri, Some(buffer.version), &mut early, outbox)?;
            }
        }
        workspace.keep_only(needed);
        gather(workspace, &mut found);
        for buffer in documents {
            self.show(&buffer.uri, Some(buffer.version), &mut found, outbox)?;
        }
        for twin in twins {
            let mut own = ByFile::new();
            let Some(_) = check(workspace, twin, &mut own) else { return Ok(()) };
            gather(workspace, &mut own);
            self.show(&twin.uri, Some(twin.version), &mut own, outbox)?;
        }

        let others = found
            .keys()
            .chain(self.shown.keys())
            .filter(|uri| open.iter().all(|it| it.uri != **uri));
        for uri in others.cloned().collect::<BTreeSet<Uri>>() {
            self.show(&uri, None, &mut found, outbox)?;
        }
        self.shown.retain(|_, shown| shown.version.is_some() || !shown.diagnostics.is_empty());
        Ok(())
    }

    /// The editor may have dropped what it showed, so a document that is opened again is told anew.
    pub(super) fn forget(&mut self, uri: &Uri) {
        self.shown.remove(uri);
    }

    fn show(
        &mut self,
        uri: &Uri,
        version: Option<i32>,
        found: &mut ByFile,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let diagnostics = found.remove(uri).unwrap_or_default();
        let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
        if self.shown.get(uri) != Some(&params) {
            outbox.notify::<PublishDiagnosticsNotification>(params.clone())?;
            self.shown.insert(uri.clone(), params);
        }
        Ok(())
    }
}

/// The analyses that a document needs, unless a newer edit has come. A failure is added to `found`.
fn check(
    workspace: &mut Workspace,
    buffer: &Buffer,
    found: &mut ByFile,
) -> Option<Vec<Rc<Analysis>>> {
    match workspace.analyses_for(&buffer.path, &buffer.uri) {
        Ok(analyses) => Some(analyses),
        Err(failure) if failure.is_outdated() => None,
        Err(failure) => {
            found.entry(buffer.uri.clone()).or_default().push(lsp::Diagnostic {
                severity: Some(DiagnosticSeverity::Error),
                message: failure.message.into(),
                ..lsp::Diagnostic::default()
            });
            Some(Vec::new())
        }
    }
}

/// Adds the diagnostics of each root that an open document is checked under. Two roots may find the
/// same mistake in a file that they share.
fn gather(workspace: &Workspace, found: &mut ByFile) {
    let mut seen = FxHashSet::default();
    let has_document = |analysis: &&Rc<Analysis>| {
        workspace.buffers().all().iter().any(|buffer| analysis.file(&buffer.path).is_some())
    };
    for analysis in workspace.current().filter(has_document) {
        for (uri, diagnostic) in analysis
            .findings
            .diagnostics
            .iter()
            .filter_map(|it| convert(analysis, it, &workspace.client))
        {
            if seen.insert((uri.clone(), diagnostic.range, diagnostic.message.clone())) {
                found.entry(uri).or_default().push(diagnostic);
            }
        }
    }
}

fn convert(
    analysis: &Analysis,
    diagnostic: &Diagnostic,
    client: &Client,
) -> Option<(Uri, lsp::Diagnostic)> {
    // An editor cannot open a built-in header, so the labels in one are left out.
    let mut labels = diagnostic
        .labels()
        .iter()
        .filter_map(|label| Some((analysis.location(span_of(label))?, label)));
    let (location, here) = match labels.next() {
        Some((location, label)) => (location, label.message()),
        None => (analysis.location(Span::new(analysis.file(&analysis.root)?, 0..0))?, ""),
    };
    let (mut lines, mut related) = (vec![diagnostic.message().to_owned()], Vec::new());
    lines.extend((!here.is_empty()).then(|| format!("here: {here}")));
    for (location, label) in labels {
        let message = label.message().to_owned();
        if client.shows_related_places() {
            related.push(DiagnosticRelatedInformation { location, message });
        } else {
            lines.push(format!("{}: {message}", analysis.place(span_of(label))));
        }
    }
    lines.extend(diagnostic.notes().iter().map(|note| format!("note: {note}")));
    lines.extend(diagnostic.help().map(|help| format!("help: {help}")));

    let converted = lsp::Diagnostic {
        range: location.range,
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            _ => DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(diagnostic.code().to_owned())),
        source: Some("attrgen".to_owned()),
        message: lines.join("\n").into(),
        related_information: (!related.is_empty()).then_some(related),
        ..lsp::Diagnostic::default()
    };
    Some((location.uri, converted))
}

/// A fix for each misspelt name whose diagnostic touches the range.
pub(super) fn fixes(
    workspace: &mut Workspace,
    params: CodeActionParams,
) -> Answer<Option<Vec<CodeActionResponse>>> {
    if !workspace.client.takes_quick_fixes() {
        return Ok(None);
    }
    let (analysis, file) = workspace.document(&params.text_document.uri)?;
    let action = |diagnostic: &Diagnostic| {
        let fix = fix_of(diagnostic).filter(|fix| fix.span.file == file)?;
        let (uri, shown) = convert(&analysis, diagnostic, &workspace.client)?;
        if shown.range.end < params.range.start || params.range.end < shown.range.start {
            return None;
        }
        let edit =
            TextEdit { range: analysis.location(fix.span)?.range, new_text: fix.value.clone() };
        Some(CodeActionResponse::CodeAction(CodeAction {
            title: format!("Change to `{}`", fix.value),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![shown]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit {
                changes: Some([(uri, vec![edit])].into()),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }))
    };
    Ok(Some(analysis.findings.diagnostics.iter().filter_map(action).collect()))
}
