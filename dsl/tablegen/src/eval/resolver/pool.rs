//! Keeps the memory of records small: it reuses those of prototypes, and shares equal layouts.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::eval::budget::{MAX_RECORDS, cost};
use crate::eval::calculator::Calculator;
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Layout, Lineage, Place, RecordData, RecordId};

#[derive(Clone, Default)]
pub(super) struct Pool {
    /// Prototypes that are no longer needed, whose ids can be used again.
    spare: Vec<RecordId>,
    no_fields: Arc<Layout>,
    layouts: FxHashSet<Arc<Layout>>,
}

impl Pool {
    pub(super) fn add_empty(
        &mut self,
        calc: &mut Calculator,
        name: Id,
        place: Place,
    ) -> Outcome<RecordId> {
        let record = RecordData {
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
        };
        self.add(calc, record)
    }

    pub(super) fn add(&mut self, calc: &mut Calculator, record: RecordData) -> Outcome<RecordId> {
        calc.budget.record_bytes += size_of_val(&*record.slots) + size_of_val(&*record.checks);
        calc.spend(cost::RECORD + record.slots.len() / 4 + record.checks.len())?;
        if let Some(spare) = self.spare.pop() {
            *calc.store.record_mut(spare) = record;
            return Ok(spare);
        } else if calc.store.records.len() >= MAX_RECORDS {
            return Err(Fault::past_limit("this makes more than the limit of 2 million records"));
        }
        calc.spend(cost::FRESH_RECORD)?;
        calc.store.records.push(record);
        Ok(RecordId(calc.store.records.len() as u32 - 1))
    }

    /// Frees a prototype that nothing refers to any more.
    pub(super) fn release(&mut self, calc: &mut Calculator, id: RecordId) {
        let slots = std::mem::take(&mut calc.store.record_mut(id).slots);
        calc.budget.free(size_of_val(&*slots));
        self.spare.push(id);
    }

    /// For a finished record. If an earlier one has the same fields, the two share one layout.
    pub(super) fn share_layout(&mut self, calc: &mut Calculator, id: RecordId) {
        let layout = &mut calc.store.record_mut(id).layout;
        if Arc::strong_count(layout) > 1 {
            return;
        }
        match self.layouts.get(layout) {
            Some(shared) => calc.budget.free(std::mem::replace(layout, shared.clone()).bytes()),
            None => _ = self.layouts.insert(layout.clone()),
        }
    }
}
