//! What a table says beyond LLVM's attributes, and how its rows meet their bodies.

use attrgen::verify::{Report, Verdict};
use attrgen_runtime::function::Slot;

use crate::Project;

const WRITES: &str = "define void @f(ptr %p) {\n  store i8 0, ptr %p\n  ret void\n}\n";

fn listed(report: &Report) -> Vec<String> {
    report
        .promises
        .iter()
        .map(|it| format!("{} {} {}", it.symbol, it.attribute, it.verdict))
        .collect()
}

fn held(table: &str, module: &str) -> Vec<String> {
    listed(&Project::new(&[("t.def", table), ("m.ll", module)]).report(&["m.ll"]))
}

#[test]
fn a_duty_of_the_caller_and_a_hint_are_not_listed() {
    let table =
        "runtime Rt { fn f(ptr [nonnull, noalias, align 8, writeonly]) with cold, nocallback; }";
    assert_eq!(held(table, WRITES), ["f nocallback unknown", "f writeonly proved"]);
}

#[test]
fn each_combination_of_profiles_is_held_unless_one_is_named() {
    let table = "profile fast; profile traced;\nruntime Rt { fn f(ptr [nofree, if fast && !traced { readonly }]); }";
    let project = Project::new(&[("t.def", table), ("m.ll", WRITES)]);
    project.attrgen("verify t.def m.ll").says(1, "`readonly`");
    project.attrgen("verify t.def m.ll --profile fast").says(1, "`readonly`");
    assert!(
        project
            .attrgen("verify t.def m.ll --profile fast --profile traced")
            .ok()
            .starts_with("1 promise ")
    );
    project.attrgen("verify t.def m.ll --profile fats").says(2, "did you mean `fast`?");
}

#[test]
fn a_result_leans_only_on_the_nonnull_of_its_own_case() {
    let module = "define ptr @f(ptr %p) { ret ptr %p }";
    let table = |result| {
        format!("profile a;\nruntime Rt {{ fn f(ptr [if a {{ nonnull }}]) -> ptr [{result}]; }}")
    };
    assert_eq!(held(&table("if a { nonnull }"), module), ["f nonnull proved"]);
    assert_eq!(held(&table("nonnull"), module), ["f nonnull unknown"]);
}

#[test]
fn a_row_is_held_on_the_modules_target() {
    let table = "runtime Rt { fn f(ptr [if target_os = \"windows\" { readonly }]); fn g() when target_os = \"windows\"; }";
    let windows = format!("target triple = \"x86_64-pc-windows-msvc\"\n{WRITES}");
    let project = Project::new(&[("t.def", table), ("m.ll", WRITES), ("w.ll", &windows)]);
    project.attrgen("verify t.def m.ll").ok();
    project.attrgen("verify t.def w.ll").says(1, "`readonly`").says(1, "no module defines `g`");
    project
        .attrgen("verify t.def m.ll --target s390x-unknown-linux-gnu")
        .says(1, "the module is for");
}

#[test]
fn a_row_needs_a_body_unless_it_is_extern() {
    let table = "runtime Rt {\n  fn f(ptr);\n  fn declared();\n  fn local();\n  extern fn malloc(usize) -> ptr;\n}";
    let module =
        format!("{WRITES}declare void @declared()\ndefine internal void @local() {{ ret void }}");
    let project = Project::new(&[("t.def", table), ("m.ll", &module)]);
    assert_eq!(project.report(&["m.ll"]).missing, ["declared", "local"]);
    project.attrgen("verify t.def m.ll").says(1, "write `extern fn`").says(1, "does not export it");
}

#[test]
fn a_body_must_take_its_values_as_the_row_gives_them() {
    for (row, header, message) in [
        ("fn f(i64)", "void @f(double %x)", "it has the types of"),
        ("fn f(i64)", "fastcc void @f(i64 %x)", "calling convention `fastcc`"),
        ("fn f(Triple)", "void @f(ptr %x)", "it lacks `byval"),
        ("fn f(u8)", "void @f(i8 signext %x)", "`signext`"),
    ] {
        let table =
            format!("struct Triple {{ cells: [i64; 3] }}\nruntime Rt {{ {row} with nofree; }}");
        let project = Project::new(&[
            ("t.def", &table),
            ("m.ll", &format!("define {header} {{ ret void }}")),
        ]);
        project.attrgen("verify t.def m.ll --allow all").says(1, "error[E0301]").says(1, message);
        assert_eq!(listed(&project.report(&["m.ll"])), ["f nofree unknown"]);
    }
    let variable =
        Project::new(&[("t.def", "runtime Rt { fn f(); }"), ("m.ll", "@f = global i8 0")]);
    variable.attrgen("verify t.def m.ll").says(1, "defines `f` as a variable");
}

