//! Tests of the target, as the preprocessor makes them.

use attrgen_functions::model::Tables;
use attrgen_functions::model::conditions::{Condition, Test};

/// A key, a value, and the test for it. `{NAME}` is short for `defined(NAME)`.
const TESTS: &[(&str, &str, &str)] = &[
    ("arch", "x86_64", "({__x86_64__} || {_M_X64}) && !{_M_ARM64EC}"),
    ("arch", "x86", "{__i386__} || {_M_IX86}"),
    ("arch", "aarch64", "({__aarch64__} || {_M_ARM64}) && !{_M_ARM64EC}"),
    ("arch", "arm64ec", "{_M_ARM64EC}"),
    ("arch", "arm", "{__arm__} || {_M_ARM}"),
    ("arch", "riscv32", "{__riscv} && __riscv_xlen == 32"),
    ("arch", "riscv64", "{__riscv} && __riscv_xlen == 64"),
    ("arch", "loongarch32", "{__loongarch__} && __loongarch_grlen == 32"),
    ("arch", "loongarch64", "{__loongarch__} && __loongarch_grlen == 64"),
    ("arch", "s390x", "{__s390x__}"),
    ("arch", "powerpc", "{__powerpc__} && !{__powerpc64__}"),
    ("arch", "powerpc64", "{__powerpc64__}"),
    ("arch", "sparc", "{__sparc__} && !{__arch64__}"),
    ("arch", "sparc64", "{__sparc__} && {__arch64__}"),
    ("arch", "wasm32", "{__wasm32__}"),
    ("arch", "wasm64", "{__wasm64__}"),
    ("os", "linux", "{__linux__} && !{__ANDROID__}"),
    ("os", "android", "{__ANDROID__}"),
    ("os", "windows", WINDOWS),
    ("os", "cygwin", "{__CYGWIN__}"),
    ("os", "macos", "{__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__}"),
    ("os", "ios", "{__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__}"),
    ("os", "tvos", "{__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__}"),
    ("os", "watchos", "{__ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__}"),
    ("os", "visionos", "{TARGET_OS_VISION} && TARGET_OS_VISION"),
    ("os", "freebsd", "{__FreeBSD__}"),
    ("os", "netbsd", "{__NetBSD__}"),
    ("os", "openbsd", "{__OpenBSD__}"),
    ("os", "dragonfly", "{__DragonFly__}"),
    ("os", "fuchsia", "{__Fuchsia__}"),
    ("os", "haiku", "{__HAIKU__}"),
    ("os", "aix", "{_AIX}"),
    ("os", "emscripten", "{__EMSCRIPTEN__}"),
    ("os", "wasi", "{__wasi__}"),
    ("os", "uefi", "{__UEFI__}"),
    ("env", "msvc", "{_WIN32} && {_MSC_VER} && !{__UEFI__}"),
    ("env", "gnu", "{__MINGW32__} || ({__GLIBC__} && !{__UCLIBC__})"),
    // musl has no macro of its own.
    ("env", "musl", "{__linux__} && !{__GLIBC__} && !{__ANDROID__} && !{__OHOS__}"),
    ("family", "windows", WINDOWS),
    ("family", "unix", "{__unix__} || {__APPLE__} || {_AIX} || {__HAIKU__} || {__Fuchsia__}"),
    ("family", "wasm", "{__wasm__}"),
    ("pointer_width", "16", "UINTPTR_MAX == 0xFFFF"),
    ("pointer_width", "32", "UINTPTR_MAX == 0xFFFFFFFF"),
    ("pointer_width", "64", "UINTPTR_MAX > 0xFFFFFFFF"),
    ("endian", "big", "{__BYTE_ORDER__} && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__"),
    ("endian", "little", "!{__BYTE_ORDER__} || __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__"),
    ("abi", "eabi", "{__ARM_EABI__} && !{__ARM_PCS_VFP}"),
    ("abi", "eabihf", "{__ARM_EABI__} && {__ARM_PCS_VFP}"),
];
const WINDOWS: &str = "{_WIN32} && !{__CYGWIN__} && !{__UEFI__}";

/// Macros whose absence proves nothing on some targets, each with the test for those targets.
const DOUBTS: &[(&str, &str)] = &[
    // Only the C library's own headers say which library it is.
    ("__GLIBC__", "defined(__linux__) && !__STDC_HOSTED__"),
    // An older clang leaves this one to `TargetConditionals.h`.
    ("TARGET_OS_VISION", "defined(__APPLE__) && !defined(TARGET_OS_VISION)"),
];

fn name(test: &Test) -> String {
    format!("ATTRGEN_{}_{}", test.key, test.value).to_ascii_uppercase()
}

/// What follows an `#if`.
pub(super) fn spelt(tables: &Tables, condition: &Condition) -> String {
    condition.spelt(&|bit| tables.tests.list.iter().filter(|it| it.bit == bit).map(name).collect())
}

/// Defines a macro as 0 or 1 for each of these tests, unless the header's user has. Where the
/// compiler cannot tell, the user must.
pub(super) fn detection(tables: &Tables, used: u64) -> String {
    let define = |test: &Test| {
        let (name, key) = (name(test), test.key.trim_start_matches("target_"));
        let ask = format!("#error \"define {name} as 0 or 1\"\n");
        let Some(row) = TESTS.iter().find(|row| (row.0, row.1) == (key, &test.value)) else {
            // A target has one value for a key, so it lacks this one if it is known to have
            // another.
            let others = TESTS
                .iter()
                .filter(|row| row.0 == key && row.1 != "musl")
                .map(|row| format!("({})", expanded(row.2)));
            let others = others.collect::<Vec<_>>().join(" || \\\n    ");
            return format!(
                "#ifndef {name}\n#if {others}\n#define {name} 0\n#else\n{ask}#endif\n#endif\n\n"
            );
        };
        let start = match DOUBTS.iter().find(|(needed, _)| row.2.contains(needed)) {
            Some((_, doubt)) => format!("#if {doubt}\n{ask}#elif"),
            None => "#if".to_owned(),
        };
        let test = expanded(row.2);
        format!(
            "#ifndef {name}\n{start} {test}\n#define {name} 1\n#else\n#define {name} 0\n#endif\n#endif\n\n"
        )
    };
    tables.tests.list.iter().filter(|test| test.bit & used != 0).map(define).collect()
}

fn expanded(test: &str) -> String {
    test.replace('{', "defined(").replace('}', ")")
}
