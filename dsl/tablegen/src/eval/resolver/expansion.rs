//! Expands loops and multiclasses. Their bodies are prototypes, and each use makes copies of those
//! with its own values.

use std::sync::Arc;

use super::Resolver;
use super::classes::bindings_for;
use super::substitution::Binding;
use crate::eval::budget::cost;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Check, Id, Kind, RecordId, Store};
use crate::source::Span;

/// Something that a statement yields.
#[derive(Clone)]
pub(crate) enum Entry {
    Record(RecordId),
    Check(Check),
    Loop(Arc<Loop>),
}

/// A `foreach`, or a branch of an `if`, which is a loop over one element or none.
pub(crate) struct Loop {
    pub(crate) span: Span,
    pub(crate) variable: Option<Id>,
    pub(crate) list: Id,
    pub(crate) entries: Vec<Entry>,
}

/// The prototypes among the entries and in their loops.
pub(crate) fn records_of(entries: &[Entry]) -> Vec<RecordId> {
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

/// Where the copies go. With none, each is carried out as soon as it is made.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

/// One pass over prototypes.
pub(crate) struct Expansion {
    bindings: Vec<Binding>,
    /// No multiclass or loop encloses the use, so every loop must be run now.
    is_final: bool,
    /// Where the `defm` names the multiclass.
    site: Option<Span>,
}

impl Expansion {
    /// Runs a loop that stands in no other, and frees its prototypes.
    pub(crate) fn run_loop(resolver: &mut Resolver, each: &Loop, sink: Sink<'_>) -> Outcome<()> {
        let mut expansion = Self { bindings: Vec::new(), is_final: sink.is_none(), site: None };
        let outcome = expansion.expand_loop(resolver, each, sink);
        for prototype in records_of(&each.entries) {
            resolver.pool.release(&mut resolver.calc, prototype);
        }
        outcome
    }

    /// The use of a multiclass with these arguments, and with `name` for its `NAME`.
    pub(crate) fn of_multiclass(
        store: &Store,
        (multiclass, arguments, name): (RecordId, &[Id], Id),
        site: Option<Span>,
        is_final: bool,
    ) -> Self {
        let mut bindings = bindings_for(store, multiclass, arguments);
        bindings.insert(0, Binding::new(store.template(multiclass).name_parameter, name));
        Self { bindings, is_final, site }
    }

    pub(crate) fn expand(
        &mut self,
        resolver: &mut Resolver,
        entries: &[Entry],
        mut sink: Sink<'_>,
    ) -> Outcome<()> {
        for entry in entries {
            resolver.calc.spend(cost::ITERATION + self.bindings.len() / 4)?;
            let copy = match *entry {
                Entry::Loop(ref each) => {
                    // llvm-tblgen does not record the `defm` in what a loop makes.
                    let site = self.site.take();
                    self.expand_loop(resolver, each, sink.as_deref_mut())?;
                    self.site = site;
                    continue;
                }
                Entry::Check(check) => Entry::Check(resolver.with_bindings(
                    &self.bindings,
                    None,
                    |resolver, substitution| resolver.resolve_check(check, substitution),
                )?),
                Entry::Record(prototype) => Entry::Record(self.copy(resolver, prototype)?),
            };
            match (&mut sink, copy) {
                (Some(sink), copy) => {
                    resolver.calc.budget.record_bytes += size_of::<Entry>();
                    sink.push(copy);
                }
                (None, copy) => resolver.carry_out(&copy)?,
            }
        }
        Ok(())
    }

    fn copy(&self, resolver: &mut Resolver, prototype: RecordId) -> Outcome<RecordId> {
        let mut record = resolver.calc.store.record(prototype).clone();
        if let Some(site) = self.site {
            record.place = resolver.calc.store.place(site, record.place);
        }
        let id = resolver.pool.add(&mut resolver.calc, record)?;
        resolver
            .substitute(id, &self.bindings)
            .map_err(|fault| resolver.calc.in_record(fault, id))?;
        Ok(id)
    }

    fn expand_loop(
        &mut self,
        resolver: &mut Resolver,
        each: &Loop,
        mut sink: Sink<'_>,
    ) -> Outcome<()> {
        let list = self.list_of(resolver, each).at(each.span)?;
        let node = *resolver.calc.store.values.node(list);
        if node.kind != Kind::List {
            // The list is not known yet, so the loop itself is copied.
            let mut entries = Vec::new();
            resolver.deeper(|resolver| self.expand(resolver, &each.entries, Some(&mut entries)))?;
            resolver.calc.budget.record_bytes += 2 * size_of::<Loop>();
            if let Some(sink) = sink {
                sink.push(Entry::Loop(Arc::new(Loop { list, entries, ..*each })));
            }
            return Ok(());
        }
        let outer = self.bindings.clone();
        self.bindings.retain(|binding| Some(binding.name) != each.variable);
        let count = self.bindings.len();
        resolver.calc.spend(cost::ITERATION + count / 4)?;
        for position in node.start..node.start + node.len {
            let item = resolver.calc.store.values.operand_at(position);
            self.bindings.truncate(count);
            self.bindings.extend(each.variable.map(|name| Binding::new(name, item)));
            resolver
                .deeper(|resolver| self.expand(resolver, &each.entries, sink.as_deref_mut()))
                .map_err(|fault| in_iteration(fault, &resolver.calc.store, each, item))?;
        }
        self.bindings = outer;
        Ok(())
    }

    /// The list of a loop. Unless the expansion is final, it may still be unresolved.
    fn list_of(&self, resolver: &mut Resolver, each: &Loop) -> Outcome<Id> {
        let list = resolver.with_bindings(&self.bindings, None, |resolver, substitution| {
            let list = resolver.resolve(each.list, substitution)?;
            if !self.is_final || resolver.calc.store.values.kind(list) != Kind::If {
                return Ok(list);
            }
            // The condition must be decided now; what is in the branches can still wait.
            let operands = resolver.calc.store.values.operands(list).to_vec();
            let condition = resolver.resolve(operands[0], &substitution.made_final())?;
            Ok(operands[if resolver.calc.truth_of(condition)? { 1 } else { 2 }])
        })?;
        match resolver.calc.store.values.node(list) {
            node if node.kind == Kind::List || !self.is_final => Ok(list),
            node if node.is_concrete => Err(resolver.calc.mismatch("a list", list)),
            _ => Err(resolver.calc.unresolved("the list of this loop", list)),
        }
    }
}

#[cold]
fn in_iteration(fault: Fault, store: &Store, each: &Loop, item: Id) -> Fault {
    let Some(name) = each.variable else {
        return fault;
    };
    let step = format!("where `{}` is `{}`", store.values.text(name), store.show(item));
    fault.through(each.span, step)
}

impl Resolver {
    /// Completes a record, runs a check or runs a loop, outside of any multiclass or loop.
    pub(crate) fn carry_out(&mut self, entry: &Entry) -> Outcome<()> {
        match entry {
            Entry::Record(id) => self.complete(*id),
            Entry::Check(check) => self.run_check(*check),
            Entry::Loop(each) => Expansion::run_loop(self, each, None),
        }
    }
}
