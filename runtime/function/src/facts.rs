//! What a condition can ask of a target, in the words of Rust's `cfg`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Target;
use super::text::{after, bytes_after, equal};
use super::triple::{Arch, Platform, is_among};

/// What a condition may test.
pub const FACT_KEYS: [&str; 5] =
    ["target_arch", "target_os", "target_env", "target_family", "target_pointer_width"];

/// The processors that run an operating system, as a triple starts.
const PROCESSORS: &str = "x86_64 i686 aarch64 armv7 riscv64 riscv32 loongarch64 loongarch32 s390x \
    powerpc64 powerpc sparc64 sparc mips64 mips mipsisa64r6 mipsisa32r6 csky hexagon m68k ve xtensa";
const COMMON: &str = "x86_64 i686 aarch64 armv7";
const EMBEDDED: &str = "x86_64 i686 aarch64 armv7 riscv64 riscv32 powerpc64 powerpc sparc64 xtensa";
/// Those that run without one.
const OTHERS: &str = "wasm32 wasm64 bpf msp430 xcore nvptx64 nvptx amdgcn spirv64 spirv32";

/// A `target_os`, the parts of a triple that name it, its `target_family`, its values of
/// `target_env` with the default last, and the processors that it runs on. The first match counts.
const SYSTEMS: &[(&str, &str, &str, &[&str], &str)] = &[
    ("android", "android*", "unix", &[""], "x86_64 i686 aarch64 armv7 riscv64 mips64 mips"),
    ("linux", "linux*", "unix", &["musl", "ohos", "uclibc", "", "gnu"], PROCESSORS),
    ("cygwin", "cygwin* cygnus msys*", "unix", &[""], "x86_64 i686"),
    ("windows", "windows* win32* mingw*", "windows", &["gnu", "", "msvc"], COMMON),
    ("macos", "darwin* macos*", "unix", &[""], "x86_64 i686 aarch64"),
    ("ios", "ios*", "unix", &["macabi", "sim", ""], COMMON),
    ("tvos", "tvos*", "unix", &["sim", ""], "x86_64 aarch64"),
    ("watchos", "watchos*", "unix", &["sim", ""], "x86_64 i686 aarch64 armv7 arm64_32"),
    ("visionos", "visionos* xros*", "unix", &["sim", ""], "aarch64"),
    ("freebsd", "freebsd*", "unix", &[""], PROCESSORS),
    ("netbsd", "netbsd*", "unix", &[""], PROCESSORS),
    ("openbsd", "openbsd*", "unix", &[""], PROCESSORS),
    ("dragonfly", "dragonfly*", "unix", &[""], "x86_64"),
    ("solaris", "solaris*", "unix", &[""], "x86_64 i686 sparc64 sparc"),
    ("illumos", "illumos", "unix", &[""], "x86_64 aarch64"),
    ("aix", "aix*", "unix", &[""], "powerpc64 powerpc"),
    ("fuchsia", "fuchsia", "unix", &[""], "x86_64 aarch64 riscv64"),
    ("haiku", "haiku", "unix", &[""], EMBEDDED),
    ("hurd", "hurd", "unix", &["gnu"], "x86_64 i686"),
    ("redox", "redox", "unix", &["relibc"], "x86_64 i686 aarch64 riscv64"),
    ("managarm", "managarm", "unix", &["mlibc"], "x86_64 aarch64 riscv64"),
    ("nto", "nto", "unix", &["nto70", "nto71_iosock", "nto71", "nto80"], COMMON),
    ("vxworks", "vxworks*", "unix", &["gnu"], EMBEDDED),
    ("nuttx", "nuttx", "unix", &[""], EMBEDDED),
    ("rtems", "rtems*", "unix", &["newlib"], EMBEDDED),
    ("espidf", "espidf", "unix", &["newlib"], "riscv32 xtensa"),
    ("l4re", "l4re", "unix", &["uclibc"], "x86_64 aarch64"),
    ("lynxos178", "lynxos178", "unix", &[""], "x86_64"),
    ("qurt", "qurt", "unix", &[""], "hexagon"),
    ("horizon", "3ds", "unix", &["newlib"], "armv7"),
    ("horizon", "switch", "", &[""], "aarch64"),
    ("vita", "vita", "unix", &["newlib"], "armv7"),
    ("emscripten", "emscripten*", "unix", &[""], "wasm32 wasm64"),
    ("wasi", "wasi*", "", &["p3", "p2", "p1"], "wasm32 wasm64"),
    ("uefi", "uefi*", "", &[""], "x86_64 i686 aarch64"),
    ("hermit", "hermit", "", &[""], "x86_64 aarch64 riscv64"),
    ("helenos", "helenos", "", &[""], EMBEDDED),
    ("trusty", "trusty", "", &[""], COMMON),
    ("solid_asp3", "solid_asp3", "", &[""], "aarch64 armv7"),
    ("teeos", "teeos", "", &[""], "aarch64"),
    ("motor", "motor", "", &[""], "x86_64"),
    ("vexos", "vex", "", &["v5"], "armv7"),
    ("psp", "psp", "", &[""], "mips"),
    ("psx", "psx", "", &[""], "mips"),
    ("xous", "xous", "", &[""], "riscv32"),
    ("zkvm", "zkvm", "", &[""], "riscv32"),
    ("cuda", "cuda", "", &[""], "nvptx64 nvptx"),
    ("amdhsa", "amdhsa", "", &[""], "amdgcn"),
    ("none", "none elf eabi*", "", &[""], PROCESSORS),
    ("none", "none", "", &[""], OTHERS),
    ("unknown", "sgx", "", &["sgx"], "x86_64"),
    ("unknown", "unknown", "", &[""], PROCESSORS),
    ("unknown", "unknown", "", &[""], OTHERS),
];

