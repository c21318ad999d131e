//! `OMPKinds.def` and `.ll` as inputs, and `import`.

use crate::{Project, X86};

const TABLE: &str = r"//===- A table in the style of LLVM's ---===//
#define __OMP_RTL(Name, IsVarArg, ReturnType, ...) \
  OMP_RTL(OMPRTL_##Name, #Name, IsVarArg, ReturnType, __VA_ARGS__)
__OMP_RTL(rt_id, false, Int32, IdentPtr, /* level */ Int32)
__OMP_RTL(rt_take, true, VoidPtr, SizeTy, )
__OMP_RTL(__last, false, Void, )

__OMP_ATTRS_SET(Getter, OptimisticAttributes
    ? AttributeSet(EnumAttr(NoUnwind), MemoryAttr(MemoryEffects::argMemOnly(ModRefInfo::Ref) |
                                                  MemoryEffects::inaccessibleMemOnly()))
    : AttributeSet(EnumAttr(NoUnwind)))
#if 0
__OMP_ATTRS_SET(Getter, Nonsense()
#endif
__OMP_ATTRS_SET(Old, AttributeSet(EnumAttr(ReadOnly), EnumAttr(InaccessibleMemOnly), AllocSizeAttr(0, None)))
__OMP_ATTRS_SET(SExt, AttributeSet(EnumAttr(SExt)))
__OMP_ATTRS_SET(ZExt, AttributeSet(EnumAttr(ZExt)))

__OMP_RTL_ATTRS(rt_id, Getter, ZExt, ParamAttrs(AttributeSet(EnumAttr(NoCapture)), SExt))
__OMP_RTL_ATTRS(rt_take, Old, AttributeSet(EnumAttrInt(Alignment, 8)), ParamAttrs())
";

const MODULE: &str = r#"; ModuleID = 'a.c'
target triple = "x86_64-unknown-linux-gnu"
%struct.pair = type { ptr, %struct.inner }
%struct.inner = type { i32 }
@text = constant [20 x i8] c"declare void @no() {"

define { i8, i8 } @body(ptr %p) #0 {
declare:
  ret { i8, i8 } zeroinitializer
}

declare !dbg !1 void @exit(i32 noundef signext %status) #0
declare void @_exit(i32 noundef) #0
declare extern_weak fastcc i8* @"rt.take"(i64 %size,
    %struct.pair* byval(%struct.pair)) allocsize(0) "q\22"="\\" section "hot"

attributes #0 = { noreturn nounwind alignstack=16 }
!1 = !{}
"#;

#[test]
fn an_openmp_table_is_recognised_by_its_content() {
    let project = Project::new(&[("kinds.h", TABLE)]);
    assert_eq!(
        project.declarations("kinds.h --profile optimistic --target s390x-linux --deny warnings"),
        [
            "declare zeroext i32 @rt_id(ptr captures(none), i32 signext) nounwind memory(argmem: read, inaccessiblemem: readwrite)",
            "declare align 8 ptr @rt_take(i64, ...) allocsize(0) memory(inaccessiblemem: read)",
        ]
    );
}

#[test]
fn an_openmp_table_can_be_included_and_extended() {
    let own = "profile optimistic;\ninclude \"kinds.h\"\nextend OpenMp.rt_id() with cold;\nruntime Own { fn f() with Getter; }";
    let found = Project::new(&[("kinds.h", TABLE), ("a.def", own)])
        .declarations(&format!("a.def --target {X86}"));
    assert_eq!(found[0], "declare i32 @rt_id(ptr captures(none), i32) cold nounwind");
    assert_eq!(found[2], "declare void @f() nounwind");
}

#[test]
fn a_module_gives_its_declarations() {
    let project = Project::new(&[("c-library.ll", MODULE)]);
    assert_eq!(
        project.declarations("c-library.ll"),
        [
            "declare void @exit(i32 noundef signext) noreturn nounwind alignstack(16)",
            "declare void @_exit(i32 noundef) noreturn nounwind alignstack(16)",
            r#"declare extern_weak fastcc ptr @rt.take(i64, ptr byval({ ptr, { i32 } })) allocsize(0) "q\22"="\\" section "hot""#,
        ]
    );
    let rust = project.attrgen("gen c-library.ll").ok();
    assert!(
        rust.contains("pub enum CLibrary")
            && rust.contains("CLibrary::Exit, CLibrary::Exit2, CLibrary::RtTake"),
        "{rust}"
    );
}

#[test]
fn an_import_means_the_same() {
    for (name, text, flags) in
        [("kinds.h", TABLE, "--profile optimistic"), ("kinds.h", TABLE, ""), ("a.ll", MODULE, "")]
    {
        let project = Project::new(&[(name, text)]);
        project.attrgen(&format!("import {name} -o new.def")).ok();
        for target in [X86, "s390x-linux", "riscv64-linux"] {
            let [old, new] = [name, "new.def"]
                .map(|file| project.declarations(&format!("{file} {flags} --target {target}")));
            assert_eq!(old, new);
        }
    }
}

#[test]
fn an_import_names_shared_sets_and_parameters() {
    let imported = Project::new(&[("a.ll", MODULE)]).attrgen("import a.ll").ok();
    for part in [
        "attrs NoReturnNoUnwindFn { noreturn, nounwind }",
        "fn _exit_2 = \"_exit\"(",
        "allocsize(size)",
    ] {
        assert!(imported.contains(part), "no {part} in {imported}");
    }
    Project::new(&[("a.def", "profile p;")]).attrgen("import a.def").fails(2, "neither");
}

#[test]
fn an_invisible_character_is_named() {
    let project = Project::new(&[("a.ll", "declare\u{a0}void @f()")]);
    project.attrgen("check a.ll").fails(1, r"found `\u{a0}`");
}

#[test]
fn a_key_that_starts_with_a_nul_is_a_key_like_any_other() {
    let line = r#"declare void @f() "\00k"="v""#;
    assert_eq!(Project::new(&[("a.ll", line)]).declarations("a.ll"), [line]);
}

#[test]
fn the_rows_of_a_module_are_bound_to_its_target() {
    let module =
        "target triple = \"powerpc64le-unknown-linux-gnu\"\ndeclare float @y([2 x float])\n";
    let project = Project::new(&[("m.ll", module)]);
    project.attrgen("import m.ll -o a.def").ok();
    for file in ["a.def", "m.ll"] {
        let on = |triple: &str| project.declarations(&format!("{file} --target {triple}"));
        assert_eq!(on("ppc64le-linux-gnu"), ["declare float @y([2 x float])"]);
        assert_eq!([on("powerpc64-linux-gnu"), on("x86_64-linux-gnu")], [[""; 0]; 2]);
    }
    project
        .attrgen("gen a.def --emit llvm --target x86_64-linux --deny warnings")
        .fails(1, "no row is present");
}
