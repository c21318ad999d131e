//! The fields of a record: they are added, inherited, set and substituted into.

use std::sync::Arc;

use super::Resolver;
use super::substitution::Substitution;
use crate::diagnostic::catalog::language;
use crate::eval::calculator::Context;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Field, Id, Kind, Place, RecordData, RecordId, Slot, Type};
use crate::source::Span;
use crate::syntax::ast::Mode;

/// `name = value`, or `name{bits} = value`.
pub(crate) struct Assignment {
    pub(crate) mode: Mode,
    pub(crate) name: Id,
    pub(crate) name_span: Span,
    /// Empty for the whole field.
    pub(crate) bits: Vec<u32>,
    pub(crate) value: Id,
    pub(crate) place: Place,
}

impl Resolver {
    /// A field that is there already keeps its type and takes the new value.
    pub(crate) fn add_field(&mut self, id: RecordId, field: Field, slot: Slot) -> Outcome<()> {
        let record = self.calc.store.record_mut(id);
        let Some(position) = record.layout.position(field.name) else {
            if Arc::strong_count(&record.layout) > 1 {
                self.calc.budget.record_bytes += record.layout.bytes();
            }
            Arc::make_mut(&mut record.layout).push(field);
            record.slots.push(slot);
            self.calc.budget.record_bytes += size_of::<Slot>();
            return Ok(());
        };
        let (ty, earlier) = (record.layout.fields()[position].ty, record.slots[position].place);
        let Some(value) = self.calc.for_field(slot.value, ty)? else {
            let name = self.calc.store.values.text(field.name);
            let (new, old) = (self.calc.store.show_type(field.ty), self.calc.store.show_type(ty));
            let message = format!("field `{name}` is declared as `{new}`, but was `{old}` before");
            return Err(Fault::new(language::TYPE, message)
                .related(self.calc.store.span(earlier), "before"));
        };
        self.calc.store.record_mut(id).slots[position] = Slot { value, ..slot };
        Ok(())
    }

