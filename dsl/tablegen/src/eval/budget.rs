//! Bounds on sizes, time and memory, so that runaway input ends in an error.

use super::fault::{Fault, Outcome};
use super::interrupt::Interrupt;

pub(super) const MAX_RECORDS: usize = 2 << 20;
pub(super) const MAX_DECLARATIONS: usize = 500_000;
pub(super) const MAX_SUPERCLASSES: usize = 1 << 16;
pub(super) const MAX_ELEMENTS: u64 = 16 << 20;
pub(super) const MAX_STRING_BYTES: usize = 256 << 20;
/// The most parts in one value, counting a shared part each time it occurs.
pub(super) const MAX_WEIGHT: u32 = 64 << 20;
pub(super) const MAX_VALUE_DEPTH: u16 = 10_000;
const MAX_BYTES: usize = 1200 << 20;
/// For one statement at the top level, with all that it holds.
const MAX_STEPS_OF_STATEMENT: u64 = 300_000_000;
/// `Intrinsics.td` takes under 10 million.
const MAX_STEPS_OF_RUN: u64 = 500_000_000;
/// Inside rustc, the evaluator is usually unoptimised.
const MAX_STEPS_OF_MACRO: u64 = 80_000_000;
/// The limits are checked once in this many steps.
const STEPS_PER_ROUND: i64 = 1 << 20;

/// What work costs in steps. A step is about the time of one operator or one element of a list.
/// Each figure is rough: it only has to make a loop of that work reach a limit in a few seconds.
pub(super) mod cost {
    /// Copying a record, before its fields.
    pub(crate) const RECORD: usize = 16;
    /// A record that cannot take the place of a released one.
    pub(crate) const FRESH_RECORD: usize = 80;
    /// One pass of a loop, or one entry in its body.
    pub(crate) const ITERATION: usize = 4;
    /// A statement in a loop that is unrolled.
    pub(crate) const UNROLLED_STATEMENT: usize = 8;
    /// A node of syntax that is evaluated again in each pass of such a loop.
    pub(crate) const UNROLLED_NODE: usize = 4;
    /// A declaration, and each node of its syntax. These pay for the later passes too.
    pub(crate) const DECLARATION: usize = 250;
    pub(crate) const DECLARED_NODE: usize = 32;
    /// A `dump`, before its text.
    pub(crate) const DUMP: usize = 256;
    pub(crate) const COMPILED_PATTERN: usize = 1000;
    /// This many levels of recursion add a step to each call, since a deep stack misses the cache.
    pub(crate) const LEVELS_PER_STEP: usize = 512;
}

#[derive(Clone, Default)]
pub(super) struct Budget {
    steps_left_in_round: i64,
    steps_of_statement: u64,
    steps_of_run: u64,
    is_in_macro: bool,
    interrupt: Option<Interrupt>,
    /// The memory that is held outside the store's arenas, such as the fields of records.
    pub(super) record_bytes: usize,
}

impl Budget {
    pub(super) fn new(is_in_macro: bool, interrupt: Option<Interrupt>) -> Self {
        Self { is_in_macro, interrupt, steps_left_in_round: STEPS_PER_ROUND, ..Self::default() }
    }

    pub(super) fn start_statement(&mut self) {
        self.steps_of_statement = 0;
    }

    pub(super) fn free(&mut self, bytes: usize) {
        self.record_bytes = self.record_bytes.saturating_sub(bytes);
    }

    /// Tells whether the round goes on. If not, call [`review`](Self::review).
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.steps_left_in_round -= steps as i64;
        self.steps_left_in_round >= 0
    }

    /// Ends a round, and fails if a limit has been passed.
    #[cold]
    pub(super) fn review(&mut self, arena_bytes: usize) -> Outcome<()> {
        let steps = (STEPS_PER_ROUND - self.steps_left_in_round) as u64;
        self.steps_of_statement += steps;
        self.steps_of_run += steps;
        self.steps_left_in_round = STEPS_PER_ROUND;
        if arena_bytes + self.record_bytes > MAX_BYTES {
            Err(Fault::past_limit("evaluation needs more than the limit of 1,200 MB"))
        } else if self.steps_of_statement > MAX_STEPS_OF_STATEMENT {
            Err(Fault::past_limit("this statement takes more than the limit of 300 million steps"))
        } else if self.is_in_macro && self.steps_of_run > MAX_STEPS_OF_MACRO {
            Err(Fault::past_limit("evaluation takes more than a macro's limit of 80 million steps")
                .help("`attrgen gen` and build scripts may take more"))
        } else if self.steps_of_run > MAX_STEPS_OF_RUN {
            Err(Fault::past_limit("evaluation takes more than the limit of 500 million steps"))
        } else if self.interrupt.as_ref().is_some_and(Interrupt::is_raised) {
            Err(Fault::past_limit("evaluation was interrupted"))
        } else {
            Ok(())
        }
    }
}
