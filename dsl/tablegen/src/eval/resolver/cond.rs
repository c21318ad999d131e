//! Substitutes into a `!cond`.
//!
//! LLVM 22 works out every case, and each `Class<…>` in them becomes a record that is part of its
//! output. LLVM 24 stops at the case that holds. So a file is evaluated as LLVM 22 does,
//! unless that fails in a case which is not taken. Then it is evaluated again, lazily.

use super::Resolver;
use super::substitution::Substitution;
use crate::eval::fault::Outcome;
use crate::records::store::{Id, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cond {
    Eager,
    /// An eager evaluation has failed in a case that is not taken, and must be dropped.
    EagerInVain,
    Lazy,
}

impl Resolver {
    pub(super) fn resolve_cond(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        self.calc.spend(node.len as usize / 2)?;
        let (base, mut is_decided) = (self.calc.operands.len(), false);
        for case in (node.start..node.start + node.len).step_by(2) {
            let [condition, result] =
                [case, case + 1].map(|at| self.calc.store.values.operand_at(at));
            let condition = self.resolve_case(condition, !is_decided, substitution)?;
            let holds = self.calc.store.values.number(condition).map(|number| number != 0);
            let may_be_taken = !is_decided && holds != Some(false);
            let result = self.resolve_case(result, may_be_taken, substitution)?;
            if may_be_taken || self.cond != Cond::Lazy {
                self.calc.operands.extend([condition, result]);
            }
            is_decided |= holds == Some(true);
        }
        if self.calc.operands[base..] == *self.calc.store.values.operands(value) {
            self.calc.operands.truncate(base);
            return Ok(value);
        }
        self.calc.gathered_cond(node.ty, base)
    }

    fn resolve_case(
        &mut self,
        part: Id,
        is_needed: bool,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        if !is_needed && self.cond == Cond::Lazy {
            return Ok(part);
        }
        let outcome = self.resolve(part, substitution);
        if !is_needed && outcome.is_err() {
            self.cond = Cond::EagerInVain;
        }
        outcome
    }
}
