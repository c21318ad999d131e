//! What a target triple and an LLVM version mean for a declaration.

use alloc::string::String;

use super::{Error, Kind, Slot, Type};

/// Which integers a C ABI extends to the width of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Abi {
    /// None.
    Aapcs64,
    /// `bool` alone.
    Win64,
    /// Those below 32 bits.
    Narrow,
    /// Those below 32 bits, as parameters only.
    Bpf,
    /// Those below 64 bits, each by its sign.
    Wide,
    /// As `Wide`, but 32 bits are always sign-extended.
    Signed32,
    /// Every parameter; results as for `Narrow` in o32, and as for `Signed32` otherwise.
    Mips { is_o32: bool },
}

/// The start of an architecture's name, its pointer width and its ABI. The first match counts.
const ARCHITECTURES: &[(&str, u32, Abi)] = &[
    ("x86_64", 64, Abi::Narrow),
    ("amd64", 64, Abi::Narrow),
    ("i386", 32, Abi::Narrow),
    ("i486", 32, Abi::Narrow),
    ("i586", 32, Abi::Narrow),
    ("i686", 32, Abi::Narrow),
    ("aarch64_32", 32, Abi::Aapcs64),
    ("arm64_32", 32, Abi::Aapcs64),
    ("aarch64", 64, Abi::Aapcs64),
    ("arm64", 64, Abi::Aapcs64),
    ("arm", 32, Abi::Narrow),
    ("thumb", 32, Abi::Narrow),
    ("riscv32", 32, Abi::Narrow),
    ("riscv64", 64, Abi::Signed32),
    ("loongarch32", 32, Abi::Narrow),
    ("loongarch64", 64, Abi::Signed32),
    ("s390x", 64, Abi::Wide),
    ("systemz", 64, Abi::Wide),
    ("powerpc64", 64, Abi::Wide),
    ("ppc64", 64, Abi::Wide),
    ("powerpc", 32, Abi::Narrow),
    ("ppc", 32, Abi::Narrow),
    ("sparcv9", 64, Abi::Wide),
    ("sparc64", 64, Abi::Wide),
    ("sparc", 32, Abi::Narrow),
    ("mips64", 64, Abi::Mips { is_o32: false }),
    ("mipsisa64", 64, Abi::Mips { is_o32: false }),
    ("mips", 32, Abi::Mips { is_o32: true }),
    ("wasm32", 32, Abi::Narrow),
    ("wasm64", 64, Abi::Narrow),
    ("nvptx64", 64, Abi::Narrow),
    ("nvptx", 32, Abi::Narrow),
    ("amdgcn", 64, Abi::Narrow),
    ("spirv64", 64, Abi::Narrow),
    ("spirv32", 32, Abi::Narrow),
    ("bpf", 64, Abi::Bpf),
    ("hexagon", 32, Abi::Narrow),
    ("m68k", 32, Abi::Narrow),
    ("xtensa", 32, Abi::Narrow),
    ("msp430", 16, Abi::Narrow),
];

/// A target triple and an LLVM version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    triple: String,
    llvm: u32,
    pointer_bits: u32,
    abi: Abi,
}

impl Target {
    /// Takes a triple as LLVM or rustc spells it, and an LLVM major version from 16 to 22.
    pub fn new(triple: &str, llvm: u32) -> Result<Self, Error> {
        if !(16..=22).contains(&llvm) {
            return Err(Error::UnknownVersion(llvm));
        }
        let &(_, mut pointer_bits, mut abi) = ARCHITECTURES
            .iter()
            .find(|row| triple.starts_with(row.0))
            .ok_or_else(|| Error::UnknownTarget(triple.into()))?;
        let names = |starts: &[&str]| {
            triple.split('-').skip(1).any(|part| starts.iter().any(|start| part.starts_with(start)))
        };
        let is_x86_64 = triple.starts_with("x86_64") || triple.starts_with("amd64");
        if is_x86_64 && names(&["windows", "win32", "mingw", "cygwin", "uefi"]) {
            abi = Abi::Win64;
        }
        let darwin = ["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "driverkit"];
        if abi == Abi::Aapcs64 && names(&darwin) {
            abi = Abi::Narrow;
        }
        if names(&["gnux32", "muslx32", "gnuabin32", "muslabin32", "gnu_ilp32"]) {
            pointer_bits = 32;
        }
        Ok(Self { triple: triple.into(), llvm, pointer_bits, abi })
    }

    /// The triple, as it was given.
    pub fn triple(&self) -> &str {
        &self.triple
    }

    /// The LLVM major version.
    pub fn llvm(&self) -> u32 {
        self.llvm
    }

    /// The width of `ptr`, `usize` and `isize`.
    pub fn pointer_bits(&self) -> u32 {
        self.pointer_bits
    }

    /// [`Kind::SignExt`] or [`Kind::ZeroExt`], if clang gives one to the C type on this slot.
    pub fn extension(&self, ty: &Type, slot: Slot) -> Option<Kind> {
        let (bits, by_sign) = self.integer(ty)?;
        // Where they are 16 bits wide, they are C's `int`, and not narrower than it.
        if bits == 16 && matches!(ty, Type::Isize | Type::Usize) {
            return None;
        }
        let is_result = slot == Slot::Result;
        let (widest, has_signed_32) = match self.abi {
            Abi::Aapcs64 => (0, false),
            Abi::Bpf if is_result => (0, false),
            Abi::Win64 => (1, false),
            Abi::Narrow | Abi::Bpf => (16, false),
            Abi::Wide => (32, false),
            Abi::Mips { is_o32: true } if is_result => (16, false),
            Abi::Mips { .. } if !is_result => (64, true),
            Abi::Signed32 | Abi::Mips { .. } => (32, true),
        };
        (bits <= widest).then_some(if bits == 32 && has_signed_32 {
            Kind::SignExt
        } else {
            by_sign
        })
    }

    /// Whether C functions follow the x86-64 convention of Windows.
    pub(super) fn is_win64(&self) -> bool {
        self.abi == Abi::Win64
    }

    /// As `extension`, with the three places where LLVM's OpenMP builder departs from clang.
    pub(super) fn openmp_extension(&self, ty: &Type, slot: Slot) -> Option<Kind> {
        match (self.integer(ty)?.0, self.abi) {
            (64, _) => None,
            (32, Abi::Mips { .. }) if slot == Slot::Result => None,
            (32, _) if self.triple.starts_with("loongarch") => Some(Kind::SignExt),
            _ => self.extension(ty, slot),
        }
    }

    /// An integer's width, and the extension that keeps its value.
    fn integer(&self, ty: &Type) -> Option<(u32, Kind)> {
        let by_sign = if ty.is_signed()? { Kind::SignExt } else { Kind::ZeroExt };
        match ty.to_llvm(self.pointer_bits) {
            super::LlvmType::Integer(bits) => Some((bits, by_sign)),
            _ => None,
        }
    }
}
