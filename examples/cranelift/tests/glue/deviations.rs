//! Where Cranelift departs from C. `tests/abi` runs those that a machine with Linux can show.

use attrgen_runtime::function::{LlvmType, Profiles, Signature, Type};
use example_cranelift::glue;

/// The text of a signature, or of its error. The parameters are `words` times `i64`, and then
/// `last`.
fn text(triple: &str, words: usize, last: &[Type]) -> String {
    let signature = Signature::new([&vec![Type::I64; words], last].concat(), Type::Void);
    match glue::signature(triple, ("f", &signature), Profiles::NONE) {
        Ok(signature) => signature.to_string().replace(&"i64, ".repeat(words), ""),
        Err(error) => error.to_string(),
    }
}

#[test]
fn some_are_worked_round() {
    use Type::{Bool, I8, I64, I128};

    for (triple, words, last, expected) in [
        ("aarch64-unknown-linux-gnu", 7, &[I128, I64][..], "(i64, i128, i64) system_v"),
        ("aarch64-unknown-linux-gnu", 0, &[Bool, I8], "(i32, i8) system_v"),
        ("aarch64-pc-windows-msvc", 0, &[Bool], "(i32) windows_fastcall"),
        ("aarch64-apple-darwin", 7, &[I8, I8, Bool], "(i8 sext, i8, i8) apple_aarch64"),
        ("x86_64-unknown-uefi", 0, &[I64], "(i64) windows_fastcall"),
        ("x86_64-pc-cygwin", 0, &[I64], "(i64) windows_fastcall"),
    ] {
        assert_eq!(text(triple, words, last), expected, "{triple}");
    }
}

#[test]
fn the_others_are_refused_by_name() {
    use Type::{F32, I64, I128};

    let vector = || Type::Llvm(LlvmType::Vector(4, Box::new(LlvmType::Float)));
    for (triple, words, last, what) in [
        ("x86_64-unknown-linux-gnu", 5, &[I128, I64][..], "an integer after an `i128`"),
        ("riscv64gc-unknown-linux-gnu", 9, &[I128], "a value on the stack that is aligned to 16"),
        ("riscv64gc-unknown-linux-gnu", 0, &[vector()], "a vector"),
        ("s390x-unknown-linux-gnu", 0, &[vector(), vector()], "a second vector"),
        ("riscv64imac-unknown-none-elf", 0, &[F32], "a float in an integer register"),
    ] {
        let (error, index) = (text(triple, words, last), words + last.len() - 1);
        let start = format!("`f`: on {triple}, Cranelift cannot express {what}");
        assert!(error.starts_with(&start) && error.ends_with(&format!("{index})")), "{error}");
    }
}

#[test]
fn their_neighbours_are_not() {
    for words in [4, 6] {
        let found = text("x86_64-unknown-linux-gnu", words, &[Type::I128, Type::I32]);
        assert_eq!(found, "(i128, i32) system_v");
    }
    assert_eq!(text("riscv64gc-unknown-linux-gnu", 7, &[Type::I128]), "(i128) system_v");
}

#[test]
fn an_intrinsic_and_z_os_are_errors() {
    let signature = Signature::new([Type::I64], Type::I64);
    let error =
        glue::signature("x86_64-unknown-linux-gnu", ("llvm.ctpop.i64", &signature), Profiles::NONE);
    assert!(error.unwrap_err().to_string().contains("an intrinsic of LLVM's"));
    assert!(text("s390x-ibm-zos", 1, &[]).contains("the calling convention of z/OS"));
}
