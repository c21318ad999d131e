//! Which integers a calling convention extends to the width of a register, as clang does it.

use super::Target;
use super::data_model::DataModel;
use super::triple::{Arch, Os, Platform};
use crate::ir::convention::{C, SWIFT, SWIFT_TAIL, SYSTEM_V, WIN64};
use crate::ir::{Kind, LlvmType, Slot, Type};

/// The integers that are extended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extended {
    None,
    Bool,
    /// Those below 32 bits.
    Narrow,
    /// Those below 32 bits, as parameters only.
    NarrowParameters,
    /// Those below 64 bits, each by its sign.
    Wide,
    /// As `Wide`, but 32 bits are always sign-extended.
    Signed32,
    /// Every parameter; results as for `Narrow` in o32, and as for `Signed32` otherwise.
    Mips {
        is_o32: bool,
    },
}

impl Extended {
    fn under(platform: Platform, convention: u32) -> Self {
        match (platform.arch, convention) {
            (_, SWIFT | SWIFT_TAIL) => Self::None,
            (Arch::X86_64, SYSTEM_V) => Self::Narrow,
            (Arch::X86_64, _) if convention == WIN64 || platform.is_win64() => Self::Bool,
            (Arch::AArch64 | Arch::Arm64Ec, _) if platform.os != Os::Darwin => Self::None,
            (Arch::Bpf, _) => Self::NarrowParameters,
            (Arch::PowerPc64 | Arch::S390x | Arch::Sparc64 | Arch::Ve, _) => Self::Wide,
            (Arch::LoongArch64 | Arch::RiscV64, _) => Self::Signed32,
            (Arch::Mips | Arch::Mips64, _) => Self::Mips { is_o32: platform.arch == Arch::Mips },
            _ => Self::Narrow,
        }
    }
}

impl Target {
    /// [`Kind::SignExt`] or [`Kind::ZeroExt`], if clang gives one to the C type on this slot of a
    /// function with the target's C convention.
    pub fn extension(&self, ty: &Type, slot: Slot) -> Option<Kind> {
        self.extension_under(C, ty, slot)
    }

    /// As `extension`, under LLVM's calling convention of this number.
    #[doc(hidden)]
    pub fn extension_under(&self, convention: u32, ty: &Type, slot: Slot) -> Option<Kind> {
        let fixed = DataModel::of(self).fixed_integer(ty);
        let (bits, by_sign) = self.integer(fixed.as_ref().unwrap_or(ty))?;
        let is_unextended = match ty {
            // At 16 bits these types are as wide as C's `int`, so they are not promoted.
            Type::Isize | Type::Usize | Type::CInt | Type::CUint if bits == 16 => true,
            // On the PlayStation 3 these are a `long` of 32 bits, and clang extends only `int`.
            Type::Isize | Type::CLong | Type::CUlong => self.platform.os == Os::Lv2,
            _ => false,
        };
        let is_result = slot == Slot::Result;
        let (widest, has_signed_32) = match Extended::under(self.platform, convention) {
            Extended::None => (0, false),
            Extended::NarrowParameters if is_result => (0, false),
            Extended::Bool => (1, false),
            Extended::Narrow | Extended::NarrowParameters => (16, false),
            Extended::Wide => (32, false),
            Extended::Mips { is_o32: true } if is_result => (16, false),
            Extended::Mips { .. } if !is_result => (64, true),
            Extended::Signed32 | Extended::Mips { .. } => (32, true),
        };
        let kind = if bits == 32 && has_signed_32 { Kind::SignExt } else { by_sign };
        (bits <= widest && !is_unextended).then_some(kind)
    }

    /// Whether code that receives a value with `signext` or `zeroext` reads bits above its width.
    pub(crate) fn relies_on_extension(&self, convention: u32, ty: &LlvmType, slot: Slot) -> bool {
        let &LlvmType::Integer(bits) = ty else { return false };
        let Platform { arch, os, .. } = self.platform;
        match Extended::under(self.platform, convention) {
            // A narrow result comes in the low part of a register, which is all that its caller
            // reads.
            _ if slot == Slot::Result
                && matches!(arch, Arch::X86 | Arch::X86_64)
                && os != Os::Darwin =>
            {
                bits == 1
            }
            Extended::Bool => bits == 1,
            // A `bool` is exempt. rustc marks each one, and on these targets LLVM clears its upper
            // bits with or without a mark.
            Extended::None => (2..32).contains(&bits),
            Extended::Narrow | Extended::NarrowParameters | Extended::Mips { is_o32: true } => {
                bits < 32
            }
            Extended::Wide | Extended::Signed32 | Extended::Mips { is_o32: false } => bits < 64,
        }
    }

    /// As `extension_under`, with the three places where LLVM's OpenMP builder departs from clang.
    pub(crate) fn openmp_extension(&self, convention: u32, ty: &Type, slot: Slot) -> Option<Kind> {
        match (self.integer(ty)?.0, self.platform.arch) {
            (64, _) => None,
            (32, Arch::Mips | Arch::Mips64) if slot == Slot::Result => None,
            (32, Arch::LoongArch32 | Arch::LoongArch64) => Some(Kind::SignExt),
            _ => self.extension_under(convention, ty, slot),
        }
    }

    /// An integer's width, and the extension that keeps its value.
    fn integer(&self, ty: &Type) -> Option<(u32, Kind)> {
        let by_sign = if ty.is_signed()? { Kind::SignExt } else { Kind::ZeroExt };
        match DataModel::usual(self.pointer_bits()).scalar_type(ty).ok()? {
            LlvmType::Integer(bits) => Some((bits, by_sign)),
            _ => None,
        }
    }
}
