//! Substitutes into the branches of `!cond`, `!if`, `!and` and `!or`, which may never be taken.
//!
//! LLVM 22 works out such branches, and each `Class<…>` in them becomes a record that is part of
//! its output. So a file is first evaluated in that way. If that fails only because of a branch,
//! the file is evaluated again with more [`Laziness`].

use std::mem;

use super::Resolver;
use super::substitution::Substitution;
use crate::eval::fault::Outcome;
use crate::eval::stack::Stack;
use crate::records::store::{Id, Node};

/// Each level is lazy in all the ways that those before it are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Laziness {
    /// As in LLVM 22.
    None,
    /// A `!cond` stops at the case that holds, as in LLVM 24.
    Cases,
    /// A `Class<…>` in a branch becomes a record only once the condition is known. A recursion
    /// whose condition reads a field needs this, since fields are worked out after parameters.
    Instances,
}

impl Resolver {
    /// Whether this evaluation must be dropped, and started again with `needed_laziness`.
    pub(crate) fn is_too_eager(&self) -> bool {
        self.needed_laziness > self.laziness
    }

    /// Whether a `Class<…>` must wait, although its arguments are known.
    pub(super) fn defers_instances(&self) -> bool {
        self.is_in_undecided_branch && self.laziness == Laziness::Instances
    }

    /// Substitutes into a branch whose condition is not known yet.
    pub(super) fn resolve_undecided(
        &mut self,
        branch: Id,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let outer = mem::replace(&mut self.is_in_undecided_branch, true);
        let outcome = self.resolve(branch, substitution);
        self.is_in_undecided_branch = outer;
        if self.has_filled_stack && self.stack == Stack::Deep {
            self.needed_laziness = Laziness::Instances;
        }
        outcome
    }

    /// Substitutes into the value of a variable. All its uses share the result, so it does not
    /// matter which branch asks first.
    pub(super) fn resolve_shared(
        &mut self,
        value: Id,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let outer = mem::take(&mut self.is_in_undecided_branch);
        let outcome = self.deeper(|this| this.resolve(value, substitution));
        self.is_in_undecided_branch = outer;
        outcome
    }

    pub(super) fn resolve_cond(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        self.calc.spend(node.len as usize / 2)?;
        let (base, mut is_reached) = (self.calc.operands.len(), Some(true));
        for case in (node.start..node.start + node.len).step_by(2) {
            let [condition, result] =
                [case, case + 1].map(|at| self.calc.store.values.operand_at(at));
            let condition = self.resolve_case(condition, is_reached, substitution)?;
            let holds = self.calc.store.values.number(condition).map(|number| number != 0);
            let is_taken = both(is_reached, holds);
            let result = self.resolve_case(result, is_taken, substitution)?;
            if is_taken != Some(false) || self.laziness == Laziness::None {
                self.calc.operands.extend([condition, result]);
            }
            is_reached = both(is_reached, holds.map(|holds| !holds));
        }
        if self.calc.operands[base..] == *self.calc.store.values.operands(value) {
            self.calc.operands.truncate(base);
            return Ok(value);
        }
        self.calc.gathered_cond(node.ty, base)
    }

    /// `is_needed` is `None` while a condition that decides it is not known.
    fn resolve_case(
        &mut self,
        part: Id,
        is_needed: Option<bool>,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        match is_needed {
            Some(true) => self.resolve(part, substitution),
            None => self.resolve_undecided(part, substitution),
            Some(false) if self.laziness >= Laziness::Cases => Ok(part),
            Some(false) => self.resolve(part, substitution).inspect_err(|_| {
                self.needed_laziness = self.needed_laziness.max(Laziness::Cases);
            }),
        }
    }
}

/// The "and" of two truths, where `None` is one that is not known yet.
fn both(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(false) || other == Some(false) { Some(false) } else { one.and(other) }
}
