//! What `gen` writes.

use crate::{Project, X86, assert_snapshot, attrgen_in, here};

#[test]
fn each_format() {
    let folder = here().join("outputs");
    for (format, extension) in [("llvm", "ll"), ("c", "h"), ("markdown", "md"), ("json", "json")] {
        let arguments =
            format!("gen runtime.def --emit {format} --profile optimistic --target {X86}");
        assert_snapshot(
            &folder.join("runtime").with_extension(extension),
            &attrgen_in(&folder, &arguments).ok(),
        );
    }
}

#[track_caller]
fn declaration(function: &str, flags: &str) -> String {
    let project = Project::new(&[("a.def", &format!("runtime Rt {{ fn f{function}; }}"))]);
    project.declarations(&format!("a.def --deny warnings {flags}")).concat()
}

#[test]
fn the_same_kind_twice_promises_both() {
    for (written, merged) in [
        (
            "(ptr [align 16, align 8, dereferenceable(4), dereferenceable(9)])",
            "(ptr align 16 dereferenceable(9))",
        ),
        (
            "(ptr [captures(address), captures(address_is_null, ret: none)])",
            "(ptr captures(address_is_null, ret: none))",
        ),
        (
            "(ptr [initializes((0, 4), (12, 16)), initializes((4, 8))])",
            "(ptr initializes((0, 8), (12, 16)))",
        ),
        ("(f32 [nofpclass(snan), nofpclass(qnan pinf)])", "(float nofpclass(nan pinf))"),
        (
            "(ptr [nocapture]) with argmemonly, readonly",
            "(ptr captures(none)) memory(argmem: read)",
        ),
        ("() with local_unnamed_addr, unnamed_addr", "() unnamed_addr"),
    ] {
        assert_eq!(declaration(written, ""), format!("declare void @f{merged}"));
    }
}

#[test]
fn extension_follows_the_target() {
    for (triple, expected) in [
        (X86, "zeroext i1 @f(i8 signext, i32, i64)"),
        ("x86_64-pc-windows-msvc", "zeroext i1 @f(i8, i32, i64)"),
        ("aarch64-unknown-linux-gnu", "i1 @f(i8, i32, i64)"),
        ("aarch64-apple-darwin", "zeroext i1 @f(i8 signext, i32, i64)"),
        ("s390x-unknown-linux-gnu", "zeroext i1 @f(i8 signext, i32 zeroext, i64)"),
        ("riscv64gc-unknown-linux-gnu", "zeroext i1 @f(i8 signext, i32 signext, i64)"),
        ("thumbv7em-none-eabi", "zeroext i1 @f(i8 signext, i32, i32)"),
    ] {
        assert_eq!(
            declaration("(i8, u32, usize) -> bool", &format!("--target {triple}")),
            format!("declare {expected}")
        );
    }
}

#[test]
fn an_older_llvm_gets_weaker_promises() {
    let function = "(ptr [captures(none), dead_on_return], ptr [captures(address)]) \
                    with memory(argmem: readwrite, errnomem: write, target_mem0: read)";
    for (llvm, expected) in [
        (
            21,
            "(ptr dead_on_return captures(none), ptr captures(address)) memory(argmem: readwrite, inaccessiblemem: read, errnomem: write)",
        ),
        (20, "(ptr nocapture, ptr) memory(write, argmem: readwrite, inaccessiblemem: read)"),
    ] {
        assert_eq!(
            declaration(function, &format!("--llvm {llvm}")),
            format!("declare void @f{expected}")
        );
    }
}

