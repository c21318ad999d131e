//! Bounds on sizes, time and memory, so that runaway input ends in an error.

use super::Evaluator;
use super::fault::{Fault, Outcome};
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, Type};

pub(super) const MAX_RECORDS: usize = 2 << 20;
pub(super) const MAX_DECLARATIONS: usize = 500_000;
pub(super) const MAX_SUPERCLASSES: usize = 1 << 16;
const MAX_ELEMENTS: u64 = 16 << 20;
const MAX_STRING_BYTES: usize = 256 << 20;
/// Of one value, with all that it holds.
const MAX_WEIGHT: u32 = 64 << 20;
const MAX_VALUE_DEPTH: u16 = 10_000;
/// Of the evaluator's own recursion. Unoptimised, this needs about a third of the driver's stack.
const MAX_RECURSION: u32 = 50_000;
const MAX_BYTES: usize = 1200 << 20;
/// For one statement outside loops. A step is about one operator or one element.
const MAX_STEPS: u64 = 300_000_000;
/// For a whole run, and for one inside rustc, where the evaluator is usually unoptimised.
/// `Intrinsics.td` takes under 10 million.
const MAX_STEPS_OF_RUN: u64 = 500_000_000;
const MAX_STEPS_OF_MACRO: u64 = 80_000_000;
/// Memory is measured once in so many steps.
const STEPS_PER_ROUND: i64 = 1 << 20;

#[derive(Default)]
pub(super) struct Budget {
    steps_left_in_round: i64,
    steps_of_statement: u64,
    steps_of_run: u64,
    pub(super) is_in_macro: bool,
    pub(super) recursion: u32,
    /// What the records' own vectors hold.
    pub(super) record_bytes: usize,
}

impl Budget {
    pub(super) fn start_statement(&mut self) {
        self.steps_of_statement = 0;
    }
}

pub(super) fn past_limit(message: &str) -> Fault {
    Fault::new(language::LIMIT, message)
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.budget.steps_left_in_round -= steps as i64;
        if self.budget.steps_left_in_round < 0 { self.next_round() } else { Ok(()) }
    }

    #[cold]
    fn next_round(&mut self) -> Outcome<()> {
        let steps = (STEPS_PER_ROUND - self.budget.steps_left_in_round) as u64;
        self.budget.steps_of_statement += steps;
        self.budget.steps_of_run += steps;
        self.budget.steps_left_in_round = STEPS_PER_ROUND;
        let gathered = size_of_val(&*self.operands) + size_of_val(&*self.progress);
        if self.store.bytes() + self.budget.record_bytes + gathered > MAX_BYTES {
            Err(past_limit("evaluation needs more than the limit of 1,200 MB"))
        } else if self.budget.steps_of_statement > MAX_STEPS {
            Err(past_limit("this statement takes more than the limit of 300 million steps"))
        } else if self.budget.is_in_macro && self.budget.steps_of_run > MAX_STEPS_OF_MACRO {
            Err(past_limit("evaluation takes more than a macro's limit of 80 million steps")
                .help("`attrgen gen` and build scripts may take more"))
        } else if self.budget.steps_of_run > MAX_STEPS_OF_RUN {
            Err(past_limit("evaluation takes more than the limit of 500 million steps"))
        } else {
            Ok(())
        }
    }

    /// The caller takes one off `budget.recursion` when it is done.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> Outcome<()> {
        self.budget.recursion += 1;
        if self.budget.recursion > MAX_RECURSION {
            return Err(past_limit(
                "this recursion does not end within the limit of 50,000 levels",
            ));
        }
        // A deep stack misses the cache.
        self.spend(1 + self.budget.recursion as usize / 512)
    }

    /// Call before making a list or bits of this length.
    pub(super) fn allow_elements(&mut self, count: u64) -> Outcome<usize> {
        if count > MAX_ELEMENTS {
            let message = format!("{count} elements in one value are past the limit of 16 million");
            return Err(past_limit(&message));
        }
        self.spend(count as usize / 2)?;
        Ok(count as usize)
    }

    /// Call before making or scanning a string of this length.
    #[inline]
    pub(super) fn allow_bytes(&mut self, count: usize) -> Outcome<()> {
        if count > MAX_STRING_BYTES {
            return Err(past_limit("this string is longer than the limit of 256 MB"));
        }
        self.spend(2 + count / 16)
    }

    /// Interns a value as it is.
    #[inline]
    pub(super) fn make(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        operands: &[Id],
    ) -> Outcome<Id> {
        let value = self.store.values.make(kind, ty, detail, operands);
        self.admit(value)
    }

    /// Interns a value of the operands gathered since `base`, and removes those.
    #[inline]
    pub(super) fn make_gathered(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        base: usize,
    ) -> Outcome<Id> {
        self.allow_elements((self.operands.len() - base) as u64)?;
        let value = self.store.values.make(kind, ty, detail, &self.operands[base..]);
        self.operands.truncate(base);
        self.admit(value)
    }

    #[inline]
    fn admit(&mut self, value: Id) -> Outcome<Id> {
        let node = self.store.values.node(value);
        if node.weight > MAX_WEIGHT {
            return Err(past_limit("this value has more than the limit of 64 million parts"));
        } else if node.depth > MAX_VALUE_DEPTH {
            return Err(past_limit("this value nests deeper than the limit of 10,000"));
        }
        self.spend(2)?;
        Ok(value)
    }

    pub(super) fn gathered_list(&mut self, element: Type, base: usize) -> Outcome<Id> {
        let ty = self.store.types.list(element);
        self.make_gathered(Kind::List, ty, 0, base)
    }

    pub(super) fn gathered_bits(&mut self, base: usize) -> Outcome<Id> {
        let ty = self.store.types.bits((self.operands.len() - base) as u32);
        self.make_gathered(Kind::Bits, ty, 0, base)
    }
}