/// The parts of a triple that name a `target_env`, where a system has a choice.
const ENVIRONMENTS: &[(&str, &str)] = &[
    ("gnu", "gnu* mingw*"),
    ("msvc", "msvc*"),
    ("musl", "musl*"),
    ("ohos", "ohos*"),
    ("uclibc", "uclibc*"),
    ("", "none itanium"),
    ("macabi", "macabi"),
    ("sim", "sim*"),
    ("nto70", "qnx700"),
    ("nto71", "qnx710"),
    ("nto71_iosock", "qnx710_iosock"),
    ("p2", "wasip2"),
    ("p3", "wasip3"),
];

/// The targets that no row of [`SYSTEMS`] spells.
const RARE: &str = "arm64ec-windows-msvc arm64ec-windows-gnu wasm32-linux-musl x86_64-linux-gnux32 \
    x86_64-linux-muslx32 aarch64-linux-gnu_ilp32 mips64-linux-gnuabin32 mips64-linux-muslabin32 \
    mipsisa64r6-linux-gnuabin32 powerpc64-lv2";

/// A triple for each sort of target that exists, the best known first.
pub fn possible_triples() -> Vec<String> {
    let mut triples = Vec::new();
    // Android comes first only to be matched before Linux.
    for &(_, names, _, environments, processors) in SYSTEMS[1..].iter().chain(&SYSTEMS[..1]) {
        let first = |names: &'static str| names.split([' ', '*']).next().unwrap_or_default();
        for environment in environments.iter().rev() {
            let named = ENVIRONMENTS.iter().find(|row| row.0 == *environment);
            let is_default = environments.last() == Some(environment) && environment.is_empty();
            let last = named.filter(|_| !is_default).map(|row| format!("-{}", first(row.1)));
            let rest = format!("{}{}", first(names), last.unwrap_or_default());
            triples.extend(processors.split(' ').map(|each| format!("{each}-{rest}")));
        }
    }
    triples.extend(RARE.split(' ').map(String::from));
    triples
}

