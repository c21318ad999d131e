//! Runs the `foreach` and `if` statements around declarations, with known values.

use super::Declarer;
use crate::eval::budget::cost;
use crate::eval::expressions::Expressions;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::Type;
use crate::syntax::Node;
use crate::syntax::ast::{Block, Foreach, If, Statement, StatementKind};

impl Declarer<'_, '_> {
    pub(crate) fn unroll_outermost(&mut self, statement: Statement<'_>, runs_checks: bool) {
        self.skips_checks = !runs_checks;
        self.unroll(statement);
    }

    pub(super) fn unroll_block(&mut self, block: Block<'_>) {
        let scope = self.exprs().scopes.enter();
        block.statements().for_each(|statement| self.unroll(statement));
        self.exprs().scopes.leave(scope);
    }

    fn exprs(&mut self) -> &mut Expressions {
        self.speller.exprs
    }

    fn unroll(&mut self, statement: Statement<'_>) {
        if self.reporter.has_given_up {
            return;
        }
        let (mark, depth) = (self.exprs().scopes.mark(), self.enclosing.len());
        if depth == 0 {
            self.exprs().resolver.calc.budget.start_statement();
        }
        if let Err(fault) = self.run(statement) {
            self.exprs().unwind(mark);
            self.reporter.report(fault, statement);
            self.reporter.excuse(statement);
        }
        self.enclosing.truncate(depth);
    }

    fn run(&mut self, statement: Statement<'_>) -> Outcome<()> {
        self.exprs().resolver.calc.spend(cost::UNROLLED_STATEMENT)?;
        match statement.kind() {
            StatementKind::Foreach(each) => self.foreach(each, statement),
            StatementKind::If(choice) => self.if_then(choice, statement),
            StatementKind::Let { body, .. } | StatementKind::Defset { body, .. } => {
                self.unroll_block(body);
                Ok(())
            }
            StatementKind::Defvar(defvar) => self.charged(statement.node())?.defvar(defvar),
            StatementKind::Check(check) if !self.skips_checks => {
                let exprs = self.charged(statement.node())?;
                let check = exprs.check(check)?;
                exprs.resolver.run_final_check(check)
            }
            StatementKind::Declaration(declaration) => self.declare(declaration, statement),
            StatementKind::Broken(_) => Err(Fault::silent()),
            // These statements were run in the pass that makes records.
            _ => Ok(()),
        }
    }

    /// Pays for evaluating `syntax` once more.
    fn charged(&mut self, syntax: Node<'_>) -> Outcome<&mut Expressions> {
        self.exprs().resolver.calc.spend(syntax.size() * cost::UNROLLED_NODE)?;
        Ok(self.exprs())
    }

    fn if_then(
        &mut self,
        If { condition, then, otherwise }: If<'_>,
        statement: Statement<'_>,
    ) -> Outcome<()> {
        let exprs = self.charged(condition.node())?;
        let value = exprs.value(condition, Type::UNKNOWN)?;
        let holds = exprs.resolver.settle(value).and_then(|it| exprs.calc().truth_of(it));
        let taken = if holds.at(condition)? { Some(then) } else { otherwise };
        self.enclosing.push(statement.span());
        taken.into_iter().for_each(|block| self.unroll_block(block));
        Ok(())
    }

    fn foreach(
        &mut self,
        Foreach { variable, over, body }: Foreach<'_>,
        statement: Statement<'_>,
    ) -> Outcome<()> {
        let exprs = self.charged(over.node())?;
        let list = exprs.loop_list(over)?;
        let list = exprs.resolver.settle(list).at(over)?;
        let Some(elements) = exprs.store().values.as_list(list).map(<[_]>::to_vec) else {
            return Err(exprs.calc().mismatch("a list", list).at(over));
        };
        self.enclosing.push(statement.span());
        let errors = self.reporter.error_count();
        for element in elements {
            self.exprs().resolver.calc.spend(cost::ITERATION)?;
            let scope = self.exprs().scopes.enter();
            self.exprs().bind(variable, element);
            self.unroll_block(body);
            self.exprs().scopes.leave(scope);
            // The later rounds would most likely say the same again.
            if self.reporter.error_count() > errors {
                return Err(Fault::silent());
            }
        }
        Ok(())
    }
}
