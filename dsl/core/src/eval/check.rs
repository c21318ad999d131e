//! `assert` and `dump`.

use super::Evaluator;
use super::fault::{Fault, Outcome};
use super::resolve::Resolver;
use crate::diagnostic::catalog::language;
use crate::records::store::{Check, Kind, Place, RecordId, Type};
use crate::syntax::{Node, Rule};

impl Evaluator<'_> {
    pub(super) fn check(&mut self, statement: Node<'_>) -> Outcome<Check> {
        let mut parts = statement.children();
        let place = self.store.place(statement.first_child().span(), Place::NONE);
        let condition = match statement.rule() {
            Rule::assert => Some(self.value(parts.required(), Type::UNKNOWN)?),
            _ => None,
        };
        let mut message = self.value(parts.required(), Type::UNKNOWN)?;
        if condition.is_none() && self.store.values.kind(message) == Kind::Def {
            message = self.operate(Kind::Repr, Type::STRING, &[message])?;
        }
        Ok(Check { condition, message, place })
    }

    pub(super) fn resolve_check(
        &mut self,
        check: Check,
        resolver: &Resolver<'_>,
    ) -> Outcome<Check> {
        let mut resolve = |value| {
            let resolved = self.resolve(value, resolver);
            resolved.map_err(|fault| fault.through(self.store.span(check.place), "for this"))
        };
        let condition = check.condition.map(&mut resolve).transpose()?;
        Ok(Check { condition, message: resolve(check.message)?, ..check })
    }

    pub(super) fn resolve_checks(&mut self, id: RecordId, resolver: &Resolver<'_>) -> Outcome<()> {
        for at in 0..self.store.record(id).checks.len() {
            let check = self.resolve_check(self.store.record(id).checks[at], resolver)?;
            self.store.record_mut(id).checks[at] = check;
        }
        Ok(())
    }

    /// Runs the checks of a finished record, and drops them. All failures come in one fault.
    pub(super) fn run_checks(&mut self, id: RecordId) -> Outcome<()> {
        if self.store.record(id).checks.is_empty() {
            return Ok(());
        }
        self.with_own_fields(id, None, Self::resolve_checks)?;
        let checks = std::mem::take(&mut self.store.record_mut(id).checks);
        self.budget.record_bytes = self.budget.record_bytes.saturating_sub(size_of_val(&*checks));
        let failures = checks.into_iter().filter_map(|check| self.run_check(check).err());
        failures.reduce(Fault::beside).map_or(Ok(()), Err)
    }

    pub(super) fn run_check(&mut self, check: Check) -> Outcome<()> {
        let (values, span) = (&self.store.values, self.store.span(check.place));
        let text = values.as_text(check.message);
        let (value, what, wanted) = match (check.condition, text) {
            (Some(condition), _) => match values.number(condition) {
                Some(0) => {
                    let text = text.map_or_else(|| self.store.show(check.message), str::to_owned);
                    let message = format!("assertion failed: {text:.2000}");
                    return Err(Fault::new(language::ASSERTION, message).at(span));
                }
                Some(_) => return Ok(()),
                None => (condition, "this condition", "a number or a bit"),
            },
            (None, Some(text)) => {
                let mut lines = text.lines().map(|line| line.replace('\t', " "));
                let first = lines.next().unwrap_or_default();
                let report = self.diagnostics.lint(language::DUMP, span, first);
                lines.for_each(|line| _ = report.note(line));
                self.budget.record_bytes += 256 + 2 * text.len();
                return self.spend(256 + text.len());
            }
            (None, None) => (check.message, "this message", "a string"),
        };
        let is_concrete = values.node(value).is_concrete;
        Err(if is_concrete { self.mismatch(wanted, value) } else { self.unresolved(what, value) }
            .at(span))
    }
}
