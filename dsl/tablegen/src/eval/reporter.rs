//! Turns faults into diagnostics, and holds back those that only follow from an earlier one.

use rustc_hash::FxHashSet;

use super::fault::{Details, Fault};
use crate::diagnostic::catalog::Lint;
use crate::diagnostic::{Checkpoint, Diagnostics};
use crate::source::{Span, Spanned};
use crate::syntax::MOST_ERRORS;
use crate::syntax::ast::Statement;

/// No name that is pasted together has a longer fixed start.
const LONGEST_PREFIX: usize = 200;

/// The names that may be unknown only because their statement had an error.
#[derive(Clone, Debug, Default)]
pub struct Excuses {
    names: FxHashSet<String>,
    /// The starts of names that a `defm` or a paste would have completed.
    prefixes: FxHashSet<String>,
    pub(super) covers_all: bool,
}

impl Excuses {
    /// The whole names and the prefixes, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().chain(&self.prefixes).map(String::as_str)
    }

    pub fn covers(&self, name: &str) -> bool {
        let has_prefix = |end| name.get(..end).is_some_and(|it| self.prefixes.contains(it));
        self.covers_all
            || self.names.contains(name)
            || (1..=name.len().min(LONGEST_PREFIX)).any(has_prefix)
    }
}

pub(super) struct Reporter<'a> {
    pub(super) diagnostics: &'a mut Diagnostics,
    pub(super) excuses: Excuses,
    /// A limit was passed, so nothing more is evaluated.
    pub(super) has_given_up: bool,
    /// Where `diagnostics` stood before the evaluation.
    start: Checkpoint,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(diagnostics: &'a mut Diagnostics) -> Self {
        let start = diagnostics.checkpoint();
        Self { diagnostics, excuses: Excuses::default(), has_given_up: false, start }
    }

    /// A copy of what the evaluation has reported so far.
    pub(super) fn own_reports(&self) -> Diagnostics {
        self.diagnostics.since(self.start)
    }

    pub(super) fn error_count(&self) -> usize {
        self.diagnostics.error_count()
    }

    /// Reports a fault of `statement`. The main place is the innermost one in the statement
    /// itself, since that is the text to change.
    pub(super) fn report(&mut self, fault: Fault, statement: Statement<'_>) {
        if self.has_given_up {
            return;
        }
        self.has_given_up = fault.is_limit() || self.error_count() > MOST_ERRORS;
        let Details { code, message, mut trail, related, help, others, missing_name } = *fault.0;
        let is_excused = missing_name.is_some_and(|name| self.excuses.covers(&name));
        let Some(code) = code.filter(|_| !is_excused) else {
            return;
        };

        let is_own = |&(span, _): &(Span, String)| statement.span().contains(span);
        let main = trail.iter().position(is_own).unwrap_or(trail.len());
        if main == trail.len() {
            let step = if trail.is_empty() { "" } else { "while evaluating this" };
            trail.push((statement.node().first_span(), step.to_owned()));
        }
        if main > 0 {
            "it goes wrong here".clone_into(&mut trail[0].1);
        }
        let (span, here) = trail.remove(main);
        let report = self.diagnostics.error(code, span, message).here(here);
        for (span, step) in trail.into_iter().chain(others) {
            report.label(span, step);
        }
        for (span, label) in related {
            report.label(span, label);
        }
        if let Some(help) = help {
            report.help(help);
        }
    }

    /// Keeps what a failed statement would have defined from being reported as unknown.
    pub(super) fn excuse(&mut self, statement: Statement<'_>) {
        for name in statement.with_nested().flat_map(Statement::defined_names) {
            let Excuses { names, prefixes, .. } = &mut self.excuses;
            if name.is_prefix { prefixes } else { names }.insert(name.text.to_owned());
        }
    }

    pub(super) fn warn(&mut self, lint: &'static Lint, message: &Spanned<String>) {
        let mut lines = message.value.lines().map(|line| line.replace('\t', " "));
        let first = lines.next().unwrap_or_default();
        let report = self.diagnostics.lint(lint, message.span, first);
        lines.for_each(|line| _ = report.note(line));
    }
}
