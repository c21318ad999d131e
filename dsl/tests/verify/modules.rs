//! Reading and linking modules.

use attrgen::verify::Verdict;

use crate::Project;

const TABLE: &str = "runtime Rt { fn f(ptr [readonly]); }";
const CALLS_G: &str =
    "declare void @g(ptr readonly)\ndefine void @f(ptr %p) { call void @g(ptr %p) ret void }";

fn g(linkage: &str, instruction: &str) -> String {
    format!("define {linkage} void @g(ptr %p) {{ {instruction} ret void }}\n")
}

fn verdict(modules: &[&str]) -> Verdict {
    let names = &["a.ll", "b.ll", "c.ll"][..modules.len()];
    let files: Vec<_> =
        names.iter().copied().zip(modules.iter().copied()).chain([("t.def", TABLE)]).collect();
    Project::new(&files).report(names).promises[0].verdict
}

#[test]
fn symbols_are_resolved_as_a_linker_would() {
    let write = "store i8 0, ptr %p";
    assert_eq!(verdict(&[CALLS_G, &g("", write)]), Verdict::Broken);
    assert_eq!(verdict(&[CALLS_G, &g("internal", write), &g("", "")]), Verdict::Proved);
    assert_eq!(verdict(&[CALLS_G, &g("weak", ""), &g("", write)]), Verdict::Broken);
    assert_eq!(
        verdict(&[&(g("internal", write) + "@f = alias void (ptr), ptr @g")]),
        Verdict::Broken
    );
    assert_eq!(verdict(&[&(g("", write) + "module asm \".symver g, f@@V2\"")]), Verdict::Broken);
    assert_eq!(
        verdict(&["@f = ifunc void (ptr), ptr @pick\ndefine ptr @pick() { ret ptr null }"]),
        Verdict::Unknown
    );
}

#[test]
fn modules_that_are_not_one_program_are_refused() {
    let other = "target triple = \"aarch64-apple-darwin\"\n";
    let project =
        Project::new(&[("t.def", TABLE), ("a.ll", CALLS_G), ("b.ll", CALLS_G), ("c.ll", other)]);
    project.attrgen("verify t.def a.ll b.ll").says(1, "`f` is defined twice");
    project.attrgen("verify t.def a.ll c.ll").says(1, "this module is for aarch64-apple-darwin");
    project.attrgen("verify t.def none.ll").says(2, "cannot read none.ll");
}

#[test]
fn a_damaged_module_gets_a_located_error_and_no_verdict() {
    for (body, message) in [
        ("  load i8, ptr %other\n  ret void\n}", "m.ll:3:16: error[E0002]: `%other` is no value"),
        ("  br label %nowhere\n}", "m.ll:3:12: error[E0002]: `%nowhere` is no block"),
        ("  load i8, ptr %p\n}", "m.ll:4:1: error[E0002]: expected an instruction that ends"),
        ("  store i8 0 ptr %p\n  ret void\n}", "m.ll:3:14: error[E0002]: expected `,`"),
        ("  call void @h()\n  ret void\n}", "m.ll:3:13: error[E0300]: this module neither"),
        ("  ret void\n}\n@g = declare void @h()", "m.ll:5:3: error[E0002]: expected `global`"),
        ("  ret void", "m.ll:2:1: error[E0002]: this has a `{` that is never closed"),
    ] {
        let project = Project::new(&[
            ("t.def", TABLE),
            ("m.ll", &format!("define void @f(ptr %p) {{\n{body}")),
        ]);
        let run = project.attrgen("verify t.def m.ll --allow all --message-format short");
        assert_eq!(run.says(1, message).stdout, "");
    }
}

#[test]
fn bitcode_is_sent_to_llvm_dis() {
    let project = Project::new(&[("t.def", TABLE)]);
    for magic in [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"] {
        project.write("m.bc", [&magic[..], b"\x35\x14\0\0"].concat());
        for command in ["verify t.def m.bc", "apply t.def m.bc"] {
            project.attrgen(command).says(1, "run `llvm-dis`");
        }
    }
}

