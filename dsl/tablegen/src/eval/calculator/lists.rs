//! The operators on lists.

use super::{Calculator, Folded};
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, Type};

impl Calculator {
    pub(crate) fn fold_lists(&mut self, kind: Kind, operands: &[Id]) -> Folded {
        let values = &self.store.values;
        let first = operands[0];
        let int = |at: usize| values.as_int(operands[at]);
        match kind {
            Kind::Interval => match (int(0), int(1)) {
                (Some(first), Some(last)) => {
                    let step = if first <= last { 1 } else { -1 };
                    self.integers(first, step, first.abs_diff(last).saturating_add(1)).map(Some)
                }
                _ => Ok(None),
            },
            Kind::Range => match (int(0), int(1), int(2)) {
                (Some(_), Some(_), Some(0)) => {
                    Err(Fault::undefined("the step of a `!range` cannot be 0"))
                }
                (Some(start), Some(end), Some(step)) => {
                    let distance =
                        if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
                    self.integers(start, step, distance.div_ceil(step.unsigned_abs())).map(Some)
                }
                _ => Ok(None),
            },
            Kind::ListSplat => match int(1) {
                Some(count) if first != Id::UNSET => self.splat(first, count).map(Some),
                _ => Ok(None),
            },
            _ if values.kind(first) != Kind::List => Ok(None),
            Kind::Element => Ok(self.element(first, operands[1])),
            Kind::Head => Ok(values.operands(first).first().copied()),
            _ => self.rebuild_list(kind, first, operands[operands.len() - 1]),
        }
    }

    fn integers(&mut self, first: i64, step: i64, count: u64) -> Outcome<Id> {
        let base = self.operands.len();
        for at in 0..self.allow_elements(count)? as i64 {
            self.operands.push(self.store.values.int(first.wrapping_add(at.wrapping_mul(step))));
        }
        self.gathered_list(Type::INT, base)
    }

    fn splat(&mut self, element: Id, count: i64) -> Outcome<Id> {
        let Ok(count) = u64::try_from(count) else {
            return Err(Fault::undefined(format!("`!listsplat` cannot make {count} copies")));
        };
        let (base, count) = (self.operands.len(), self.allow_elements(count)?);
        self.operands.resize(base + count, element);
        self.gathered_list(self.store.values.ty(element), base)
    }

    /// An index past the end stays unresolved, since it may stand in a branch that is not taken.
    fn element(&self, list: Id, index: Id) -> Option<Id> {
        let index = usize::try_from(self.store.values.as_int(index)?).ok()?;
        self.store.values.operands(list).get(index).copied()
    }

    /// Lists end to end, with the type of the first.
    pub(crate) fn chain(&mut self, lists: &[Id]) -> Outcome<Id> {
        let count = lists.iter().map(|&list| u64::from(self.store.values.node(list).len)).sum();
        self.allow_elements(count)?;
        let base = self.operands.len();
        for &list in lists {
            self.operands.extend_from_slice(self.store.values.operands(list));
        }
        self.make_gathered(Kind::List, self.store.values.ty(lists[0]), 0, base)
    }

    fn rebuild_list(&mut self, kind: Kind, list: Id, other: Id) -> Folded {
        let values = &self.store.values;
        let (elements, mut ty) = (values.operands(list), values.ty(list));
        let Some(others) = values.as_list(other) else {
            return Ok(None);
        };
        let base = self.operands.len();
        match kind {
            Kind::ListConcat if others.is_empty() => return Ok(Some(list)),
            Kind::ListConcat => return self.chain(&[list, other]).map(Some),
            Kind::Tail if elements.is_empty() => return Ok(None),
            Kind::Tail => self.operands.extend_from_slice(&elements[1..]),
            Kind::Slice => {
                let picked: Option<Vec<Id>> =
                    others.iter().map(|&it| self.element(list, it)).collect();
                let Some(picked) = picked else {
                    return Ok(None);
                };
                self.operands.extend(picked);
            }
            Kind::ListRemove => {
                self.spend(elements.len().saturating_mul(others.len()))?;
                let values = &self.store.values;
                for &element in values.operands(list) {
                    let is_same = |&it: &Id| self.compare(Kind::Eq, element, it) == Some(true);
                    if !values.operands(other).iter().any(is_same) {
                        self.operands.push(element);
                    }
                }
            }
            _ => {
                let types = &self.store.types;
                let Some(inner) = types.element(ty).filter(|&it| types.element(it).is_some())
                else {
                    return Ok(Some(list));
                };
                if elements.iter().any(|&it| values.kind(it) != Kind::List) {
                    return Ok(None);
                }
                for &element in elements {
                    self.operands.extend_from_slice(values.operands(element));
                }
                ty = inner;
            }
        }
        self.make_gathered(Kind::List, ty, 0, base).map(Some)
    }
}
