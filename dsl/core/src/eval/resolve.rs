//! Substitutes for variables, and folds what that makes known.

use std::cell::Cell;

use super::Evaluator;
use super::fault::Outcome;
use super::fold::Context;
use crate::records::store::{Id, Kind, NEEDS_ANYTHING, NEEDS_COMPLETION, Node, RecordId, Type};

/// A variable's value in a substitution. Values may mention each other's variables.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    name: Id,
    value: Id,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AsGiven,
    Resolving,
    Resolved,
}

impl Binding {
    pub(super) fn new(name: Id, value: Id) -> Self {
        Self { name, value, state: State::AsGiven }
    }

    pub(super) fn name(self) -> Id {
        self.name
    }
}

/// How far a field of a record that is being completed has got, as the others see it.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Untouched,
    Resolving,
    Resolved(Id),
}

/// Where the values of variables come from.
enum Source<'a> {
    /// A range of `Evaluator::bindings`.
    Bindings {
        start: usize,
        end: usize,
    },
    One {
        name: Id,
        value: Id,
    },
    /// The record's own fields, with their progress from `start` on in `Evaluator::progress`, and
    /// the new name of an anonymous record whose number was taken.
    Fields {
        record: RecordId,
        start: usize,
        renamed: Option<(Id, Id)>,
    },
    /// Keeps an operator's own variables from an outer substitution.
    Hiding {
        outer: &'a Resolver<'a>,
        names: [Id; 2],
    },
    /// Notes whether a variable is left, or one of a given name.
    Watching {
        outer: Option<&'a Resolver<'a>>,
        only: Option<Id>,
        found: &'a Cell<bool>,
    },
}

pub(super) struct Resolver<'a> {
    source: Source<'a>,
    /// A value that needs none of this is skipped; see [`Node::needs`].
    offers: Cell<u64>,
    context: Context,
}

impl<'a> Resolver<'a> {
    fn new(source: Source<'a>, offers: u64, context: Context) -> Self {
        Self { source, offers: Cell::new(offers | NEEDS_ANYTHING), context }
    }

    pub(super) fn one(name: Id, value: Id, record: Option<RecordId>) -> Self {
        Self::new(Source::One { name, value }, name.need(), Context::open(record))
    }

    pub(super) fn fields(record: RecordId, start: usize, renamed: Option<(Id, Id)>) -> Self {
        let context = Context { record: Some(record), is_final: true };
        Self::new(Source::Fields { record, start, renamed }, u64::MAX, context)
    }

    /// No further record will be defined before the result is needed.
    pub(super) fn made_final(self) -> Self {
        let context = Context { is_final: true, ..self.context };
        Self::new(self.source, u64::MAX, context)
    }

    fn hiding(&'a self, names: [Id; 2]) -> Self {
        Self::new(Source::Hiding { outer: self, names }, self.offers.get(), self.context)
    }

    fn watching(outer: Option<&'a Self>, only: Option<Id>, found: &'a Cell<bool>) -> Self {
        let context = Context::open(outer.and_then(|outer| outer.context.record));
        Self::new(Source::Watching { outer, only, found }, u64::MAX, context)
    }

    #[inline(always)]
    pub(super) fn may_change(&self, node: &Node) -> bool {
        node.needs & self.offers.get() != 0
    }
}