#[test]
fn a_call_graph_of_any_depth_is_followed() {
    const DEPTH: usize = 5000;
    let link = |at: usize| {
        format!("define void @g{at}(ptr %p) {{ call void @g{}(ptr %p) ret void }}\n", at + 1)
    };
    let chain: String = (0..DEPTH).map(link).collect();
    let module = format!(
        "{chain}define void @g{DEPTH}(ptr %p) {{ store i8 0, ptr %p ret void }}\n@f = alias void (ptr), ptr @g0"
    );
    let report = Project::new(&[("t.def", TABLE), ("m.ll", &module)]).report(&["m.ll"]);
    assert_eq!(report.promises[0].witness.len(), DEPTH + 1);
}

/// It has loops, a switch, a variadic function, atomics, vectors, assembly, a throw and a computed
/// `goto`.
const CPP: &str = r#"
typedef int Four __attribute__((vector_size(16)));
struct Guard { ~Guard(); };
static long total(int count, ...) {
  __builtin_va_list all;
  __builtin_va_start(all, count);
  long sum = __builtin_va_arg(all, long);
  __builtin_va_end(all);
  return sum;
}
extern "C" void f(const int *cells, int *out, void (*hook)()) {
  static void *const steps[] = { &&one, &&two };
  Guard guard;
  goto *steps[cells[0] & 1];
one:
  for (int i = 0; i < cells[1]; i++) *(Four *)out += *(const Four *)cells * i;
  switch (cells[2]) { case 1: __atomic_fetch_add(out, 1, 5); break; case 7: __asm__ volatile(""); }
two:
  try { hook(); } catch (int thrown) { *out = total(1, (long)thrown) * 1.5; }
}
"#;

#[test]
#[ignore = "needs clang-22"]
fn what_clang_writes_is_read_on_each_kind_of_target() {
    let table = "runtime Rt { fn f(ptr [readonly], ptr [readonly], ptr); }";
    let project = Project::new(&[("t.def", table), ("f.cpp", CPP)]);
    for target in [
        "x86_64-linux-gnu",
        "x86_64-pc-windows-msvc",
        "arm64-apple-macos",
        "i686-linux-gnu",
        "s390x-linux-gnu",
        "wasm32 -fwasm-exceptions",
    ] {
        for level in ["-O0", "-O2 -g"] {
            project
                .run("clang-22", &format!("-S -emit-llvm f.cpp -o m.ll {level} --target={target}"))
                .ok();
            let verdicts: Vec<_> =
                project.report(&["m.ll"]).promises.iter().map(|it| it.verdict).collect();
            assert_eq!(verdicts, [Verdict::Proved, Verdict::Broken], "{target} {level}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 16 and 19"]
fn the_spellings_of_older_versions_are_read() {
    let module = "declare void @llvm.dbg.value(metadata, metadata, metadata)\n\
        declare void @g(ptr nocapture readonly) argmemonly\n\
        define void @f(ptr %p) { %a = getelementptr inbounds i8, ptr %p, i64 1 call void @g(ptr %a) ret void }";
    let project = Project::new(&[("t.def", TABLE), ("written.ll", module)]);
    for version in [16, 19] {
        project.run(&format!("opt-{version}"), "-S written.ll -o m.ll").ok();
        assert_eq!(project.report(&["m.ll"]).promises[0].verdict, Verdict::Proved);
    }
}

#[test]
#[ignore = "needs clang-22"]
fn a_collector_that_was_inlined_is_never_missed() {
    let table = "attribute may_gc on fn reaches \"heap::collect\";\nruntime Rt { fn f(); }";
    for linkage in ["", "static"] {
        let source = format!(
            "int count; namespace heap {{ {linkage} void collect() {{ count++; }} }}\nextern \"C\" void f() {{ heap::collect(); }}"
        );
        let project = Project::new(&[("t.def", table), ("f.cpp", &source)]);
        for (debug, expected) in [
            ("-g", Verdict::Broken),
            ("-gline-tables-only", Verdict::Broken),
            ("", Verdict::Unknown),
        ] {
            project.run("clang-22", &format!("-S -emit-llvm -O2 {debug} f.cpp -o m.ll")).ok();
            assert_eq!(
                project.report(&["m.ll"]).promises[0].verdict,
                expected,
                "{linkage} {debug}"
            );
        }
    }
}
