//! Makes values within the limits, and works out operators whose operands are known.
//!
//! It knows no syntax and substitutes for no variable.

mod convert;
mod dags;
mod explain;
mod fold;
mod lists;
mod pattern;
mod strings;

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::budget::{Budget, MAX_ELEMENTS, MAX_STRING_BYTES, MAX_VALUE_DEPTH, MAX_WEIGHT};
use super::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, RecordId, Shape, Store, Type};

/// The result of an operator, or none if it has to wait for a variable or a record.
pub(super) type Folded = Outcome<Option<Id>>;

/// The circumstances that some operators depend on.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The record whose value this is.
    pub(super) record: Option<RecordId>,
    /// No record will be defined before the value is needed, so a name that is unknown now is an
    /// error.
    pub(super) is_final: bool,
}

impl Context {
    /// More records may still be defined before the value is needed.
    #[inline]
    pub(super) fn open(record: Option<RecordId>) -> Self {
        Self { record, is_final: false }
    }
}

#[derive(Clone)]
pub(super) struct Calculator {
    pub(super) store: Store,
    pub(super) budget: Budget,
    /// The operands of the values that are being put together, which spares each its own vector.
    /// A caller notes the length as `base` and pushes; a `gathered` method takes those off again.
    pub(super) operands: Vec<Id>,
    patterns: FxHashMap<Id, regex_lite::Regex>,
    /// How many faults have been about a name that is not known.
    unknown_names: Cell<usize>,
}

impl Calculator {
    pub(super) fn new(store: Store, budget: Budget) -> Self {
        Self {
            store,
            budget,
            operands: Vec::new(),
            patterns: FxHashMap::default(),
            unknown_names: Cell::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize) -> Outcome<()> {
        if self.budget.spend(steps) {
            return Ok(());
        }
        self.budget.review(self.store.bytes() + size_of_val(&*self.operands))
    }

    /// Call before making a list or bits of this length.
    pub(super) fn allow_elements(&mut self, count: u64) -> Outcome<usize> {
        if count > MAX_ELEMENTS {
            let message = format!("{count} elements in one value are past the limit of 16 million");
            return Err(Fault::past_limit(&message));
        }
        self.spend(count as usize / 2)?;
        Ok(count as usize)
    }

    /// Call before making or scanning a string of this length.
    #[inline]
    pub(super) fn allow_bytes(&mut self, count: usize) -> Outcome<()> {
        if count > MAX_STRING_BYTES {
            return Err(Fault::past_limit("this string is longer than the limit of 256 MB"));
        }
        self.spend(2 + count / 16)
    }

    /// Interns a value as it is.
    #[inline]
    pub(super) fn make(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        operands: &[Id],
    ) -> Outcome<Id> {
        let value = self.store.values.make(kind, ty, detail, operands);
        self.admit(value)
    }

    /// Interns a value of the operands gathered since `base`, and removes those.
    #[inline]
    pub(super) fn make_gathered(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        base: usize,
    ) -> Outcome<Id> {
        self.allow_elements((self.operands.len() - base) as u64)?;
        let value = self.store.values.make(kind, ty, detail, &self.operands[base..]);
        self.operands.truncate(base);
        self.admit(value)
    }

    #[inline]
    fn admit(&mut self, value: Id) -> Outcome<Id> {
        let node = self.store.values.node(value);
        if node.weight > MAX_WEIGHT {
            return Err(Fault::past_limit(
                "this value has more than the limit of 64 million parts",
            ));
        } else if node.depth > MAX_VALUE_DEPTH {
            return Err(Fault::past_limit("this value nests deeper than the limit of 10,000"));
        }
        self.spend(2)?;
        Ok(value)
    }

    pub(super) fn gathered_list(&mut self, element: Type, base: usize) -> Outcome<Id> {
        let ty = self.store.types.list(element);
        self.make_gathered(Kind::List, ty, 0, base)
    }

    pub(super) fn gathered_bits(&mut self, base: usize) -> Outcome<Id> {
        let ty = self.store.types.bits((self.operands.len() - base) as u32);
        self.make_gathered(Kind::Bits, ty, 0, base)
    }

    pub(super) fn list(&mut self, element: Type, elements: &[Id]) -> Outcome<Id> {
        self.allow_elements(elements.len() as u64)?;
        let ty = self.store.types.list(element);
        self.make(Kind::List, ty, 0, elements)
    }

    /// The lowest bit comes first.
    pub(super) fn bits(&mut self, bits: &[Id]) -> Outcome<Id> {
        self.allow_elements(bits.len() as u64)?;
        let ty = self.store.types.bits(bits.len() as u32);
        self.make(Kind::Bits, ty, 0, bits)
    }

    pub(super) fn variable(&mut self, name: Id, ty: Type) -> Id {
        self.store.values.make(Kind::Variable, ty, name.0, &[])
    }

    /// A record as a value.
    pub(super) fn def_value(&mut self, id: RecordId) -> Id {
        if self.store.record(id).value == Id::UNSET {
            let ty = self.store.type_of_record(id);
            self.store.record_mut(id).value = self.store.values.def(id, ty);
        }
        self.store.record(id).value
    }

    pub(super) fn is_list(&self, value: Id) -> bool {
        matches!(self.store.types.shape(self.store.values.ty(value)), Shape::List(_))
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
}
