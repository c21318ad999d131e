//! Loops and multiclasses: they collect prototypes, and each use makes copies with its values.

use std::rc::Rc;

use super::Evaluator;
use super::classes::Fit;
use super::fault::{Fault, Outcome};
use super::resolve::Binding;
use crate::diagnostic::catalog::language;
use crate::records::store::{Check, Id, Kind, RecordId, Type};
use crate::source::Span;
use crate::syntax::{Node, Rule};

/// Something that a statement yields.
#[derive(Clone)]
pub(super) enum Entry {
    Record(RecordId),
    Check(Check),
    Loop(Rc<Loop>),
}

/// A `foreach`, or a branch of an `if`, which is a loop over one element or none.
pub(super) struct Loop {
    pub(super) span: Span,
    pub(super) variable: Option<Id>,
    pub(super) list: Id,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Multiclass {
    /// Holds its name and parameters.
    id: RecordId,
    entries: Rc<[Entry]>,
}

/// One pass over prototypes.
struct Expansion {
    bindings: Vec<Binding>,
    /// Every loop must be run now.
    is_final: bool,
    /// The multiclass's name in the `defm`.
    site: Option<Span>,
}

/// Where the copies go. With none, each is finished as it is made.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

impl Evaluator<'_> {
    pub(super) fn is_in_loop(&self) -> bool {
        self.collectors.len() > usize::from(self.scopes.multiclass().is_some())
    }

