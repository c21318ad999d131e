//! Runs `assert` and `dump`.

use super::Resolver;
use super::substitution::Substitution;
use crate::diagnostic::catalog::language;
use crate::eval::budget::cost;
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Check, RecordId};
use crate::source::Spanned;

impl Resolver {
    pub(super) fn resolve_check(
        &mut self,
        check: Check,
        substitution: &Substitution<'_>,
    ) -> Outcome<Check> {
        let mut resolve = |value| {
            let resolved = self.resolve(value, substitution);
            resolved.map_err(|fault| fault.through(self.calc.store.span(check.place), "for this"))
        };
        let condition = check.condition.map(&mut resolve).transpose()?;
        Ok(Check { condition, message: resolve(check.message)?, ..check })
    }

    pub(super) fn resolve_checks(
        &mut self,
        id: RecordId,
        substitution: &Substitution<'_>,
    ) -> Outcome<()> {
        for at in 0..self.calc.store.record(id).checks.len() {
            let check = self.resolve_check(self.calc.store.record(id).checks[at], substitution)?;
            self.calc.store.record_mut(id).checks[at] = check;
        }
        Ok(())
    }

    /// Runs the checks of a finished record, and drops them. All failures come in one fault.
    pub(super) fn run_checks(&mut self, id: RecordId) -> Outcome<()> {
        if self.calc.store.record(id).checks.is_empty() {
            return Ok(());
        }
        self.with_own_fields(id, None, Self::resolve_checks)?;
        let checks = std::mem::take(&mut self.calc.store.record_mut(id).checks);
        self.calc.budget.record_bytes =
            self.calc.budget.record_bytes.saturating_sub(size_of_val(&*checks));
        let failures = checks.into_iter().filter_map(|check| self.run_check(check).err());
        failures.reduce(Fault::beside).map_or(Ok(()), Err)
    }

    /// Runs a check that nothing later can have an effect on.
    pub(crate) fn run_final_check(&mut self, check: Check) -> Outcome<()> {
        let check = self.resolve_check(check, &Substitution::last_chance())?;
        self.run_check(check)
    }

    pub(crate) fn run_check(&mut self, check: Check) -> Outcome<()> {
        let (values, span) = (&self.calc.store.values, self.calc.store.span(check.place));
        let text = values.as_text(check.message);
        let (value, what, wanted) = match (check.condition, text) {
            (Some(condition), _) => match values.number(condition) {
                Some(0) => {
                    let text =
                        text.map_or_else(|| self.calc.store.show(check.message), str::to_owned);
                    let message = format!("assertion failed: {text:.2000}");
                    return Err(Fault::new(language::ASSERTION, message).at(span));
                }
                Some(_) => return Ok(()),
                None => (condition, "this condition", "a number or a bit"),
            },
            (None, Some(text)) => {
                self.warnings.push((language::DUMP, Spanned { value: text.to_owned(), span }));
                let size = cost::DUMP + text.len();
                // The text is kept here, and again in its diagnostic.
                self.calc.budget.record_bytes += 2 * size;
                return self.calc.spend(size);
            }
            (None, None) => (check.message, "this message", "a string"),
        };
        let is_concrete = values.node(value).is_concrete;
        Err(if is_concrete {
            self.calc.mismatch(wanted, value)
        } else {
            self.calc.unresolved(what, value)
        }
        .at(span))
    }
}
