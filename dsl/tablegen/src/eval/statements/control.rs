//! `foreach` and `if`.

use std::sync::Arc;

use super::Statements;
use crate::eval::fault::Outcome;
use crate::eval::resolver::{Entry, Loop};
use crate::records::store::{Id, Kind, Type};
use crate::syntax::ast::{Block, Foreach, If, Statement, StatementKind};

impl Statements<'_> {
    /// Runs a `foreach` or an `if` in two passes. `make_records` evaluates the body once with its
    /// variables unknown, as TableGen does. Declarations need known values, so for those the
    /// outermost loop is then unrolled.
    pub(super) fn control(
        &mut self,
        statement: Statement<'_>,
        make_records: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let declares =
            self.collectors.is_empty() && statement.with_nested().any(Statement::is_declaration);
        let has_records = !declares || statement.with_nested().any(is_about_records);
        if has_records {
            make_records(self)?;
        }
        if declares {
            self.declarer().unroll_outermost(statement, !has_records);
        }
        Ok(())
    }

    pub(super) fn foreach(&mut self, Foreach { variable, over, body }: Foreach<'_>) -> Outcome<()> {
        let exprs = &mut self.exprs;
        let (name, list) = (exprs.word(variable), exprs.loop_list(over)?);
        let element = exprs.element_type(exprs.ty(list)).unwrap_or_default();
        let (scope, value) = (exprs.scopes.enter(), exprs.resolver.calc.variable(name, element));
        exprs.bind(variable, value);
        let entries = self.collect(body);
        self.exprs.scopes.leave(scope);
        let each = Loop { span: variable.span(), variable: Some(name), list, entries };
        self.add_entry(Entry::Loop(Arc::new(each)))
    }

    /// Each branch becomes a loop over a list of one element or none.
    pub(super) fn if_then(&mut self, If { condition, then, otherwise }: If<'_>) -> Outcome<()> {
        let (span, condition) = (condition.span(), self.exprs.value(condition, Type::UNKNOWN)?);
        let calc = &mut self.exprs.resolver.calc;
        let (once, never) = (calc.list(Type::BIT, &[Id::TRUE])?, calc.list(Type::BIT, &[])?);
        for (block, operands) in
            [(Some(then), [condition, once, never]), (otherwise, [condition, never, once])]
        {
            let Some(block) = block else { continue };
            let list = self.exprs.operate(Kind::If, self.exprs.ty(once), &operands)?;
            let entries = self.collect(block);
            self.add_entry(Entry::Loop(Arc::new(Loop { span, variable: None, list, entries })))?;
        }
        Ok(())
    }

    fn collect(&mut self, block: Block<'_>) -> Vec<Entry> {
        let scope = self.exprs.scopes.enter();
        self.collectors.push(Vec::new());
        self.run_block(block);
        self.exprs.scopes.leave(scope);
        self.collectors.pop().unwrap_or_default()
    }
}

fn is_about_records(statement: Statement<'_>) -> bool {
    use StatementKind::{Class, Def, Defm, Defset, Deftype, Multiclass};
    matches!(
        statement.kind(),
        Def(_) | Defm(_) | Class(_) | Multiclass(_) | Defset { .. } | Deftype { .. }
    )
}
