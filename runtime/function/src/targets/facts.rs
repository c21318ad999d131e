//! What a condition can ask of a target, in the words of Rust's `cfg`.

use super::systems::{ENVIRONMENTS, SYSTEMS};
use super::triple::{Arch, Platform, is_among};

/// What a condition may test.
pub const FACT_KEYS: [&str; 7] = [
    "target_arch",
    "target_os",
    "target_env",
    "target_family",
    "target_pointer_width",
    "target_endian",
    "target_abi",
];

const ARCHITECTURES: &str = "x86 x86_64 arm aarch64 arm64ec riscv32 riscv64 loongarch32 loongarch64 s390x powerpc \
    powerpc64 sparc sparc64 mips mips32r6 mips64 mips64r6 wasm32 wasm64 nvptx nvptx64 amdgpu spirv bpf csky \
    hexagon m68k msp430 ve xcore xtensa";
/// A target may be in two families. Those that share one are neighbours, so that a test is a range.
const FAMILIES: &[&str] = &["windows", "unix", "unix,wasm", "wasm", NO_VALUE];
/// rustc has more, which a triple does not tell.
const ABIS: &[&str] = &["eabi", "eabihf", "softfloat", NO_VALUE];
/// Stands for each value that no test can name.
const NO_VALUE: &str = "?";

/// A target's value for each of [`FACT_KEYS`], as its position among the values of that key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts([u8; FACT_KEYS.len()]);

/// `target_os = "linux"`: the position of a key, and the values of that for which the test holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub(crate) key: u8,
    pub(crate) first: u8,
    pub(crate) last: u8,
}

/// The values that the key at a position can have. If one is listed twice, its first position
/// counts.
fn values(key: usize) -> impl Iterator<Item = &'static str> + Clone {
    let listed = [&[][..], &[], &[], FAMILIES, &["16", "32", "64"], &["little", "big"], ABIS][key];
    let systems = SYSTEMS.iter().filter(move |_| key == 1).map(|row| row.0);
    let environments = SYSTEMS.iter().filter(move |_| key == 2).flat_map(|row| row.3);
    let architectures = ARCHITECTURES.split(' ').take_while(move |_| key == 0);
    listed.iter().chain(environments).copied().chain(systems).chain(architectures)
}

impl Test {
    /// `None` if no target has this value for the key at a position.
    pub fn new(key: usize, value: &str) -> Option<Self> {
        let has = |each: &str| each != NO_VALUE && each.split(',').any(|part| part == value);
        let first = values(key).position(has)?;
        let last = first + values(key).skip(first + 1).take_while(|each| has(each)).count();
        Some(Self { key: key as u8, first: first as u8, last: last as u8 })
    }

    /// The values that a test of the key at a position can name. Some stand twice.
    pub fn values(key: usize) -> impl Iterator<Item = &'static str> {
        values(key).filter(move |value| Self::new(key, value).is_some())
    }
}

impl Facts {
    /// A system that has no row is `unknown`.
    pub(super) fn new(triple: &str, platform: &Platform) -> Self {
        let (name, rest) = triple.split_once('-').unwrap_or((triple, ""));
        let has = |names: &str| rest.split('-').any(|part| is_among(part, names));
        let system = SYSTEMS.iter().find(|row| has(row.1));
        let &(os, _, family, environments, _) = system.unwrap_or(&SYSTEMS[SYSTEMS.len() - 1]);
        let arch = architecture(platform.arch, name);
        let is_named = |environment: &&&str| {
            // Apple's devices have no x86, so that can only be their simulator.
            (**environment == "sim" && arch.starts_with("x86"))
                || ENVIRONMENTS.iter().any(|row| row.0 == **environment && has(row.1))
        };
        let environment =
            environments.iter().find(is_named).unwrap_or(&environments[environments.len() - 1]);
        // The family `wasm` comes with the processor, and beside any other.
        let family = match (family, arch.starts_with("wasm")) {
            ("unix", true) => "unix,wasm",
            (_, true) => "wasm",
            ("", false) => NO_VALUE,
            (family, false) => family,
        };
        let width = match platform.pointer_bits {
            16 => "16",
            32 => "32",
            _ => "64",
        };
        let abi = match platform.arch {
            Arch::Arm if rest.contains("eabihf") || has("3ds vex") => "eabihf",
            Arch::Arm if rest.contains("eabi") => "eabi",
            _ if has("softfloat") => "softfloat",
            _ => NO_VALUE,
        };
        let own = [
            arch,
            os,
            environment,
            family,
            width,
            if platform.is_big_endian { "big" } else { "little" },
            abi,
        ];
        Self(core::array::from_fn(|key| {
            values(key).position(|it| it == own[key]).expect("each value is listed") as u8
        }))
    }

    /// Whether a test holds.
    #[inline]
    pub const fn has(self, test: Test) -> bool {
        let value = self.0[test.key as usize];
        test.first <= value && value <= test.last
    }

    /// The value for the key at a position, if just one test can name it.
    pub fn value(self, key: usize) -> Option<&'static str> {
        values(key).nth(self.0[key].into()).filter(|value| Test::new(key, value).is_some())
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
