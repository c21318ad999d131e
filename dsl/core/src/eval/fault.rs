//! An error on its way out of a statement, gathering the places that led to it.

use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::diagnostic::catalog::{Code, language};
use crate::diagnostic::suggest;
use crate::records::store::{Id, Kind, RecordId, Type};
use crate::source::Span;
use crate::syntax::Node;

pub(super) type Outcome<T> = Result<T, Fault>;

const MOST_STEPS: usize = 10;
const MOST_ERRORS: usize = 10_000;
/// A suggestion costs a pass over all names.
const MOST_SUGGESTIONS: usize = 100;

/// Boxed, so that an `Outcome` of a value fits in registers.
pub(super) struct Fault(Box<Details>);

struct Details {
    /// None if the fault follows from one that was reported.
    code: Option<&'static Code>,
    message: String,
    /// Where it went wrong, and then each instantiation on the way out.
    trail: Vec<(Span, String)>,
    related: Vec<(Span, &'static str)>,
    help: Option<String>,
    /// Further faults that came by the same way.
    others: Vec<(Span, String)>,
}

impl Fault {
    #[cold]
    pub(super) fn new(code: &'static Code, message: impl Into<String>) -> Self {
        let mut fault = Self::silent();
        (fault.0.code, fault.0.message) = (Some(code), message.into());
        fault
    }

    #[cold]
    pub(super) fn silent() -> Self {
        let (message, trail, related, others) = Default::default();
        Self(Box::new(Details { code: None, message, trail, related, help: None, others }))
    }

    /// Gives it a place, unless it has one.
    #[cold]
    pub(super) fn at(mut self, span: Span) -> Self {
        if self.0.trail.is_empty() {
            self.0.trail.push((span, String::new()));
        }
        self
    }

    /// Adds a step to the chain of instantiations. Of a long chain, the two ends are kept.
    #[cold]
    pub(super) fn through(mut self, span: Span, step: impl Into<String>) -> Self {
        let is_same_place =
            |(known, _): &(Span, String)| (known.file, known.start) == (span.file, span.start);
        if !self.0.trail.iter().any(is_same_place) {
            if self.0.trail.len() == MOST_STEPS {
                self.0.trail.remove(MOST_STEPS / 2);
            }
            let step = if self.0.trail.is_empty() { String::new() } else { step.into() };
            self.0.trail.push((span, step));
        }
        self
    }

    pub(super) fn related(mut self, span: Span, label: &'static str) -> Self {
        self.0.related.push((span, label));
        self
    }

    /// Takes along another fault of the same record.
    pub(super) fn beside(mut self, other: Self) -> Self {
        if other.is_limit() {
            return other;
        }
        let Details { message, trail, .. } = *other.0;
        self.0.others.extend(trail.first().map(|&(span, _)| (span, message)));
        self
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    fn is_limit(&self) -> bool {
        self.0.code == Some(language::LIMIT)
    }

    /// Drops an error that an earlier one may have caused.
    pub(super) fn unless(self, is_excused: bool) -> Self {
        if is_excused && !self.is_limit() { Self::silent() } else { self }
    }
}

/// Places the fault of an [`Outcome`] at a node.
pub(super) trait Located {
    fn at(self, node: Node<'_>) -> Self;
}

impl<T> Located for Outcome<T> {
    #[inline(always)]
    fn at(self, node: Node<'_>) -> Self {
        match self {
            Err(fault) => Err(fault.at(node.span())),
            fine => fine,
        }
    }
}

/// The names that may be unknown only because their statement had an error.
#[derive(Default)]
pub(super) struct Excuses {
    names: FxHashSet<String>,
    prefixes: FxHashSet<String>,
    pub(super) excuses_all: bool,
}

impl Excuses {
    pub(super) fn covers(&self, name: &str) -> bool {
        let has_prefix = |end| name.get(..end).is_some_and(|it| self.prefixes.contains(it));
        self.excuses_all || self.names.contains(name) || (1..=name.len().min(200)).any(has_prefix)
    }
}

impl Evaluator<'_> {
    /// Reports a fault of `statement`. The main place is the innermost one in the statement
    /// itself, since that is the text to change.
    pub(super) fn report(&mut self, fault: Fault, statement: Node<'_>) {
        if self.has_given_up {
            return;
        }
        self.has_given_up = fault.is_limit() || self.diagnostics.error_count() > MOST_ERRORS;
        let Details { code, message, mut trail, related, help, others } = *fault.0;
        let Some(code) = code else {
            return;
        };
        let is_own = |&(span, _): &(Span, String)| statement.span().contains(span);
        let main = trail.iter().position(is_own).unwrap_or(trail.len());
        if main == trail.len() {
            let step = if trail.is_empty() { "" } else { "while evaluating this" };
            trail.push((statement.first_span(), step.to_owned()));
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
    pub(super) fn excuse(&mut self, statement: Node<'_>) {
        for (word, is_prefix) in statement.defined_words() {
            let set = if is_prefix { &mut self.excuses.prefixes } else { &mut self.excuses.names };
            if set.insert(word.to_owned()) {
                self.declared.broken.push(word.to_owned());
            }
        }
    }

    /// `message` says that `name` is not among `known`.
    #[cold]
    pub(super) fn unknown<'n>(
        &self,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) -> Fault {
        let fault = Fault::new(language::UNKNOWN_NAME, message);
        let is_worth_it = self.diagnostics.error_count() < MOST_SUGGESTIONS;
        match is_worth_it.then(|| suggest(name, known)).flatten() {
            Some(near) => fault.help(format!("did you mean `{near}`?")),
            None => fault,
        }
    }

    pub(super) fn field_names(&self, record: RecordId) -> impl Iterator<Item = &str> {
        let fields = self.store.record(record).layout.fields();
        fields.iter().map(|field| self.store.values.text(field.name))
    }

    /// A record's name for a message, whether or not it is complete.
    pub(super) fn record_name(&self, record: RecordId) -> String {
        let name = self.store.record(record).name;
        self.pasted_name(name, 0)
    }

    /// A name in the form in which it was most likely written.
    fn pasted_name(&self, name: Id, depth: usize) -> String {
        let values = &self.store.values;
        match (values.kind(name), depth) {
            (Kind::String | Kind::Code, _) => format!("{:.200}", values.text(name)),
            (Kind::Variable, _) => values
                .text(Id(values.node(name).detail))
                .rsplit(':')
                .next()
                .unwrap_or_default()
                .to_owned(),
            (Kind::StrConcat | Kind::Cast, ..5) => {
                let parts =
                    values.operands(name).iter().map(|&part| self.pasted_name(part, depth + 1));
                parts.collect::<Vec<_>>().join("#")
            }
            _ => self.store.show(name),
        }
    }

    /// `value` stands where `wanted`, such as "a list", should.
    #[cold]
    pub(super) fn mismatch(&self, wanted: &str, value: Id) -> Fault {
        let (shown, ty) = (self.store.show(value), self.store.values.ty(value));
        let message = match ty {
            Type::UNKNOWN => format!("expected {wanted}, found `?`"),
            _ => {
                format!("expected {wanted}, found `{shown}` of type `{}`", self.store.show_type(ty))
            }
        };
        let is_broken = |&class: &RecordId| self.store.record(class).is_broken;
        let def = self.store.values.as_def(value);
        Fault::new(language::TYPE, message)
            .unless(def.iter().chain(self.store.types.classes(ty)).any(is_broken))
    }

    #[cold]
    pub(super) fn wrong_type(&self, wanted: Type, value: Id) -> Fault {
        self.mismatch(&format!("`{}`", self.store.show_type(wanted)), value)
    }
}
