//! The C header compiles, and a body without a true prototype does not compile under it.

use super::tool;
use crate::Project;

/// Whether GCC and clang take a text after the header, as C and as C++.
fn verdicts(table: &str, body: &str) -> [bool; 4] {
    let project =
        Project::new(&[("a.def", table), ("body.c", &format!("#include \"rt.h\"\n{body}\n"))]);
    project.attrgen("gen a.def --emit c -o rt.h").ok();
    let compiles = |compiler: &str, language: &str| {
        let compiler = if compiler == "gcc" { "gcc".into() } else { tool(22, compiler) };
        project.run(compiler, &format!("-Wall -Werror -fsyntax-only -x {language} body.c")).status
            == 0
    };
    [("gcc", "c"), ("gcc", "c++"), ("clang", "c"), ("clang", "c++")]
        .map(|(it, language)| compiles(it, language))
}

#[test]
#[ignore = "needs LLVM 22 and gcc"]
fn names_that_a_compiler_keeps_for_itself_do_not_break_it() {
    let table = r#"
        struct Limits { SIZE_MAX: u32, INT_LEAST8_MIN: u8, __linux__: u8, uintptr_t: u8, _LP64: u8 }
        runtime Rt {
          static text: u8 with section("données");
          fn __atomic_load(usize, ptr, ptr, c_int);
          fn __builtin_trap(Limits, UINT64_C: u8);
          fn memmove(llvm(<2 x i64>));
          fn exit_now(c_int) when !(target_os = "none") && !(target_arch = "xtensa");
          fn each(visit: fn(ptr) -> bool, complex(f64), f16);
        }"#;
    assert_eq!(verdicts(table, ""), [true; 4]);
}

#[test]
#[ignore = "needs LLVM 22 and gcc"]
#[cfg(target_arch = "x86_64")]
fn a_body_that_callers_would_call_wrongly_does_not_compile() {
    const TYPES: &str = "profile gc; struct Cell with packed { word: u32, byte: u8 } struct Two { cells: [Cell; 2] }";
    let in_c = |row: &str, body: &str| {
        let [gcc, _, clang, _] = verdicts(&format!("{TYPES} runtime Rt {{ {row} }}"), body);
        [gcc, clang]
    };
    let long = "long f(long n) { return n; }";
    assert_eq!(in_c("fn f(i64) -> i64 with preserve_mostcc;", long), [false, true]);
    assert_eq!(
        in_c("fn f(Two) -> i64;", "long f(Two two) { return two.cells[1].word; }"),
        [false, true]
    );
    assert_eq!(in_c("fn f(ptr [byval(i64)]) -> i64;", long), [false; 2]);
    assert_eq!(in_c("fn f(i64) -> i64 when gc;", long), [true; 2]);
    assert_eq!(in_c("fn f(f64) -> i64 when gc;", long), [false; 2]);
}