impl Evaluator<'_> {
    /// The substitution of the bindings from `start` on.
    pub(super) fn substitution(&self, start: usize, record: Option<RecordId>) -> Resolver<'static> {
        let mut offers = 0;
        for binding in &self.bindings[start..] {
            offers |= binding.name.need();
        }
        let source = Source::Bindings { start, end: self.bindings.len() };
        Resolver::new(source, offers, Context::open(record))
    }

    /// Whether the value mentions a variable that it does not bind itself, or `only` that one.
    pub(super) fn mentions(&mut self, value: Id, only: Option<Id>) -> Outcome<bool> {
        if self.store.values.node(value).needs & !(NEEDS_COMPLETION | NEEDS_ANYTHING) == 0 {
            return Ok(false);
        }
        let found = Cell::new(false);
        self.resolve(value, &Resolver::watching(None, only, &found))?;
        Ok(found.get())
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Id, resolver: &Resolver<'_>) -> Outcome<Id> {
        let node = self.store.values.node(value);
        if !resolver.may_change(node) {
            Ok(value)
        } else if matches!(node.kind, Kind::Variable) {
            let name = Id(node.detail);
            if let Source::One { name: only, value: given } = resolver.source {
                return Ok(if only.0 == name.0 { given } else { value });
            }
            Ok(self.value_of(name, resolver)?.unwrap_or(value))
        } else {
            self.resolve_parts(value, resolver)
        }
    }

    fn value_of(&mut self, name: Id, resolver: &Resolver<'_>) -> Outcome<Option<Id>> {
        match resolver.source {
            Source::One { name: only, value } => Ok((only == name).then_some(value)),
            Source::Bindings { start, end } => self.bound_value(name, start..end, resolver),
            Source::Fields { renamed: Some((old, new)), .. } if old == name => Ok(Some(new)),
            Source::Fields { record, start, .. } => self.field_value(name, record, start, resolver),
            Source::Hiding { names, .. } if names[0] == name || names[1] == name => Ok(None),
            Source::Hiding { outer, .. } => self.value_of(name, outer),
            Source::Watching { outer, only, found } => {
                let value = match outer {
                    Some(outer) => self.value_of(name, outer)?,
                    None => None,
                };
                if !found.get() {
                    found.set(match value {
                        Some(value) => self.mentions(value, None)?,
                        None => only.is_none_or(|only| only == name),
                    });
                }
                if found.get() {
                    resolver.offers.set(outer.map_or(0, |outer| outer.offers.get()));
                }
                Ok(value)
            }
        }
    }

    fn bound_value(
        &mut self,
        name: Id,
        range: std::ops::Range<usize>,
        resolver: &Resolver<'_>,
    ) -> Outcome<Option<Id>> {
        let mut at = range.start;
        while at < range.end && self.bindings[at].name.0 != name.0 {
            at += 1;
        }
        if at == range.end {
            return Ok(None);
        }
        let Binding { value, state, .. } = self.bindings[at];
        match state {
            State::Resolving => Ok(None),
            State::AsGiven
                if range.len() > 1 && resolver.may_change(self.store.values.node(value)) =>
            {
                self.bindings[at].state = State::Resolving;
                self.descend()?;
                let value = self.resolve(value, resolver)?;
                self.budget.recursion -= 1;
                self.bindings[at] = Binding { name, value, state: State::Resolved };
                Ok(Some(value))
            }
            _ => Ok(Some(value)),
        }
    }

    fn field_value(
        &mut self,
        name: Id,
        record: RecordId,
        start: usize,
        resolver: &Resolver<'_>,
    ) -> Outcome<Option<Id>> {
        let data = self.store.record(record);
        let Some(position) = data.layout.position(name) else {
            return Ok(None);
        };
        let slot = data.slots[position];
        match self.progress[start + position] {
            Progress::Resolved(value) => Ok(Some(value)),
            Progress::Resolving => Ok(None),
            Progress::Untouched if slot.value == Id::UNSET => Ok(None),
            Progress::Untouched if self.store.values.node(slot.value).needs == 0 => {
                Ok(Some(slot.value))
            }
            Progress::Untouched => {
                self.progress[start + position] = Progress::Resolving;
                self.descend()?;
                let value = self.resolve(slot.value, resolver);
                let value = value.map_err(|fault| fault.at(self.store.span(slot.place)))?;
                self.budget.recursion -= 1;
                self.progress[start + position] = Progress::Resolved(value);
                Ok(Some(value))
            }
        }
    }

    fn resolve_parts(&mut self, value: Id, resolver: &Resolver<'_>) -> Outcome<Id> {
        self.descend()?;
        let node = *self.store.values.node(value);
        let resolved = match node.kind {
            Kind::Anonymous => self.resolve_anonymous(value, resolver),
            Kind::Bits => self.resolve_bits(value, &node, resolver),
            Kind::StrConcat => self.resolve_concatenation(value, resolver),
            Kind::Instance => self.resolve_instance(value, &node, resolver),
            Kind::List | Kind::Dag | Kind::Cond => self.resolve_many(value, &node, resolver),
            Kind::Foreach | Kind::Filter | Kind::Foldl => self.resolve_loop(value, &node, resolver),
            _ => self.resolve_operation(value, &node, resolver),
        };
        self.budget.recursion -= 1;
        resolved
    }

    /// An operator of one to three operands.
    #[inline]
    fn resolve_operation(
        &mut self,
        value: Id,
        node: &Node,
        resolver: &Resolver<'_>,
    ) -> Outcome<Id> {
        let before = self.store.values.operand_at(node.start);
        let first = self.resolve(before, resolver)?;
        let mut has_changed = first.0 != before.0;
        match node.kind {
            Kind::FieldOf if has_changed => {
                return self.field_of(first, Id(node.detail), node.ty, resolver.context.record);
            }
            Kind::If => {
                if has_changed && let Some(condition) = self.store.values.number(first) {
                    let chosen = node.start + if condition != 0 { 1 } else { 2 };
                    return self.resolve(self.store.values.operand_at(chosen), resolver);
                }
            }
            Kind::And | Kind::Or => {
                if let Some(result) = self.store.values.short_circuit(node.kind, first) {
                    return Ok(self.store.values.int(result));
                }
            }
            Kind::Cast | Kind::Exists | Kind::Instances => has_changed |= resolver.context.is_final,
            _ => {}
        }
        let mut operands = [first; 3];
        let mut at = 1;
        while at < node.len {
            let before = self.store.values.operand_at(node.start + at);
            operands[at as usize] = self.resolve(before, resolver)?;
            has_changed |= operands[at as usize].0 != before.0;
            at += 1;
        }
        if !has_changed {
            return Ok(value);
        }
        self.apply(
            node.kind,
            node.ty,
            node.detail,
            &operands[..node.len as usize],
            resolver.context,
        )
    }

    /// A whole chain of `!strconcat`s, which nest to the right.
    fn resolve_concatenation(&mut self, value: Id, resolver: &Resolver<'_>) -> Outcome<Id> {
        let base = self.operands.len();
        let (mut rest, mut has_changed) = (value, false);
        loop {
            let node = self.store.values.node(rest);
            if !matches!(node.kind, Kind::StrConcat) || !resolver.may_change(node) {
                break;
            }
            let before = self.store.values.operand_at(node.start);
            rest = self.store.values.operand_at(node.start + 1);
            let after = self.resolve(before, resolver)?;
            has_changed |= after.0 != before.0;
            self.operands.push(after);
            self.spend(1)?;
        }
        let last = self.resolve(rest, resolver)?;
        if !has_changed && last == rest {
            self.operands.truncate(base);
            return Ok(value);
        }
        self.concatenate_gathered(base, last)
    }

    /// Gathers the resolved operands if any of them changes, and else nothing.
    fn gather_resolved(&mut self, node: &Node, resolver: &Resolver<'_>) -> Outcome<bool> {
        self.spend(node.len as usize / 2)?;
        let base = self.operands.len();
        let mut has_changed = false;
        let mut position = node.start;
        while position < node.start + node.len {
            let before = self.store.values.operand_at(position);
            let after = self.resolve(before, resolver)?;
            has_changed |= after.0 != before.0;
            self.operands.push(after);
            position += 1;
        }
        if !has_changed {
            self.operands.truncate(base);
        }
        Ok(has_changed)
    }

    fn resolve_many(&mut self, value: Id, node: &Node, resolver: &Resolver<'_>) -> Outcome<Id> {
        let base = self.operands.len();
        match node.kind {
            _ if !self.gather_resolved(node, resolver)? => Ok(value),
            Kind::Cond => self.gathered_cond(node.ty, base),
            _ => self.make_gathered(node.kind, node.ty, node.detail, base),
        }
    }

    fn resolve_instance(&mut self, value: Id, node: &Node, resolver: &Resolver<'_>) -> Outcome<Id> {
        let base = self.operands.len();
        let is_waiting = Cell::new(false);
        if !self.gather_resolved(node, &Resolver::watching(Some(resolver), None, &is_waiting))? {
            return Ok(value);
        }
        let (place, _) = self.store.values.instance_state(value);
        let instance = self.gathered_instance(RecordId(node.detail), node.ty, place, base)?;
        if is_waiting.get() { Ok(instance) } else { self.instantiate(instance) }
    }

    fn resolve_loop(&mut self, value: Id, node: &Node, resolver: &Resolver<'_>) -> Outcome<Id> {
        let count = node.len as usize;
        let mut operands = [Id::UNSET; 5];
        operands[..count].copy_from_slice(self.store.values.operands(value));
        let before = operands;
        let names = if count == 5 { [operands[2], operands[3]] } else { [Id(node.detail); 2] };
        for operand in &mut operands[..count - 1] {
            *operand = self.resolve(*operand, resolver)?;
        }
        operands[count - 1] = self.resolve(operands[count - 1], &resolver.hiding(names))?;
        if operands == before {
            return Ok(value);
        }
        self.apply(node.kind, node.ty, node.detail, &operands[..count], resolver.context)
    }

    fn resolve_bits(&mut self, value: Id, node: &Node, resolver: &Resolver<'_>) -> Outcome<Id> {
        self.spend(node.len as usize)?;
        // In a finished record, `rd{3}` stays as it is while `rd` is unset: encoders read that.
        let keeps_references = matches!(resolver.source, Source::Fields { .. });
        let base = self.operands.len();
        let mut has_changed = false;
        let (mut whole, mut resolved_whole) = (Id::UNSET, Id::UNSET);
        for position in node.start..node.start + node.len {
            let before = self.store.values.operand_at(position);
            let bit = *self.store.values.node(before);
            let mut after = if !resolver.may_change(&bit) && bit.kind != Kind::Cond {
                before
            } else if matches!(bit.kind, Kind::BitOf) {
                let source = self.store.values.operand_at(bit.start);
                if source != whole {
                    (whole, resolved_whole) = (source, self.resolve(source, resolver)?);
                }
                if resolved_whole == whole {
                    before
                } else {
                    self.bit_of(resolved_whole, bit.detail)?
                }
            } else {
                let resolved = self.resolve(before, resolver)?;
                self.bit_of(resolved, 0)?
            };
            if keeps_references && after == Id::UNSET {
                after = before;
            }
            has_changed |= after != before;
            self.operands.push(after);
        }
        if !has_changed {
            self.operands.truncate(base);
            return Ok(value);
        }
        self.make_gathered(Kind::Bits, node.ty, 0, base)
    }

    fn resolve_anonymous(&mut self, name: Id, resolver: &Resolver<'_>) -> Outcome<Id> {
        let name = self.value_of(name, resolver)?.unwrap_or(name);
        Ok(if resolver.context.is_final { self.spell_anonymous(name) } else { name })
    }

    /// The number for the next anonymous record, as a name that may still change.
    pub(super) fn next_anonymous(&mut self) -> Id {
        self.anonymous_count += 1;
        self.store.values.make(Kind::Anonymous, Type::STRING, self.anonymous_count - 1, &[])
    }

    /// An anonymous name as a string; any other value as it is.
    pub(super) fn spell_anonymous(&mut self, name: Id) -> Id {
        let node = self.store.values.node(name);
        if node.kind == Kind::Anonymous { self.anonymous_string(node.detail) } else { name }
    }

    pub(super) fn anonymous_string(&mut self, number: u32) -> Id {
        self.string_with_number("anonymous_", number.into())
    }
}
