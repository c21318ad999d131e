//! Reads a triple, as LLVM or rustc spells it, from a table of rows for each of its parts.

/// A family of processors. Its members differ in width and in byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arch {
    X86,
    X86_64,
    Arm,
    AArch64,
    /// AArch64 code that follows x86-64's rules in places, to run beside it on Windows.
    Arm64Ec,
    RiscV32,
    RiscV64,
    LoongArch32,
    LoongArch64,
    S390x,
    PowerPc,
    PowerPc64,
    Sparc,
    Sparc64,
    Mips,
    Mips64,
    Wasm32,
    Wasm64,
    Nvptx,
    AmdGpu,
    SpirV,
    Bpf,
    Csky,
    Hexagon,
    M68k,
    Msp430,
    Ve,
    XCore,
    Xtensa,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Os {
    /// Android too.
    Linux,
    /// Each of Apple's systems.
    Darwin,
    /// Under MinGW and Cygwin too.
    Windows,
    Uefi,
    Bsd,
    Wasi,
    Emscripten,
    /// The PlayStation 3's, which has 32-bit pointers on a 64-bit processor.
    Lv2,
    /// Bare metal, or a system that has no row.
    Other,
}

/// The C library or the tool chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Env {
    /// On Windows, this is MinGW.
    Gnu,
    Musl,
    Android,
    Msvc,
    Cygwin,
    Other,
}

const LITTLE_ENDIAN: bool = false;
const BIG_ENDIAN: bool = true;

/// The family, the width of a pointer, the byte order, and the names. A name that ends in `*` may
/// go on with a version or with extensions. The first match counts.
const ARCHITECTURES: &[(Arch, u32, bool, &str)] = &[
    (Arch::X86_64, 64, LITTLE_ENDIAN, "x86_64 x86_64h amd64"),
    (Arch::X86, 32, LITTLE_ENDIAN, "i386 i486 i586 i686 i786 i886 i986"),
    (Arch::AArch64, 64, LITTLE_ENDIAN, "aarch64 aarch64_lfi aarch64v8r arm64 arm64e"),
    (Arch::AArch64, 64, BIG_ENDIAN, "aarch64_be"),
    (Arch::AArch64, 32, LITTLE_ENDIAN, "aarch64_32 arm64_32"),
    (Arch::Arm64Ec, 64, LITTLE_ENDIAN, "arm64ec"),
    (Arch::Arm, 32, BIG_ENDIAN, "armeb armebv* thumbeb thumbebv* xscaleeb"),
    (Arch::Arm, 32, LITTLE_ENDIAN, "arm armv* thumb thumbv* xscale"),
    (Arch::RiscV32, 32, BIG_ENDIAN, "riscv32be"),
    (Arch::RiscV32, 32, LITTLE_ENDIAN, "riscv32 riscv32e* riscv32g* riscv32i*"),
    (Arch::RiscV64, 64, BIG_ENDIAN, "riscv64be"),
    (Arch::RiscV64, 64, LITTLE_ENDIAN, "riscv64 riscv64a2* riscv64g* riscv64i*"),
    (Arch::LoongArch32, 32, LITTLE_ENDIAN, "loongarch32"),
    (Arch::LoongArch64, 64, LITTLE_ENDIAN, "loongarch64"),
    (Arch::S390x, 64, BIG_ENDIAN, "s390x systemz"),
    (Arch::PowerPc, 32, BIG_ENDIAN, "powerpc powerpcspe ppc ppc32"),
    (Arch::PowerPc, 32, LITTLE_ENDIAN, "powerpcle ppcle ppc32le"),
    (Arch::PowerPc64, 64, BIG_ENDIAN, "powerpc64 ppc64 ppu"),
    (Arch::PowerPc64, 64, LITTLE_ENDIAN, "powerpc64le ppc64le"),
    (Arch::Sparc, 32, BIG_ENDIAN, "sparc"),
    (Arch::Sparc, 32, LITTLE_ENDIAN, "sparcel"),
    (Arch::Sparc64, 64, BIG_ENDIAN, "sparcv9 sparc64"),
    (Arch::Mips, 32, BIG_ENDIAN, "mips mipseb mipsr6 mipsisa32r6 mipsallegrex"),
    (Arch::Mips, 32, LITTLE_ENDIAN, "mipsel mipsr6el mipsisa32r6el mipsallegrexel"),
    (Arch::Mips64, 64, BIG_ENDIAN, "mips64 mips64eb mips64r6 mipsisa64r6 mipsn32 mipsn32r6"),
    (Arch::Mips64, 64, LITTLE_ENDIAN, "mips64el mips64r6el mipsisa64r6el mipsn32el mipsn32r6el"),
    (Arch::Wasm32, 32, LITTLE_ENDIAN, "wasm32 wasm32v1"),
    (Arch::Wasm64, 64, LITTLE_ENDIAN, "wasm64"),
    (Arch::Nvptx, 32, LITTLE_ENDIAN, "nvptx"),
    (Arch::Nvptx, 64, LITTLE_ENDIAN, "nvptx64"),
    (Arch::AmdGpu, 64, LITTLE_ENDIAN, "amdgcn amdgpu*"),
    (Arch::SpirV, 32, LITTLE_ENDIAN, "spirv32 spirv32v1*"),
    (Arch::SpirV, 64, LITTLE_ENDIAN, "spirv64 spirv64v1*"),
    (Arch::Bpf, 64, LITTLE_ENDIAN, "bpf bpfel bpf_le"),
    (Arch::Bpf, 64, BIG_ENDIAN, "bpfeb bpf_be"),
    (Arch::Csky, 32, LITTLE_ENDIAN, "csky"),
    (Arch::Hexagon, 32, LITTLE_ENDIAN, "hexagon"),
    (Arch::M68k, 32, BIG_ENDIAN, "m68k"),
    (Arch::Msp430, 16, LITTLE_ENDIAN, "msp430"),
    (Arch::Ve, 64, LITTLE_ENDIAN, "ve"),
    (Arch::XCore, 32, LITTLE_ENDIAN, "xcore"),
    (Arch::Xtensa, 32, LITTLE_ENDIAN, "xtensa"),
];

