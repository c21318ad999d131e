//! Signatures, for any target.

use attrgen_runtime::function::Profiles;
use example_cranelift::glue;

use crate::Rt;

const X86_64: &str = "x86_64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const RISCV64: &str = "riscv64gc-unknown-linux-gnu";

/// The signature's text, or the error's.
fn text(triple: &str, function: Rt) -> String {
    match glue::signature(triple, function, Profiles::NONE) {
        Ok(signature) => signature.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn widths_extensions_and_conventions_follow_the_target() {
    let narrow = "i8 uext, i8 sext, i16 uext";
    for (triple, start, middle, end) in [
        (X86_64, narrow, "i32, i32, i64, i64, i64", "i32 system_v"),
        ("i686-unknown-linux-gnu", narrow, "i32, i32, i64, i32, i32", "i32 system_v"),
        ("riscv32imac-unknown-none-elf", narrow, "i32, i32, i64, i32, i32", "i32 system_v"),
        (
            "riscv64gc-unknown-linux-gnu",
            narrow,
            "i32 sext, i32 sext, i64, i64, i64",
            "i32 sext system_v",
        ),
        (
            "s390x-unknown-linux-gnu",
            narrow,
            "i32 sext, i32 uext, i64, i64, i64",
            "i32 uext system_v",
        ),
        ("aarch64-apple-darwin", narrow, "i32, i32, i64, i64, i64", "i32 apple_aarch64"),
        // A body in Rust reads 32 bits of a `bool` there.
        (AARCH64, "i32, i8, i16", "i32, i32, i64, i64, i64", "i32 system_v"),
        (WINDOWS, "i8 uext, i8, i16", "i32, i32, i64, i64, i64", "i32 windows_fastcall"),
    ] {
        assert_eq!(text(triple, Rt::Mixed), format!("({start}, {middle}, f32, f64) -> {end}"));
    }
}

#[test]
fn llvm_types_and_abi_attributes_carry_over() {
    assert_eq!(text(X86_64, Rt::AsWritten), "(i8, i16 sext, i8 uext, f32x4) system_v");
    assert_eq!(text(X86_64, Rt::Wide), "(i128) -> i128 system_v");
    assert_eq!(text(AARCH64, Rt::Make), "(i64 sret, i64) system_v");
    assert_eq!(text(X86_64, Rt::Sum), "(i64 sarg(24)) -> i64 system_v");
}

#[test]
fn structs_become_scalars() {
    for (triple, structs, crowded) in [
        (
            X86_64,
            "(f64, f32, i64, i64, i64 sarg(24)) -> f64, f32",
            "(i64 sret, i64, i64, i64, i64, i64 sarg(16), i64, i64 sarg(16))",
        ),
        (WINDOWS, "(i64 sret, i64, i64, i64)", "(i64 sret, i64, i64, i64, i32, i64)"),
        // The eighth register stays empty, since the last span must be on the stack as a whole.
        (
            AARCH64,
            "(f32, f32, f32, i64, i64, i64) -> f32, f32, f32",
            "(i64 sret, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)",
        ),
        (
            RISCV64,
            "(i64, i64, i64, i64, i64) -> i64, i64",
            "(i64 sret, i64, i64, i64, i64, i64, i64, i64, i64, i64)",
        ),
        (
            "s390x-unknown-linux-gnu",
            "(i64 sret, i64, i64, i64)",
            "(i64 sret, i64, i64, i64, i64, i64)",
        ),
    ] {
        let without_convention =
            |function| text(triple, function).rsplit_once(' ').unwrap().0.to_owned();
        assert_eq!(
            [Rt::Structs, Rt::Crowded].map(without_convention),
            [structs, crowded],
            "{triple}"
        );
    }
}

#[test]
fn a_table_may_name_either_convention_of_x86_64() {
    assert_eq!(text(WINDOWS, Rt::SystemV), "() system_v");
    assert_eq!(text(X86_64, Rt::Windows), "() system_v");
    let foreign = glue::signature(X86_64, Rt::Windows, Rt::FOREIGN).unwrap();
    assert_eq!(foreign.to_string(), "() windows_fastcall");
}

#[test]
fn what_cranelift_cannot_express_is_an_error() {
    assert_eq!(
        text(X86_64, Rt::Pair),
        "`pair`: Cranelift cannot express the type `{ ptr, i64 }` (the result)"
    );
    for (triple, function, what) in [
        (X86_64, Rt::Variadic, "a variadic function"),
        (X86_64, Rt::Odd, "the type `i24` (parameter 0)"),
        (X86_64, Rt::Bit, "the type `i1`"),
        (X86_64, Rt::LongVector, "the type `<8 x float>`"),
        (X86_64, Rt::Far, "the type `ptr addrspace(1)`"),
        (X86_64, Rt::Fast, "`fastcc`"),
        (AARCH64, Rt::SystemV, "`x86_64_sysvcc` for aarch64"),
        (X86_64, Rt::InRegister, "`inreg` (parameter 1)"),
        (X86_64, Rt::Ragged, "`byval([5 x i32])` without"),
        (X86_64, Rt::Overaligned, "`byval([4 x i64])` without"),
        (AARCH64, Rt::Sum, "`byval([3 x i64])` without"),
        (WINDOWS, Rt::Sum, "`byval([3 x i64])` without"),
        (AARCH64, Rt::ManyPoints, "such floats once the registers have run out (parameter 2)"),
        (X86_64, Rt::Aligned, "`Aligned` on the stack"),
        (X86_64, Rt::Long, "the type `x86_fp80` (the result)"),
        (RISCV64, Rt::NineFloats, "a ninth float"),
        ("i686-unknown-linux-gnu", Rt::Structs, "`{ float, float, float }` for i686"),
        (X86_64, Rt::Twice, "`returns_twice`"),
        (X86_64, Rt::Optional, "`extern_weak`"),
        ("wasm32-unknown-unknown", Rt::Mixed, "WebAssembly's calling convention"),
    ] {
        let error = text(triple, function);
        assert!(error.contains(&format!("Cranelift cannot express {what}")), "{error}");
    }
}

#[test]
fn so_is_an_unknown_target() {
    assert!(text("z80-none", Rt::Mixed).contains("does not start with a known architecture"));
    assert!(text("x86_64-a-b-c-d-e", Rt::Mixed).contains("Cranelift cannot read the target"));
}