    /// Hands an entry to the enclosing loop or multiclass, or else carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Outcome<()> {
        if let Entry::Loop(each) = &entry
            && !self.is_in_loop()
        {
            let mut collected = self.collectors.pop();
            let is_final = collected.is_none();
            let mut expansion = Expansion { bindings: Vec::new(), is_final, site: None };
            let outcome = self.expand_loop(each, &mut expansion, collected.as_mut());
            self.collectors.extend(collected);
            for prototype in records_of(&each.entries) {
                self.release(prototype);
            }
            return outcome;
        }
        match self.collectors.last_mut() {
            Some(collector) => collector.push(entry),
            None => self.carry_out(&entry)?,
        }
        Ok(())
    }

    fn carry_out(&mut self, entry: &Entry) -> Outcome<()> {
        match *entry {
            Entry::Record(id) => self.complete(id),
            Entry::Check(check) => self.run_check(check),
            Entry::Loop(_) => Ok(()),
        }
    }

    fn expand(
        &mut self,
        entries: &[Entry],
        expansion: &mut Expansion,
        mut sink: Sink<'_>,
    ) -> Outcome<()> {
        for entry in entries {
            let start = self.bindings.len();
            self.spend(4 + expansion.bindings.len() / 4)?;
            let copy = match *entry {
                Entry::Loop(ref each) => {
                    // llvm-tblgen does not record the `defm` in what a loop makes.
                    let site = expansion.site.take();
                    self.expand_loop(each, expansion, sink.as_deref_mut())?;
                    expansion.site = site;
                    continue;
                }
                Entry::Check(check) => {
                    self.bindings.extend_from_slice(&expansion.bindings);
                    let check = self.resolve_check(check, &self.substitution(start, None))?;
                    self.bindings.truncate(start);
                    Entry::Check(check)
                }
                Entry::Record(prototype) => {
                    let mut record = self.store.record(prototype).clone();
                    if let Some(site) = expansion.site {
                        record.place = self.store.place(site, record.place);
                    }
                    let id = self.add_record(record)?;
                    self.bindings.extend_from_slice(&expansion.bindings);
                    self.substitute(id, start).map_err(|fault| self.in_record(fault, id))?;
                    Entry::Record(id)
                }
            };
            match &mut sink {
                Some(sink) => {
                    self.budget.record_bytes += size_of::<Entry>();
                    sink.push(copy);
                }
                None => self.carry_out(&copy)?,
            }
        }
        Ok(())
    }

    fn expand_loop(
        &mut self,
        each: &Loop,
        expansion: &mut Expansion,
        mut sink: Sink<'_>,
    ) -> Outcome<()> {
        let list = self.list_to_expand(each, expansion).map_err(|fault| fault.at(each.span))?;
        let node = *self.store.values.node(list);
        if node.kind != Kind::List {
            let mut entries = Vec::new();
            self.descend()?;
            self.expand(&each.entries, expansion, Some(&mut entries))?;
            self.budget.recursion -= 1;
            self.budget.record_bytes += 2 * size_of::<Loop>();
            if let Some(sink) = sink {
                sink.push(Entry::Loop(Rc::new(Loop { list, entries, ..*each })));
            }
            return Ok(());
        }
        let outer = expansion.bindings.clone();
        expansion.bindings.retain(|binding| Some(binding.name()) != each.variable);
        let count = expansion.bindings.len();
        self.spend(4 + count / 4)?;
        for position in node.start..node.start + node.len {
            let item = self.store.values.operand_at(position);
            expansion.bindings.truncate(count);
            expansion.bindings.extend(each.variable.map(|name| Binding::new(name, item)));
            self.descend()?;
            self.expand(&each.entries, expansion, sink.as_deref_mut())
                .map_err(|fault| self.in_iteration(fault, each.span, each.variable, item))?;
            self.budget.recursion -= 1;
        }
        expansion.bindings = outer;
        Ok(())
    }

    #[cold]
    fn in_iteration(&self, fault: Fault, span: Span, variable: Option<Id>, item: Id) -> Fault {
        let Some(name) = variable else {
            return fault;
        };
        fault.through(
            span,
            format!("where `{}` is `{}`", self.store.values.text(name), self.store.show(item)),
        )
    }

    /// The list of a loop. Unless the expansion is final, it may still be unresolved.
    fn list_to_expand(&mut self, each: &Loop, expansion: &Expansion) -> Outcome<Id> {
        let start = self.bindings.len();
        self.bindings.extend_from_slice(&expansion.bindings);
        let mut list = self.resolve(each.list, &self.substitution(start, None))?;
        if expansion.is_final && self.store.values.kind(list) == Kind::If {
            // The condition must be decided now; what is in the branches can still wait.
            let operands = self.store.values.operands(list).to_vec();
            let condition =
                self.resolve(operands[0], &self.substitution(start, None).made_final())?;
            list = operands[if self.truth_of(condition)? { 1 } else { 2 }];
        }
        self.bindings.truncate(start);
        match self.store.values.node(list) {
            node if node.kind == Kind::List || !expansion.is_final => Ok(list),
            node if node.is_concrete => Err(self.mismatch("a list", list)),
            _ => Err(self.unresolved("the list of this loop", list)),
        }
    }

    /// A condition that must be known now.
    pub(super) fn truth_of(&self, condition: Id) -> Outcome<bool> {
        match self.store.values.number(condition) {
            Some(number) => Ok(number != 0),
            None if self.store.values.node(condition).is_concrete => {
                Err(self.mismatch("a number or a bit", condition))
            }
            None => Err(self.unresolved("this condition", condition)),
        }
    }

    pub(super) fn multiclass_statement(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let word = parts.required();
        let name = self.word(word);
        if let Some(earlier) = self.multiclasses.get(&name) {
            let first = self.store.span(self.store.record(earlier.id).place);
            return Err(self.already_defined("a multiclass", word).related(first, "the first"));
        }
        let id = self.new_template(word, "::")?;
        self.multiclasses.insert(name, Multiclass { id, entries: Rc::new([]) });
        let scope = self.scopes.enter_multiclass(id);
        self.collectors.push(Vec::new());
        self.declare_parameters(id, "::", parts.optional(Rule::parameters), statement);
        let parents = parts.optional(Rule::parents);
        for parent in parents.into_iter().flat_map(Node::children) {
            if !self.attempt(statement, |this| this.inherit_multiclass(id, parent)) {
                self.store.record_mut(id).is_broken = true;
            }
        }
        let body = parts.next();
        body.into_iter().for_each(|body| self.statements(body));
        let entries: Rc<[Entry]> = self.collectors.pop().unwrap_or_default().into();
        if self.store.record(id).is_broken {
            records_of(&entries)
                .into_iter()
                .for_each(|it| self.store.record_mut(it).is_broken = true);
        }
        self.multiclasses.insert(name, Multiclass { id, entries });
        self.leave(scope);
        // llvm-tblgen refuses it only here, and not in the blocks within.
        let mut statements = body.into_iter().flat_map(Node::children);
        if let Some(alias) = statements.find(|it| it.rule() == Rule::deftype) {
            let fault = Fault::new(language::SYNTAX, "`deftype` cannot stand in a multiclass");
            return Err(fault.at(alias.span()));
        } else if body.map_or(parents.is_none(), |body| body.children().is_empty()) {
            let message = "a multiclass needs a statement in its body, or no body and a parent";
            return Err(Fault::new(language::SYNTAX, message).at(word.span()));
        }
        Ok(())
    }

    fn inherit_multiclass(&mut self, id: RecordId, parent: Node<'_>) -> Outcome<()> {
        let name = self.variable(self.template(id).name_parameter, Type::STRING);
        let mut entries = Vec::new();
        let is_whole = self.use_multiclass(parent, name, None, &mut entries)?;
        self.store.record_mut(id).is_broken |= !is_whole;
        self.collectors[0].extend(entries);
        Ok(())
    }

    /// Copies the entries of the multiclass that `parent` names, with `name` for its `NAME`.
    /// `site` is none for the parent of a multiclass. Tells whether the one named was free of errors.
    fn use_multiclass(
        &mut self,
        parent: Node<'_>,
        name: Id,
        site: Option<Span>,
        sink: &mut Vec<Entry>,
    ) -> Outcome<bool> {
        let Multiclass { id, mut entries } = self.multiclass_named(parent.first_child())?;
        if self.scopes.multiclass() == Some(id) {
            entries = self.collectors[0][..].into();
        }
        let (base, start) = (self.operands.len(), self.bindings.len());
        self.gather_arguments(
            id,
            parent,
            if site.is_some() { Fit::ToParameters } else { Fit::AsWritten },
        )?;
        self.bindings.push(Binding::new(self.template(id).name_parameter, name));
        self.bind_arguments(id, base);
        self.operands.truncate(base);
        let bindings = self.bindings.split_off(start);
        let mut expansion = Expansion { bindings, is_final: self.collectors.is_empty(), site };
        let expanded = self.expand(&entries, &mut expansion, Some(sink));
        expanded.map_err(|fault| fault.through(parent.first_span(), "instantiated here"))?;
        Ok(!self.store.record(id).is_broken)
    }

    fn multiclass_named(&mut self, word: Node<'_>) -> Outcome<Multiclass> {
        let (name, text) = (self.word(word), word.text());
        self.multiclasses.get(&name).cloned().ok_or_else(|| {
            let known = self.multiclasses.keys().map(|&name| self.store.values.text(name));
            let mut fault =
                self.unknown(format!("there is no multiclass named `{text}`"), text, known);
            if self.store.symbol(name).class.is_some() {
                fault = fault.help("it is a class, which `def` instantiates");
            }
            fault.at(word.span()).unless(self.excuses.covers(text))
        })
    }

    pub(super) fn defm_statement(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let name = match self.record_name_of(parts.optional(Rule::record_name))? {
            Some(name) => name,
            None => {
                let anonymous = self.next_anonymous();
                self.after_multiclass_name(anonymous)?
            }
        };
        let (mut entries, mut is_whole, mut takes_classes) = (Vec::new(), true, false);
        for (position, parent) in parts.required().children().enumerate() {
            let word = self.word(parent.first_child());
            takes_classes |= position > 0 && self.store.symbol(word).class.is_some();
            if !takes_classes {
                is_whole &=
                    self.use_multiclass(parent, name, Some(parent.first_span()), &mut entries)?;
                continue;
            }
            let base = self.operands.len();
            let class = self.parent(parent)?;
            for id in records_of(&entries) {
                self.derive(id, class, base, parent.span())?;
            }
            self.operands.truncate(base);
        }
        for entry in entries {
            if !self.lets.is_empty() {
                records_of(std::slice::from_ref(&entry))
                    .into_iter()
                    .try_for_each(|id| self.apply_lets(id))?;
            }
            self.add_entry(entry)?;
        }
        if is_whole { Ok(()) } else { Err(Fault::silent()) }
    }
}

/// The prototypes among the entries and in their loops.
fn records_of(entries: &[Entry]) -> Vec<RecordId> {
    let mut records = Vec::new();
    for entry in entries {
        match entry {
            Entry::Record(id) => records.push(*id),
            Entry::Loop(each) => records.extend(records_of(&each.entries)),
            Entry::Check(_) => {}
        }
    }
    records
}