const SYSTEMS: &[(Os, &str)] = &[
    (Os::Linux, "linux*"),
    (Os::Darwin, "darwin* macos* ios* tvos* watchos* xros* visionos* bridgeos* driverkit*"),
    (Os::Windows, "windows* win32* mingw* cygwin* msys*"),
    (Os::Uefi, "uefi*"),
    (Os::Bsd, "freebsd* netbsd* openbsd* dragonfly*"),
    (Os::Wasi, "wasi*"),
    (Os::Emscripten, "emscripten*"),
    (Os::Lv2, "lv2*"),
];

/// A bare `windows` means MSVC, so that row is the last.
const ENVIRONMENTS: &[(Env, &str)] = &[
    (Env::Cygwin, "cygwin* cygnus msys*"),
    (Env::Gnu, "gnu* mingw*"),
    (Env::Musl, "musl*"),
    (Env::Android, "android*"),
    (Env::Other, "itanium"),
    (Env::Msvc, "msvc* windows* win32*"),
];

/// The parts that give a 64-bit processor 32-bit pointers.
const NARROW_POINTERS: &[(Arch, &str)] = &[
    (Arch::X86_64, "gnux32 muslx32"),
    (Arch::AArch64, "gnu_ilp32"),
    (Arch::Mips64, "gnuabin32 muslabin32"),
    (Arch::PowerPc64, "lv2*"),
];

/// The parts that keep a `double` out of the floating-point registers.
const SOFT_FLOAT: &str = "softfloat gnusf muslsf gnuf32 muslf32";

/// What a triple says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Platform {
    pub arch: Arch,
    pub os: Os,
    pub env: Env,
    pub pointer_bits: u32,
    pub is_big_endian: bool,
    /// Whether a `double` may travel in a floating-point register, where the family has a choice.
    pub is_hard_float: bool,
}

