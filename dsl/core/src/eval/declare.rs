//! The six statements: unrolls the loops in and around them, and fills in `Declared`.

use super::Evaluator;
use super::fault::{Fault, Located, Outcome};
use super::limits::{MAX_DECLARATIONS, past_limit};
use super::spell::Lone;
use crate::diagnostic::catalog::language;
use crate::eval::declared::{
    Condition, Conflict, Extend, Function, Item, OwnAttribute, OwnValue, Profile, Runtime, Set,
    Slot, Type as DeclaredType,
};
use crate::source::{Span, Spanned};
use crate::syntax::{Children, MAX_NESTING, Node, Rule};

/// About what one node of the syntax becomes.
const BYTES_PER_NODE: usize = 128;

pub(super) fn is_declaration(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, profile | attrs | attribute | conflict | runtime | extend)
}

/// The `foreach` and `if` statements that are being unrolled.
#[derive(Default)]
pub(super) struct Unrolling {
    enclosing: Vec<Span>,
    /// The pass for records has run this `assert` or `dump` already.
    skips_checks: bool,
    declarations: usize,
}

impl Evaluator<'_> {
    pub(super) fn unroll_outermost(&mut self, statement: Node<'_>, runs_checks: bool) {
        self.unrolling.skips_checks = !runs_checks;
        self.unroll(statement);
        self.unrolling.skips_checks = false;
    }

    fn unroll(&mut self, statement: Node<'_>) {
        let depth = self.unrolling.enclosing.len();
        if depth == 0 {
            self.budget.start_statement();
        }
        if !self.attempt(statement, |this| this.run_unrolled(statement)) {
            self.excuse(statement);
        }
        self.unrolling.enclosing.truncate(depth);
    }

    fn unroll_block(&mut self, block: Node<'_>) {
        let scope = self.scopes.enter();
        block.children().for_each(|statement| self.unroll(statement));
        self.leave(scope);
    }

    fn run_unrolled(&mut self, statement: Node<'_>) -> Outcome<()> {
        self.spend(8)?;
        match statement.rule() {
            Rule::foreach => self.unroll_foreach(statement)?,
            Rule::if_then => {
                let mut parts = statement.children();
                let node = parts.required();
                let condition = self.known_value(node)?;
                let taken = if self.truth_of(condition).at(node)? { 0 } else { 1 };
                self.unrolling.enclosing.push(statement.span());
                parts.nth(taken).into_iter().for_each(|block| self.unroll_block(block));
            }
            Rule::let_in | Rule::defset => {
                statement.children().last().into_iter().for_each(|block| self.unroll_block(block));
            }
            Rule::defvar => {
                self.spend(statement.size() * 4)?;
                self.defvar(statement)?;
            }
            Rule::assert | Rule::dump if !self.unrolling.skips_checks => {
                self.spend(statement.size() * 4)?;
                let check = self.check(statement)?;
                let none = self.substitution(self.bindings.len(), None).made_final();
                let check = self.resolve_check(check, &none)?;
                self.run_check(check)?;
            }
            Rule::broken => return Err(Fault::silent()),
            rule if rule == Rule::function || is_declaration(rule) => self.declare(statement)?,
            _ => {}
        }
        Ok(())
    }

    fn unroll_foreach(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let (name, node, block) = (self.word(parts.required()), parts.required(), parts.required());
        self.spend(node.size() * 4)?;
        let list = self.loop_list(node)?;
        let list = self.settle(list).at(node)?;
        let Some(items) = self.store.values.as_list(list).map(<[_]>::to_vec) else {
            return Err(self.mismatch("a list", list).at(node.span()));
        };
        self.unrolling.enclosing.push(statement.span());
        let errors = self.diagnostics.error_count();
        for item in items {
            self.spend(4)?;
            let scope = self.scopes.enter();
            self.bind(name, item);
            self.unroll_block(block);
            self.leave(scope);
            // The later rounds would most likely say the same again.
            if self.diagnostics.error_count() > errors {
                return Err(Fault::silent());
            }
        }
        Ok(())
    }

    /// One of the six statements, or a `fn`.
    pub(super) fn declare(&mut self, node: Node<'_>) -> Outcome<()> {
        self.unrolling.declarations += 1;
        if self.unrolling.declarations > MAX_DECLARATIONS {
            return Err(past_limit("this makes more than the limit of 500,000 declarations"));
        }
        let size = if node.rule() == Rule::runtime { 1 } else { node.size() };
        self.budget.record_bytes += size * BYTES_PER_NODE;
        self.spend(250 + size * 32)?;
        let (statement, mut parts) = (node.span(), node.children());
        match node.rule() {
            Rule::function => {
                let function = self.function(statement, parts)?;
                if let Some(runtime) = self.declared.runtimes.last_mut() {
                    runtime.functions.push(function);
                }
            }
            Rule::extend => {
                let extend = self.extend(statement, parts)?;
                self.declared.extends.push(extend);
            }
            Rule::conflict => {
                let sides = [self.item(parts.required())?, self.item(parts.required())?];
                self.declared.conflicts.push(Conflict { statement, sides });
            }
            rule => self.declare_named(rule, statement, parts)?,
        }
        Ok(())
    }

    fn declare_named(
        &mut self,
        rule: Rule,
        statement: Span,
        mut parts: Children<'_>,
    ) -> Outcome<()> {
        let name = self.spell(parts.required(), Lone::MayBeLocal)?;
        match rule {
            Rule::profile => self.declared.profiles.push(Profile { statement, name }),
            Rule::attrs => {
                let items = self.items(parts.next())?;
                self.declared.sets.push(Set { statement, name, items });
            }
            Rule::attribute => {
                let mut words = |node: Node<'_>, lone| -> Outcome<Vec<_>> {
                    node.children().map(|word| self.spell(word, lone)).collect()
                };
                let value = match (parts.optional(Rule::takes_int), parts.optional(Rule::choices)) {
                    (Some(_), _) => OwnValue::Int,
                    (_, Some(choices)) => OwnValue::Choice(words(choices, Lone::MayBeLocal)?),
                    _ => OwnValue::Flag,
                };
                let places = words(parts.required(), Lone::IsLiteral)?;
                self.declared.attributes.push(OwnAttribute { statement, name, value, places });
            }
            _ => {
                self.declared.runtimes.push(Runtime { statement, name, functions: Vec::new() });
                let skipped_checks = std::mem::take(&mut self.unrolling.skips_checks);
                self.unroll_block(parts.required());
                self.unrolling.skips_checks = skipped_checks;
            }
        }
        Ok(())
    }

    fn function(&mut self, statement: Span, mut parts: Children<'_>) -> Outcome<Function> {
        let name = self.spell(parts.required(), Lone::MayBeLocal)?;
        let symbol = match parts.optional(Rule::symbol) {
            Some(symbol) => Some(self.spell_string(symbol.first_child())?),
            None => None,
        };
        let mut parameters = Vec::new();
        while let Some(slot) = parts.optional(Rule::slot) {
            parameters.push(self.slot(slot)?);
        }
        let is_variadic = parts.optional(Rule::variadic).is_some();
        let result = parts.optional(Rule::result).map(|result| self.slot(result)).transpose()?;
        let (with, enclosing) = (self.items(parts.next())?, self.unrolling.enclosing.clone());
        self.budget.record_bytes += size_of_val(&*enclosing);
        Ok(Function { statement, enclosing, name, symbol, parameters, is_variadic, result, with })
    }

    fn slot(&mut self, node: Node<'_>) -> Outcome<Slot> {
        let mut parts = node.children();
        let (mut name, mut ty) = (None, parts.required());
        let mut items = parts.next();
        if let Some(second) = items.filter(|it| !matches!(it.rule(), Rule::items)) {
            if matches!(ty.rule(), Rule::llvm_type) {
                let fault = Fault::new(language::SYNTAX, "expected a parameter's name before `:`");
                return Err(fault.at(ty.span()));
            }
            name = Some(self.spell(ty, Lone::IsLiteral)?);
            (ty, items) = (second, parts.next());
        }
        let value = match ty.rule() {
            Rule::llvm_type => DeclaredType::Llvm(self.tokens(ty.first_child().children())?),
            _ => DeclaredType::Named(self.spell_type(ty, &mut items)?),
        };
        Ok(Slot { name, ty: Spanned { value, span: ty.span() }, items: self.items(items)? })
    }

    fn extend(&mut self, statement: Span, mut parts: Children<'_>) -> Outcome<Extend> {
        let (runtime, function) = self.spell_qualified(parts.required())?;
        let mut parameters = Vec::new();
        while let Some(parameter) = parts.optional(Rule::extended_parameter) {
            let mut parts = parameter.children();
            parameters
                .push((self.spell(parts.required(), Lone::MayBeLocal)?, self.items(parts.next())?));
        }
        let result = match parts.optional(Rule::extended_result) {
            Some(node) => {
                Some(Spanned { value: self.items(node.children().next())?, span: node.span() })
            }
            None => None,
        };
        Ok(Extend {
            statement,
            runtime,
            function,
            parameters,
            result,
            with: self.items(parts.next())?,
        })
    }

    fn items(&mut self, list: Option<Node<'_>>) -> Outcome<Vec<Item>> {
        let mut items = Vec::new();
        if let Some(list) = list {
            for item in list.children() {
                items.push(self.item(item)?);
            }
        }
        Ok(items)
    }

    fn item(&mut self, node: Node<'_>) -> Outcome<Item> {
        let (span, mut parts) = (node.span(), node.children());
        Ok(match node.rule() {
            Rule::word_item => {
                let name = self.spell(parts.required(), Lone::MayBeLocal)?;
                let arguments = match parts.optional(Rule::group) {
                    Some(group) => Some(self.tokens(group.children())?),
                    None if parts.is_empty() => None,
                    None => Some(self.tokens(parts)?),
                };
                Item::Word { span, name, arguments }
            }
            Rule::text_item => {
                let key = self.spell_string(parts.required())?.value;
                let value = parts.next().map(|value| self.spell_string(value)).transpose()?;
                Item::Text { span, key, value: value.map(|value| value.value) }
            }
            _ => self.branches(parts).at(node)?,
        })
    }

    /// `if … { … }`, and what follows it after `else`.
    fn branches(&mut self, mut parts: Children<'_>) -> Outcome<Item> {
        self.budget.recursion += 1;
        if self.budget.recursion as usize > MAX_NESTING {
            return Err(past_limit(&format!(
                "`if` and `else if` nest deeper than the limit of {MAX_NESTING}"
            )));
        }
        let (condition, then) = (self.condition(parts.required())?, self.items(parts.next())?);
        let otherwise = match parts.optional(Rule::items) {
            None if !parts.is_empty() => vec![self.branches(parts)?],
            last => self.items(last)?,
        };
        self.budget.recursion -= 1;
        Ok(Item::If { condition, then, otherwise })
    }

    fn condition(&mut self, node: Node<'_>) -> Outcome<Condition> {
        let mut parts = node.children();
        Ok(match node.rule() {
            Rule::any | Rule::all => {
                let mut terms =
                    parts.map(|term| self.condition(term)).collect::<Outcome<Vec<_>>>()?;
                match node.rule() {
                    _ if terms.len() == 1 => terms.remove(0),
                    Rule::any => Condition::Any(terms),
                    _ => Condition::All(terms),
                }
            }
            Rule::operand => {
                let negations = std::iter::from_fn(|| parts.optional(Rule::not)).count();
                let inner = self.condition(parts.required())?;
                if negations % 2 == 1 { Condition::Not(Box::new(inner)) } else { inner }
            }
            _ => Condition::Profile(self.spell(node, Lone::MayBeLocal)?),
        })
    }
}
