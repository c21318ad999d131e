//! Turns a value into the operands that carry it, and back. A call packs its arguments and unpacks
//! its result, and a body does the opposite.

use alloc::vec::Vec;

use super::backend::Builder;
use super::lower::{Carries, Spill, Way};

impl Way {
    pub(super) fn pack<B: Builder>(
        &self,
        builder: &mut B,
        value: B::Value,
        operands: &mut Vec<B::Value>,
    ) {
        // The copy has room for a piece that reaches past the value's end, and a callee may change
        // it.
        let held = self.spill.as_ref().map_or(value, |spill| {
            let copy = spill.slot(builder);
            spill.write(builder, value, copy);
            copy
        });
        operands.extend(self.operands.iter().map(|operand| match operand.carries {
            Carries::Value | Carries::Address => held,
            Carries::Extended { is_signed } => builder.extend_to_i32(held, is_signed),
            Carries::Piece { offset, .. } => builder.load(operand.ty, held, offset),
            Carries::Nothing => builder.filler(operand.ty.is_float()),
        }));
    }

    /// It takes its own operands from the front of `operands`.
    pub(super) fn unpack<B: Builder>(
        &self,
        builder: &mut B,
        operands: &mut impl Iterator<Item = B::Value>,
    ) -> Option<B::Value> {
        let mut held = None;
        for (operand, mut value) in self.operands.iter().zip(operands) {
            match (operand.carries, &self.spill) {
                (Carries::Nothing, _) => {}
                (Carries::Piece { offset, is_bool }, Some(spill)) => {
                    let slot = *held.get_or_insert_with(|| spill.slot(builder));
                    if is_bool {
                        value = builder.add_and_mask(value, 0, 1);
                    }
                    builder.store(value, slot, offset);
                }
                (Carries::Extended { .. }, _) if builder.type_of(value) != B::ty(self.ty) => {
                    held = Some(builder.reduce(value, self.ty));
                }
                _ => held = Some(value),
            }
        }
        match &self.spill {
            Some(spill) if !spill.is_aggregate => Some(builder.load(self.ty, held?, 0)),
            _ => held,
        }
    }
}

impl Spill {
    /// The address of a new slot.
    pub(super) fn slot<B: Builder>(&self, builder: &mut B) -> B::Value {
        if !self.is_overaligned {
            return builder.slot(self.slot_size, self.align);
        }
        let (larger, align) = (builder.slot(self.slot_size + self.align, 1), i64::from(self.align));
        builder.add_and_mask(larger, align - 1, -align)
    }

    pub(super) fn write<B: Builder>(&self, builder: &mut B, value: B::Value, to: B::Value) {
        match self.is_aggregate {
            true => builder.copy(value, to, self.size),
            false => builder.store(value, to, 0),
        }
    }
}