impl Platform {
    /// `None` if the architecture is not known. As in LLVM, the other parts may stand in any order.
    pub(crate) fn of(triple: &str) -> Option<Self> {
        let (name, rest) = triple.split_once('-').unwrap_or((triple, ""));
        let &(arch, bits, is_big_endian, _) =
            ARCHITECTURES.iter().find(|row| is_among(name, row.3))?;
        let has = |names: &str| rest.split('-').any(|part| is_among(part, names));
        let os = SYSTEMS.iter().find(|row| has(row.1)).map_or(Os::Other, |row| row.0);
        let env = ENVIRONMENTS.iter().find(|row| has(row.1)).map_or(Env::Other, |row| row.0);
        // LLVM takes `mipsn32` for the name of an ABI only where nothing follows it.
        let is_narrow = NARROW_POINTERS.iter().any(|row| row.0 == arch && has(row.1))
            || (rest.is_empty() && name.starts_with("mipsn32"));
        let is_hard_float = match arch {
            Arch::Arm => rest.contains("eabihf") || os == Os::Windows,
            // rustc names the extensions, and clang assumes them under an operating system.
            Arch::RiscV32 | Arch::RiscV64 => match &name["riscv64".len()..] {
                "" | "be" => os != Os::Other,
                extensions => extensions.contains(['g', 'd']) || extensions.starts_with("a2"),
            },
            _ => !has(SOFT_FLOAT),
        };
        Some(Self {
            arch,
            os,
            env,
            pointer_bits: if is_narrow { 32 } else { bits },
            is_big_endian: is_big_endian || (arch == Arch::Arm && name.ends_with("eb")),
            is_hard_float,
        })
    }

    /// A scalar is aligned to its size, up to this. `None` where the rule is another, or unknown.
    pub fn widest_align(self) -> Option<u64> {
        match (self.arch, self.os) {
            (Arch::X86, Os::Windows) | (Arch::S390x, Os::Linux) => Some(8),
            (Arch::X86, Os::Linux | Os::Bsd) => Some(4),
            (Arch::Arm, Os::Darwin | Os::Bsd) => None,
            (Arch::PowerPc | Arch::PowerPc64, Os::Linux | Os::Bsd) => Some(16),
            (Arch::X86_64 | Arch::Arm | Arch::AArch64 | Arch::Mips | Arch::Mips64, _) => Some(16),
            (Arch::RiscV32 | Arch::RiscV64 | Arch::LoongArch32 | Arch::LoongArch64, _) => Some(16),
            (Arch::Sparc | Arch::Sparc64 | Arch::Wasm32 | Arch::Wasm64, _) => Some(16),
            _ => None,
        }
    }

    /// Whether C functions follow the x86-64 convention of Windows.
    pub fn is_win64(self) -> bool {
        self.arch == Arch::X86_64 && matches!(self.os, Os::Windows | Os::Uefi)
    }
}

pub(crate) fn is_among(part: &str, names: &str) -> bool {
    // A target takes hundreds of these, and `str::split` is slow to start.
    names.as_bytes().split(|&byte| byte == b' ').any(|name| match name {
        [start @ .., b'*'] => part.as_bytes().starts_with(start),
        _ => part.as_bytes() == name,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_relatives_differ() {
        let of = |triple| Platform::of(triple).unwrap();
        assert_eq!(of("x86_64-pc-windows").env, Env::Msvc);
        assert_eq!(of("x86_64-w64-mingw32"), of("x86_64-pc-windows-gnu"));
        assert_eq!(of("x86_64-pc-msys"), of("x86_64-pc-windows-cygnus"));
        assert_eq!(of("arm64-apple-bridgeos9.0").os, Os::Darwin);
        assert_eq!(of("x86_64-linux-gnux32").pointer_bits, 32);
        assert_eq!(of("x86_64-linux-gnuabin32").pointer_bits, 64);
        assert!(of("armv7eb-linux-gnueabi").is_big_endian && !of("ppc64le-linux").is_big_endian);
        for hard in ["armv7-linux-musleabihf", "riscv64-linux", "riscv64gc-unknown-none-elf"] {
            assert!(of(hard).is_hard_float, "{hard}");
        }
        for soft in ["armv7-linux-gnueabi", "riscv64imac-linux", "loongarch64-linux-gnusf"] {
            assert!(!of(soft).is_hard_float, "{soft}");
        }
    }

    #[test]
    fn a_name_that_only_starts_like_an_architecture_is_unknown() {
        for triple in ["armada-linux", "x86_644-linux", "mipsy", "sparkle", "ppc46", "vex", ""] {
            assert_eq!(Platform::of(triple), None, "{triple}");
        }
    }
}