#[test]
fn each_version_gets_the_denormal_modes_that_it_heeds() {
    for (new, old) in [
        ("dynamic", r#""denormal-fp-math"="dynamic,dynamic""#),
        ("preservesign|ieee", r#""denormal-fp-math"="preserve-sign,ieee""#),
        (
            "float: ieee|positivezero",
            r#""denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="ieee,positive-zero""#,
        ),
        (
            "dynamic, float: ieee",
            r#""denormal-fp-math"="dynamic,dynamic" "denormal-fp-math-f32"="ieee,ieee""#,
        ),
    ] {
        let new = format!("denormal_fpenv({new})");
        for written in
            [new.clone(), old.replace(' ', ", "), format!("{new}, {}", old.replace(' ', ", "))]
        {
            let on = |flags: &str| declaration(&format!("() with {written}"), flags);
            assert_eq!(on("--llvm 23"), format!("declare void @f() {new}"));
            assert_eq!(on(""), format!("declare void @f() {old}"));
        }
    }
    let both = r#"runtime Rt { fn f() with denormal_fpenv(ieee), "denormal-fp-math"="dynamic"; }"#;
    Project::new(&[("a.def", both)]).attrgen("check a.def").fails(1, "conflicts with");
}

#[test]
fn what_llvm_23_adds_is_left_out_or_refused_before_it() {
    let function = "(ptr [dead_on_return(4), dead_on_return(8)], ptr [dead_on_return(8), dead_on_return]) \
                    with memory(target_mem: read)";
    let memory = "memory(target_mem0: read, target_mem1: read)";
    for (flags, sized) in [("--llvm 23", " dead_on_return(8)"), ("", "")] {
        let expected = format!("declare void @f(ptr{sized}, ptr dead_on_return) {memory}");
        assert_eq!(declaration(function, flags), expected);
    }
    for word in ["flatten", "noipa", "nooutline", "prefalign(16)"] {
        let project = Project::new(&[("a.def", &format!("runtime Rt {{ fn f() with {word}; }}"))]);
        assert_eq!(project.declarations("a.def --llvm 23"), [format!("declare void @f() {word}")]);
        project.attrgen("gen a.def --emit llvm").fails(1, "needs LLVM 23, and this is for 22");
    }
}

#[test]
fn llvm_23_asks_more_of_a_modular_format() {
    for (value, need) in [("printf,2,2,a,b", "second part"), ("printf,1,2,,b", "names")] {
        let text = format!(r#"runtime Rt {{ fn f(ptr, ...) with "modular-format"="{value}"; }}"#);
        let project = Project::new(&[("a.def", &text)]);
        project.attrgen("gen a.def --emit llvm").ok();
        project.attrgen("gen a.def --emit llvm --llvm 23").fails(1, need);
    }
}

#[test]
fn llvm_23_wants_one_convention_for_an_allocator_and_its_variant() {
    let text = r#"runtime Rt {
        fn f() -> ptr with "alloc-variant-zeroed"="g";
        fn g() -> ptr with coldcc, allockind("alloc,zeroed");
    }"#;
    let project = Project::new(&[("a.def", text)]);
    project.attrgen("gen a.def --emit llvm").ok();
    project.attrgen("gen a.def --emit llvm --llvm 23").fails(1, "the same calling convention");
}

#[test]
fn an_openmp_row_may_name_its_kind_of_allocation() {
    let text = r#"__OMP_RTL(grab, false, VoidPtr, Int64)
__OMP_RTL_ATTRS(grab, AttributeSet(AllocKindAttr(AllocFnKind::Alloc | AllocFnKind::Zeroed),
                                   AllocFamilyAttr("heap")), AttributeSet(), ParamAttrs())"#;
    assert_eq!(
        Project::new(&[("a.def", text)]).declarations("a.def --target x86_64-linux"),
        [r#"declare ptr @grab(i64) allockind("alloc,zeroed") "alloc-family"="heap""#]
    );
}

#[test]
fn a_variable_never_takes_the_place_of_llvms_word() {
    let text = "defvar read = 1; defvar x = 4; defvar n = 0x10;
        runtime Rt { fn f(a: llvm(<x x i8>), p: ptr [align n, dereferenceable(0x20)]) with memory(read); }";
    let found = Project::new(&[("a.def", text)]).declarations("a.def");
    assert_eq!(found, ["declare void @f(<4 x i8>, ptr align 16 dereferenceable(32)) memory(read)"]);
}

#[test]
fn the_order_of_statements_changes_nothing() {
    let mut statements = [
        "profile b;",
        "profile a;",
        "attrs Outer { Inner, if b { cold } }",
        "attrs Inner { if a { nounwind } }",
        "runtime Rt { fn f(p: ptr [align 8]) with Outer; }",
        "extend f(p: [align 32]);",
        "extend f(0: [nonnull]) with nofree;",
    ];
    let rust = |statements: &[&str]| {
        Project::new(&[("a.def", &statements.join("\n"))]).attrgen("gen a.def").ok()
    };
    let forwards = rust(&statements);
    statements.reverse();
    assert_eq!(rust(&statements), forwards);
}

#[test]
fn rust_is_the_same_for_every_target_and_version() {
    let project =
        Project::new(&[("a.def", "runtime Rt { fn f(usize, u32) with preserve_nonecc; }")]);
    assert_eq!(
        project.attrgen("gen a.def --target i686-linux --llvm 16").ok(),
        project.attrgen("gen a.def").ok()
    );
}

#[test]
fn returned_usize_fails_only_where_it_is_not_64_bits() {
    let project = Project::new(&[("a.def", "runtime Rt { fn f(usize [returned]) -> u64; }")]);
    project.attrgen(&format!("check a.def --target {X86}")).ok();
    project.attrgen("check a.def --target i686-linux").fails(1, "`returned` needs");
}
