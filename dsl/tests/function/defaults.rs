//! With no flag, what would miscompile is refused.

use crate::{Project, Run, X86};

fn checked(table: &str, flags: &str) -> Run {
    Project::new(&[("a.def", table)]).attrgen(&format!("check a.def --target {X86} {flags}"))
}

#[test]
fn a_lint_that_marks_a_miscompile_is_denied_until_it_is_allowed() {
    const BEFORE: &str =
        "struct Tagged { scale: f32, value: f64 } union Either { tagged: Tagged, real: f64 }";
    for (lint, row, after) in [
        ("never-returns", "f() with noreturn, willreturn", ""),
        ("forbidden-access", "f(ptr [writeonly]) with memory(read)", ""),
        ("unread-pointer", "f(ptr [readonly]) -> u8 with Pure", ""),
        ("impossible-value", "f(f32 [noundef, nofpclass(all)])", ""),
        ("allocator", "f(ptr) with allockind(\"free\")", ""),
        ("returned-pointer", "f(ptr [returned]) -> ptr [noalias]", ""),
        ("no-effect", "f() with nounwind, willreturn, memory(none)", ""),
        ("missing-returns-twice", "setjmp(ptr) -> c_int", ""),
        ("argmem-without-pointer", "f(u64) -> u8 with memory(argmem: read)", ""),
        ("lossy-union", "f(Either)", ""),
        ("llvm-aggregate", "f(llvm({ i8, i8 }))", ""),
        ("dead-without", "f()", "extend f without cold;"),
        ("dead-conflict", "f()", "attribute held on param; conflict held, cold;"),
    ] {
        let table = format!("{BEFORE} runtime Rt {{ fn {row}; }} {after}");
        checked(&table, "").fails(1, &format!("error[{lint}]"));
        assert_eq!(checked(&table, &format!("--allow {lint}")).stderr, "");
    }
}

