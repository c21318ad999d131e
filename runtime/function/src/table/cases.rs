//! Chooses among the rows of a variant that has conditions.

use alloc::format;

use super::row::{FLAGS, List};
use super::{CASES_SHIFT, MIXED_ROWS, Row};
use crate::facts::Facts;
use crate::{Error, Profiles, Target};

/// The positions in a variant's list of cases.
const TESTS: usize = 0;
const PROFILES: usize = 1;
const OUTCOMES: usize = 2;

/// The positions in the list of one outcome.
const HOLDING: usize = 0;
const GATHERED: usize = 1;
const COMBINATIONS: usize = 2;

impl Row {
    /// The row that is present.
    pub(crate) fn on(self, profiles: &Profiles, target: &Target) -> Result<Self, Error> {
        let Some(cases) = self.cases() else { return Ok(self) };
        let outcome = self.outcome_on(cases, &target.facts).ok_or_else(|| {
            let (symbol, triple) = (self.symbol, target.triple());
            Error::Unsupported(format!("`{symbol}` was not checked for a target like `{triple}`"))
        })?;
        let row = self.row_of(self.case_under(cases, outcome, profiles));
        row.ok_or_else(|| Error::Absent(self.symbol.into()))
    }

    /// Whether `on` gives a row.
    #[inline]
    pub(crate) fn is_present(self, profiles: &Profiles, target: &Target) -> bool {
        let Some(cases) = self.cases() else { return true };
        let outcome = self.outcome_on(cases, &target.facts);
        outcome.is_some_and(|outcome| self.case_under(cases, outcome, profiles).left > 0)
    }

    /// The row that is present, or else what all rows share.
    pub(super) const fn under(self, profiles: &Profiles, facts: &Facts) -> Self {
        if let Some(cases) = self.cases()
            && let Some(outcome) = self.outcome_on(cases, facts)
            && let Some(row) = self.row_of(self.case_under(cases, outcome, profiles))
        {
            return row;
        }
        self
    }

    /// The rows that rustc's own target has under any profiles, as one.
    pub(crate) const fn present_here(self) -> Option<Self> {
        let Some(cases) = self.cases() else { return Some(self) };
        match self.outcome(cases, self.table.here & cases.at_position(TESTS)) {
            Some(outcome) => self.row_of(self.inner(outcome, GATHERED)),
            None => None,
        }
    }

    /// What an implementation is held against. Where it is absent, that is the first row.
    pub const fn here(self) -> Self {
        match self.present_here() {
            Some(row) => row,
            None => self,
        }
    }

    pub(crate) const fn is_mixed(self) -> bool {
        self.field(FLAGS) & MIXED_ROWS != 0
    }

    #[inline]
    const fn cases(self) -> Option<List> {
        match self.field(FLAGS) >> CASES_SHIFT {
            0 => None,
            after => Some(List::at(self.table.data.lists, after as usize - 1)),
        }
    }

    #[inline]
    const fn outcome_on(self, cases: List, facts: &Facts) -> Option<List> {
        self.outcome(cases, facts.holding(self.table.data.profiles, cases.at_position(TESTS)))
    }

    #[inline]
    const fn outcome(self, cases: List, holding: u64) -> Option<List> {
        let mut position = OUTCOMES;
        while position < cases.left {
            let outcome = self.inner(cases, position);
            if outcome.at_position(HOLDING) == holding {
                return Some(outcome);
            }
            position += 1;
        }
        None
    }

    #[inline]
    const fn case_under(self, cases: List, outcome: List, profiles: &Profiles) -> List {
        let number = profiles.combination(self.table.data.profiles, cases.at_position(PROFILES));
        self.inner(outcome, COMBINATIONS + number)
    }

    const fn row_of(self, case: List) -> Option<Self> {
        match (self.word(case.get(0)), case.get(1)) {
            (Some(symbol), Some(body)) => Some(Self::new(self.table, symbol, body as usize)),
            _ => None,
        }
    }
}
