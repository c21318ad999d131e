//! Turns values into other types, and takes bits out of them.

use super::Calculator;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, Shape, Type};

impl Calculator {
    /// The value as one of type `to`, if that can be told now.
    pub(crate) fn convert(&mut self, value: Id, to: Type) -> Outcome<Option<Id>> {
        let node = *self.store.values.node(value);
        if node.ty == to || value == Id::UNSET {
            return Ok(Some(value));
        }
        Ok(match (node.kind, self.store.types.shape(to)) {
            (Kind::Bit | Kind::Bits, Shape::Int) => {
                self.store.values.number(value).map(|number| self.store.values.int(number))
            }
            (Kind::Bits, Shape::Bit) => {
                (node.len == 1).then(|| self.store.values.operands(value)[0])
            }
            (Kind::Int, Shape::Bit) => match self.store.values.as_int(value) {
                Some(number @ (0 | 1)) => Some(Id::bit(number == 1)),
                _ => None,
            },
            (Kind::Int, Shape::Bits(width)) => return self.int_to_bits(value, width),
            (Kind::List, Shape::List(element)) => return self.convert_list(value, element),
            (_, Shape::Bits(1)) if node.ty == Type::BIT => {
                Some(self.make(Kind::Bits, to, 0, &[value])?)
            }
            _ => self.store.is_a(node.ty, to).then_some(value),
        })
    }

    fn int_to_bits(&mut self, value: Id, width: u32) -> Outcome<Option<Id>> {
        let number = self.store.values.as_int(value).unwrap_or_default();
        // Either reading may fit: four bits hold -8 to 15.
        let fits =
            width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1);
        if !fits {
            return Ok(None);
        }
        let base = self.operands.len();
        self.operands.extend((0..width).map(|at| Id::bit(at < 64 && number >> at & 1 == 1)));
        self.gathered_bits(base).map(Some)
    }

    fn convert_list(&mut self, list: Id, element: Type) -> Outcome<Option<Id>> {
        let node = *self.store.values.node(list);
        self.spend(node.len as usize)?;
        let base = self.operands.len();
        for position in node.start..node.start + node.len {
            let Some(converted) = self.convert(self.store.values.operand_at(position), element)?
            else {
                self.operands.truncate(base);
                return Ok(None);
            };
            self.operands.push(converted);
        }
        if self.operands[base..] == *self.store.values.operands(list) {
            self.operands.truncate(base);
            return Ok(Some(list));
        }
        self.gathered_list(element, base).map(Some)
    }

    /// The value as one of type `to`, under a `!cast` if that cannot be told yet. None if the types
    /// have nothing in common.
    #[inline]
    pub(crate) fn coerce(&mut self, value: Id, to: Type) -> Outcome<Option<Id>> {
        let from = self.store.values.ty(value);
        if self.store.is_a(from, to) {
            return Ok(Some(value));
        }
        match self.convert(value, to)? {
            None if self.store.converts(from, to) => {
                self.make(Kind::Cast, to, 0, &[value]).map(Some)
            }
            converted => Ok(converted),
        }
    }

    /// The value as a field of type `ty` holds it. A `bits` field always holds single bits.
    pub(crate) fn for_field(&mut self, value: Id, ty: Type) -> Outcome<Option<Id>> {
        let Some(value) = self.coerce(value, ty)? else {
            return Ok(None);
        };
        match self.store.types.shape(ty) {
            Shape::Bits(width) if self.store.values.kind(value) != Kind::Bits => {
                let base = self.operands.len();
                for position in 0..width {
                    let bit = self.bit_of(value, position)?;
                    self.operands.push(bit);
                }
                self.gathered_bits(base).map(Some)
            }
            _ => Ok(Some(value)),
        }
    }

    /// Fails if `value` has too few bits for `position`.
    /// Only the arguments of a multiclass's parents are put in without being converted.
    #[inline]
    pub(crate) fn require_bit(&self, value: Id, position: u32) -> Outcome<()> {
        let node = self.store.values.node(value);
        if node.kind == Kind::Bits && position >= node.len {
            let message = format!("there is no bit {position} in a `bits<{}>`", node.len);
            return Err(Fault::new(language::TYPE, message));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn bit_of(&mut self, value: Id, position: u32) -> Outcome<Id> {
        let values = &self.store.values;
        let node = values.node(value);
        Ok(match node.kind {
            Kind::Unset | Kind::Bit => value,
            Kind::Bits => {
                values.operands(value).get(position as usize).copied().unwrap_or(Id::UNSET)
            }
            Kind::Int => {
                Id::bit(values.as_int(value).unwrap_or_default().wrapping_shr(position) & 1 == 1)
            }
            _ if node.is_own_bit() => value,
            _ => return self.make(Kind::BitOf, Type::BIT, position, &[value]),
        })
    }
}