#[test]
fn argmem_may_reach_its_pointer_through_a_struct_or_the_dots() {
    let table = "union Word { bits: u64, address: ptr }
        runtime Rt { foreach p = [\"Word\", \"ptr\"] in fn f # p(p) -> u8 with memory(argmem: read);
                     fn any(u32, ...) -> u8 with memory(argmem: read); }";
    assert_eq!(checked(table, "").stderr, "");
}

#[test]
fn without_takes_old_spellings_and_what_an_included_file_has_added() {
    let project = Project::new(&[
        (
            "base.def",
            "runtime Rt { fn clock() -> f64; fn old(ptr [nocapture]) -> u8 with readonly; }
                      extend clock with nounwind, memory(read);",
        ),
        (
            "a.def",
            "include \"base.def\"
                   extend clock with memory(inaccessiblemem: readwrite);
                   extend clock without memory;
                   extend old without memory, captures;",
        ),
    ]);
    assert_eq!(
        project.declarations(&format!("a.def --target {X86}")),
        [
            "declare double @clock() nounwind memory(inaccessiblemem: readwrite)",
            "declare zeroext i8 @old(ptr)"
        ]
    );
}

#[test]
fn a_variable_may_be_named_x() {
    let table = "foreach x = [4] in runtime Rt { fn f(llvm(<x x i32>), ptr [align x, byval([x x [x x i8]])]); }";
    let declarations = Project::new(&[("a.def", table)]).declarations("a.def");
    assert_eq!(declarations, ["declare void @f(<4 x i32>, ptr byval([4 x [4 x i8]]) align 4)"]);
}

#[test]
fn an_openmp_integer_without_a_sign_is_extended_or_left_out() {
    let table = "__OMP_RTL(teams, false, Void, Int32)\n__OMP_RTL(__kmpc_push_num_teams_51, false, Void, Int32)";
    let project = Project::new(&[
        ("omp.def", table),
        ("mended.def", "include \"omp.def\"\nextend teams(0: [zeroext]);"),
    ]);
    let (plain, signed) = ("declare void @teams(i32)", "declare void @teams(i32 signext)");
    let known = "declare void @__kmpc_push_num_teams_51(i32 signext)";
    assert_eq!(project.declarations("omp.def --target riscv64-linux"), [signed, known]);
    assert_eq!(project.declarations("omp.def --target s390x-linux"), [known]);
    assert_eq!(
        project.declarations("omp.def --target s390x-linux --allow missing-extension")[0],
        plain
    );
    assert_eq!(
        project.declarations("mended.def --target s390x-linux")[0],
        "declare void @teams(i32 zeroext)"
    );
    project.attrgen("import omp.def").fails(1, "error[missing-extension]");
    project.write("m.ll", plain);
    project
        .attrgen("apply omp.def m.ll --target s390x-linux")
        .fails(1, "needs the extension of its sign");
}

#[test]
fn a_condition_of_the_preprocessor_is_worked_out_or_refused() {
    let declared = |start: &str| {
        let table = format!(
            "{start}\n__OMP_RTL(yes, false, Void)\n#else\n__OMP_RTL(no, false, Void)\n#endif\n"
        );
        Project::new(&[("a.def", &table)]).attrgen("gen a.def --emit llvm")
    };
    for (start, expected) in [
        ("#if 1", "@yes"),
        ("#if defined(A)", "@no"),
        ("#define A\n#if !defined A", "@no"),
        ("#define A 0\n#ifdef A", "@yes"),
    ] {
        assert!(declared(start).ok().contains(expected), "{start}");
    }
    declared("#if VERSION > 3").fails(1, "cannot work this condition out");
}

const TABLE: &str = "profile gc;
struct Span { start: ptr, len: usize }
runtime Rt {
  static limit: u32 with constant;
  fn stop() with nounwind, willreturn;
  fn widen(llvm(i8)) -> u32;
  fn report(ptr, ...);
  fn copy(ptr [byval([3 x i64])]);
  fn collect() when gc;
  fn wide(i64, i64, i128);
  fn first(Span) -> u8 with memory(argmem: read);
  fn each(visit: fn(ptr) -> bool);
}";

fn applied(module: &str, flags: &str) -> Run {
    Project::new(&[("a.def", TABLE), ("m.ll", module)])
        .attrgen(&format!("apply a.def m.ll {flags}"))
}

#[test]
fn apply_refuses_each_merger_and_call_that_would_miscompile() {
    let calling = |header: &str, call: &str| {
        format!("{header}\ndefine void @main() {{\n  {call}\n  ret void\n}}")
    };
    for (module, message) in [
        ("declare void @stop() noreturn".to_owned(), "error[never-returns]"),
        ("define void @stop() noreturn {\n  unreachable\n}".to_owned(), "error[never-returns]"),
        ("define i32 @widen(i8 zeroext %b) {\n  ret i32 0\n}".to_owned(), "it has `zeroext`"),
        ("@stop = global i32 0".to_owned(), "a variable in the module"),
        ("declare void @collect()".to_owned(), "hide its row"),
        ("declare void @copy(ptr)\n@table = global ptr @copy".to_owned(), "it lacks `byval"),
        (
            calling(
                "declare void @report(ptr, ...)",
                "call void (ptr, ...) @report(ptr null, float 1.0)",
            ),
            "C `double`",
        ),
        (
            calling(
                "declare void @report(ptr, ...)",
                "call void (ptr, ...) @report(ptr null, i8 1)",
            ),
            "C `int`",
        ),
        (calling("@limit = external global i32", "store i32 1, ptr @limit"), "stores to it"),
        (
            calling("declare void @each(ptr)", "call void @each(ptr @main)"),
            "`main` is no `fn(ptr) -> bool`",
        ),
    ] {
        applied(&module, &format!("--target {X86}")).fails(1, message);
    }
}

#[test]
fn apply_goes_by_what_the_module_says_of_its_target() {
    let triple = format!("target triple = \"{X86}\"\n");
    applied(&triple, "--target riscv64-linux").fails(1, "error[E0115]");
    assert_eq!(applied(&triple, "--target x86_64-pc-linux-gnu").ok(), triple);
    let layout = "target datalayout = \"E-m:e-i64:64\"\n";
    applied(layout, "").fails(1, "a data layout and no triple");
    applied(layout, &format!("--target {X86}")).fails(1, "is not that of");
    let old = format!(
        "{triple}declare void @wide(i64, i64, i128)\n!0 = !{{!\"clang version 17.0.6\"}}\n"
    );
    applied(&old, "").fails(1, "before LLVM 18");
    assert_eq!(applied(&old, "--llvm 22").ok(), old);
    Project::new(&[("a.def", "attrs A { cold }"), ("m.ll", "")])
        .attrgen("apply a.def m.ll")
        .fails(1, "nothing to apply");
}

#[test]
fn apply_takes_another_spelling_that_travels_alike() {
    let flags = format!("--target {X86}");
    let defined = "define i8 @first({ i64, i64 } %span) {\n  ret i8 0\n}\n";
    assert_eq!(applied(defined, &flags).ok(), defined);
    let declared = applied("declare i8 @first({ i64, i64 })", &flags).ok();
    assert_eq!(declared, "declare zeroext i8 @first({ i64, i64 }) memory(read)");
    applied("declare i8 @first({ i64, double })", &flags).fails(1, "error[E0112]");
}

#[test]
fn a_thunk_carries_what_its_call_needs_or_there_is_none() {
    let table = "struct Key { a: u64 } runtime Rt {
        fn save(Key) with returns_twice; fn throw(Key, ptr [swifterror]); fn meet(Key) with convergent; }";
    let thunks = Project::new(&[("a.def", table)])
        .attrgen(&format!("gen a.def --emit thunks --target {X86}"))
        .ok();
    let defined: Vec<&str> = thunks.lines().filter(|line| line.starts_with("define")).collect();
    assert_eq!(
        defined,
        ["define linkonce_odr void @meet.thunk(ptr %p0) alwaysinline convergent comdat {"]
    );
}