#[test]
fn slots_are_the_tables_however_a_struct_is_spelled() {
    let table = "struct Span { start: ptr, len: usize }\n\
        runtime Rt { fn f(Span, ptr [readonly], ptr [readonly]) with memory(argmem: readwrite); }";
    let rest = "ptr %a, ptr %b) { START load i8, ptr %start store i8 0, ptr %b ret void }";
    let from_rustc =
        "%bits = extractvalue { i64, i64 } %span, 0 %start = inttoptr i64 %bits to ptr";
    for (span, start) in [("ptr %start, i64 %len", ""), ("{ i64, i64 } %span", from_rustc)] {
        let module = format!("define void @f({span}, {}", rest.replace("START", start));
        let report = Project::new(&[("t.def", table), ("m.ll", &module)]).report(&["m.ll"]);
        let verdict =
            |index| report.promise("f", Slot::Parameter(index), "readonly").unwrap().verdict;
        assert_eq!([verdict(1), verdict(2)], [Verdict::Proved, Verdict::Broken]);
        assert_eq!(report.promises[0].verdict, Verdict::Proved, "{report}");
    }
}

const COLLECTOR: &str = "@heap = global i8 0
define void @collect() noinline { store i8 0, ptr @heap ret void }
define void @initialise() { call void @collect() ret void }
define void @lazy() { call void @initialise() ret void }
define void @leaf() { ret void }
define void @hook(ptr %callback) { call void %callback() ret void }
";

#[test]
fn a_row_without_an_attribute_must_not_reach_its_functions() {
    for privacy in ["", "private "] {
        let table = format!(
            "{privacy}attribute may_gc on fn reaches \"collect\";\n\
             runtime Rt {{ fn collect(); fn initialise() with may_gc; fn lazy(); fn leaf(); fn hook(ptr); }}"
        );
        let expected = [
            "collect !may_gc broken",
            "lazy !may_gc broken",
            "leaf !may_gc proved",
            "hook !may_gc unknown",
        ];
        assert_eq!(held(&table, COLLECTOR), expected);
    }
}

#[test]
fn a_trusted_callee_has_no_effect_and_is_listed() {
    let table = "attribute may_gc on fn reaches \"collect\";\ntrust \"initialise\";\n\
        runtime Rt { fn lazy() with memory(none); fn initialise(); }";
    assert_eq!(
        held(table, COLLECTOR),
        ["lazy memory(none) proved", "lazy !may_gc proved", "initialise !may_gc broken"]
    );
    let project = Project::new(&[("t.def", table), ("m.ll", COLLECTOR)]);
    assert!(
        project.attrgen("verify t.def m.ll --allow all").ok().contains("\ntrusted: initialise\n")
    );
}

#[test]
fn a_name_that_is_no_functions_is_reported() {
    let table = "attribute may_gc on fn reaches \"colect\";\ntrust \"initialize\";\nruntime Rt { fn leaf(); }";
    let run = Project::new(&[("t.def", table), ("m.ll", COLLECTOR)]).attrgen("verify t.def m.ll");
    run.says(0, "no function `colect`").says(0, "no function `initialize`");
}

fn suggested(table: &str, module: &str) -> String {
    let project = Project::new(&[("t.def", table), ("m.ll", module)]);
    let printed = project.attrgen("verify t.def m.ll --suggest").ok();
    project.write("t.def", format!("{table}\n{printed}"));
    project.attrgen("check t.def").ok();
    let again = project.attrgen("verify t.def m.ll --suggest").ok();
    assert!(again.starts_with("// ") && again.contains(" 0 broken, 0 unknown"), "{again}");
    printed.lines().filter(|line| !line.starts_with("//")).collect()
}

#[test]
fn suggestions_can_be_appended_to_the_table() {
    assert_eq!(
        suggested(
            "runtime Rt { fn f(to: ptr [nofree]) with nosync, memory(argmem: readwrite); }",
            WRITES
        ),
        "extend f(to: [writeonly, captures(none)]) with memory(argmem: write), nofree, nounwind, willreturn, norecurse;"
    );
}

#[test]
fn a_suggestion_that_check_would_refuse_is_left_out() {
    let table =
        "attribute locks on fn;\nconflict locks, nosync;\nruntime Rt { fn f(ptr) with locks; }";
    let line = suggested(table, WRITES);
    assert!(!line.contains("nosync") && line.contains("nounwind"), "{line}");
    // With all that it has earned, a call of it would count as having no effect.
    assert!(
        suggested("runtime Rt { fn f(); }", "define void @f() { ret void }").contains("nofree")
    );
}

#[test]
fn a_suggestion_names_one_row() {
    let two = "runtime A { fn f(ptr); }\nruntime B { extern fn f = \"g\"(); }";
    assert!(suggested(two, WRITES).starts_with("extend A.f(0: ["));
    let versions = "runtime Rt { fn f(ptr) when target_os = \"linux\"; fn f(ptr) when !(target_os = \"linux\"); }";
    assert_eq!(suggested(versions, WRITES), "");
}

#[test]
fn a_table_with_no_row_on_the_target_does_not_pass() {
    for table in ["", "runtime Rt { fn f(ptr) when target_os = \"windows\"; }"] {
        let run = Project::new(&[("t.def", table), ("m.ll", WRITES)]).attrgen("verify t.def m.ll");
        run.says(2, "no row on x86_64-unknown-linux-gnu");
    }
}
