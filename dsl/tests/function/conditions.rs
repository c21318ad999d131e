//! Conditions on the target, `without` and private attributes, in each output.

use serde_json::{Value, json};

use crate::{Project, X86};

const FACTS: &str = r#"runtime Rt {
  foreach os = ["linux", "android", "macos", "ios", "windows", "cygwin", "wasi", "none", "unknown"] in
    fn os_#os() when target_os = os;
  foreach env = ["gnu", "musl", "msvc", "sim"] in fn env_#env() when target_env = env;
  foreach family = ["unix", "windows", "wasm"] in fn is_#family() when target_family = family;
  foreach arch = ["x86", "x86_64", "arm", "aarch64"] in fn on_#arch() when target_arch = arch;
  fn narrow() when target_pointer_width = "32";
}"#;

#[test]
fn the_values_are_those_of_rustc_in_either_spelling_of_a_triple() {
    let project = Project::new(&[("a.def", FACTS)]);
    for (triples, expected) in [
        ("x86_64-unknown-linux-gnu x86_64-redhat-linux", "os_linux env_gnu is_unix on_x86_64"),
        ("x86_64-linux-muslx32", "os_linux env_musl is_unix on_x86_64 narrow"),
        (
            "armv7-linux-androideabi thumbv7-none-linux-android21",
            "os_android is_unix on_arm narrow",
        ),
        ("aarch64-apple-darwin arm64-apple-macosx14.0", "os_macos is_unix on_aarch64"),
        ("aarch64-apple-ios-sim arm64-apple-ios17-simulator", "os_ios env_sim is_unix on_aarch64"),
        ("i686-pc-windows-msvc i386-pc-win32", "os_windows env_msvc is_windows on_x86 narrow"),
        ("x86_64-pc-windows-gnu x86_64-w64-mingw32", "os_windows env_gnu is_windows on_x86_64"),
        ("x86_64-pc-cygwin x86_64-pc-windows-cygnus", "os_cygwin is_unix on_x86_64"),
        ("wasm32-wasip1 wasm32-unknown-wasi", "os_wasi is_wasm narrow"),
        ("wasm32-unknown-emscripten", "is_unix is_wasm narrow"),
        ("wasm32-unknown-unknown wasm32", "os_unknown is_wasm narrow"),
        ("thumbv7em-none-eabihf", "os_none on_arm narrow"),
    ] {
        for triple in triples.split(' ') {
            let lines = project.declarations(&format!("a.def --target {triple}")).join(" ");
            assert_eq!(lines.replace("declare void @", "").replace("()", ""), expected, "{triple}");
        }
    }
    project
        .attrgen("check a.def --target wasm32-pc-windows-msvc")
        .fails(2, "`windows` on `wasm32`");
}

#[test]
fn another_key_of_rustc_is_not_taken_for_a_misspelling() {
    for (key, help) in [
        ("target_vendor", "a condition may test `target_"),
        ("target_feature", "a condition may test `target_"),
        ("target_famly", "did you mean `target_family`?"),
    ] {
        let table = format!("runtime Rt {{ fn f() when {key} = \"x\"; }}");
        Project::new(&[("a.def", &table)]).attrgen("check a.def").fails(1, help);
    }
}

const TABLE: &str = r#"
private attribute effects: [counts, frees] on fn;
private attribute since: string on fn;
conflict effects(frees), nofree;
runtime Rt {
  fn stop(ptr) with nounwind, if target_arch = "x86_64" { cold } when target_os = "linux";
  fn stop(i64, ptr) when target_os = "windows";
  fn release(ptr) with effects(frees), since("5.9");
}"#;

#[test]
fn a_header_and_json_serve_every_target() {
    let project = Project::new(&[("a.def", TABLE)]);
    let header = project.attrgen("gen a.def --emit c").ok();
    for part in [
        "#if ATTRGEN_TARGET_ARCH_X86_64 && ATTRGEN_TARGET_OS_LINUX\nATTRGEN_ATTRIBUTES(__nothrow__, __cold__)",
        "#if ATTRGEN_TARGET_OS_WINDOWS\nvoid stop(int64_t, void *);\n#endif",
    ] {
        assert!(header.contains(part), "no {part} in {header}");
    }
    let document: Value = project.attrgen("gen a.def --emit json").ok().parse().unwrap();
    let rows = &document["runtimes"][0]["functions"];
    assert_eq!(rows[0]["when"], r#"target_os = "linux""#);
    assert_eq!(rows[0]["attributes"], json!(["nounwind"]));
    assert_eq!(rows[0]["targets"].as_array().unwrap().len(), 2);
    assert_eq!(rows[2]["attributes"], json!([]));
    assert_eq!(rows[2]["private"], json!({ "effects": ["frees"], "since": "5.9" }));
}

#[test]
fn apply_takes_the_row_of_the_modules_target_and_writes_nothing_private() {
    let module = |triple: &str, rest: &str| format!("target triple = \"{triple}\"\n{rest}\n");
    let project = Project::new(&[("a.def", TABLE)]);
    let declared = "declare void @stop(ptr)\ndeclare void @release(ptr)";
    project.write("m.ll", module(X86, declared));
    let expected = declared.replace("@stop(ptr)", "@stop(ptr) cold nounwind");
    assert_eq!(project.attrgen("apply a.def m.ll").ok(), module(X86, &expected));
    project.write("m.ll", module("x86_64-pc-windows", declared));
    project.attrgen("apply a.def m.ll").fails(1, "(i64, ptr)");
    project.write("m.ll", module(X86, "declare void @release(ptr) nofree"));
    project.attrgen("apply a.def m.ll").fails(1, "`effects(frees)`");
}

#[test]
fn without_comes_before_every_with_and_changes_one_row() {
    let mut statements = [
        "attrs Getter { nounwind, readonly, inaccessiblememonly, \"key\"=\"value\" }",
        "runtime Rt { fn f(ptr [nocapture, readonly]) -> i64 with Getter; fn g() -> i64 with Getter; }",
        "extend f with memory(inaccessiblemem: readwrite);",
        "extend f without memory, captures, \"key\";",
        "extend f without memory;",
    ];
    for _ in 0..statements.len() {
        statements.rotate_left(1);
        let project = Project::new(&[("a.def", &statements.join("\n"))]);
        assert_eq!(
            project.declarations(&format!("a.def --target {X86} --deny warnings")),
            [
                "declare i64 @f(ptr readonly) nounwind memory(inaccessiblemem: readwrite)",
                "declare i64 @g() nounwind memory(inaccessiblemem: read) \"key\"=\"value\"",
            ]
        );
    }
}

#[test]
fn json_has_each_kind_of_private_value_and_a_list_in_its_declared_order() {
    let table = "private attribute list: [z, m, a] on fn; private attribute one: { x, y } on fn;
        private attribute flag on fn; private attribute cost: int on fn;
        runtime Rt { fn f() with list(a), list(z), one(y), flag, cost(-3); fn g(); }";
    let document = Project::new(&[("a.def", table)]).attrgen("gen a.def --emit json").ok();
    let document: serde_json::Value = serde_json::from_str(&document).unwrap();
    let rows = &document["runtimes"][0]["functions"];
    let all = json!({ "list": ["z", "a"], "one": "y", "flag": true, "cost": -3 });
    assert_eq!((rows[0].get("private"), rows[1].get("private")), (Some(&all), None));
}
