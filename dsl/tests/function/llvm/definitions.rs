//! `import --definitions`, on modules that clang and rustc have compiled.

use super::tool;
use crate::{Project, Run, X86};

/// The table of `rt.ll`, on one line, and what the command warns of. `verify` must accept it.
fn import(project: &Project, flags: &str) -> (String, String) {
    let run = project.attrgen(&format!("import rt.ll --definitions -o rt.def {flags}"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    project.attrgen("verify rt.def rt.ll --deny unproved-promise").ok();
    (project.read("rt.def").split_whitespace().collect::<Vec<_>>().join(" "), run.stderr)
}

fn clang(source: &str, flags: &str) -> Project {
    let project = Project::new(&[("rt.c", source)]);
    project
        .run(
            tool(22, "clang"),
            &format!("--target={X86} -ffreestanding -S -emit-llvm {flags} rt.c -o rt.ll"),
        )
        .ok();
    project
}

fn rustc(source: &str, flags: &str) -> Project {
    let project = Project::new(&[("rt.rs", source)]);
    let flags =
        format!("--edition 2024 --crate-type lib -g --emit llvm-ir -Awarnings {flags} rt.rs");
    Run::of(
        std::process::Command::new("rustc")
            .current_dir(project.path(""))
            .args(flags.split_whitespace()),
    )
    .ok();
    project
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

const C: &str = r#"
#include <stddef.h>
#include <stdint.h>
typedef struct { const char *start; size_t len; } Span;
struct __attribute__((packed)) Tight { char tag; int32_t value; };
struct Rt { union { float real; int8_t bytes[2][2]; }; void (*done)(Span, ...); };
_Thread_local uint32_t rt_depth;
const Span rt_empty = { 0, 0 };
size_t rt_length(Span text, _Bool wide) { return text.len << wide; }
long rt_get(const long *from) { return *from; }
long rt_next(const long *from) { return from[1]; }
double _Complex rt_mix(struct Tight tight, struct Rt rt, unsigned short step) { return tight.value + step; }
static int calls;
__attribute__((const)) int rt_count(void) { return ++calls; }
int other(void) { return 0; }
"#;

#[test]
#[ignore = "needs LLVM 22"]
fn a_c_runtime_gives_its_types_and_the_promises_that_are_proved() {
    for level in ["-O0", "-O2"] {
        let project = clang(C, &format!("-g {level}"));
        let (table, warnings) = import(&project, "--prefix rt_");
        assert_has(
            &table,
            &[
                "struct Span { start: ptr, len: usize }",
                "struct Tight with packed { tag: c_char, value: i32 }",
                "union RtField0 { real: f32, bytes: [[i8; 2]; 2] }",
                "struct Rt_2 { field0: RtField0, done: fn(Span, ...) }",
                "static rt_depth: u32 with thread_local;",
                "static rt_empty: Span with constant;",
                "fn rt_length(text: Span, wide: bool) -> usize with",
                "fn rt_get(from: ptr [ReadOnlyBorrowedValue]) -> c_long with",
                "fn rt_mix(tight: Tight, rt: Rt_2, step: u16) -> complex(f64)",
            ],
        );
        assert!(
            !table.contains("other") && !table.contains("when") && warnings.is_empty(),
            "{warnings}{table}"
        );
        let rows = project.declarations("rt.def --target s390x-linux-gnu");
        assert_has(
            rows.last().unwrap(),
            &["declare signext i32 @rt_count()", "memory(inaccessiblemem: readwrite)"],
        );
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_the_source_does_not_settle_is_bound_to_the_target() {
    let source = r#"
        typedef long off_t;
        struct Bits { unsigned low : 3, high : 5; };
        struct Gap { int first; _Alignas(8) int second; };
        int rt_bits(struct Bits bits) { return bits.high; }
        int rt_gap(struct Gap gap) { return gap.second; }
        off_t rt_seek(off_t to) { return to; }
        int rt_old(letter) char letter; { return letter; }
        int rt_plain(signed char value) { return value; }
        int rt_twin(signed char) __attribute__((alias("rt_plain")));"#;
    let project = clang(source, "-g -O1 -w -std=c11");
    let (table, warnings) = import(&project, "");
    assert_has(
        &table,
        &[
            "fn rt_bits(llvm(i32)) -> llvm(i32)",
            "fn rt_seek(to: c_long) -> c_long",
            "fn rt_twin(llvm(i8) [signext])",
        ],
    );
    assert_has(
        &warnings,
        &[
            "`rt_bits` is bound",
            "a bit-field",
            "`rt_gap`",
            "`off_t` differs",
            "`rt_old`",
            "`rt_twin`",
        ],
    );
    assert_eq!(project.declarations(&format!("rt.def --target {X86}")).len(), 6);
    let elsewhere = project.declarations("rt.def --target aarch64-linux-gnu");
    assert!(matches!(&elsewhere[..], [only] if only.contains("@rt_plain")), "{elsewhere:?}");

    let project = clang(C, "-O2");
    assert_has(&import(&project, "").1, &["`rt_length`", "compile with `-g`"]);
    assert_eq!(project.declarations("rt.def --target aarch64-linux-gnu"), [""; 0]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_class_is_taken_only_if_it_is_passed_as_a_struct_of_c() {
    let source = r#"
        struct Base { int id; }; struct Plain : Base { static int count; float weight; int get(); };
        struct Owner { Owner(const Owner &); int id; };
        int Plain::get() { return id; }
        inline int helper(int &value) { return value; }
        extern "C" int rt_plain(Plain plain) { return helper(plain.id); }
        extern "C" int rt_owner(Owner owner) { return owner.id; }"#;
    let (table, warnings) = import(&clang(source, "-g -xc++"), "");
    assert_has(
        &table,
        &[
            "struct Plain { field0: Base, weight: f32 }",
            "fn rt_plain(plain: Plain)",
            "fn _ZN5Plain3getEv(this: ptr",
        ],
    );
    assert_has(&warnings, &["`rt_owner` is bound", "C++ passes `Owner`"]);
    assert!(!table.contains("helper"), "{table}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn rusts_wrappers_are_their_fields_and_its_structs_are_not() {
    let source = r#"
        use std::{marker::PhantomData, num::NonZero, ptr::NonNull};
        #[repr(transparent)] pub struct Id(u64, PhantomData<u8>);
        #[repr(C)] pub struct Metres(f64);
        #[repr(C, align(16))] pub struct Wide { byte: u8 }
        #[repr(C, u8)] pub enum Value { Nothing, Count(u64) }
        #[unsafe(no_mangle)] pub static mut RT_EPOCH: usize = 0;
        #[unsafe(no_mangle)] pub extern "C" fn rt_ids(id: Id, length: Metres, wide: Wide) -> Id { id }
        #[unsafe(no_mangle)] pub extern "C" fn rt_null(maybe: Option<&u8>, sure: NonNull<u8>, count: Option<NonZero<u32>>) -> char { 'a' }
        #[unsafe(no_mangle)] pub extern "C" fn rt_calls(c: Option<unsafe extern "C" fn(u8) -> isize>, rust: fn(u8)) -> u8 { 1 }
        #[unsafe(no_mangle)] pub extern "C" fn rt_value(value: Value) -> u8 { 2 }
        #[inline(never)] pub fn mangled(value: u8) -> u8 { value / 3 }"#;
    let (table, warnings) = import(&rustc(source, "-Copt-level=1"), "");
    let bare = table.replace(" [UnreadBorrowedValue]", "");
    assert_has(
        &bare,
        &[
            "struct Wide with align 16 { byte: u8 }",
            "static RT_EPOCH: usize;",
            "fn rt_ids(id: u64, length: Metres, wide: Wide) -> u64",
            "maybe: ptr, sure: ptr, count: u32",
            "c: fn(u8) -> isize, rust: ptr",
        ],
    );
    assert_has(&warnings, &["`rt_value` is bound", "the `repr` of `Value`"]);
    assert!(!table.contains("mangled"), "{table}");
    assert_has(&import(&rustc(source, ""), "").1, &["`rt_ids` is bound", "`repr(transparent)`"]);
}

#[test]
fn a_module_with_nothing_to_import_is_an_error() {
    let project = Project::new(&[
        ("rt.ll", "define internal void @f() { ret void }\ndefine void @g() { ret void }"),
        ("a.def", ""),
    ]);
    project
        .attrgen("import rt.ll --definitions --prefix f")
        .fails(2, "exports no definition with that prefix");
    project.attrgen("import a.def --definitions").fails(2, "needs a .ll file");
}
