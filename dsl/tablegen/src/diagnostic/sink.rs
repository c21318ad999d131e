//! Collects what the passes report, and applies the lint levels at the end.

use rustc_hash::FxHashSet;

use super::catalog::{Code, Level, Lint};
use super::excerpt::{Excerpt, one_line};
use super::finished::{Diagnostic, Label, Severity};
use super::help::Help;
use super::levels::Levels;
use super::suggest::suggest;
use crate::source::{Comments, Sources, Span};

/// A suggestion costs a pass over all names, so only the first mistakes get one.
const MOST_SEARCHES: usize = 100;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Error(&'static Code),
    Lint(&'static Lint),
}

/// A diagnostic that is being put together.
#[derive(Clone, Debug)]
pub struct Report {
    kind: Kind,
    message: String,
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    help: Option<Help>,
    statements: Vec<Span>,
    /// How often it and the reports before it have looked for a suggestion.
    searches: usize,
}

impl Report {
    /// Puts a message on the label of the main place.
    pub fn here(&mut self, message: impl Into<String>) -> &mut Self {
        self.labels[0].1 = message.into();
        self
    }

    /// Points at another place.
    pub fn label(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        let label = (span, message.into());
        if !self.labels.contains(&label) {
            self.labels.push(label);
        }
        self
    }

    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(&mut self, help: impl Into<Help>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean …?" if one of the candidates is close to `name`.
    pub fn suggest<'a>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> &mut Self {
        self.searches += 1;
        if self.searches <= MOST_SEARCHES
            && let Some(near) = suggest(name, candidates)
        {
            self.help(Help::near_miss(name, near));
        }
        self
    }

    /// Names a statement, from its first word on, whose `// attrgen: allow(…)` excuses this lint.
    pub fn within(&mut self, statement: Span) -> &mut Self {
        self.statements.push(statement);
        self
    }
}

/// How many reports, and how many errors among them, a sink had at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    reports: usize,
    errors: usize,
}

/// Collects diagnostics, so that a pass can report a mistake and carry on.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    reports: Vec<Report>,
    errors: usize,
    /// Each lint that a comment allows, with the start of the statement that it is allowed in.
    allowed: FxHashSet<(Span, String)>,
}

impl Diagnostics {
    pub fn error(
        &mut self,
        code: &'static Code,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Report {
        self.errors += 1;
        self.push(Kind::Error(code), span, message.into())
    }

    pub fn lint(
        &mut self,
        lint: &'static Lint,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Report {
        self.push(Kind::Lint(lint), span, message.into())
    }

    fn push(&mut self, kind: Kind, span: Span, message: String) -> &mut Report {
        let index = self.reports.len();
        let labels = vec![(span, String::new())];
        let (notes, statements) = (Vec::new(), Vec::new());
        let searches = self.reports.last().map_or(0, |last| last.searches);
        self.reports.push(Report {
            kind,
            message,
            labels,
            notes,
            help: None,
            statements,
            searches,
        });
        &mut self.reports[index]
    }

    /// Takes note of each `// attrgen: allow(…)` among the comments of a file.
    pub fn obey(&mut self, comments: &Comments) {
        comments.allowances().into_iter().for_each(|(statement, lint)| self.allow(statement, lint));
    }

    /// Allows a lint, or `all`, in each report that is [`within`](Report::within) this statement.
    pub fn allow(&mut self, statement: Span, lint: &str) {
        self.allowed.insert((statement.part(0..0), lint.to_owned()));
    }

    /// Takes over the reports of another sink. Without `with_warnings`, it keeps only errors and
    /// lints that are denied by default.
    pub fn absorb(&mut self, other: Self, with_warnings: bool) {
        let is_warning =
            |it: &Report| matches!(it.kind, Kind::Lint(lint) if lint.default != Level::Deny);
        self.reports
            .extend(other.reports.into_iter().filter(|it| with_warnings || !is_warning(it)));
        self.errors += other.errors;
    }

    /// Whether the run, or a comment on one of these statements, allows a lint.
    pub fn allows(&self, lint: &Lint, statements: &[Span], levels: &Levels) -> bool {
        levels.of(lint) == Level::Allow || is_excused(lint, statements, &self.allowed)
    }

    /// An empty sink that obeys the same comments, for a later pass over the same files.
    pub fn successor(&self) -> Self {
        Self { allowed: self.allowed.clone(), ..Self::default() }
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { reports: self.reports.len(), errors: self.errors }
    }

    /// A copy of what was reported since a checkpoint.
    pub(crate) fn since(&self, Checkpoint { reports, errors }: Checkpoint) -> Self {
        Self {
            reports: self.reports[reports..].to_vec(),
            errors: self.errors - errors,
            ..Self::default()
        }
    }

    /// Drops what was reported since a checkpoint.
    pub(crate) fn roll_back(&mut self, Checkpoint { reports, errors }: Checkpoint) {
        self.reports.truncate(reports);
        self.errors = errors;
    }

    /// How many errors there are so far. Denied lints don't count.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// The diagnostics for the user, in the order of the source, without repeats or allowed lints.
    pub fn finish(mut self, sources: &Sources, levels: &Levels) -> Vec<Diagnostic> {
        self.reports.sort_by_key(|report| (report.labels[0].0.file, report.labels[0].0.start));
        let mut seen = FxHashSet::default();
        self.reports
            .into_iter()
            .filter_map(|report| Some((severity(&report, &self.allowed, levels)?, report)))
            .filter(|(_, report)| seen.insert((report.labels[0].0, report.message.clone())))
            .map(|(severity, report)| resolve(report, severity, sources))
            .collect()
    }
}

fn is_excused(lint: &Lint, statements: &[Span], allowed: &FxHashSet<(Span, String)>) -> bool {
    let allows =
        |statement: &Span, name: &str| allowed.contains(&(statement.part(0..0), name.to_owned()));
    !allowed.is_empty() && statements.iter().any(|at| allows(at, lint.name) || allows(at, "all"))
}

fn severity(
    report: &Report,
    allowed: &FxHashSet<(Span, String)>,
    levels: &Levels,
) -> Option<Severity> {
    let Kind::Lint(lint) = report.kind else {
        return Some(Severity::Error);
    };
    match levels.of(lint) {
        Level::Allow => None,
        _ if is_excused(lint, &report.statements, allowed) => None,
        Level::Warn => Some(Severity::Warning),
        Level::Deny => Some(Severity::Error),
    }
}

fn resolve(report: Report, severity: Severity, sources: &Sources) -> Diagnostic {
    // A cycle may have thousands of members, and the first of them show it well enough.
    const MOST_LABELS: usize = 24;
    let label = |(span, message): (Span, String)| {
        let (line, column) = sources.line_column(span);
        let file = sources.name(span.file).to_owned();
        let excerpt = Excerpt::new(sources, span);
        Label { span, file, line, column, message: one_line(&message), excerpt }
    };
    let code = match report.kind {
        Kind::Error(code) => code.id,
        Kind::Lint(lint) => lint.name,
    };
    let fix = report.help.as_ref().and_then(|help| help.fix(sources, report.labels[0].0));
    Diagnostic {
        severity,
        code,
        message: one_line(&report.message),
        labels: report.labels.into_iter().take(MOST_LABELS).map(label).collect(),
        notes: report.notes.iter().take(MOST_LABELS).map(|note| one_line(note)).collect(),
        help: report.help.map(|help| help.text),
        fix,
    }
}
