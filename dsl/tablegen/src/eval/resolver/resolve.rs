//! Substitutes for the variables in a value, and folds what that makes known.

use std::cell::Cell;

use super::substitution::{Binding, Progress, Source, State, Substitution};
use super::{Laziness, Resolver};
use crate::eval::fault::Outcome;
use crate::records::store::{Id, Kind, NEEDS_ANYTHING, NEEDS_COMPLETION, Node, RecordId, Type};

impl Resolver {
    /// Whether the value mentions a variable that it does not bind itself, or `only` that one.
    pub(crate) fn mentions(&mut self, value: Id, only: Option<Id>) -> Outcome<bool> {
        if self.calc.store.values.node(value).needs & !(NEEDS_COMPLETION | NEEDS_ANYTHING) == 0 {
            return Ok(false);
        }
        let found = Cell::new(false);
        self.resolve(value, &Substitution::watching(None, only, &found))?;
        Ok(found.get())
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Id, substitution: &Substitution<'_>) -> Outcome<Id> {
        let node = self.calc.store.values.node(value);
        if !substitution.may_change(node) {
            Ok(value)
        } else if matches!(node.kind, Kind::Variable) {
            let name = Id(node.detail);
            if let Source::One { name: only, value: given } = substitution.source {
                return Ok(if only.0 == name.0 { given } else { value });
            }
            Ok(self.value_of(name, substitution)?.unwrap_or(value))
        } else {
            self.resolve_parts(value, substitution)
        }
    }

