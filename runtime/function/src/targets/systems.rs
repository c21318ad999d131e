//! The operating systems that rustc knows, and a triple for each sort of target.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The processors that run an operating system, as a triple starts.
const PROCESSORS: &str = "x86_64 i686 aarch64 armv7 riscv64 riscv32 loongarch64 loongarch32 s390x \
    powerpc64 powerpc sparc64 sparc mips64 mips mipsisa64r6 mipsisa32r6 csky hexagon m68k ve xtensa";
const COMMON: &str = "x86_64 i686 aarch64 armv7";
const EMBEDDED: &str = "x86_64 i686 aarch64 armv7 riscv64 riscv32 powerpc64 powerpc sparc64 xtensa";
/// Those that run without one.
const OTHERS: &str = "wasm32 wasm64 bpf msp430 xcore nvptx64 nvptx amdgcn spirv64 spirv32";

/// A `target_os`, the parts of a triple that name it, its `target_family`, its values of
/// `target_env` with the default last, and the processors that it runs on. The first match counts.
pub(super) const SYSTEMS: &[(&str, &str, &str, &[&str], &str)] = &[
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
pub(super) const ENVIRONMENTS: &[(&str, &str)] = &[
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

/// The processors that come in both byte orders, as each order starts a triple.
const TWINS: &[(&str, &str)] = &[
    ("aarch64", "aarch64_be"),
    ("armv7", "armebv7"),
    ("riscv64", "riscv64be"),
    ("riscv32", "riscv32be"),
    ("powerpc64", "powerpc64le"),
    ("powerpc", "powerpcle"),
    ("sparc", "sparcel"),
    ("mips64", "mips64el"),
    ("mips", "mipsel"),
    ("mipsisa64r6", "mipsisa64r6el"),
    ("mipsisa32r6", "mipsisa32r6el"),
    ("bpf", "bpfeb"),
];

/// A triple for each sort of target that exists, the best known first. `with_variants` adds those
/// that differ from another only in `target_endian` or `target_abi`.
pub fn possible_triples(with_variants: bool) -> Vec<String> {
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
    if with_variants {
        let twin = |triple: &String| {
            let (processor, rest) = triple.split_once('-')?;
            Some(format!("{}-{rest}", TWINS.iter().find(|row| row.0 == processor)?.1))
        };
        triples.extend(triples.iter().filter_map(twin).collect::<Vec<_>>());
        let with_abis = |triple: &String| {
            let is_arm = triple.starts_with("armv") || triple.starts_with("armeb");
            let abis: &[&str] =
                if is_arm { &["newlibeabihf", "newlibeabi"] } else { &["softfloat"] };
            abis.iter().map(|abi| format!("{triple}-{abi}")).collect::<Vec<_>>()
        };
        triples.extend(triples.iter().flat_map(with_abis).collect::<Vec<_>>());
    }
    triples
}
