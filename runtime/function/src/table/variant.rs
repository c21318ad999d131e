//! Chooses among the rows of a variant, by the target and the profiles.

use alloc::format;

use super::contract::Contract;
use super::format::Table;
use super::profiles::Profiles;
use super::row::Row;
use crate::ir::const_str::equal;
use crate::ir::{Error, Kind, Slot};
use crate::targets::{Facts, Target, Test};

/// The positions in a variant's record.
const TESTS: u32 = 0;
const PROFILES: u32 = 1;
const OUTCOME_COUNT: u32 = 2;
const OUTCOMES: u32 = 3;
/// The positions in an outcome, after the two words of its tests.
const CONTRACT: u32 = 2;
const ROWS: u32 = 3;

/// One variant of a generated enum.
#[derive(Clone, Copy)]
pub struct Variant {
    table: &'static Table,
    index: usize,
    at: u32,
}

impl Table {
    /// The variant with an index.
    #[inline]
    pub const fn variant(&'static self, index: usize) -> Variant {
        Variant { table: self, index, at: self.record(index) }
    }
}

impl Variant {
    /// The row that is present on a target.
    #[inline]
    pub(super) fn on(self, profiles: &Profiles, target: &Target) -> Result<Row, Error> {
        let symbol = || self.table.symbol(self.index, 0);
        let outcome = self.outcome(Some(target.facts())).ok_or_else(|| {
            Error::Unsupported(format!(
                "`{}` was not checked for a target like `{}`",
                symbol(),
                target.triple()
            ))
        })?;
        self.row(outcome, self.combination(profiles)).ok_or_else(|| Error::Absent(symbol().into()))
    }

    #[inline]
    pub(super) fn is_present(self, profiles: &Profiles, target: &Target) -> bool {
        self.outcome(Some(target.facts()))
            .is_some_and(|at| self.row(at, self.combination(profiles)).is_some())
    }

    /// What an implementation is held against on the target that rustc is compiling for.
    pub(crate) const fn contract_here(self) -> Option<Contract> {
        match self.outcome(None) {
            Some(outcome) => self.contract(outcome),
            None => None,
        }
    }

    /// As `contract_here`. Where no row is present, it is the contract of some other target.
    pub(crate) const fn any_contract(self) -> Option<Contract> {
        let (mut contract, mut outcome) = (self.contract_here(), 0);
        while contract.is_none() && outcome < self.field(OUTCOME_COUNT) {
            (contract, outcome) = (self.contract(outcome), outcome + 1);
        }
        contract
    }

    /// What every row answers. `None` if there is no row.
    ///
    /// # Panics
    ///
    /// If the rows disagree. `question` and `instead` are for the message.
    #[track_caller]
    pub(super) fn of_all_rows<T: PartialEq>(
        self,
        question: &str,
        instead: &str,
        ask: impl Fn(Row) -> T,
    ) -> Option<T> {
        let combinations =
            |outcome| (0..self.combinations()).filter_map(move |it| self.row(outcome, it));
        let mut answers = (0..self.field(OUTCOME_COUNT)).flat_map(combinations).map(ask);
        let first = answers.next()?;
        assert!(
            answers.all(|other| other == first),
            "`{question}` of `{}` depends on the target or on the profiles: ask `{instead}`",
            self.table.symbol(self.index, 0),
        );
        Some(first)
    }