    fn value_of(&mut self, name: Id, substitution: &Substitution<'_>) -> Outcome<Option<Id>> {
        match substitution.source {
            Source::One { name: only, value } => Ok((only == name).then_some(value)),
            Source::Bindings { start, end } => self.bound_value(name, start..end, substitution),
            Source::Fields { renamed: Some((old, new)), .. } if old == name => Ok(Some(new)),
            Source::Fields { record, start, .. } => {
                self.field_value(name, record, start, substitution)
            }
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
                    substitution.offers.set(outer.map_or(0, |outer| outer.offers.get()));
                }
                Ok(value)
            }
        }
    }

    fn bound_value(
        &mut self,
        name: Id,
        range: std::ops::Range<usize>,
        substitution: &Substitution<'_>,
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
                if range.len() > 1
                    && substitution.may_change(self.calc.store.values.node(value)) =>
            {
                self.bindings[at].state = State::Resolving;
                let value = self.resolve_shared(value, substitution)?;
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
        substitution: &Substitution<'_>,
    ) -> Outcome<Option<Id>> {
        let data = self.calc.store.record(record);
        let Some(position) = data.layout.position(name) else {
            return Ok(None);
        };
        let slot = data.slots[position];
        match self.progress[start + position] {
            Progress::Resolved(value) => Ok(Some(value)),
            Progress::Resolving => Ok(None),
            Progress::Untouched if slot.value == Id::UNSET => Ok(None),
            Progress::Untouched if self.calc.store.values.node(slot.value).needs == 0 => {
                Ok(Some(slot.value))
            }
            Progress::Untouched => {
                self.progress[start + position] = Progress::Resolving;
                let value = self.resolve_shared(slot.value, substitution);
                let value = value.map_err(|fault| fault.at(self.calc.store.span(slot.place)))?;
                self.progress[start + position] = Progress::Resolved(value);
                Ok(Some(value))
            }
        }
    }

    fn resolve_parts(&mut self, value: Id, substitution: &Substitution<'_>) -> Outcome<Id> {
        let node = *self.calc.store.values.node(value);
        self.deeper(|this| match node.kind {
            Kind::Anonymous => this.resolve_anonymous(value, substitution),
            Kind::Bits => this.resolve_bits(value, &node, substitution),
            Kind::StrConcat => this.resolve_concatenation(value, substitution),
            Kind::Instance => this.resolve_instance(value, &node, substitution),
            Kind::Cond => this.resolve_cond(value, &node, substitution),
            Kind::List | Kind::Dag => this.resolve_many(value, &node, substitution),
            Kind::Foreach | Kind::Filter | Kind::Sort | Kind::Foldl => {
                this.resolve_loop(value, &node, substitution)
            }
            _ => this.resolve_operation(value, &node, substitution),
        })
    }

    /// An operator of one to three operands.
    #[inline]
    fn resolve_operation(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let before = self.calc.store.values.operand_at(node.start);
        let first = self.resolve(before, substitution)?;
        let mut has_changed = first.0 != before.0;
        let mut is_undecided = false;
        match node.kind {
            Kind::FieldOf if has_changed => {
                return self.calc.field_of(
                    first,
                    Id(node.detail),
                    node.ty,
                    substitution.context.record,
                );
            }
            Kind::If => match self.calc.store.values.number(first) {
                Some(condition) => {
                    let chosen = node.start + if condition != 0 { 1 } else { 2 };
                    return self.resolve(self.calc.store.values.operand_at(chosen), substitution);
                }
                None => is_undecided = true,
            },
            Kind::And | Kind::Or => {
                if let Some(result) = self.calc.store.values.short_circuit(node.kind, first) {
                    return Ok(self.calc.store.values.int(result));
                }
                is_undecided = !self.calc.store.values.node(first).is_concrete;
            }
            Kind::Cast | Kind::Exists | Kind::Instances => {
                has_changed |= substitution.context.is_final
            }
            _ => {}
        }
        let mut operands = [first; 3];
        for at in 1..node.len {
            let before = self.calc.store.values.operand_at(node.start + at);
            let after = match is_undecided {
                true => self.resolve_undecided(before, substitution)?,
                false => self.resolve(before, substitution)?,
            };
            has_changed |= after != before;
            operands[at as usize] = after;
        }

        if !has_changed {
            return Ok(value);
        }
        self.apply(
            node.kind,
            node.ty,
            node.detail,
            &operands[..node.len as usize],
            substitution.context,
        )
    }

    /// A whole chain of `!strconcat`s, which nest to the right.
    fn resolve_concatenation(&mut self, value: Id, substitution: &Substitution<'_>) -> Outcome<Id> {
        let base = self.calc.operands.len();
        let (mut rest, mut has_changed) = (value, false);
        loop {
            let node = self.calc.store.values.node(rest);
            if !matches!(node.kind, Kind::StrConcat) || !substitution.may_change(node) {
                break;
            }
            let before = self.calc.store.values.operand_at(node.start);
            rest = self.calc.store.values.operand_at(node.start + 1);
            let after = self.resolve(before, substitution)?;
            has_changed |= after.0 != before.0;
            self.calc.operands.push(after);
            self.calc.spend(1)?;
        }
        let last = self.resolve(rest, substitution)?;
        if !has_changed && last == rest {
            self.calc.operands.truncate(base);
            return Ok(value);
        }
        self.calc.concatenate_gathered(base, last)
    }

    /// Gathers the resolved operands if any of them changes, and else nothing.
    fn gather_resolved(&mut self, node: &Node, substitution: &Substitution<'_>) -> Outcome<bool> {
        self.calc.spend(node.len as usize / 2)?;
        let base = self.calc.operands.len();
        let mut has_changed = false;
        let mut position = node.start;
        while position < node.start + node.len {
            let before = self.calc.store.values.operand_at(position);
            let after = self.resolve(before, substitution)?;
            has_changed |= after.0 != before.0;
            self.calc.operands.push(after);
            position += 1;
        }
        if !has_changed {
            self.calc.operands.truncate(base);
        }
        Ok(has_changed)
    }

    fn resolve_many(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let base = self.calc.operands.len();
        if !self.gather_resolved(node, substitution)? {
            return Ok(value);
        }
        self.calc.make_gathered(node.kind, node.ty, node.detail, base)
    }

    fn resolve_instance(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let base = self.calc.operands.len();
        let is_waiting = Cell::new(false);
        let watching = Substitution::watching(Some(substitution), None, &is_waiting);
        let mut instance = value;
        if self.gather_resolved(node, &watching)? {
            let (place, _) = self.calc.store.values.instance_state(value);
            instance = self.calc.make_gathered(Kind::Instance, node.ty, node.detail, base)?;
            self.note_place(instance, place);
        } else if self.laziness != Laziness::Instances {
            // LLVM makes the record only when an argument changes. A deferred one has no such
            // change left.
            return Ok(value);
        }
        if is_waiting.get() || self.defers_instances() {
            Ok(instance)
        } else {
            self.instantiate(instance)
        }
    }

    fn resolve_loop(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        let count = node.len as usize;
        let mut operands = [Id::UNSET; 5];
        operands[..count].copy_from_slice(self.calc.store.values.operands(value));
        let before = operands;
        let names = if count == 5 { [operands[2], operands[3]] } else { [Id(node.detail); 2] };
        for operand in &mut operands[..count - 1] {
            *operand = self.resolve(*operand, substitution)?;
        }
        operands[count - 1] = self.resolve(operands[count - 1], &substitution.hiding(names))?;
        if operands == before {
            return Ok(value);
        }
        self.apply(node.kind, node.ty, node.detail, &operands[..count], substitution.context)
    }

    fn resolve_bits(
        &mut self,
        value: Id,
        node: &Node,
        substitution: &Substitution<'_>,
    ) -> Outcome<Id> {
        self.calc.spend(node.len as usize)?;
        // In a finished record, `rd{3}` stays as it is while `rd` is unset: encoders read that.
        let keeps_references = matches!(substitution.source, Source::Fields { .. });
        let base = self.calc.operands.len();
        let mut has_changed = false;
        let (mut whole, mut resolved_whole) = (Id::UNSET, Id::UNSET);
        for position in node.start..node.start + node.len {
            let before = self.calc.store.values.operand_at(position);
            let bit = *self.calc.store.values.node(before);
            let mut after = if !substitution.may_change(&bit) && bit.kind != Kind::Cond {
                before
            } else if matches!(bit.kind, Kind::BitOf) {
                let source = self.calc.store.values.operand_at(bit.start);
                if source != whole {
                    (whole, resolved_whole) = (source, self.resolve(source, substitution)?);
                }
                if resolved_whole == whole {
                    before
                } else {
                    self.calc.require_bit(resolved_whole, bit.detail)?;
                    self.calc.bit_of(resolved_whole, bit.detail)?
                }
            } else {
                let resolved = self.resolve(before, substitution)?;
                self.calc.bit_of(resolved, 0)?
            };
            if keeps_references && after == Id::UNSET {
                after = before;
            }
            has_changed |= after != before;
            self.calc.operands.push(after);
        }
        if !has_changed {
            self.calc.operands.truncate(base);
            return Ok(value);
        }
        self.calc.make_gathered(Kind::Bits, node.ty, 0, base)
    }

    fn resolve_anonymous(&mut self, name: Id, substitution: &Substitution<'_>) -> Outcome<Id> {
        let name = self.value_of(name, substitution)?.unwrap_or(name);
        Ok(if substitution.context.is_final { self.spell_anonymous(name) } else { name })
    }

    /// The number for the next anonymous record, as a name that may still change.
    pub(crate) fn next_anonymous(&mut self) -> Id {
        self.anonymous_count += 1;
        self.calc.store.values.make(Kind::Anonymous, Type::STRING, self.anonymous_count - 1, &[])
    }

    /// An anonymous name as a string; any other value as it is.
    pub(crate) fn spell_anonymous(&mut self, name: Id) -> Id {
        let node = self.calc.store.values.node(name);
        if node.kind == Kind::Anonymous { self.anonymous_string(node.detail) } else { name }
    }

    pub(crate) fn anonymous_string(&mut self, number: u32) -> Id {
        self.calc.string_with_number("anonymous_", number.into())
    }
}