/// A target's value for each of [`FACT_KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts(pub [&'static str; 5]);

impl Facts {
    /// Those that the target found when it was made.
    pub fn of(target: &Target) -> Self {
        target.facts
    }

    /// A system that has no row is `unknown`.
    pub(super) fn new(triple: &str, platform: &Platform) -> Self {
        let (name, rest) = triple.split_once('-').unwrap_or((triple, ""));
        let has = |names: &str| rest.split('-').any(|part| is_among(part, names));
        let system = SYSTEMS.iter().find(|row| has(row.1));
        let &(os, _, family, environments, _) = system.unwrap_or(&SYSTEMS[SYSTEMS.len() - 1]);
        let arch = architecture(platform.arch, name);
        let is_named = |environment: &str| {
            // Apple's devices have no x86, so that can only be their simulator.
            (environment == "sim" && arch.starts_with("x86"))
                || ENVIRONMENTS.iter().any(|row| row.0 == environment && has(row.1))
        };
        let named = environments.iter().find(|environment| is_named(environment));
        let width = match platform.pointer_bits {
            16 => "16",
            32 => "32",
            _ => "64",
        };
        Self([arch, os, named.unwrap_or(&environments[environments.len() - 1]), family, width])
    }

    /// Whether a test holds, which is spelt `target_os=linux`.
    #[inline]
    pub const fn has(&self, test: &str) -> bool {
        // This family comes with the processor, and beside any other.
        if equal(test, "target_family=wasm") {
            return after(self.0[0], "wasm").is_some();
        }
        let mut index = 0;
        while index < FACT_KEYS.len() {
            if let Some([b'=', value @ ..]) =
                bytes_after(test.as_bytes(), FACT_KEYS[index].as_bytes())
            {
                return matches!(bytes_after(value, self.0[index].as_bytes()), Some([]));
            }
            index += 1;
        }
        false
    }

    /// Those bits of `mentioned` whose test holds.
    pub(super) const fn holding(&self, tests: &[&str], mentioned: u64) -> u64 {
        let (mut holding, mut left) = (0, mentioned);
        while left != 0 {
            let position = left.trailing_zeros();
            holding |= (self.has(tests[position as usize]) as u64) << position;
            left &= left - 1;
        }
        holding
    }
}

fn architecture(arch: Arch, name: &str) -> &'static str {
    match arch {
        Arch::X86 => "x86",
        Arch::X86_64 => "x86_64",
        Arch::Arm => "arm",
        Arch::AArch64 => "aarch64",
        Arch::Arm64Ec => "arm64ec",
        Arch::RiscV32 => "riscv32",
        Arch::RiscV64 => "riscv64",
        Arch::LoongArch32 => "loongarch32",
        Arch::LoongArch64 => "loongarch64",
        Arch::S390x => "s390x",
        Arch::PowerPc => "powerpc",
        Arch::PowerPc64 => "powerpc64",
        Arch::Sparc => "sparc",
        Arch::Sparc64 => "sparc64",
        Arch::Mips if name.contains("r6") => "mips32r6",
        Arch::Mips => "mips",
        Arch::Mips64 if name.contains("r6") => "mips64r6",
        Arch::Mips64 => "mips64",
        Arch::Wasm32 => "wasm32",
        Arch::Wasm64 => "wasm64",
        Arch::Nvptx if name == "nvptx" => "nvptx",
        Arch::Nvptx => "nvptx64",
        Arch::AmdGpu => "amdgpu",
        Arch::SpirV => "spirv",
        Arch::Bpf => "bpf",
        Arch::Csky => "csky",
        Arch::Hexagon => "hexagon",
        Arch::M68k => "m68k",
        Arch::Msp430 => "msp430",
        Arch::Ve => "ve",
        Arch::XCore => "xcore",
        Arch::Xtensa => "xtensa",
    }
}
