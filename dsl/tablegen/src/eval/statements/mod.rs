//! Runs TableGen's statements, and carries on after one that fails.

mod control;
mod multiclasses;
mod records;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::declarer::{Declarations, Declarer};
use super::expressions::{Expressions, already_defined};
use super::fault::{Fault, Outcome};
use super::reporter::{Excuses, Reporter};
use super::resolver::{Assignment, Entry, Expansion};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::records::store::{Kind, RecordData, RecordId};
use crate::syntax::ast::{Binding, Block, List, Statement, StatementKind, TypeName, Word};

pub(super) struct Statements<'a> {
    pub(super) exprs: Expressions,
    pub(super) reporter: Reporter<'a>,
    pub(super) declarations: Declarations,
    /// The `let … in` bindings that are in force, outermost first.
    lets: Vec<Assignment>,
    /// What the enclosing multiclass and loops have collected so far, outermost first.
    collectors: Vec<Vec<Entry>>,
    multiclass_bodies: FxHashMap<RecordId, Arc<[Entry]>>,
}

/// All that the top-level statements so far have made.
#[derive(Clone)]
pub(super) struct Progress {
    exprs: Expressions,
    declarations: Declarations,
    reports: Diagnostics,
    excuses: Excuses,
    multiclass_bodies: FxHashMap<RecordId, Arc<[Entry]>>,
}

impl<'a> Statements<'a> {
    pub(super) fn new(exprs: Expressions, reporter: Reporter<'a>) -> Self {
        Self {
            exprs,
            reporter,
            declarations: Declarations::default(),
            lets: Vec::new(),
            collectors: Vec::new(),
            multiclass_bodies: FxHashMap::default(),
        }
    }

