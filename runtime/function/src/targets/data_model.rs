//! What C's scalars are on a target, and which ABI it follows.

use alloc::format;

use super::Target;
use super::triple::{Arch, Env, Os, Platform};
use crate::ir::convention::{C, PRESERVE_ALL, PRESERVE_MOST, SYSTEM_V, WIN64};
use crate::ir::{Error, LlvmType, Type};

/// From this version on, LLVM passes a `half` as C does on s390x and LoongArch.
const FIRST_WITH_EVERY_HALF: u32 = 21;

/// The ABIs that have a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Abi {
    SystemV,
    Win64,
    I386,
    Aapcs64,
    AapcsVfp,
    Lp64d,
    S390x,
    ElfV2,
    Wasm,
}

/// A target as C's types see it.
pub(crate) struct DataModel {
    platform: Platform,
    pub(crate) llvm: u32,
    /// The ABI of its C convention.
    abi: Option<Abi>,
}

impl DataModel {
    pub(crate) fn of(target: &Target) -> Self {
        Self { platform: target.platform, llvm: target.llvm(), abi: abi(target.platform) }
    }

    /// Linux on x86-64, with pointers so wide. It has every type, so it stands in where no target
    /// is chosen.
    pub(crate) fn usual(pointer_bits: u32) -> Self {
        let (arch, os, env) = (Arch::X86_64, Os::Linux, Env::Gnu);
        let platform =
            Platform { arch, os, env, pointer_bits, is_big_endian: false, is_hard_float: true };
        Self { platform, llvm: u32::MAX, abi: Some(Abi::SystemV) }
    }

    pub(crate) fn is_apple(&self) -> bool {
        self.platform.os == Os::Darwin
    }

    pub(crate) fn is_windows(&self) -> bool {
        self.platform.os == Os::Windows
    }

    pub(crate) fn is_microsoft(&self) -> bool {
        self.platform.env == Env::Msvc || self.platform.os == Os::Uefi
    }

    /// The ABI of a calling convention, if it has a rule here.
    pub(crate) fn abi_under(&self, convention: u32) -> Option<Abi> {
        match (self.abi?, convention) {
            (abi, C) => Some(abi),
            (abi @ (Abi::SystemV | Abi::Win64 | Abi::Aapcs64), PRESERVE_MOST | PRESERVE_ALL) => {
                Some(abi)
            }
            (Abi::SystemV | Abi::Win64, SYSTEM_V) => Some(Abi::SystemV),
            (Abi::SystemV | Abi::Win64, WIN64) => Some(Abi::Win64),
            _ => None,
        }
    }

    /// The integer of a fixed width that one of C's is here. `None` for any other type.
    pub(crate) fn fixed_integer(&self, ty: &Type) -> Option<Type> {
        let Platform { arch, os, env, pointer_bits, .. } = self.platform;
        let has_unsigned_char = match arch {
            Arch::Arm | Arch::AArch64 => !matches!(os, Os::Darwin | Os::Windows | Os::Uefi),
            Arch::PowerPc | Arch::PowerPc64 => os != Os::Darwin,
            Arch::RiscV32 | Arch::RiscV64 | Arch::S390x | Arch::Csky | Arch::Hexagon => true,
            Arch::Msp430 | Arch::XCore | Arch::Xtensa => true,
            _ => false,
        };
        let has_wide_long = match os {
            // Cygwin has the long of Unix, and so has any processor that Windows does not run on.
            Os::Windows | Os::Uefi if arch == Arch::AArch64 => false,
            Os::Windows | Os::Uefi if arch == Arch::X86_64 && env != Env::Cygwin => false,
            // WebAssembly's interface to Linux follows the 64-bit kernel.
            Os::Linux if arch == Arch::Wasm32 => true,
            _ => pointer_bits == 64 || arch == Arch::SpirV,
        };
        let (signed, unsigned) = match ty {
            Type::CChar => return Some(if has_unsigned_char { Type::U8 } else { Type::I8 }),
            Type::CInt | Type::CUint if pointer_bits == 16 => (Type::I16, Type::U16),
            Type::CLong | Type::CUlong if has_wide_long => (Type::I64, Type::U64),
            Type::CInt | Type::CUint | Type::CLong | Type::CUlong => (Type::I32, Type::U32),
            _ => return None,
        };
        Some(if ty.is_signed()? { signed } else { unsigned })
    }

