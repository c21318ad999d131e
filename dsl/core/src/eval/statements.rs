//! Runs TableGen's statements, and carries on after one that fails.

use std::rc::Rc;

use super::Evaluator;
use super::complete::Defset;
use super::declare::is_declaration;
use super::expand::{Entry, Loop};
use super::expression::Words;
use super::fault::{Fault, Located, Outcome};
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, Place, Type};
use crate::syntax::{Node, Rule, token};

impl Evaluator<'_> {
    pub(super) fn statements(&mut self, block: Node<'_>) {
        block.children().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: Node<'_>) {
        if self.collectors.is_empty() {
            self.budget.start_statement();
        }
        if !self.attempt(statement, |this| this.run(statement)) {
            self.excuse(statement);
            if let Some(multiclass) = self.scopes.multiclass() {
                self.store.record_mut(multiclass).is_broken = true;
            }
        }
    }

    /// Does a part of `statement`. If that fails, reports it and puts the evaluator back in order.
    pub(super) fn attempt(
        &mut self,
        statement: Node<'_>,
        work: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> bool {
        if self.has_given_up {
            return false;
        }
        let scope = self.scopes.mark();
        let Err(fault) = work(self) else {
            return true;
        };
        self.report(fault, statement);
        self.leave(scope);
        self.operands.clear();
        self.bindings.clear();
        self.progress.clear();
        self.budget.recursion = 0;
        false
    }

    fn run(&mut self, statement: Node<'_>) -> Outcome<()> {
        self.require_place(statement)?;
        match statement.rule() {
            Rule::def => self.def_statement(statement),
            Rule::defm => self.defm_statement(statement),
            Rule::class => self.class_statement(statement),
            Rule::multiclass => self.multiclass_statement(statement),
            Rule::defvar => self.defvar(statement),
            Rule::defset => self.defset(statement),
            Rule::deftype => self.deftype(statement),
            Rule::let_in => self.let_in(statement),
            Rule::foreach | Rule::if_then => self.control(statement),
            Rule::assert | Rule::dump => {
                let check = self.check(statement)?;
                self.add_entry(Entry::Check(check))
            }
            Rule::broken => Err(Fault::silent()),
            // In a loop, it waits for `control` to unroll that.
            _ if self.is_in_loop() => Ok(()),
            _ => self.declare(statement),
        }
    }

    fn require_place(&self, statement: Node<'_>) -> Outcome<()> {
        let rule = statement.rule();
        let is_template = matches!(rule, Rule::class | Rule::multiclass);
        let is_global = is_template || matches!(rule, Rule::defset) || is_declaration(rule);
        let place = if is_global && self.scopes.multiclass().is_some() {
            "a multiclass"
        } else if is_template && self.is_in_loop() {
            "a `foreach` or `if`"
        } else {
            return Ok(());
        };
        let keyword = statement.token_texts().next().unwrap_or_default();
        Err(Fault::new(language::SYNTAX, format!("`{keyword}` cannot stand in {place}")))
    }

    fn def_statement(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let node = parts.optional(Rule::record_name);
        let given = self.record_name_of(node)?;
        let name = given.unwrap_or_else(|| self.next_anonymous());
        if self.store.values.ty(name) != Type::STRING {
            return Err(self.mismatch("a string as the record's name", name))
                .at(node.unwrap_or(statement));
        }
        let word = node.filter(|node| given.is_some() && token::is_name(node.token_kind()));
        let place = self.store.place(word.unwrap_or(statement).first_span(), Place::NONE);
        let id = self.new_record(name, place)?;
        self.store.record_mut(id).is_anonymous = given.is_none();
        self.record_body(id, parts, statement);
        self.add_entry(Entry::Record(id))
    }

    /// The name of a `def` or `defm`, unless it is anonymous.
    pub(super) fn record_name_of(&mut self, node: Option<Node<'_>>) -> Outcome<Option<Id>> {
        let Some(node) = node else {
            return Ok(None);
        };
        let name = self.simple(node, Type::STRING, Words::AreText)?;
        let multiclass_name = self.scopes.multiclass().map(|id| self.template(id).name_parameter);
        if name == Id::UNSET {
            Ok(None)
        } else if multiclass_name.is_some() && !self.mentions(name, multiclass_name)? {
            self.after_multiclass_name(name).map(Some)
        } else {
            Ok(Some(name))
        }
    }

    /// In a multiclass, `NAME # name`.
    pub(super) fn after_multiclass_name(&mut self, name: Id) -> Outcome<Id> {
        let Some(multiclass) = self.scopes.multiclass() else {
            return Ok(name);
        };
        let prefix = self.variable(self.template(multiclass).name_parameter, Type::STRING);
        self.make(Kind::StrConcat, Type::STRING, 0, &[prefix, name])
    }

    fn let_in(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let outer = self.lets.len();
        while let Some(binding) = parts.optional(Rule::binding) {
            self.attempt(statement, |this| {
                let assignment = this.assignment(binding, None)?;
                this.lets.push(assignment);
                Ok(())
            });
        }
        let block = parts.required();
        let scope = (block.token_kind() == b'{').then(|| self.scopes.enter());
        self.statements(block);
        scope.into_iter().for_each(|scope| self.leave(scope));
        self.lets.truncate(outer);
        Ok(())
    }

    fn defset(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let (type_node, word) = (parts.required(), parts.required());
        let (ty, span) = (self.type_of(type_node)?, type_node.span());
        let Some(element) = self.store.types.element(ty) else {
            return Err(Fault::new(language::TYPE, "a `defset` must be of a list type").at(span));
        };
        let name = self.word(word);
        if self.global(name).is_some() {
            return Err(self.already_defined("a record or variable", word));
        }
        self.defsets.push(Defset { element, span, members: Vec::new() });
        self.statements(parts.required());
        let members = self.defsets.pop().map(|defset| defset.members).unwrap_or_default();
        self.store.symbol_mut(name).variable = Some(self.make(Kind::List, ty, 0, &members)?);
        Ok(())
    }

    fn deftype(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let (word, node) = (parts.required(), parts.required());
        let name = self.word(word);
        if self.type_aliases.contains_key(&name) || self.store.symbol(name).class.is_some() {
            return Err(self.already_defined("a type", word));
        }
        let ty = self.type_of(node)?;
        if self.store.types.is_record(ty) {
            return Err(Fault::new(language::TYPE, "`deftype` cannot name a class").at(node.span()));
        }
        self.type_aliases.insert(name, ty);
        Ok(())
    }

    /// `foreach` or `if`. Records come from one symbolic pass over the body, as TableGen has it.
    /// The six statements need known values, so the outermost loop is then unrolled for them.
    fn control(&mut self, statement: Node<'_>) -> Outcome<()> {
        let declares = self.collectors.is_empty() && statement.holds(is_declaration);
        let has_records = !declares
            || statement.holds(|rule| {
                use Rule::*;
                matches!(rule, def | defm | class | multiclass | defset | deftype)
            });
        match statement.rule() {
            _ if !has_records => {}
            Rule::foreach => self.foreach(statement)?,
            _ => self.if_then(statement)?,
        }
        if declares {
            self.unroll_outermost(statement, !has_records);
        }
        Ok(())
    }

    fn foreach(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let word = parts.required();
        let (name, list) = (self.word(word), self.loop_list(parts.required())?);
        let element = self.store.types.element(self.store.values.ty(list)).unwrap_or_default();
        let (scope, variable) = (self.scopes.enter(), self.variable(name, element));
        self.bind(name, variable);
        let entries = self.collect(parts.required());
        self.leave(scope);
        self.add_entry(Entry::Loop(Rc::new(Loop {
            span: word.span(),
            variable: Some(name),
            list,
            entries,
        })))
    }

    fn if_then(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let node = parts.required();
        let condition = self.value(node, Type::UNKNOWN)?;
        let ty = self.store.types.list(Type::BIT);
        let mut lists =
            [self.make(Kind::List, ty, 0, &[Id::TRUE])?, self.make(Kind::List, ty, 0, &[])?];
        for block in parts {
            let list = self.operate(Kind::If, ty, &[condition, lists[0], lists[1]])?;
            let entries = self.collect(block);
            self.add_entry(Entry::Loop(Rc::new(Loop {
                span: node.span(),
                variable: None,
                list,
                entries,
            })))?;
            lists.reverse();
        }
        Ok(())
    }

    fn collect(&mut self, block: Node<'_>) -> Vec<Entry> {
        let scope = self.scopes.enter();
        self.collectors.push(Vec::new());
        self.statements(block);
        self.leave(scope);
        self.collectors.pop().unwrap_or_default()
    }
}
