//! What the command prints.

use serde_json::{Value, json};

use crate::Project;

const SOURCE: &str = "void note(long *cell) {\n  *cell = 1;\n}\nvoid f(long *cell, void (*hook)(void)) {\n  note(cell);\n  hook();\n}\n";

/// `note` is inlined, and has the symbol that C++ would give it.
const MODULE: &str = r#"define void @f(ptr %cell, ptr %hook) !dbg !1 {
  store i64 1, ptr %cell, !dbg !3
  call void %hook(), !dbg !5
  ret void
}
!0 = !DIFile(filename: "f.c", directory: "")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 4)
!2 = distinct !DISubprogram(name: "note", linkageName: "_ZN4heap4noteEPl", file: !0, line: 1)
!3 = !DILocation(line: 2, column: 3, scope: !2, inlinedAt: !4)
!4 = distinct !DILocation(line: 5, column: 3, scope: !1)
!5 = !DILocation(line: 6, column: 3, scope: !1)
"#;

fn project(table: &str) -> Project {
    Project::new(&[("t.def", table), ("m.ll", MODULE), ("f.c", SOURCE)])
}

#[test]
fn a_false_promise_is_shown_with_its_witness_and_what_to_write() {
    let run =
        project("runtime Rt { fn f(cell: ptr [readnone], ptr); }").attrgen("verify t.def m.ll");
    let expected = "\
error[false-promise]: `readnone` on parameter `cell` of `f` is false
 --> t.def:1:30
  |
1 | runtime Rt { fn f(cell: ptr [readnone], ptr); }
  |                              ^^^^^^^^
  |
 ::: f.c:2:3
  |
2 |   *cell = 1;
  |   ---------- this writes what `cell` points to
  |
  = note: `f` at f.c:5 calls `heap::note`
  = note: `heap::note` at f.c:2 has `store i64 1, ptr %cell`
  = note: every call that returns does this
  = help: write `writeonly` instead

";
    assert_eq!((run.status, &*run.stderr), (1, expected));
    assert_eq!(
        run.stdout,
        "1 promise of 1 function: 0 proved, 0 proved-on-return, 1 broken, 0 unknown\n"
    );
}

#[test]
fn without_the_source_it_points_at_the_instruction() {
    let project =
        Project::new(&[("t.def", "runtime Rt { fn f(ptr [readonly], ptr); }"), ("m.ll", MODULE)]);
    project.attrgen("verify t.def m.ll").says(1, "::: m.ll:3:3").says(1, "`heap::note` at f.c:2");
}

#[test]
fn a_promise_from_a_set_is_shown_in_both_places() {
    let run = project("attrs Pure { memory(read) }\nruntime Rt { fn f(ptr, ptr) with Pure; }")
        .attrgen("verify t.def m.ll");
    run.says(1, "t.def:2:34").says(1, "the set has it here").says(1, "`extend f without memory;`");
}

#[test]
fn a_comment_allows_one_rows_false_promise_and_leaves_its_verdict() {
    let table = "runtime Rt {\n  // attrgen: allow(false-promise)\n  fn f(ptr [readonly], ptr);\n}";
    assert!(project(table).attrgen("verify t.def m.ll").ok().contains("1 broken"));
}

#[test]
fn an_unknown_says_what_blocks_it() {
    let project = project("runtime Rt { fn f(ptr, ptr) with nosync; }");
    let summary = project.attrgen("verify t.def m.ll").ok();
    assert!(
        summary.ends_with("unknown: `nosync` on f\n  `f` at f.c:6 calls through a pointer\n"),
        "{summary}"
    );
    project
        .attrgen("verify t.def m.ll --deny unproved-promise")
        .says(1, "this calls through a pointer");
}

#[test]
fn inlined_functions_are_trusted_and_reached_by_their_demangled_names() {
    let row = "runtime Rt { fn f(ptr [readonly], ptr); }";
    project(&format!("trust \"heap::note\";\n{row}")).attrgen("verify t.def m.ll").ok();
    let run = project(&format!("attribute notes on fn reaches \"heap::note\";\n{row}"))
        .attrgen("verify t.def m.ll");
    run.says(1, "lacks `notes`, but it runs `heap::note`");
}

#[test]
fn json_has_each_verdict_whatever_the_exit_status() {
    let project = project("runtime Rt { fn f(ptr [readonly], ptr [nofree]); fn gone(); }");
    let run = project.attrgen("verify t.def m.ll --emit json").says(1, "missing-body");
    let document: Value = serde_json::from_str(&run.stdout).unwrap();
    let step = |function, line| json!({"function": function, "file": "f.c", "line": line, "column": 3, "instruction": "store i64 1, ptr %cell"});
    let expected = json!({
        "format": 1,
        "promises": [
            {"symbol": "f", "slot": 0, "attribute": "readonly", "verdict": "broken", "always": true,
             "reason": "writes what parameter 0 points to", "witness": [step("f", 5), step("heap::note", 2)]},
            {"symbol": "f", "slot": 1, "attribute": "nofree", "verdict": "proved", "always": false,
             "reason": null, "witness": []},
        ],
        "missing": ["gone"], "suggestions": [], "trusted": [],
    });
    assert_eq!(document, expected);
}
