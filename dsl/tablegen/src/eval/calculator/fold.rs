//! Folds operators on numbers and records, and hands the others on.

use std::cmp::Ordering;

use super::{Calculator, Context, Folded};
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, RecordId, Type};

impl Calculator {
    /// The result of an operator with a fixed number of operands and no variable of its own.
    pub(crate) fn fold(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        operands: &[Id],
        context: Context,
    ) -> Folded {
        use Kind::*;
        let values = &self.store.values;
        let first = operands[0];
        match kind {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                let (Some(left), Some(right)) = (values.number(first), values.number(operands[1]))
                else {
                    return Ok(None);
                };
                Ok(Some(self.store.values.int(arithmetic(kind, left, right)?)))
            }
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.compare(kind, first, operands[1]).map(Id::bit)),
            If => Ok(values.number(first).map(|it| operands[if it != 0 { 1 } else { 2 }])),
            Not => Ok(values.number(first).map(|it| self.truth(it == 0))),
            LogTwo => match values.number(first) {
                Some(number @ ..=0) => {
                    Err(Fault::undefined(format!("`!logtwo` of {number} is undefined")))
                }
                number => Ok(number.map(|it| self.store.values.int(it.ilog2().into()))),
            },
            Size | Empty => {
                let node = values.node(first);
                let size = match node.kind {
                    List | String | Code => node.len,
                    Dag => node.len - 1,
                    _ => return Ok(None),
                };
                Ok(Some(self.store.values.int(if kind == Size {
                    size.into()
                } else {
                    (size == 0).into()
                })))
            }
            Initialized => {
                Ok(values.node(first).is_concrete.then(|| self.truth(first != Id::UNSET)))
            }
            BitOf => self.bit_of(first, detail).map(Some),
            Cast => self.cast(first, ty, context),
            IsA => Ok(self.is_a(first, Type::from_detail(detail)).map(|it| self.truth(it))),
            Exists => {
                Ok(self.exists(first, Type::from_detail(detail), context).map(|it| self.truth(it)))
            }
            Instances => self.instances(first, Type::from_detail(detail), context),
            Interleave | Subst | Substr | Find | ToLower | ToUpper | Repr | Match => {
                self.fold_strings(kind, ty, operands)
            }
            Con | MakeDag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg
            | SetDagName | SetDagOp | SetDagOpName => self.fold_dags(kind, ty, operands),
            Element | Slice | Interval | Range | Head | Tail | ListConcat | ListFlatten
            | ListRemove | ListSplat => self.fold_lists(kind, operands),
            _ => Ok(None),
        }
    }

    #[inline]
    fn truth(&mut self, holds: bool) -> Id {
        self.store.values.int(holds.into())
    }

    pub(crate) fn compare(&self, kind: Kind, left: Id, right: Id) -> Option<bool> {
        let values = &self.store.values;
        let order = match (values.kind(left), values.kind(right)) {
            (Kind::Def, Kind::Def) | (Kind::String, Kind::String)
                if matches!(kind, Kind::Eq | Kind::Ne) =>
            {
                if left == right {
                    Ordering::Equal
                } else {
                    Ordering::Less
                }
            }
            (Kind::String | Kind::Code, Kind::String | Kind::Code) => {
                values.text(left).cmp(values.text(right))
            }
            _ => values.number(left)?.cmp(&values.number(right)?),
        };
        Some(match kind {
            Kind::Eq => order.is_eq(),
            Kind::Ne => order.is_ne(),
            Kind::Lt => order.is_lt(),
            Kind::Le => order.is_le(),
            Kind::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    /// `!cond` of conditions and values in turn.
    pub(crate) fn cond(&mut self, ty: Type, cases: &[Id]) -> Outcome<Id> {
        let base = self.operands.len();
        self.operands.extend_from_slice(cases);
        self.gathered_cond(ty, base)
    }

    /// `!cond` of the cases gathered since `base`, which it removes.
    pub(crate) fn gathered_cond(&mut self, ty: Type, base: usize) -> Outcome<Id> {
        for at in (base..self.operands.len()).step_by(2) {
            match self.store.values.number(self.operands[at]) {
                None => return self.make_gathered(Kind::Cond, ty, 0, base),
                Some(0) => {}
                Some(_) => {
                    let chosen = self.operands[at + 1];
                    self.operands.truncate(base);
                    return Ok(self.convert(chosen, ty)?.unwrap_or(chosen));
                }
            }
        }
        Err(Fault::undefined("no condition of this `!cond` holds"))
    }

    /// The type of a field of a value, if it has that field.
    pub(crate) fn field_type(&self, value: Id, name: Id) -> Option<Type> {
        let in_record = |&id: &RecordId| {
            let layout = &self.store.record(id).layout;
            Some(layout.fields()[layout.position(name)?].ty)
        };
        match self.store.values.as_def(value) {
            Some(def) => in_record(&def),
            None => {
                self.store.types.classes(self.store.values.ty(value)).iter().find_map(in_record)
            }
        }
    }

    /// `value.name`, which was of type `ty` so far.
    #[inline]
    pub(crate) fn field_of(
        &mut self,
        value: Id,
        name: Id,
        ty: Type,
        current: Option<RecordId>,
    ) -> Outcome<Id> {
        if let Some(def) = self.store.values.as_def(value) {
            let record = self.store.record(def);
            if current == Some(def) {
                let (field, record) = (self.store.values.text(name), self.record_name(def));
                let fault = Fault::undefined(format!(
                    "`{record}` cannot read `{record}.{field}` of itself"
                ));
                return Err(fault.help(format!("write just `{field}`")));
            }
            if let Some(position) = record.layout.position(name)
                && self.store.values.node(record.slots[position].value).is_concrete
            {
                return Ok(record.slots[position].value);
            } else if record.is_broken {
                return Err(Fault::silent());
            }
        }
        self.make(Kind::FieldOf, self.field_type(value, name).unwrap_or(ty), name.0, &[value])
    }

    fn cast(&mut self, value: Id, ty: Type, context: Context) -> Folded {
        let values = &self.store.values;
        if ty == Type::STRING {
            if let Some(def) = values.as_def(value) {
                return Ok(Some(self.store.record(def).name));
            } else if let Some(number) = values.number(value) {
                return Ok(Some(self.string_with_number("", number)));
            }
        } else if values.is_text(value) && self.store.types.is_record(ty) {
            return self.cast_to_record(value, ty, context);
        }
        self.convert(value, ty)
    }

    /// The definition that a string names. A record finds itself once it is complete.
    fn named_record(&self, name: Id, context: Context) -> Option<RecordId> {
        let symbol = match self.store.values.kind(name) {
            Kind::String => *self.store.symbol(name),
            _ => self.store.symbol_named(self.store.values.text(name)),
        };
        let is_itself = |&id: &RecordId| context.is_final && self.store.record(id).name == name;
        symbol.def.or(context.record.filter(is_itself))
    }

    fn cast_to_record(&mut self, name: Id, ty: Type, context: Context) -> Folded {
        let Some(record) = self.named_record(name, context) else {
            if !context.is_final {
                return Ok(None);
            }
            let name = self.store.values.text(name);
            let known = self.store.defs.iter().map(|&def| self.store.name(def));
            let fault = self.unknown(format!("there is no record named `{name}`"), name, known);
            return Err(fault.for_lack_of(name));
        };
        let def = self.def_value(record);
        if !self.store.is_a(self.store.values.ty(def), ty) {
            return Err(self.wrong_type(ty, def));
        }
        Ok(Some(def))
    }

    fn is_a(&self, value: Id, wanted: Type) -> Option<bool> {
        let node = self.store.values.node(value);
        if value == Id::UNSET {
            None
        } else if self.store.converts(node.ty, wanted) {
            Some(true)
        } else {
            let is_settled = !self.store.types.is_record(wanted)
                || node.kind == Kind::Def
                || node.is_concrete && !self.store.converts(wanted, node.ty);
            is_settled.then_some(false)
        }
    }

    fn exists(&self, name: Id, wanted: Type, context: Context) -> Option<bool> {
        self.store.values.as_text(name)?;
        match self.named_record(name, context) {
            Some(record) => Some(self.store.is_a(self.store.type_of_record(record), wanted)),
            None => context.is_final.then_some(false),
        }
    }
}

fn arithmetic(kind: Kind, left: i64, right: i64) -> Outcome<i64> {
    Ok(match kind {
        Kind::Add => left.wrapping_add(right),
        Kind::Sub => left.wrapping_sub(right),
        Kind::Mul => left.wrapping_mul(right),
        Kind::And => left & right,
        Kind::Or => left | right,
        Kind::Xor => left ^ right,
        Kind::Div if right == 0 => return Err(Fault::undefined("division by zero")),
        Kind::Div => match left.checked_div(right) {
            Some(quotient) => quotient,
            None => return Err(Fault::undefined(format!("dividing {left} by -1 overflows"))),
        },
        _ if !(0..64).contains(&right) => {
            return Err(Fault::undefined(format!(
                "a shift must be by 0 to 63 bits, not by {right}"
            )));
        }
        Kind::Shl => left << right,
        Kind::Sra => left >> right,
        _ => (left as u64 >> right) as i64,
    })
}