    pub(super) fn into_diagnostics(self) -> &'a mut Diagnostics {
        self.reporter.diagnostics
    }

    /// Whether nothing more is to be evaluated.
    pub(super) fn has_ended(&self) -> bool {
        self.reporter.has_given_up || self.exprs.resolver.is_too_eager()
    }

    pub(super) fn progress(&self) -> Progress {
        Progress {
            exprs: self.exprs.clone(),
            declarations: self.declarations.clone(),
            reports: self.reporter.own_reports(),
            excuses: self.reporter.excuses.clone(),
            multiclass_bodies: self.multiclass_bodies.clone(),
        }
    }

    pub(super) fn resume(&mut self, progress: Progress) {
        let Progress { exprs, declarations, reports, excuses, multiclass_bodies } = progress;
        (self.exprs, self.declarations) = (exprs, declarations);
        (self.reporter.excuses, self.multiclass_bodies) = (excuses, multiclass_bodies);
        self.reporter.diagnostics.absorb(reports, true);
    }

    pub(super) fn run(&mut self, statement: Statement<'_>) {
        if self.collectors.is_empty() {
            self.exprs.resolver.calc.budget.start_statement();
        }
        if !self.attempt(statement, |this| this.dispatch(statement)) {
            self.reporter.excuse(statement);
            if let Some(multiclass) = self.exprs.scopes.multiclass() {
                self.record_mut(multiclass).is_broken = true;
            }
        }
    }

    fn run_block(&mut self, block: Block<'_>) {
        block.statements().for_each(|statement| self.run(statement));
    }

    /// Does a part of `statement`, and tells whether that went well. If not, it is reported.
    fn attempt(
        &mut self,
        statement: Statement<'_>,
        work: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> bool {
        let mark = self.exprs.scopes.mark();
        let outcome = if self.reporter.has_given_up { Err(Fault::silent()) } else { work(self) };
        let Err(fault) = outcome else {
            return true;
        };
        self.exprs.unwind(mark);
        self.reporter.report(fault, statement);
        false
    }

    fn dispatch(&mut self, statement: Statement<'_>) -> Outcome<()> {
        let kind = statement.kind();
        self.require_place(&kind, statement)?;
        match kind {
            StatementKind::Def(def) => self.def(def, statement),
            StatementKind::Defm(defm) => self.defm(defm),
            StatementKind::Class(class) => self.class(class, statement),
            StatementKind::Multiclass(multiclass) => self.multiclass(multiclass, statement),
            StatementKind::Defvar(defvar) => self.exprs.defvar(defvar),
            StatementKind::Defset { ty, name, body } => self.defset(ty, name, body),
            StatementKind::Deftype { name, ty } => self.exprs.deftype(name, ty),
            StatementKind::Let { bindings, body } => {
                self.let_in(bindings, body, statement);
                Ok(())
            }
            StatementKind::Foreach(each) => self.control(statement, |this| this.foreach(each)),
            StatementKind::If(choice) => self.control(statement, |this| this.if_then(choice)),
            StatementKind::Check(check) => {
                let check = self.exprs.check(check)?;
                self.add_entry(Entry::Check(check))
            }
            // In a loop, it waits until `control` has that unrolled.
            StatementKind::Declaration(_) if self.is_in_loop() => Ok(()),
            StatementKind::Declaration(declaration) => {
                self.declarer().declare(declaration, statement)
            }
            StatementKind::Broken(_) => Err(Fault::silent()),
            // The first two stand only in a record's body, and the unit has followed each include.
            StatementKind::Field(_) | StatementKind::SetField(_) | StatementKind::Include(_) => {
                Ok(())
            }
        }
    }

    fn require_place(&self, kind: &StatementKind<'_>, statement: Statement<'_>) -> Outcome<()> {
        use StatementKind::{Class, Declaration, Defset, Multiclass};
        let is_template = matches!(kind, Class(_) | Multiclass(_));
        let is_global = is_template || matches!(kind, Defset { .. } | Declaration(_));
        let place = if is_global && self.exprs.scopes.multiclass().is_some() {
            "a multiclass"
        } else if is_template && self.is_in_loop() {
            "a `foreach` or `if`"
        } else {
            return Ok(());
        };
        let message = format!("`{}` cannot stand in {place}", statement.keyword());
        Err(Fault::new(language::SYNTAX, message))
    }

    fn is_in_loop(&self) -> bool {
        self.collectors.len() > usize::from(self.exprs.scopes.multiclass().is_some())
    }

    fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        self.exprs.resolver.calc.store.record_mut(id)
    }

    fn declarer(&mut self) -> Declarer<'_, 'a> {
        Declarer::new(&mut self.exprs, &mut self.reporter, &mut self.declarations)
    }

    /// Hands an entry to the enclosing loop or multiclass, or else carries it out.
    fn add_entry(&mut self, entry: Entry) -> Outcome<()> {
        let is_in_loop = self.is_in_loop();
        match (self.collectors.last_mut(), entry) {
            (None, entry) => self.exprs.resolver.carry_out(&entry),
            // A multiclass runs its outermost loops at once, as far as their lists are known.
            (Some(collector), Entry::Loop(each)) if !is_in_loop => {
                Expansion::run_loop(&mut self.exprs.resolver, &each, Some(collector))
            }
            (Some(collector), entry) => {
                collector.push(entry);
                Ok(())
            }
        }
    }

    fn let_in(
        &mut self,
        bindings: List<'_, Binding<'_>>,
        body: Block<'_>,
        statement: Statement<'_>,
    ) {
        let outer = self.lets.len();
        for binding in bindings {
            self.attempt(statement, |this| {
                let assignment = this.assignment(binding, None)?;
                this.lets.push(assignment);
                Ok(())
            });
        }
        if body.has_braces() {
            let scope = self.exprs.scopes.enter();
            self.run_block(body);
            self.exprs.scopes.leave(scope);
        } else {
            self.run_block(body);
        }
        self.lets.truncate(outer);
    }

    fn defset(&mut self, written: TypeName<'_>, name: Word<'_>, body: Block<'_>) -> Outcome<()> {
        let ty = self.exprs.type_of(written)?;
        let Some(element) = self.exprs.element_type(ty) else {
            return Err(Fault::new(language::TYPE, "a `defset` must be of a list type").at(written));
        };
        if self.exprs.is_global(name) {
            return Err(already_defined("a record or variable", name));
        }
        self.exprs.resolver.open_defset(element, written.span());
        self.run_block(body);
        let members = self.exprs.resolver.close_defset();
        let list = self.exprs.resolver.calc.make(Kind::List, ty, 0, &members)?;
        self.exprs.bind_global(name, list);
        Ok(())
    }
}
