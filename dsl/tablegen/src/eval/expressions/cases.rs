//! `!cond`, and `!switch`, which is short for a `!cond` of comparisons.

use super::Expressions;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Id, Kind, Type};
use crate::syntax::ast::{Case, Expr, List};

/// The cases so far.
#[derive(Default)]
struct Cases {
    /// Conditions and values in turn.
    operands: Vec<Id>,
    /// The type that holds all of the values.
    ty: Type,
}

impl Expressions {
    pub(super) fn cond(&mut self, written: List<'_, Case<'_>>, expected: Type) -> Outcome<Id> {
        let mut cases = Cases::default();
        for case in written {
            let condition = self.value(case.condition, Type::UNKNOWN)?;
            self.add_case(&mut cases, condition, case.value, expected)?;
        }
        self.choose(&cases, "cond")
    }

    pub(super) fn switch(
        &mut self,
        written_key: Expr<'_>,
        written: List<'_, Case<'_>>,
        default: Expr<'_>,
        expected: Type,
    ) -> Outcome<Id> {
        let key = self.value(written_key, Type::UNKNOWN)?;
        let ty = self.ty(key);
        if !self.is_ordered(ty) && !self.store().types.is_record(ty) {
            return Err(self.calc().mismatch("a number, string or record", key).at(written_key));
        }
        let mut cases = Cases::default();
        for case in written {
            let candidate = self.value(case.condition, ty)?;
            if self.resolver.calc.store.common_type(ty, self.ty(candidate)).is_none() {
                return Err(self.calc().wrong_type(ty, candidate).at(case.condition));
            }
            let condition = self.operate(Kind::Eq, Type::BIT, &[key, candidate])?;
            self.add_case(&mut cases, condition, case.value, expected)?;
        }
        let always = self.int(1);
        self.add_case(&mut cases, always, default, expected)?;
        self.choose(&cases, "switch")
    }

    fn add_case(
        &mut self,
        cases: &mut Cases,
        condition: Id,
        written: Expr<'_>,
        expected: Type,
    ) -> Outcome<()> {
        let value = self.value(written, expected)?;
        cases.ty = self.unite(cases.ty, value).at(written)?;
        cases.operands.extend([condition, value]);
        Ok(())
    }

    fn choose(&mut self, cases: &Cases, operator: &str) -> Outcome<Id> {
        if cases.ty == Type::UNKNOWN {
            let message = format!("`!{operator}` needs a value other than `?`");
            return Err(Fault::new(language::TYPE, message));
        }
        self.resolver.calc.cond(cases.ty, &cases.operands)
    }
}