    /// The symbol that all rows have.
    #[track_caller]
    pub(super) fn symbol(self, instead: &str) -> &'static str {
        self.of_all_rows("name", instead, Row::symbol).unwrap_or(self.table.symbol(self.index, 0))
    }

    /// What the row answers under some profiles, on their target or else on each that has the row.
    ///
    /// # Panics
    ///
    /// If the profiles have no target, and the answers differ by target.
    #[inline]
    #[track_caller]
    pub(super) fn under<T: PartialEq>(
        self,
        profiles: &Profiles,
        question: &str,
        ask: impl Fn(Row) -> T,
    ) -> Option<T> {
        let ((first, end), combination) = (self.candidates(profiles), self.combination(profiles));
        let mut answers =
            (first..end).filter_map(|outcome| self.row(outcome, combination)).map(ask);
        let first = answers.next()?;
        assert!(
            answers.all(|other| other == first),
            "`{question}` of `{}` depends on the target: pass it `profiles.on(&target)`",
            self.table.symbol(self.index, 0),
        );
        Some(first)
    }

    /// As `under`, for the value of a project's own attribute, which is empty for a flag. `key` is
    /// the number of its key among the strings, and `unbound` what to panic with.
    #[track_caller]
    pub const fn own(
        self,
        (kind, key): (Kind, u32),
        slot: Slot,
        profiles: &Profiles,
        unbound: &str,
    ) -> Option<&'static str> {
        let ((mut outcome, end), combination) =
            (self.candidates(profiles), self.combination(profiles));
        let mut answer: Option<Option<u32>> = None;
        while outcome < end {
            if let Some(row) = self.row(outcome, combination) {
                match (answer, row.own(kind, key, slot)) {
                    (None, own) => answer = Some(own),
                    (Some(None), None) => {}
                    (Some(Some(one)), Some(other)) if one == other => {}
                    _ => panic!("{}", unbound),
                }
            }
            outcome += 1;
        }
        match answer {
            Some(Some(number)) => Some(self.table.string(number)),
            _ => None,
        }
    }

    /// The value of an attribute that holds an integer.
    pub const fn integer(value: Option<&str>) -> Option<i64> {
        let Some(digits) = value else { return None };
        match i64::from_str_radix(digits, 10) {
            Ok(number) => Some(number),
            Err(_) => None,
        }
    }

    /// The value of an attribute that holds one of some choices.
    pub const fn choice<T: Copy>(value: Option<&str>, mut choices: &[(&str, T)]) -> Option<T> {
        while let (Some(value), [(word, choice), rest @ ..]) = (value, choices) {
            if equal(word, value) {
                return Some(*choice);
            }
            choices = rest;
        }
        None
    }

    /// The range of outcomes that can apply: that of the profiles' target, or all if they have
    /// none.
    #[inline]
    #[track_caller]
    const fn candidates(self, profiles: &Profiles) -> (u32, u32) {
        if profiles.target.is_none() {
            return (0, self.field(OUTCOME_COUNT));
        }
        let outcome =
            self.outcome(profiles.target).expect("the table was not checked for such a target");
        (outcome, outcome + 1)
    }

    /// The outcome of its tests on a target, or else on the one that rustc is compiling for.
    #[inline]
    const fn outcome(self, target: Option<Facts>) -> Option<u32> {
        let tests = self.field(TESTS);
        let (mut holding, mut left) = (0, self.table.word(tests));
        if left == 0 {
            return Some(0);
        }
        while left > 0 {
            let [position, key, first, last] = self.table.word(tests + left).to_le_bytes();
            let holds = match target {
                Some(facts) => facts.has(Test { key, first, last }),
                None => self.table.parts.here[position as usize],
            };
            (holding, left) = (holding << 1 | holds as u64, left - 1);
        }
        let mut outcome = 0;
        while outcome < self.field(OUTCOME_COUNT) {
            let at = self.outcome_at(outcome);
            if (self.table.word(at + 1) as u64) << 32 | self.table.word(at) as u64 == holding {
                return Some(outcome);
            }
            outcome += 1;
        }
        None
    }

    /// The number of this combination of the profiles that it depends on.
    #[inline]
    const fn combination(self, profiles: &Profiles) -> u32 {
        let list = self.field(PROFILES);
        let (mut combination, mut left) = (0, self.table.word(list));
        while left > 0 {
            let name = self.table.parts.profiles[self.table.word(list + left) as usize];
            (combination, left) = (combination << 1 | profiles.has(name) as u32, left - 1);
        }
        combination
    }

    #[inline]
    const fn combinations(self) -> u32 {
        1 << self.table.word(self.field(PROFILES))
    }

    #[inline]
    const fn outcome_at(self, outcome: u32) -> u32 {
        self.at + OUTCOMES + if outcome == 0 { 0 } else { outcome * (ROWS + self.combinations()) }
    }

    #[inline]
    const fn row(self, outcome: u32, combination: u32) -> Option<Row> {
        match self.table.word(self.outcome_at(outcome) + ROWS + combination) {
            0 => None,
            at => Some(Row { table: self.table, index: self.index, at }),
        }
    }

    const fn contract(self, outcome: u32) -> Option<Contract> {
        match self.table.word(self.outcome_at(outcome) + CONTRACT) {
            0 => None,
            at => Some(Contract { table: self.table, index: self.index, at }),
        }
    }

    #[inline]
    const fn field(self, position: u32) -> u32 {
        self.table.word(self.at + position)
    }
}
