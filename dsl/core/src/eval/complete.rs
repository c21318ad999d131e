//! Finishes a definition: its fields see each other, nothing may stay open, and it gets its name.

use std::sync::Arc;

use super::Evaluator;
use super::fault::{Fault, Outcome};
use super::resolve::{Progress, Resolver};
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, RecordId, Type};
use crate::source::Span;

/// A `defset` that is collecting.
pub(super) struct Defset {
    pub(super) element: Type,
    pub(super) span: Span,
    pub(super) members: Vec<Id>,
}

impl Evaluator<'_> {
    pub(super) fn def_value(&mut self, id: RecordId) -> Id {
        if self.store.record(id).value == Id::UNSET {
            let ty = self.store.type_of_record(id);
            self.store.record_mut(id).value = self.store.values.def(id, ty);
        }
        self.store.record(id).value
    }

    /// Adds a record's `def`, and each `defm` that led to it, to a fault.
    #[cold]
    pub(super) fn in_record(&self, fault: Fault, id: RecordId) -> Fault {
        let record = self.store.record(id);
        let mut step = format!("in `{}`", self.record_name(id));
        let spans = self.store.spans(record.place).into_iter();
        let fault = spans.fold(fault, |fault, span| {
            fault.through(span, std::mem::replace(&mut step, "instantiated here".to_owned()))
        });
        fault.unless(record.is_broken)
    }

    pub(super) fn complete(&mut self, id: RecordId) -> Outcome<()> {
        let is_named_late = !matches!(
            self.store.values.kind(self.store.record(id).name),
            Kind::String | Kind::Code | Kind::Anonymous
        );
        let outcome = self.resolve_and_check(id).map_err(|fault| self.in_record(fault, id));
        // llvm-tblgen looks for a clash before such a name is known, and then keeps the first
        // record. Every pass of a loop over a nameless `defm` makes the same names in this way.
        if is_named_late
            && let Some(name) = self.store.values.as_text(self.store.record(id).name)
            && self.store.symbol_named(name).def.is_some()
        {
            return outcome;
        }
        // A record with an error is defined too, so that its uses are not reported as well.
        let defined = self.define(id).and_then(|()| self.join_defsets(id));
        let outcome = outcome.and(defined.map_err(|fault| self.in_record(fault, id)));
        self.store.record_mut(id).is_broken |= outcome.is_err();
        outcome
    }

    fn resolve_and_check(&mut self, id: RecordId) -> Outcome<()> {
        let name = self.store.record(id).name;
        let mut renamed = None;
        if self.store.record(id).is_anonymous {
            // Each copy of a prototype has its number, and all but the first need another.
            let spelled = self.spell_anonymous(name);
            if self.store.symbol(spelled).def.is_some() {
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

    /// Runs `work` with a resolver in which each of the record's fields stands for its value.
    pub(super) fn with_own_fields(
        &mut self,
        id: RecordId,
        renamed: Option<(Id, Id)>,
        work: fn(&mut Self, RecordId, &Resolver<'_>) -> Outcome<()>,
    ) -> Outcome<()> {
        let start = self.progress.len();
        self.progress.resize(start + self.store.record(id).slots.len(), Progress::Untouched);
        work(self, id, &Resolver::fields(id, start, renamed))?;
        self.progress.truncate(start);
        Ok(())
    }

    fn require_concrete(&self, id: RecordId) -> Outcome<()> {
        let (record, values) = (self.store.record(id), &self.store.values);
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
                let what =
                    format!("field `{}` of `{}`", values.text(field.name), self.record_name(id));
                return Err(self.unresolved(&what, open).at(self.store.span(slot.place)));
            }
        }
        Ok(())
    }

    /// Says why a value that is needed now, and is known to the user as `what`, is not concrete.
    #[cold]
    pub(super) fn unresolved(&self, what: &str, mut value: Id) -> Fault {
        let values = &self.store.values;
        loop {
            // The later operands of these are not meant to be known before the first.
            let operands = match values.kind(value) {
                Kind::If | Kind::Foreach | Kind::Filter => &values.operands(value)[..1],
                Kind::Foldl => &values.operands(value)[1..2],
                _ => values.operands(value),
            };
            match operands.iter().find(|&&operand| !values.node(operand).is_concrete) {
                Some(&inner) => value = inner,
                None => break,
            }
        }
        let (node, operands) = (values.node(value), values.operands(value));
        let show = |id| self.store.show(id);
        let why = match node.kind {
            Kind::Variable => format!("`{}` is unset or depends on itself", show(value)),
            Kind::Cast if node.ty == Type::STRING => {
                format!("`{}` cannot be made a string", show(operands[0]))
            }
            Kind::Cast => {
                format!("`{}` does not fit `{}`", show(operands[0]), self.store.show_type(node.ty))
            }
            Kind::Element | Kind::Slice if values.kind(operands[0]) == Kind::List => {
                let (index, length) = (show(operands[1]), values.operands(operands[0]).len());
                format!("index {index} is outside a list of length {length}")
            }
            _ => format!("`{}` cannot be worked out", show(value)),
        };
        Fault::new(language::UNRESOLVED, format!("{what} has no value, because {why}"))
    }

    /// Enters a record under its name.
    pub(super) fn define(&mut self, id: RecordId) -> Outcome<()> {
        let mut name = self.store.record(id).name;
        match self.store.values.kind(name) {
            Kind::String => {}
            Kind::Code => {
                name = self.store.values.string(&String::from(self.store.values.text(name)))
            }
            _ if self.store.values.node(name).is_concrete => {
                return Err(self.mismatch("a string as the record's name", name));
            }
            _ => return Err(self.unresolved("the name of this record", name)),
        }
        if let Some(earlier) = self.store.symbol(name).def {
            let message = format!("there is already a record named `{}`", self.store.name(earlier));
            let spans = self.store.spans(self.store.record(earlier).place);
            let fault = Fault::new(language::REDEFINED, message);
            return Err(fault.related(spans[spans.len() - 1], "the first"));
        }
        self.store.symbol_mut(name).def = Some(id);
        self.store.defs.push(id);
        let record = self.store.record_mut(id);
        record.name = name;
        if Arc::strong_count(&record.layout) == 1 {
            if let Some(shared) = self.layouts.get(&record.layout) {
                let freed = std::mem::replace(&mut record.layout, shared.clone()).bytes();
                self.budget.record_bytes = self.budget.record_bytes.saturating_sub(freed);
            } else {
                self.layouts.insert(record.layout.clone());
            }
        }
        Ok(())
    }

    fn join_defsets(&mut self, id: RecordId) -> Outcome<()> {
        for at in 0..self.defsets.len() {
            let def = self.def_value(id);
            let Defset { element, span, .. } = self.defsets[at];
            if !self.store.is_a(self.store.values.ty(def), element) {
                return Err(self
                    .wrong_type(element, def)
                    .related(span, "as this `defset` collects it"));
            }
            self.defsets[at].members.push(def);
            self.budget.record_bytes += size_of::<Id>();
        }
        Ok(())
    }
}