    /// The LLVM type of a value that has no parts.
    pub(crate) fn scalar_type(&self, ty: &Type) -> Result<LlvmType, Error> {
        let lacking = || Error::Unsupported(format!("C has no `{ty}` on this target"));
        Ok(match ty {
            Type::Isize | Type::Usize => LlvmType::Integer(self.platform.pointer_bits),
            Type::F16 => match (self.abi.ok_or_else(|| unknown(ty))?, self.platform.arch) {
                (Abi::ElfV2 | Abi::Wasm, _) => return Err(lacking()),
                (_, Arch::S390x | Arch::LoongArch64) if self.llvm < FIRST_WITH_EVERY_HALF => {
                    return Err(lacking());
                }
                _ => LlvmType::Half,
            },

            Type::CChar | Type::CInt | Type::CUint | Type::CLong | Type::CUlong => {
                self.scalar_type(&self.fixed_integer(ty).expect("it is one of C's integers"))?
            }
            Type::I128 | Type::U128 => match self.abi.ok_or_else(|| unknown(ty))? {
                Abi::I386 | Abi::AapcsVfp => return Err(lacking()),
                _ => LlvmType::Integer(128),
            },
            Type::CLongDouble => match self.abi.ok_or_else(|| unknown(ty))? {
                _ if self.is_microsoft() => LlvmType::Double,
                Abi::SystemV | Abi::Win64 | Abi::I386 => LlvmType::X86Fp80,
                Abi::Aapcs64 if self.is_apple() || self.is_windows() => LlvmType::Double,
                Abi::AapcsVfp => LlvmType::Double,
                Abi::ElfV2 if self.platform.env == Env::Musl => LlvmType::Double,
                Abi::ElfV2 => LlvmType::PpcFp128,
                Abi::Aapcs64 | Abi::Lp64d | Abi::S390x | Abi::Wasm => LlvmType::Fp128,
            },
            _ => ty.on_every_target().ok_or_else(|| no_layout(ty))?,
        })
    }

    /// A scalar's LLVM type, its size and its alignment.
    pub(crate) fn scalar(&self, ty: &Type) -> Result<(LlvmType, u64, u64), Error> {
        let widest_align = self.platform.widest_align().ok_or_else(|| unknown(ty))?;
        let llvm = self.scalar_type(ty)?;
        let size = match (ty, &llvm) {
            (Type::Void | Type::Llvm(_), _) => return Err(no_layout(ty)),
            (_, LlvmType::Pointer(_)) => u64::from(self.platform.pointer_bits / 8),
            _ => llvm.scalar_bits().div_ceil(8),
        };
        let align = size.next_power_of_two().min(widest_align);
        Ok((llvm, size.next_multiple_of(align), align))
    }
}

fn no_layout(ty: &Type) -> Error {
    Error::Unsupported(format!("`{ty}` has no layout in C"))
}

fn unknown(ty: &Type) -> Error {
    Error::Unsupported(format!("attrgen has no rule for the layout of `{ty}` on this target"))
}

/// Relatives differ in small ways, so only those that were compared with clang have a rule.
fn abi(platform: Platform) -> Option<Abi> {
    let Platform { arch, os, env, pointer_bits, is_big_endian, is_hard_float } = platform;
    let is_linux = os == Os::Linux && matches!(env, Env::Gnu | Env::Musl);
    let is_windows = os == Os::Windows && matches!(env, Env::Gnu | Env::Msvc);
    let is_unix = is_linux || matches!(os, Os::Darwin | Os::Bsd);
    match (arch, pointer_bits) {
        _ if !is_hard_float || (is_big_endian && arch != Arch::S390x) => None,
        (Arch::X86_64, 64) if is_unix => Some(Abi::SystemV),
        (Arch::X86_64, 64) if is_windows => Some(Abi::Win64),
        (Arch::X86, _) if is_linux => Some(Abi::I386),
        (Arch::AArch64, 64) if is_unix || is_windows || env == Env::Android => Some(Abi::Aapcs64),
        (Arch::Arm, _) if is_linux => Some(Abi::AapcsVfp),
        (Arch::RiscV64 | Arch::LoongArch64, _) if is_linux => Some(Abi::Lp64d),
        (Arch::S390x, _) if is_linux => Some(Abi::S390x),
        (Arch::PowerPc64, 64) if is_linux => Some(Abi::ElfV2),
        (Arch::Wasm32, _) if matches!(os, Os::Other | Os::Wasi) => Some(Abi::Wasm),
        _ => None,
    }
}
