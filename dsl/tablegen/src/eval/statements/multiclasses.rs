//! `multiclass` and `defm`.

use std::sync::Arc;

use super::Statements;
use crate::diagnostic::catalog::language;
use crate::eval::expressions::{Fit, already_defined};
use crate::eval::fault::{Fault, Outcome};
use crate::eval::references::Meaning;
use crate::eval::resolver::{Entry, Expansion, records_of};
use crate::records::store::{Id, RecordId, Type};
use crate::source::Span;
use crate::syntax::ast::{Block, Parent, Record, Statement, StatementKind, Template};

/// What stands between a multiclass's name and a parameter's in the parameter's full name.
const SEPARATOR: &str = "::";

impl Statements<'_> {
    pub(super) fn multiclass(
        &mut self,
        written: Template<'_>,
        statement: Statement<'_>,
    ) -> Outcome<()> {
        let Template { name: word, parameters, parents, body } = written;
        let name = self.exprs.word(word);
        if let Some(&earlier) = self.exprs.multiclasses.get(&name) {
            let first = self.exprs.store().span(self.exprs.store().record(earlier).place);
            return Err(already_defined("a multiclass", word).related(first, "the first"));
        }
        let id = self.new_template(word, SEPARATOR)?;
        self.exprs.multiclasses.insert(name, id);
        self.exprs.note(|references, _| references.declare(word.span(), Meaning::Multiclass(id)));
        let scope = self.exprs.scopes.enter_multiclass(id);
        self.collectors.push(Vec::new());
        self.declare_parameters(id, SEPARATOR, parameters, statement);
        for parent in parents.clone() {
            if !self.attempt(statement, |this| this.inherit_multiclass(id, parent)) {
                self.record_mut(id).is_broken = true;
            }
        }
        body.into_iter().for_each(|body| self.run_block(body));
        let entries: Arc<[Entry]> = self.collectors.pop().unwrap_or_default().into();
        if self.record_mut(id).is_broken {
            records_of(&entries).into_iter().for_each(|it| self.record_mut(it).is_broken = true);
        }
        self.multiclass_bodies.insert(id, entries);
        self.exprs.scopes.leave(scope);

        // llvm-tblgen refuses a `deftype` only here, and not in the blocks within.
        let mut statements = body.into_iter().flat_map(Block::statements);
        if let Some(alias) =
            statements.find(|it| matches!(it.kind(), StatementKind::Deftype { .. }))
        {
            Err(Fault::new(language::SYNTAX, "`deftype` cannot stand in a multiclass").at(alias))
        } else if body.map_or(parents.is_empty(), |body| body.statements().is_empty()) {
            let message = "a multiclass needs a statement in its body, or no body and a parent";
            Err(Fault::new(language::SYNTAX, message).at(word))
        } else {
            Ok(())
        }
    }

    fn inherit_multiclass(&mut self, id: RecordId, parent: Parent<'_>) -> Outcome<()> {
        let calc = &mut self.exprs.resolver.calc;
        let name = calc.variable(calc.store.template(id).name_parameter, Type::STRING);
        let mut entries = Vec::new();
        let is_whole = self.use_multiclass(parent, name, None, &mut entries)?;
        self.record_mut(id).is_broken |= !is_whole;
        self.collectors[0].extend(entries);
        Ok(())
    }

    /// Copies the entries of the multiclass that `parent` names, with `name` for its `NAME`.
    /// `site` is none for the parent of a multiclass. Tells whether the one named had no error.
    fn use_multiclass(
        &mut self,
        parent: Parent<'_>,
        name: Id,
        site: Option<Span>,
        sink: &mut Vec<Entry>,
    ) -> Outcome<bool> {
        let id = self.exprs.multiclass_named(parent.name())?;
        // A multiclass that names itself gets what it has collected so far.
        let body = self.multiclass_bodies.get(&id).cloned();
        let entries = body.unwrap_or_else(|| self.collectors[0][..].into());
        let fit = if site.is_some() { Fit::ToParameters } else { Fit::AsWritten };
        let arguments = self.exprs.arguments(id, parent, fit)?;
        let is_final = self.collectors.is_empty();
        Expansion::of_multiclass(self.exprs.store(), (id, &arguments, name), site, is_final)
            .expand(&mut self.exprs.resolver, &entries, Some(sink))
            .map_err(|fault| fault.through(parent.name().span(), "instantiated here"))?;
        Ok(!self.exprs.store().record(id).is_broken)
    }

    pub(super) fn defm(&mut self, defm: Record<'_>) -> Outcome<()> {
        let name = match self.record_name(defm.name)? {
            Some(name) => name,
            None => {
                let anonymous = self.exprs.resolver.next_anonymous();
                self.after_multiclass_name(anonymous)?
            }
        };
        let (mut entries, mut is_whole, mut takes_classes) = (Vec::new(), true, false);
        for (position, parent) in defm.parents.enumerate() {
            // The multiclasses come first. From the first class on, all parents are classes.
            let word = self.exprs.word(parent.name());
            takes_classes |= position > 0 && self.exprs.store().symbol(word).class.is_some();
            if takes_classes {
                let (class, arguments) = self.exprs.class_and_arguments(parent)?;
                for id in records_of(&entries) {
                    self.exprs.resolver.derive(id, class, &arguments, parent.span())?;
                }
            } else {
                is_whole &=
                    self.use_multiclass(parent, name, Some(parent.name().span()), &mut entries)?;
            }
        }
        for entry in entries {
            if !self.lets.is_empty() {
                let records = records_of(std::slice::from_ref(&entry));
                records.into_iter().try_for_each(|id| self.apply_lets(id))?;
            }
            self.add_entry(entry)?;
        }
        if is_whole { Ok(()) } else { Err(Fault::silent()) }
    }
}