    /// Copies a class's fields and checks, with its parameters still in them.
    pub(super) fn inherit_fields(&mut self, id: RecordId, class: RecordId) -> Outcome<()> {
        let RecordData { layout, slots, checks, is_broken, lacks_fields, .. } =
            self.calc.store.record(class);
        let (layout, slots, checks) = (layout.clone(), slots.clone(), checks.clone());
        let (is_broken, lacks_fields) = (*is_broken, *lacks_fields);
        self.calc.budget.record_bytes += size_of_val(&*checks);
        self.calc.spend(slots.len() + checks.len())?;
        let record = self.calc.store.record_mut(id);
        record.is_broken |= is_broken;
        record.lacks_fields |= lacks_fields;
        record.checks.extend(checks);
        if record.slots.is_empty() {
            self.calc.budget.record_bytes += size_of_val(&*slots);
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

    /// `at` is where the name stands.
    pub(crate) fn field_position(&self, id: RecordId, name: Id, at: Span) -> Outcome<usize> {
        self.calc.store.record(id).layout.position(name).ok_or_else(|| {
            let name = self.calc.store.values.text(name);
            let message = format!("`{}` has no field `{name}`", self.calc.record_name(id));
            let fault = self.calc.unknown(message, name, self.calc.field_names(id));
            fault.at(at).unless(self.calc.store.record(id).lacks_fields)
        })
    }

    pub(crate) fn assign(&mut self, id: RecordId, assignment: &Assignment) -> Outcome<()> {
        let &Assignment { mode, name, name_span, ref bits, mut value, place } = assignment;
        let position = self.field_position(id, name, name_span)?;
        let record = self.calc.store.record(id);
        let (ty, before) = (record.layout.fields()[position].ty, record.slots[position].value);
        let at = self.calc.store.span(place);
        if mode != Mode::Replace {
            value = self.joined(id, position, assignment)?;
        }
        let node = self.calc.store.values.node(value);
        if !bits.is_empty() {
            value = self.with_bits(before, assignment).map_err(|fault| fault.at(name_span))?;
        } else if matches!(node.kind, Kind::Variable) && node.detail == name.0 {
            let message =
                format!("`{}` cannot be set to itself", self.calc.store.values.text(name));
            return Err(Fault::new(language::UNRESOLVED, message).at(at));
        }
        let Some(value) = self.calc.for_field(value, ty)? else {
            return Err(self.unfit_for_field(name, ty, value).at(at));
        };
        self.calc.store.record_mut(id).slots[position] = Slot { value, place };
        Ok(())
    }

    /// The value of a field after a `let append` or a `let prepend`.
    fn joined(&mut self, id: RecordId, position: usize, assignment: &Assignment) -> Outcome<Id> {
        let &Assignment { mode, name, name_span, value, place, .. } = assignment;
        let (store, record) = (&self.calc.store, self.calc.store.record(id));
        let (ty, before) = (record.layout.fields()[position].ty, record.slots[position].value);
        let kind = match ty {
            Type::STRING => Kind::StrConcat,
            Type::DAG => Kind::Con,
            _ if store.types.element(ty).is_some() => Kind::ListConcat,
            _ => {
                let (name, ty) = (store.values.text(name), store.show_type(ty));
                let message = format!(
                    "field `{name}` is `{ty}`, and only a list, string or dag can be added to"
                );
                return Err(Fault::new(language::TYPE, message).at(name_span));
            }
        };
        let Some(added) = self.calc.coerce(value, ty)?.filter(|&added| added != Id::UNSET) else {
            return Err(self.unfit_for_field(name, ty, value).at(self.calc.store.span(place)));
        };
        let [left, right] = if mode == Mode::Append { [before, added] } else { [added, before] };
        match kind {
            _ if before == Id::UNSET => Ok(added),
            Kind::StrConcat => self.calc.concatenate(&[left], right),
            _ => self.apply(kind, ty, 0, &[left, right], Context::open(Some(id))),
        }
        .at(self.calc.store.span(place))
    }

    #[cold]
    fn unfit_for_field(&self, name: Id, ty: Type, value: Id) -> Fault {
        let (name, ty) = (self.calc.store.values.text(name), self.calc.store.show_type(ty));
        self.calc.mismatch(&format!("`{ty}` for field `{name}`"), value)
    }

    /// The bits `before`, with some of them replaced.
    fn with_bits(&mut self, before: Id, assignment: &Assignment) -> Outcome<Id> {
        if self.calc.store.values.kind(before) != Kind::Bits {
            let name = self.calc.store.values.text(assignment.name);
            return Err(Fault::new(
                language::TYPE,
                format!("field `{name}` is not of a `bits` type"),
            ));
        }
        let ty = self.calc.store.types.bits(assignment.bits.len() as u32);
        let Some(value) = self.calc.coerce(assignment.value, ty)? else {
            return Err(self
                .calc
                .wrong_type(ty, assignment.value)
                .at(self.calc.store.span(assignment.place)));
        };
        let base = self.calc.operands.len();
        self.calc.operands.extend_from_slice(self.calc.store.values.operands(before));
        let mut is_set = vec![false; self.calc.operands.len() - base];
        for (source, &target) in assignment.bits.iter().enumerate() {
            match is_set.get_mut(target as usize) {
                Some(is_set @ false) => *is_set = true,
                Some(true) => return Err(Fault::undefined(format!("bit {target} is set twice"))),
                None => {
                    let width = is_set.len();
                    return Err(Fault::undefined(format!(
                        "there is no bit {target} in a field of {width} bits"
                    )));
                }
            }
            self.calc.operands[base + target as usize] = self.calc.bit_of(value, source as u32)?;
        }
        self.calc.make_gathered(Kind::Bits, self.calc.store.values.ty(before), 0, base)
    }

    pub(super) fn resolve_record(
        &mut self,
        id: RecordId,
        substitution: &Substitution<'_>,
    ) -> Outcome<()> {
        self.calc.store.record_mut(id).name =
            self.resolve(self.calc.store.record(id).name, substitution)?;
        let mut position = 0;
        loop {
            let slots = &self.calc.store.record(id).slots[..];
            while position < slots.len()
                && !substitution.may_change(self.calc.store.values.node(slots[position].value))
            {
                position += 1;
            }
            if position == slots.len() {
                return self.resolve_checks(id, substitution);
            }
            let slot = slots[position];
            let resolved = self.resolve_slot(id, position, slot.value, substitution);
            resolved.map_err(|fault| {
                fault.through(self.calc.store.span(slot.place), "for this field")
            })?;
            position += 1;
        }
    }

    fn resolve_slot(
        &mut self,
        id: RecordId,
        position: usize,
        before: Id,
        substitution: &Substitution<'_>,
    ) -> Outcome<()> {
        let value = self.resolve(before, substitution)?;
        if value != before {
            let Field { name, ty, .. } = self.calc.store.record(id).layout.fields()[position];
            let value = self
                .calc
                .for_field(value, ty)?
                .ok_or_else(|| self.unfit_for_field(name, ty, value))?;
            self.calc.store.record_mut(id).slots[position].value = value;
        }
        Ok(())
    }
}
