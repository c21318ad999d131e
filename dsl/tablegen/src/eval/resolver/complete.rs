//! Finishes a definition: its fields see each other, nothing may stay open, and it gets its name.

use super::Resolver;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, RecordId, Type};
use crate::source::Span;

/// A `defset` that is collecting.
#[derive(Clone)]
pub(super) struct Defset {
    element: Type,
    span: Span,
    members: Vec<Id>,
}

impl Resolver {
    pub(crate) fn complete(&mut self, id: RecordId) -> Outcome<()> {
        let is_named_late = !matches!(
            self.calc.store.values.kind(self.calc.store.record(id).name),
            Kind::String | Kind::Code | Kind::Anonymous
        );
        let outcome = self.resolve_and_check(id).map_err(|fault| self.calc.in_record(fault, id));
        // llvm-tblgen looks for a clash before such a name is known, and then keeps the first
        // record. Every pass of a loop over a nameless `defm` makes the same names in this way.
        if is_named_late
            && let Some(name) = self.calc.store.values.as_text(self.calc.store.record(id).name)
            && self.calc.store.symbol_named(name).def.is_some()
        {
            return outcome;
        }
        // A record with an error is defined too, so that its uses are not reported as well.
        let defined = self.define(id).and_then(|()| self.join_defsets(id));
        let outcome = outcome.and(defined.map_err(|fault| self.calc.in_record(fault, id)));
        self.calc.store.record_mut(id).is_broken |= outcome.is_err();
        outcome
    }

    fn resolve_and_check(&mut self, id: RecordId) -> Outcome<()> {
        let name = self.calc.store.record(id).name;
        let mut renamed = None;
        if self.calc.store.record(id).is_anonymous {
            // All copies of a prototype start with its number, so each but the first needs a new
            // one.
            let spelled = self.spell_anonymous(name);
            if self.calc.store.symbol(spelled).def.is_some() {
                let new = self.next_anonymous();
                renamed = Some((name, self.spell_anonymous(new)));
            }
        }
        self.resolve_own_fields(id, renamed)?;
        self.require_concrete(id)?;
        self.run_checks(id)
    }

    pub(super) fn resolve_own_fields(
        &mut self,
        id: RecordId,
        renamed: Option<(Id, Id)>,
    ) -> Outcome<()> {
        self.with_own_fields(id, renamed, Self::resolve_record)
    }

    fn require_concrete(&self, id: RecordId) -> Outcome<()> {
        let (record, values) = (self.calc.store.record(id), &self.calc.store.values);
        // A bit may go on naming a bit of a field, as the operands in an encoding do.
        let is_settled = |&bit: &Id| match values.kind(bit) {
            Kind::Variable => true,
            Kind::BitOf => {
                let whole = values.node(values.operands(bit)[0]);
                whole.kind == Kind::Variable && record.layout.position(Id(whole.detail)).is_some()
            }
            _ => values.node(bit).is_concrete,
        };
        for (field, slot) in record.layout.fields().iter().zip(&record.slots) {
            let node = values.node(slot.value);
            if node.is_concrete || field.may_stay_open {
                continue;
            }
            let open = match node.kind {
                Kind::Bits => {
                    values.operands(slot.value).iter().copied().find(|it| !is_settled(it))
                }
                _ => Some(slot.value),
            };
            if let Some(open) = open {
                let what = format!(
                    "field `{}` of `{}`",
                    values.text(field.name),
                    self.calc.record_name(id)
                );
                return Err(self.calc.unresolved(&what, open).at(self.calc.store.span(slot.place)));
            }
        }
        Ok(())
    }

    /// Enters a record under its name.
    pub(super) fn define(&mut self, id: RecordId) -> Outcome<()> {
        let mut name = self.calc.store.record(id).name;
        match self.calc.store.values.kind(name) {
            Kind::String => {}
            Kind::Code => {
                name =
                    self.calc.store.values.string(&String::from(self.calc.store.values.text(name)))
            }
            _ if self.calc.store.values.node(name).is_concrete => {
                return Err(self.calc.mismatch("a string as the record's name", name));
            }
            _ => return Err(self.calc.unresolved("the name of this record", name)),
        }
        if let Some(earlier) = self.calc.store.symbol(name).def {
            let message =
                format!("there is already a record named `{}`", self.calc.store.name(earlier));
            let spans = self.calc.store.spans(self.calc.store.record(earlier).place);
            let fault = Fault::new(language::REDEFINED, message);
            return Err(fault.related(spans[spans.len() - 1], "the first"));
        }
        self.calc.store.symbol_mut(name).def = Some(id);
        self.calc.store.defs.push(id);
        self.calc.store.record_mut(id).name = name;
        self.pool.share_layout(&mut self.calc, id);
        Ok(())
    }

    /// From now on, collects each record that is completed. `span` is the type of the list.
    pub(crate) fn open_defset(&mut self, element: Type, span: Span) {
        self.defsets.push(Defset { element, span, members: Vec::new() });
    }

    /// The records of the innermost `defset`.
    pub(crate) fn close_defset(&mut self) -> Vec<Id> {
        self.defsets.pop().map(|defset| defset.members).unwrap_or_default()
    }

    fn join_defsets(&mut self, id: RecordId) -> Outcome<()> {
        for at in 0..self.defsets.len() {
            let def = self.calc.def_value(id);
            let Defset { element, span, .. } = self.defsets[at];
            if !self.calc.store.is_a(self.calc.store.values.ty(def), element) {
                return Err(self
                    .calc
                    .wrong_type(element, def)
                    .related(span, "as this `defset` collects it"));
            }
            self.defsets[at].members.push(def);
            self.calc.budget.record_bytes += size_of::<Id>();
        }
        Ok(())
    }
}
