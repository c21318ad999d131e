//! Sizes, offsets and literal types, at run time and in `const`.

use attrgen_runtime::function::__private::Spelling;
use attrgen_runtime::function::{Target, Type};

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
fn a_type_reads_back_from_its_long_form() {
    let nested = ty("union A with packed, align 4 { align: [[Span; 2]; 3], b: Packed }");
    assert_eq!(nested.to_string(), "A");
    assert_eq!(format!("{nested:#}").parse::<Type>().unwrap(), nested);
    assert_eq!(ty("llvm([size_of(Span) x usize])").to_string(), "llvm([size_of(Span) x usize])");
    for wrong in
        ["struct A { }", "struct A { a: void }", "[u8; 0]", "struct A with align 3 { a: u8 }"]
    {
        assert!(wrong.parse::<Type>().is_err(), "{wrong}");
    }
}

#[test]
fn a_spelling_is_laid_out_in_const_as_rust_does_it() {
    #[repr(C, packed)]
    struct Inner(u8, u64);
    #[repr(C, align(32))]
    struct Outer(u8, [[u16; 3]; 2], Inner, *const u8);
    const OUTER: Spelling<'_> = Spelling::new(
        "struct Outer with align 32 { align: u8, b: [[u16; 3]; 2], \
         c: struct Inner with packed { a: u8, b: u64 }, d: ptr }",
    );
    const LAYOUT: Option<(u64, u64)> = OUTER.layout();
    assert_eq!(LAYOUT, Some((size_of::<Outer>() as u64, align_of::<Outer>() as u64)));
    let mut fields = OUTER.fields();
    let fields = std::iter::from_fn(|| fields.next());
    let found: Vec<_> =
        fields.map(|(offset, ty, count)| (offset as usize, ty.name(), count)).collect();
    let last = std::mem::offset_of!(Outer, 3);
    assert_eq!(found, [(0, "u8", 1), (2, "u16", 6), (14, "Inner", 1), (last, "ptr", 1)]);
    let both = "struct A { a: struct B with packed, align 2 { a: u8, b: u32 }, b: u8 }";
    assert_eq!(Spelling::new(both).layout(), Some((8, 2)));
    assert_eq!(Spelling::new("union U { a: u8, b: [u16; 3] }").layout(), Some((6, 2)));
    assert_eq!(Spelling::new("struct A { a: c_longdouble }").layout(), None);
}
