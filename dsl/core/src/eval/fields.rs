//! Builds a record: its fields are declared, inherited, set and substituted into.

use std::sync::Arc;

use super::Evaluator;
use super::fault::{Fault, Located, Outcome};
use super::fold::undefined;
use super::limits::{MAX_RECORDS, past_limit};
use super::resolve::Resolver;
use crate::diagnostic::catalog::language;
use crate::records::store::{
    Field, Id, Kind, Lineage, Place, RecordData, RecordId, Shape, Slot, Type,
};
use crate::source::Span;
use crate::syntax::{Children, Node, Rule};

/// `name = value`, or `name{bits} = value`.
pub(super) struct Assignment {
    name: Id,
    name_span: Span,
    /// Empty for the whole field.
    bits: Vec<u32>,
    value: Id,
    place: Place,
}

impl Evaluator<'_> {
    pub(super) fn new_record(&mut self, name: Id, place: Place) -> Outcome<RecordId> {
        self.add_record(RecordData {
            name,
            value: Id::UNSET,
            place,
            lineage: Lineage::default(),
            layout: self.no_fields.clone(),
            slots: Vec::new(),
            checks: Vec::new(),
            template: None,
            is_anonymous: false,
            is_broken: false,
            lacks_fields: false,
        })
    }

    pub(super) fn add_record(&mut self, record: RecordData) -> Outcome<RecordId> {
        self.budget.record_bytes += size_of_val(&*record.slots) + size_of_val(&*record.checks);
        self.spend(16 + record.slots.len() / 4 + record.checks.len())?;
        if let Some(spare) = self.spare_records.pop() {
            *self.store.record_mut(spare) = record;
            return Ok(spare);
        } else if self.store.records.len() >= MAX_RECORDS {
            return Err(past_limit("this makes more than the limit of 2 million records"));
        }
        self.spend(80)?;
        self.store.records.push(record);
        Ok(RecordId(self.store.records.len() as u32 - 1))
    }

    /// Frees a prototype that nothing refers to any more.
    pub(super) fn release(&mut self, id: RecordId) {
        let slots = std::mem::take(&mut self.store.record_mut(id).slots);
        self.budget.record_bytes = self.budget.record_bytes.saturating_sub(size_of_val(&*slots));
        self.spare_records.push(id);
    }

    pub(super) fn mark_incomplete(&mut self, id: RecordId) {
        let record = self.store.record_mut(id);
        (record.is_broken, record.lacks_fields) = (true, true);
    }

    /// The parents, the enclosing `let`s and the body, in that order. An error marks the record as
    /// broken, and the rest is still read.
    pub(super) fn record_body(
        &mut self,
        id: RecordId,
        mut parts: Children<'_>,
        statement: Node<'_>,
    ) {
        let scope = self.scopes.enter_record(id);
        for parent in parts.optional(Rule::parents).into_iter().flat_map(Node::children) {
            let has_derived = self.attempt(statement, |this| {
                let base = this.operands.len();
                let class = this.parent(parent)?;
                this.derive(id, class, base, parent.span())?;
                this.operands.truncate(base);
                Ok(())
            });
            if !has_derived {
                self.mark_incomplete(id);
            }
        }
        if !self.lets.is_empty() && !self.attempt(statement, |this| this.apply_lets(id)) {
            self.store.record_mut(id).is_broken = true;
        }
        for item in parts.flat_map(Node::children) {
            let fields_before = self.store.record(id).slots.len();
            if !self.attempt(item, |this| this.body_item(id, item)) {
                let record = self.store.record_mut(id);
                record.is_broken = true;
                record.lacks_fields |= record.slots.len() == fields_before
                    && matches!(item.rule(), Rule::field | Rule::defvar | Rule::broken);
            }
        }
        self.leave(scope);
    }

    fn body_item(&mut self, id: RecordId, item: Node<'_>) -> Outcome<()> {
        match item.rule() {
            Rule::field => self.declare_field(id, item.first_child()),
            Rule::set_field => {
                let assignment = self.assignment(item, Some(id))?;
                self.assign(id, &assignment)
            }
            Rule::defvar => self.defvar(item),
            Rule::assert | Rule::dump => {
                let check = self.check(item)?;
                self.store.record_mut(id).checks.push(check);
                Ok(())
            }
            _ => Err(Fault::silent()),
        }
    }

    pub(super) fn declared_name(&mut self, word: Node<'_>) -> Outcome<Id> {
        let name = self.word(word);
        if name == self.scopes.name_word {
            let message = "`NAME` is reserved for the name of the record";
            return Err(Fault::new(language::REDEFINED, message).at(word.span()));
        }
        Ok(name)
    }

    fn declare_field(&mut self, id: RecordId, declaration: Node<'_>) -> Outcome<()> {
        let mut parts = declaration.children();
        let may_stay_open = parts.optional(Rule::open).is_some();
        let ty = self.type_of(parts.required())?;
        let word = parts.required();
        let (name, name_span) = (self.declared_name(word)?, word.span());
        if self.is_bound_here(name) {
            return Err(self.already_defined("a variable", word));
        }
        let value = self.for_field(Id::UNSET, ty).at(word)?.unwrap_or_default();
        let place = self.store.place(name_span, Place::NONE);
        self.add_field(id, Field { name, ty, may_stay_open }, Slot { value, place }).at(word)?;
        let Some(node) = parts.next() else {
            return Ok(());
        };
        let value = self.value(node, ty)?;
        let place = self.store.place(node.span(), Place::NONE);
        self.assign(id, &Assignment { name, name_span, bits: Vec::new(), value, place })
    }

    /// A field that is there already keeps its type and takes the new value.
    fn add_field(&mut self, id: RecordId, field: Field, slot: Slot) -> Outcome<()> {
        let record = self.store.record_mut(id);
        let Some(position) = record.layout.position(field.name) else {
            if Arc::strong_count(&record.layout) > 1 {
                self.budget.record_bytes += record.layout.bytes();
            }
            Arc::make_mut(&mut record.layout).push(field);
            record.slots.push(slot);
            self.budget.record_bytes += size_of::<Slot>();
            return Ok(());
        };
        let (ty, earlier) = (record.layout.fields()[position].ty, record.slots[position].place);
        let Some(value) = self.for_field(slot.value, ty)? else {
            let name = self.store.values.text(field.name);
            let (new, old) = (self.store.show_type(field.ty), self.store.show_type(ty));
            let message = format!("field `{name}` is declared as `{new}`, but was `{old}` before");
            return Err(
                Fault::new(language::TYPE, message).related(self.store.span(earlier), "before")
            );
        };
        self.store.record_mut(id).slots[position] = Slot { value, ..slot };
        Ok(())
    }

    /// Copies a class's fields and checks, with its parameters still in them.
    pub(super) fn inherit_fields(&mut self, id: RecordId, class: RecordId) -> Outcome<()> {
        let RecordData { layout, slots, checks, is_broken, lacks_fields, .. } =
            self.store.record(class);
        let (layout, slots, checks) = (layout.clone(), slots.clone(), checks.clone());
        let (is_broken, lacks_fields) = (*is_broken, *lacks_fields);
        self.budget.record_bytes += size_of_val(&*checks);
        self.spend(slots.len() + checks.len())?;
        let record = self.store.record_mut(id);
        record.is_broken |= is_broken;
        record.lacks_fields |= lacks_fields;
        record.checks.extend(checks);
        if record.slots.is_empty() {
            self.budget.record_bytes += size_of_val(&*slots);
            (record.layout, record.slots) = (layout, slots);
            return Ok(());
        }
        record.slots.reserve_exact(slots.len());
        layout
            .fields()
            .iter()
            .zip(slots)
            .try_for_each(|(&field, slot)| self.add_field(id, field, slot))
    }

    /// Evaluates a `let` in the body of `record`, or one binding of a `let … in`.
    pub(super) fn assignment(
        &mut self,
        node: Node<'_>,
        record: Option<RecordId>,
    ) -> Outcome<Assignment> {
        let mut parts = node.children();
        let word = parts.required();
        let (name, name_span) = (self.word(word), word.span());
        let (mut node, mut bits) = (parts.required(), Vec::new());
        if let Some(value) = parts.next() {
            (node, bits) = (value, self.bit_positions(node)?);
        }
        let mut expected = Type::UNKNOWN;
        if let Some(id) = record {
            let position = self.field_position(id, name, name_span)?;
            expected = self.store.record(id).layout.fields()[position].ty;
            if !bits.is_empty() && matches!(self.store.types.shape(expected), Shape::Bits(_)) {
                expected = self.store.types.bits(bits.len() as u32);
            }
        }
        let value = self.value(node, expected)?;
        Ok(Assignment {
            name,
            name_span,
            bits,
            value,
            place: self.store.place(node.span(), Place::NONE),
        })
    }

    fn field_position(&self, id: RecordId, name: Id, at: Span) -> Outcome<usize> {
        self.store.record(id).layout.position(name).ok_or_else(|| {
            let name = self.store.values.text(name);
            let message = format!("`{}` has no field `{name}`", self.record_name(id));
            let fault = self.unknown(message, name, self.field_names(id));
            fault.at(at).unless(self.store.record(id).lacks_fields)
        })
    }

    pub(super) fn apply_lets(&mut self, id: RecordId) -> Outcome<()> {
        let lets = std::mem::take(&mut self.lets);
        let outcome = lets.iter().try_for_each(|assignment| self.assign(id, assignment));
        self.lets = lets;
        self.spend(self.lets.len())?;
        outcome.map_err(|fault| self.in_record(fault, id))
    }

    fn assign(&mut self, id: RecordId, assignment: &Assignment) -> Outcome<()> {
        let &Assignment { name, name_span, ref bits, mut value, place } = assignment;
        let position = self.field_position(id, name, name_span)?;
        let record = self.store.record(id);
        let (ty, before) = (record.layout.fields()[position].ty, record.slots[position].value);
        let at = self.store.span(place);
        let node = self.store.values.node(value);
        if !bits.is_empty() {
            value = self.with_bits(before, assignment).map_err(|fault| fault.at(name_span))?;
        } else if matches!(node.kind, Kind::Variable) && node.detail == name.0 {
            let message = format!("`{}` cannot be set to itself", self.store.values.text(name));
            return Err(Fault::new(language::UNRESOLVED, message).at(at));
        }
        let Some(value) = self.for_field(value, ty)? else {
            return Err(self.unfit_for_field(name, ty, value).at(at));
        };
        self.store.record_mut(id).slots[position] = Slot { value, place };
        Ok(())
    }

    #[cold]
    fn unfit_for_field(&self, name: Id, ty: Type, value: Id) -> Fault {
        let (name, ty) = (self.store.values.text(name), self.store.show_type(ty));
        self.mismatch(&format!("`{ty}` for field `{name}`"), value)
    }

    /// The bits `before`, with some of them replaced.
    fn with_bits(&mut self, before: Id, assignment: &Assignment) -> Outcome<Id> {
        if self.store.values.kind(before) != Kind::Bits {
            let name = self.store.values.text(assignment.name);
            return Err(Fault::new(
                language::TYPE,
                format!("field `{name}` is not of a `bits` type"),
            ));
        }
        let ty = self.store.types.bits(assignment.bits.len() as u32);
        let Some(value) = self.coerce(assignment.value, ty)? else {
            return Err(self
                .wrong_type(ty, assignment.value)
                .at(self.store.span(assignment.place)));
        };
        let base = self.operands.len();
        self.operands.extend_from_slice(self.store.values.operands(before));
        let mut is_set = vec![false; self.operands.len() - base];
        for (source, &target) in assignment.bits.iter().enumerate() {
            match is_set.get_mut(target as usize) {
                Some(is_set @ false) => *is_set = true,
                Some(true) => return Err(undefined(format!("bit {target} is set twice"))),
                None => {
                    let width = is_set.len();
                    return Err(undefined(format!(
                        "there is no bit {target} in a field of {width} bits"
                    )));
                }
            }
            self.operands[base + target as usize] = self.bit_of(value, source as u32)?;
        }
        self.make_gathered(Kind::Bits, self.store.values.ty(before), 0, base)
    }

    /// Substitutes the bindings from `start` on throughout a record, and removes them.
    pub(super) fn substitute(&mut self, id: RecordId, start: usize) -> Outcome<()> {
        self.resolve_record(id, &self.substitution(start, Some(id)))?;
        self.bindings.truncate(start);
        Ok(())
    }

    pub(super) fn resolve_record(&mut self, id: RecordId, resolver: &Resolver<'_>) -> Outcome<()> {
        self.store.record_mut(id).name = self.resolve(self.store.record(id).name, resolver)?;
        let mut position = 0;
        loop {
            let slots = &self.store.record(id).slots[..];
            while position < slots.len()
                && !resolver.may_change(self.store.values.node(slots[position].value))
            {
                position += 1;
            }
            if position == slots.len() {
                return self.resolve_checks(id, resolver);
            }
            let slot = slots[position];
            let resolved = self.resolve_slot(id, position, slot.value, resolver);
            resolved
                .map_err(|fault| fault.through(self.store.span(slot.place), "for this field"))?;
            position += 1;
        }
    }

    fn resolve_slot(
        &mut self,
        id: RecordId,
        position: usize,
        before: Id,
        resolver: &Resolver<'_>,
    ) -> Outcome<()> {
        let value = self.resolve(before, resolver)?;
        if value != before {
            let Field { name, ty, .. } = self.store.record(id).layout.fields()[position];
            let value =
                self.for_field(value, ty)?.ok_or_else(|| self.unfit_for_field(name, ty, value))?;
            self.store.record_mut(id).slots[position].value = value;
        }
        Ok(())
    }
}