#[test]
fn a_string_whose_bytes_would_change_is_refused_in_each_kind_of_input() {
    let project = Project::new(&[]);
    let in_openmp = b"__OMP_RTL(f, false, VoidPtr, SizeTy)\n\
        __OMP_RTL_ATTRS(f, AttributeSet(AllocFamilyAttr(\"caf\xe9\")), AttributeSet(), ParamAttrs())";
    for (name, content) in [
        ("a.def", &b"runtime Rt { fn cafe = \"caf\xe9\"(); }"[..]),
        ("omp.def", in_openmp),
        ("symbol.ll", b"@\"caf\xe9\" = external global i8"),
        ("group.ll", b"declare void @f() #0\nattributes #0 = { \"caf\xe9\" }"),
    ] {
        project.write(name, content);
        project.attrgen(&format!("check {name}")).fails(1, "error[invalid-bytes]");
    }
    project.write("comment.ll", b"; caf\xe9\ndeclare void @f()");
    project.attrgen("check comment.ll").ok();
}

#[test]
fn argmem_does_not_reach_a_pointer_in_one_of_llvms_own_structs() {
    let table =
        "runtime Rt { fn first(llvm({ ptr, i64 })) -> u8 with fastcc, memory(argmem: read); }";
    Project::new(&[("a.def", table)]).attrgen("check a.def").fails(1, "argmem-without-pointer");
}

#[test]
fn one_of_llvms_structs_is_taken_where_it_travels_as_in_c() {
    let table =
        format!("runtime Rt {{ fn f(llvm({}i32{})); }}", "{ ".repeat(100), " }".repeat(100));
    Project::new(&[("a.def", &table)]).attrgen("check a.def --target x86_64-linux-gnu").ok();
}

#[test]
fn bitcode_gets_advice() {
    let project = Project::new(&[]);
    project.write("a.bc", b"BC\xc0\xde\x35\x14");
    project.attrgen("check a.bc").fails(1, "llvm-dis");
}
