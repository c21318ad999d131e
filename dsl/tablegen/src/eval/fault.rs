//! An error on its way out of a statement, gathering the places that led to it.

use crate::diagnostic::Help;
use crate::diagnostic::catalog::{Code, language};
use crate::source::Span;

pub(super) type Outcome<T> = Result<T, Fault>;

/// A longer chain of instantiations is shortened in the middle.
const MOST_STEPS: usize = 10;

/// Boxed, so that an `Outcome` of a value fits in registers.
pub(super) struct Fault(pub(super) Box<Details>);

#[derive(Default)]
pub(super) struct Details {
    /// None if the fault follows from one that was reported.
    pub(super) code: Option<&'static Code>,
    pub(super) message: String,
    /// Where it went wrong, and then each instantiation on the way out.
    pub(super) trail: Vec<(Span, String)>,
    pub(super) related: Vec<(Span, &'static str)>,
    pub(super) help: Option<Help>,
    /// Further faults of the same record, which share the trail.
    pub(super) others: Vec<(Span, String)>,
    /// The name that is unknown, if that is the fault.
    pub(super) missing_name: Option<String>,
}

impl Fault {
    #[cold]
    pub(super) fn new(code: &'static Code, message: impl Into<String>) -> Self {
        let mut fault = Self::silent();
        (fault.0.code, fault.0.message) = (Some(code), message.into());
        fault
    }

    /// An operation has no result for its operands.
    #[cold]
    pub(super) fn undefined(message: impl Into<String>) -> Self {
        Self::new(language::OPERATION, message)
    }

    #[cold]
    pub(super) fn past_limit(message: &str) -> Self {
        Self::new(language::LIMIT, message)
    }

    /// A fault that follows from one that was reported.
    #[cold]
    pub(super) fn silent() -> Self {
        Self(Box::default())
    }

    /// Gives the fault a place, unless it has one.
    #[cold]
    pub(super) fn at(mut self, place: impl Into<Span>) -> Self {
        if self.0.trail.is_empty() {
            self.0.trail.push((place.into(), String::new()));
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

    pub(super) fn help(mut self, help: impl Into<Help>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The fault is not reported if a statement that failed would have defined this name.
    pub(super) fn for_lack_of(mut self, name: &str) -> Self {
        self.0.missing_name = Some(name.to_owned());
        self
    }

    /// None for a fault that is not to be reported.
    pub(super) fn into_message(self) -> Option<String> {
        self.0.code.and(Some(self.0.message))
    }

    pub(super) fn is_limit(&self) -> bool {
        self.0.code == Some(language::LIMIT)
    }

    /// Drops an error that an earlier one may have caused.
    pub(super) fn unless(self, is_excused: bool) -> Self {
        if is_excused && !self.is_limit() { Self::silent() } else { self }
    }
}

/// Gives the fault of an [`Outcome`] a place, unless it has one.
pub(super) trait Located {
    fn at(self, place: impl Into<Span>) -> Self;
}

impl<T> Located for Outcome<T> {
    #[inline(always)]
    fn at(self, place: impl Into<Span>) -> Self {
        match self {
            Err(fault) => Err(fault.at(place)),
            fine => fine,
        }
    }
}
