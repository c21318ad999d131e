//! Sizes, offsets and literal types, and the builder of types.

use attrgen_runtime::function::{Aggregate, Signature, Target, Type};

use crate::{X86_64, target, ty};

#[test]
fn layout_follows_the_target() {
    let layout = |triple: &str, text: &str| {
        let layout = ty(text).layout(&target(triple)).unwrap();
        (layout.size, layout.align, layout.offsets)
    };
    assert_eq!(layout(X86_64, "Mixed"), (16, 8, vec![0, 8]));
    assert_eq!(layout("i686-linux-gnu", "Mixed"), (12, 4, vec![0, 4]));
    assert_eq!(layout("riscv32-unknown-elf", "Span"), (8, 4, vec![0, 4]));
    assert_eq!(layout("s390x-linux-gnu", "Long"), (16, 8, vec![0]));
    assert_eq!(layout(X86_64, "Word"), (8, 8, vec![0, 0]));
    // Microsoft's compiler keeps an `align` inside a packed struct.
    let nested = "struct A with packed { tag: u8, inner: Aligned }";
    assert_eq!(layout(X86_64, nested), (17, 1, vec![0, 1]));
    assert_eq!(layout("x86_64-pc-windows-msvc", nested), (32, 16, vec![0, 16]));
    let endless = ty("struct A { a: [[u64; 4294967296]; 4294967296], b: u64 }");
    assert!(endless.llvm_type(&target(X86_64)).unwrap_err().to_string().contains("too large"));
    assert!(ty("Span").layout(&target("m68k")).unwrap_err().to_string().contains("no rule"));
}

#[test]
fn a_literal_type_has_cs_size_and_offsets() {
    let literal = |text: &str, llvm: u32| {
        ty(text).llvm_type(&Target::new(X86_64, llvm).unwrap()).unwrap().to_string()
    };
    assert_eq!(literal("Flagged", 22), "{ { float }, i8 }");
    assert_eq!(literal("Packed", 22), "<{ i8, double }>");
    assert_eq!(
        literal("struct A { a: u8, b: Aligned }", 22),
        "{ i8, [15 x i8], { i64, [8 x i8] } }"
    );
    assert_eq!(literal("union A { a: [u8; 9], b: i32 }", 22), "{ i32, [8 x i8] }");
    assert_eq!(literal("union A { a: Mixed, b: Span }", 22), "{ [2 x i64] }");
    assert_eq!(literal("struct A { a: u8, b: i128 }", 22), "{ i8, i128 }");
    assert_eq!(literal("struct A { a: u8, b: i128 }", 17), "<{ i8, [15 x i8], i128 }>");
    assert_eq!(literal("llvm({ Span, c_int, i128 })", 22), "{ { ptr, i64 }, i32, i128 }");
}

#[test]
fn a_type_that_c_could_not_have_is_an_error() {
    let with = |ty: Type| Aggregate::new_struct("A").field("a", ty);
    let deep = (0..70).try_fold(Type::U8, |ty, _| with(ty).build());
    for (built, reason) in [
        (Aggregate::new_union("A").build(), "without fields"),
        (with(Type::Void).build(), "no layout"),
        (with(ty("[u8; 0]")).build(), "above 0"),
        (with(ty("complex(i32)")).build(), "not of `i32`"),
        (with(Type::U8).align(3).build(), "power of two"),
        (deep, "nested more than 64"),
    ] {
        let error = built.unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_signature_made_at_run_time_is_lowered_as_a_row_is() {
    let line = |parameters: &[Type]| {
        let declaration =
            Signature::new(parameters.to_vec(), ty("Large")).declaration("f", &target(X86_64));
        declaration.map_or_else(|error| error.to_string(), |it| it.to_string())
    };
    assert_eq!(
        line(&[ty("Span"), Type::U8]),
        "declare void @f(ptr sret({ i64, i64, i64 }) align 8, ptr, i64, i8 zeroext)"
    );
    assert_eq!(line(&[Type::Void]), "`f`: a parameter cannot be `void` (parameter 0)");
    assert!(line(&[ty("[u8; 2]")]).contains("only a field can be an array"));
}

#[test]
fn long_is_as_wide_as_in_clang() {
    let long = |triple| Type::CLong.llvm_type(&target(triple)).unwrap().to_string();
    assert_eq!(["wasm32-linux-muslwali", "wasm32-wasip1"].map(long), ["i64", "i32"]);
    let on_windows = [
        "x86_64-pc-windows-gnu",
        "aarch64-pc-windows-msvc",
        "x86_64-pc-cygwin",
        "riscv64-pc-windows-msvc",
    ];
    assert_eq!(on_windows.map(long), ["i32", "i32", "i64", "i64"]);
}
