//! What is put in the place of variables.

use std::cell::Cell;

use crate::eval::calculator::Context;
use crate::records::store::{Id, NEEDS_ANYTHING, Node, RecordId};

/// A variable's value in a substitution. Values may mention each other's variables.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(super) name: Id,
    pub(super) value: Id,
    pub(super) state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    AsGiven,
    Resolving,
    Resolved,
}

impl Binding {
    pub(crate) fn new(name: Id, value: Id) -> Self {
        Self { name, value, state: State::AsGiven }
    }
}

/// The state of one field while its record is being completed, for the other fields that read it.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Untouched,
    Resolving,
    Resolved(Id),
}

/// Where the values of variables come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// A range of `Resolver::bindings`.
    Bindings {
        start: usize,
        end: usize,
    },
    One {
        name: Id,
        value: Id,
    },
    /// The record's own fields, with their progress from `start` on in `Resolver::progress`, and
    /// the new name of an anonymous record whose number was taken.
    Fields {
        record: RecordId,
        start: usize,
        renamed: Option<(Id, Id)>,
    },
    /// Keeps an operator's own variables from an outer substitution.
    Hiding {
        outer: &'a Substitution<'a>,
        names: [Id; 2],
    },
    /// Notes whether a variable is left, or one of a given name.
    Watching {
        outer: Option<&'a Substitution<'a>>,
        only: Option<Id>,
        found: &'a Cell<bool>,
    },
}

/// Values for some variables.
pub(super) struct Substitution<'a> {
    pub(super) source: Source<'a>,
    /// A value that needs none of this is skipped; see [`Node::needs`].
    pub(super) offers: Cell<u64>,
    pub(super) context: Context,
}

impl<'a> Substitution<'a> {
    fn new(source: Source<'a>, offers: u64, context: Context) -> Self {
        Self { source, offers: Cell::new(offers | NEEDS_ANYTHING), context }
    }

    /// The substitution of `bindings`, which stand in `Resolver::bindings` from `start` on.
    pub(super) fn of(bindings: &[Binding], start: usize, record: Option<RecordId>) -> Self {
        let offers = bindings.iter().fold(0, |offers, binding| offers | binding.name.need());
        let source = Source::Bindings { start, end: start + bindings.len() };
        Self::new(source, offers, Context::open(record))
    }

    /// Changes only what has waited for records that may be defined later.
    pub(super) fn last_chance() -> Self {
        Self::of(&[], 0, None).made_final()
    }

    pub(super) fn one(name: Id, value: Id, record: Option<RecordId>) -> Self {
        Self::new(Source::One { name, value }, name.need(), Context::open(record))
    }

    pub(super) fn fields(record: RecordId, start: usize, renamed: Option<(Id, Id)>) -> Self {
        let context = Context { record: Some(record), is_final: true };
        Self::new(Source::Fields { record, start, renamed }, u64::MAX, context)
    }

    /// No further record will be defined before the result is needed.
    pub(super) fn made_final(&self) -> Self {
        let context = Context { is_final: true, ..self.context };
        Self::new(self.source, u64::MAX, context)
    }

    pub(super) fn hiding(&'a self, names: [Id; 2]) -> Self {
        Self::new(Source::Hiding { outer: self, names }, self.offers.get(), self.context)
    }

    pub(super) fn watching(
        outer: Option<&'a Self>,
        only: Option<Id>,
        found: &'a Cell<bool>,
    ) -> Self {
        let context = Context::open(outer.and_then(|outer| outer.context.record));
        Self::new(Source::Watching { outer, only, found }, u64::MAX, context)
    }

    #[inline(always)]
    pub(super) fn may_change(&self, node: &Node) -> bool {
        node.needs & self.offers.get() != 0
    }
}
