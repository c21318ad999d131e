//! Callbacks, complex numbers and half floats, and the words for `verify`.

use serde_json::{Value, json};

use crate::{Project, X86};

const TABLE: &str = r#"
attribute may_gc on fn reaches "collect", "step";
trust "start";
type Visit = fn(item: ptr, ...) -> bool;
struct Job { run: fn(Visit) -> ptr, halves: [f16; 2] }
runtime Rt when target_family = "unix" {
  fn each(visit: Visit [nonnull], Job) -> fn(c_int);
  extern fn cpow(complex(f64), complex(f32)) -> complex(f64);
}"#;

#[test]
fn each_output_has_them() {
    let project = Project::new(&[("a.def", TABLE)]);
    assert_eq!(
        project.declarations(&format!("a.def --target {X86}")),
        [
            "declare ptr @each(ptr nonnull, ptr, <4 x half>)",
            "declare { double, double } @cpow(double, double, <2 x float>)"
        ]
    );
    let header = project.attrgen("gen a.def --emit c").ok();
    for line in [
        "void *(*run)(bool (*)(void *, ...));",
        "_Float16 halves[2];",
        "void (*each(bool (*visit)(void *, ...), struct Job))(int);",
        "double _Complex cpow(double _Complex, float _Complex);",
    ] {
        assert!(header.contains(line), "no {line} in {header}");
    }
    let document: Value =
        serde_json::from_str(&project.attrgen("gen a.def --emit json").ok()).unwrap();
    let rows = &document["runtimes"][0]["functions"];
    assert_eq!(rows[0]["parameters"][0]["type"], "fn(ptr, ...) -> bool");
    assert_eq!(
        (&rows[1]["extern"], &rows[1]["when"]),
        (&json!(true), &json!("target_family = \"unix\""))
    );
    assert_eq!(document["attributes"][0]["reaches"], json!(["collect", "step"]));
}

#[test]
fn what_c_could_not_have_is_refused() {
    for (ty, target, message) in [
        ("complex(i32)", X86, "not of `i32`"),
        ("fn(llvm(i7))", X86, "a callback has C's types"),
        ("fn(void)", X86, "cannot be `void`"),
        ("fn() -> fn()", X86, "the name of a `type`"),
        ("f16", "wasm32-wasip1", "C has no `f16`"),
    ] {
        let project = Project::new(&[("a.def", &format!("runtime Rt {{ fn f({ty}); }}"))]);
        project.attrgen(&format!("check a.def --target {target}")).fails(1, message);
    }
}

#[test]
fn the_new_words_are_still_names() {
    let table = "type complex = f32; attrs trust { cold } attribute reaches on fn;
        runtime Rt { fn extern(fn: complex, extern: i32) with trust, reaches; }";
    let declarations =
        Project::new(&[("a.def", table)]).declarations(&format!("a.def --target {X86}"));
    assert_eq!(declarations, [r#"declare void @extern(float, i32) cold "reaches""#]);
}
