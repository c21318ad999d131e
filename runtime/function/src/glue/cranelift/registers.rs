//! Counts the registers that C gives to the parameters of a function.
//!
//! LLVM keeps the elements of an array together, in registers or on the stack, and Cranelift places
//! each parameter alone. So the glue must know where each one lands.

use super::backend::{Convention, Purpose};
use super::scalar::{Lane, Scalar};
use crate::abi::Placed;
use crate::ir::LlvmType;
use crate::targets::Arch;

/// The registers that the parameters so far have left free.
pub(super) struct Registers {
    arch: Arch,
    convention: Convention,
    integers: u32,
    floats: u32,
    has_i128_on_stack: bool,
    has_vector: bool,
}

impl Registers {
    pub(super) fn new(arch: Arch, convention: Convention) -> Self {
        let (integers, floats) = match (arch, convention) {
            (Arch::X86_64, Convention::SystemV) => (6, 8),
            (Arch::AArch64 | Arch::RiscV64, _) => (8, 8),
            // Elsewhere nothing depends on the count.
            _ => (u32::MAX, u32::MAX),
        };
        Self { arch, convention, integers, floats, has_i128_on_stack: false, has_vector: false }
    }

    /// Takes the registers for one of LLVM's parameters, which consists of `count` scalars like
    /// `first`.
    pub(super) fn take<'a>(
        &mut self,
        ty: &'a LlvmType,
        (first, count): (Scalar, u32),
        purpose: Purpose,
    ) -> Placed<'a> {
        let (is_aarch64, is_i128) = (self.arch == Arch::AArch64, first == Lane::I128.into());
        let registers = match purpose {
            Purpose::Copied(_) => 0,
            Purpose::StructReturn if is_aarch64 => 0,
            _ => first.registers() * count,
        };
        let placed = Placed {
            ty,
            registers,
            is_float: first.is_float(),
            free: if first.is_float() { self.floats } else { self.integers },
            free_integers: self.integers,
            is_extended: matches!(purpose, Purpose::SignExtended | Purpose::ZeroExtended),
            is_copied: matches!(purpose, Purpose::Copied(_)),
            is_overaligned: self.arch == Arch::RiscV64 && *ty == LlvmType::Integer(128),
            follows_i128_on_stack: self.has_i128_on_stack,
            follows_vector: self.has_vector,
        };
        let free = if placed.is_float { &mut self.floats } else { &mut self.integers };
        // On AArch64, other than Apple's, a pair starts at an even register. Cranelift follows that
        // rule too.
        if is_i128 && is_aarch64 && self.convention != Convention::Apple {
            *free -= *free % 2;
        }
        // Only on x86-64 does a value that goes to the stack leave the registers to later ones.
        let unchanged = if self.arch == Arch::X86_64 { *free } else { 0 };
        *free = free.checked_sub(registers).unwrap_or(unchanged);
        self.has_i128_on_stack |= is_i128 && placed.free < registers;
        self.has_vector |= first.lanes > 1;
        placed
    }
}
