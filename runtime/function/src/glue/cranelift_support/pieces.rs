//! Turns the pieces of a lowered value into Cranelift's scalars, or refuses them.
//!
//! LLVM keeps the elements of an array together, in registers or on the stack. Cranelift places
//! each parameter alone, so the registers are counted here.

use alloc::vec::Vec;

use super::{Lane, Lowered, Origin, Parameter, Passing, Spill, cannot};
use crate::ir::{Buffer, Error, LlvmType, Slot};
use crate::targets::{Arch, Os};

/// AArch64 and RISC-V both have so many registers of each sort for arguments.
const REGISTERS: u32 = 8;
const WORD: u64 = 8;
/// Cranelift aligns a frame, and so a stack slot, to no more than this.
const MOST_SLOT_ALIGN: u64 = 16;

impl Lowered {
    /// The stack slot for a value.
    pub(super) fn spill(
        &self,
        slot: Slot,
        buffer: &Buffer,
        is_aggregate: bool,
    ) -> Result<Spill, Error> {
        if !matches!(
            self.target.platform.arch,
            Arch::X86_64 | Arch::AArch64 | Arch::RiscV64 | Arch::S390x
        ) {
            return Err(cannot(
                self.symbol,
                slot,
                &format_args!("`{}` for {}", buffer.ty, self.target.triple()),
            ));
        }
        if !is_aggregate && buffer.ty != LlvmType::Integer(128) {
            return Err(cannot(self.symbol, slot, &format_args!("the type `{}`", buffer.ty)));
        }
        if buffer.buffer_align > MOST_SLOT_ALIGN {
            return Err(cannot(
                self.symbol,
                slot,
                &format_args!("an alignment of {}", buffer.buffer_align),
            ));
        }
        let slot_size = buffer.buffer_size.next_multiple_of(WORD) as u32;
        let align_shift = buffer.buffer_align.max(WORD).trailing_zeros() as u8;
        Ok(Spill { is_aggregate, size: buffer.size, slot_size, align_shift })
    }

    /// The scalars of a piece, each after its offset.
    pub(super) fn scalars(
        &self,
        slot: Slot,
        ty: &LlvmType,
        offset: u64,
    ) -> Result<Vec<(i32, Lane, u32)>, Error> {
        let one = |lane: Lane| Ok(alloc::vec![(offset as i32, lane, 1)]);
        let parts: Vec<&LlvmType> = match ty {
            LlvmType::Integer(..=8) => return one(Lane::I8),
            LlvmType::Integer(9..=16) => return one(Lane::I16),
            LlvmType::Integer(17..=32) => return one(Lane::I32),
            LlvmType::Integer(33..=64) | LlvmType::Pointer(_) => return one(Lane::I64),
            // Only AArch64 has a rule of its own for a pair of registers.
            LlvmType::Integer(_) if self.target.platform.arch == Arch::AArch64 => {
                return one(Lane::I128);
            }
            LlvmType::Integer(_) => alloc::vec![&LlvmType::Integer(64); 2],
            LlvmType::Float => return one(Lane::F32),
            LlvmType::Double => return one(Lane::F64),
            LlvmType::Vector(_, element) if element.is_float() => return one(Lane::F64),
            LlvmType::Vector(lanes, _) => {
                return Ok(alloc::vec![(offset as i32, Lane::I64, *lanes)]);
            }
            LlvmType::Array(length, element) => alloc::vec![&**element; *length as usize],
            LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => fields.iter().collect(),
            _ => return Err(cannot(self.symbol, slot, &format_args!("the type `{ty}`"))),
        };
        // What is left holds one type of scalar, and so no padding.
        let (mut scalars, mut offset) = (Vec::new(), offset);
        for part in parts {
            scalars.extend(self.scalars(slot, part, offset)?);
            offset += part.layout().map_or(0, |(size, _)| size);
        }
        Ok(scalars)
    }

    /// Adds the parameters that stand for one of LLVM's, which is aligned so if it is on the stack.
    pub(super) fn push(
        &mut self,
        slot: Slot,
        group: Vec<Parameter>,
        is_overaligned: bool,
    ) -> Result<(), Error> {
        let (lane, is_float) = (group[0].lane, group[0].is_float());
        let left = REGISTERS.saturating_sub(self.registers_used(is_float));
        let fits = group.len() as u32 <= left;
        match self.target.platform.arch {
            Arch::AArch64
                if !fits && (is_overaligned || (lane == Lane::F32 && group.len() > 1)) =>
            {
                return Err(cannot(
                    self.symbol,
                    slot,
                    &"such floats once the registers have run out",
                ));
            }
            Arch::AArch64 if !fits => {
                let filler =
                    Parameter { lane, lanes: 1, passing: Passing::Plain, origin: Origin::Filler };
                self.parameters.extend(alloc::vec![filler; left as usize]);
            }
            Arch::RiscV64 if left == 0 && is_overaligned => {
                return Err(cannot(
                    self.symbol,
                    slot,
                    &"a struct on the stack that is aligned to 16",
                ));
            }
            // C would go on with the integer registers, and Cranelift with the stack.
            Arch::RiscV64 if !fits && is_float && self.registers_used(false) < REGISTERS => {
                return Err(cannot(self.symbol, slot, &"a ninth float for RISC-V"));
            }
            _ => {}
        }
        self.parameters.extend(group);
        Ok(())
    }

    /// How many registers of one sort the parameters so far would take on AArch64 or RISC-V.
    fn registers_used(&self, of_floats: bool) -> u32 {
        let platform = self.target.platform;
        let is_aarch64 = platform.arch == Arch::AArch64;
        let of_the_sort = self.parameters.iter().filter(|each| each.is_float() == of_floats);
        of_the_sort.fold(0, |used, each| match (each.lane, each.passing) {
            (_, Passing::StructReturn) if is_aarch64 => used,
            (Lane::I128, _) if is_aarch64 && platform.os != Os::Darwin => {
                used.next_multiple_of(2) + 2
            }
            (Lane::I128, _) => used + 2,
            _ => used + 1,
        })
    }
}

impl Parameter {
    fn is_float(&self) -> bool {
        matches!(self.lane, Lane::F32 | Lane::F64) || self.lanes > 1
    }
}
