//! The operators that have variables of their own.

use super::Resolver;
use super::substitution::{Binding, Substitution};
use crate::eval::calculator::{Context, Folded};
use crate::eval::fault::Outcome;
use crate::records::store::{Id, Kind, Node, RecordId, Type};

impl Resolver {
    /// `!foreach`, `!filter`, `!sort` and `!foldl`.
    pub(super) fn fold_loop(
        &mut self,
        kind: Kind,
        ty: Type,
        name: Id,
        operands: &[Id],
        record: Option<RecordId>,
    ) -> Folded {
        let body = operands[operands.len() - 1];
        let list = *self.calc.store.values.node(operands[usize::from(kind == Kind::Foldl)]);
        if kind == Kind::Foreach && list.kind == Kind::Dag {
            return self.map_dag(operands[0], name, body, record).map(Some);
        } else if list.kind != Kind::List {
            return Ok(None);
        }
        self.calc.spend(list.len as usize * 4)?;
        let positions = list.start..list.start + list.len;
        if let &[mut sum, items, sum_name, item_name, _] = operands {
            let is_plain = list.is_concrete && self.calc.store.values.node(sum).is_concrete;
            if is_plain && let Some(addend) = self.addend(body, sum_name)? {
                let mut pieces = vec![sum];
                for item in self.calc.store.values.operands(items).to_vec() {
                    pieces.push(self.resolve(addend, &Substitution::one(item_name, item, record))?);
                }
                return self.join(body, &pieces, record).map(Some);
            }
            for position in positions {
                let item = self.calc.store.values.operand_at(position);
                let bindings = [Binding::new(sum_name, sum), Binding::new(item_name, item)];
                sum = self.with_bindings(&bindings, record, |this, it| this.resolve(body, it))?;
            }
            return Ok(Some(sum));
        }
        if kind == Kind::Sort {
            return self.sort(operands[0], name, body, record);
        }
        let base = self.calc.operands.len();
        for position in positions {
            let item = self.calc.store.values.operand_at(position);
            let result = self.resolve(body, &Substitution::one(name, item, record))?;
            if matches!(kind, Kind::Foreach) {
                self.calc.operands.push(result);
            } else if let Some(verdict) = self.calc.store.values.number(result) {
                self.calc.operands.extend((verdict != 0).then_some(item));
            } else {
                self.calc.operands.truncate(base);
                return Ok(None);
            }
        }
        // A `!foreach` that was typed for a dag may yet be given a list.
        let element = self.calc.store.types.element(ty).unwrap_or(Type::DAG);
        self.calc.gathered_list(element, base).map(Some)
    }

    /// What the body of a `!foldl` appends to the sum, if that is all that it does with it.
    fn addend(&mut self, body: Id, sum_name: Id) -> Folded {
        let values = &self.calc.store.values;
        if !matches!(values.kind(body), Kind::StrConcat | Kind::ListConcat) {
            return Ok(None);
        }
        let (left, right) = (values.node(values.operands(body)[0]), values.operands(body)[1]);
        let appends = left.kind == Kind::Variable && left.detail == sum_name.0;
        Ok((appends && !self.mentions(right, Some(sum_name))?).then_some(right))
    }

    /// Joins strings or lists as `body` does. One by one, that takes quadratic time and memory.
    fn join(&mut self, body: Id, pieces: &[Id], record: Option<RecordId>) -> Outcome<Id> {
        let values = &self.calc.store.values;
        let Node { kind, ty, .. } = *values.node(body);
        if kind == Kind::StrConcat && pieces.iter().all(|&it| values.is_text(it)) {
            return self.calc.concatenate(&pieces[..pieces.len() - 1], pieces[pieces.len() - 1]);
        } else if pieces.iter().all(|&it| values.kind(it) == Kind::List) {
            return self.calc.chain(pieces);
        }
        pieces[1..].iter().try_fold(pieces[0], |sum, &piece| {
            self.apply(kind, ty, 0, &[sum, piece], Context::open(record))
        })
    }

    /// The elements in the order of their keys, if all of those are known. Equal ones keep their
    /// order.
    fn sort(&mut self, list: Id, name: Id, key: Id, record: Option<RecordId>) -> Folded {
        let mut keyed = Vec::new();
        for element in self.calc.store.values.operands(list).to_vec() {
            keyed.push((self.resolve(key, &Substitution::one(name, element, record))?, element));
        }
        let values = &self.calc.store.values;
        let order = |key: Id| (values.number(key), values.as_text(key));
        if keyed.iter().any(|&(key, _)| order(key) == (None, None)) {
            return Ok(None);
        }
        // Each key is compared about once for each level of the sort.
        let weight: usize = keyed.iter().map(|&(key, _)| values.node(key).weight as usize).sum();
        let (work, ty) = (weight * (keyed.len().max(1).ilog2() as usize + 1), values.ty(list));
        self.calc.spend(work)?;
        let values = &self.calc.store.values;
        keyed.sort_by_key(|&(key, _)| (values.number(key), values.as_text(key)));
        let elements: Vec<Id> = keyed.into_iter().map(|(_, element)| element).collect();
        self.calc.make(Kind::List, ty, 0, &elements).map(Some)
    }

    /// `!foreach` over a dag: over its operator first, and into the dags among its arguments.
    fn map_dag(&mut self, dag: Id, name: Id, body: Id, record: Option<RecordId>) -> Outcome<Id> {
        let mut values = self.calc.store.values.operands(dag).to_vec();
        self.calc.spend(values.len())?;
        let operator = values.len() - 1;
        for at in std::iter::once(operator).chain(0..operator) {
            values[at] = if at != operator && self.calc.store.values.kind(values[at]) == Kind::Dag {
                self.deeper(|this| this.map_dag(values[at], name, body, record))?
            } else {
                self.resolve(body, &Substitution::one(name, values[at], record))?
            };
        }
        self.calc.make(Kind::Dag, Type::DAG, self.calc.store.values.node(dag).detail, &values)
    }
}
