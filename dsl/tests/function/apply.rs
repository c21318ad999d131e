//! `attrgen apply`.

use crate::Project;

const TABLE: &str = "profile optimistic;
attribute may_gc on fn;
conflict may_gc, nosync;
runtime Rt {
  fn get(p: ptr [align 16, if optimistic { readonly }], n: u32) -> u8 with nounwind, memory(argmem: read);
  fn hook() with extern_weak, hidden, unnamed_addr, may_gc, fastcc;
}";

fn applied(module: &str, flags: &str) -> crate::Run {
    Project::new(&[("a.def", TABLE), ("m.ll", module)])
        .attrgen(&format!("apply a.def m.ll {flags}"))
}

const S390X: &str = "--target s390x-linux";

#[test]
fn it_adds_what_is_missing_and_keeps_the_rest_as_written() {
    for (before, after) in [
        (
            "declare  noundef i8 @get(ptr nocapture %p , i32) noinline ; why",
            "declare  noundef zeroext i8 @get(ptr nocapture align 16 %p , i32 zeroext) noinline nounwind memory(argmem: read) ; why",
        ),
        (
            "declare zeroext i8 @get(ptr align 4 nonnull, i32 zeroext) #0 section \"s\"\nattributes #0 = { cold readonly alignstack=8 }",
            "declare zeroext i8 @get(ptr nonnull align 16, i32 zeroext) cold alignstack(8) nounwind memory(argmem: read) section \"s\"\nattributes #0 = { cold readonly alignstack=8 }",
        ),
        (
            "declare !dbg !0 dso_local fastcc void @hook() local_unnamed_addr #0\nattributes #0 = { cold }",
            "declare !dbg !0 extern_weak dso_local hidden fastcc void @hook() unnamed_addr #0 \"may_gc\"\nattributes #0 = { cold }",
        ),
    ] {
        assert_eq!(applied(before, S390X).ok(), after);
        assert_eq!(applied(after, S390X).ok(), after);
    }
}

#[test]
fn definitions_and_strangers_are_left_alone() {
    let module = "define i8 @get(ptr %p, i32 %n) {\n  ret i8 0\n}\ndeclare void @other() attribute_of_the_future\n";
    assert_eq!(applied(module, "").ok(), module);
}

#[test]
fn the_modules_triple_is_the_default_target() {
    let module = "target triple = \"riscv64-unknown-linux-gnu\"\ndeclare i8 @get(ptr, i32)\n";
    assert!(applied(module, "").ok().contains("i32 signext)"));
}

#[test]
fn line_ends_and_latin_1_survive() {
    let project = Project::new(&[("a.def", "runtime Rt { fn f() with cold; }")]);
    project.write("m.ll", b"\xEF\xBB\xBF; d\xE9j\xC3\xA0\r\n\ndeclare void @f()\r\n; \xC3");
    project.attrgen("apply a.def m.ll -o m.ll").ok();
    let expected = b"\xEF\xBB\xBF; d\xE9j\xC3\xA0\r\n\ndeclare void @f() cold\r\n; \xC3";
    assert_eq!(std::fs::read(project.path("m.ll")).unwrap(), expected);
}

#[test]
fn a_conflict_names_both_sides_and_only_under_its_profile() {
    let module = "declare i8 @get(ptr readnone, i32)";
    applied(module, "").ok();
    let run = applied(module, "--profile optimistic");
    assert!(
        run.stdout.is_empty()
            && run.stderr.contains("m.ll:1:21")
            && run.stderr.contains("a.def:5:"),
        "{}",
        run.stderr
    );
    run.fails(
        1,
        "`readonly` conflicts with `readnone` (parameter `p` of `get`, under `optimistic`)",
    );
}

#[test]
fn what_calls_rely_on_is_never_changed() {
    applied("declare i8 @get(ptr, i64)", "")
        .fails(1, "but the table has `declare i8 @get(ptr, i32)`");
    applied("declare void @hook()", "").fails(1, "convention `ccc`, but the table has `fastcc`");
    applied("declare i8 @get(ptr, i32 signext)", S390X)
        .fails(1, "`zeroext` conflicts with `signext`");
    applied("declare fastcc void @hook() nosync", "").fails(1, "this rule forbids it");
    applied("declare i8 @get(ptr, i32) memory(write)", "").fails(1, "memory-clash");
}
