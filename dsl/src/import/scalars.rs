//! The table's types for the scalars of C, C++ and Rust, by their names in debug information.

use attrgen_runtime::function::Type;

/// Why a row or a type holds only on the module's target.
pub(super) type Reason = String;

/// The names of C's library that stand for a different integer from one target to the next. So does
/// each that starts with one of [`VARYING_PREFIXES`].
const VARYING: &[&str] = &[
    "blkcnt_t",
    "blksize_t",
    "clock_t",
    "clockid_t",
    "dev_t",
    "gid_t",
    "ino_t",
    "mode_t",
    "nfds_t",
    "nlink_t",
    "off_t",
    "pid_t",
    "rlim_t",
    "socklen_t",
    "suseconds_t",
    "time_t",
    "uid_t",
    "va_list",
    "wchar_t",
    "wint_t",
];
const VARYING_PREFIXES: &[&str] = &["__", "int_fast", "uint_fast", "pthread_"];

/// What a typedef of C's library means on every target. `None` for any other name.
pub(super) fn of_typedef(name: &str) -> Option<Type> {
    // glibc and Linux have `__uint32_t` and `__u32`, and the BSDs `u_int32_t`.
    let name = name.trim_start_matches('_').replace("u_int", "uint").replace("_least", "");
    Some(match name.strip_suffix("_t").unwrap_or(&name) {
        "size" | "uintptr" if name.ends_with("_t") => Type::Usize,
        "ssize" | "intptr" | "ptrdiff" if name.ends_with("_t") => Type::Isize,
        "int8" | "s8" => Type::I8,
        "int16" | "s16" => Type::I16,
        "int32" | "s32" => Type::I32,
        "int64" | "s64" | "intmax" => Type::I64,
        "int128" => Type::I128,
        "uint8" | "u8" => Type::U8,
        "uint16" | "u16" => Type::U16,
        "uint32" | "u32" => Type::U32,
        "uint64" | "u64" | "uintmax" => Type::U64,
        "uint128" => Type::U128,
        _ => return None,
    })
}

/// Why a type of this name may differ between targets, if it may.
pub(super) fn variation(name: &str) -> Option<Reason> {
    let varies = VARYING.contains(&name) || VARYING_PREFIXES.iter().any(|it| name.starts_with(it));
    varies.then(|| format!("`{name}` differs from one target to the next"))
}

/// A type that its language has built in. `encoding` is DWARF's, such as `DW_ATE_signed`.
pub(super) fn of_basic(name: &str, encoding: &str, bits: u64) -> Option<Type> {
    Some(match (name, encoding.strip_prefix("DW_ATE_")?, bits) {
        ("usize", ..) => Type::Usize,
        ("isize", ..) => Type::Isize,
        ("char", _, 8) => Type::CChar,
        ("int", ..) => Type::CInt,
        ("unsigned int", ..) => Type::CUint,
        ("long" | "long int", ..) => Type::CLong,
        ("unsigned long" | "long unsigned int", ..) => Type::CUlong,
        ("long double", ..) => Type::CLongDouble,
        ("_Float16" | "f16", ..) => Type::F16,
        (_, "boolean", 8) => Type::Bool,
        (_, "float", 32) => Type::F32,
        (_, "float", 64) => Type::F64,
        (_, "complex_float", 64) => Type::Complex(Box::new(Type::F32)),
        (_, "complex_float", 128) => Type::Complex(Box::new(Type::F64)),
        (_, "complex_float", _) => Type::Complex(Box::new(Type::CLongDouble)),
        (_, "signed" | "signed_char", _) => Type::named(&format!("i{bits}"))?,
        (_, "unsigned" | "unsigned_char" | "UTF", _) => Type::named(&format!("u{bits}"))?,
        _ => return None,
    })
}
