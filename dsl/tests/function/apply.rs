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

#[test]
fn attributes_go_where_the_grammar_wants_them_in_any_layout() {
    let table = "runtime Rt { fn f(ptr [align 8]) with cold, partition(\"p\"), gc(\"g\"); }";
    let project = Project::new(&[("a.def", table)]);
    for (before, after) in [
        (
            "declare void @f(ptr) section \"s\" align 16",
            "declare void @f(ptr align 8) cold section \"s\" partition \"p\" align 16 gc \"g\"",
        ),
        (
            "define void @g() { ret void } declare void @\"f\"(ptr align(4)nonnull)declare void @h()",
            "define void @g() { ret void } declare void @\"f\"(ptr nonnull align 8) cold \
             partition \"p\" gc \"g\"declare void @h()",
        ),
        (
            "/* { */ declare\r void ; @h(\r@f(ptr) #0 prefix i8 1 attributes\n#0\n= {\nhot }",
            "/* { */ declare\r void ; @h(\r@f(ptr align 8) #0 cold partition \"p\" gc \"g\" \
             prefix i8 1 attributes\n#0\n= {\nhot }",
        ),
    ] {
        for module in [before, after] {
            project.write("m.ll", module);
            assert_eq!(project.attrgen("apply a.def m.ll").ok(), after);
        }
    }
}

const PASSING: &str = "attribute scanned on ret;
conflict scanned, noalias;
runtime Rt {
  fn plot(box: ptr [byval({ i64, i64, i64 }), align 8], u8);
  fn slow(i64) with preserve_mostcc;
  fn new(usize) -> ptr [scanned];
  fn log(ptr, ...) -> f32;
}";

fn held(module: &str) -> crate::Run {
    Project::new(&[("a.def", PASSING), ("m.ll", module)])
        .attrgen(&format!("apply a.def m.ll --target {}", crate::X86))
}

fn called(call: &str) -> crate::Run {
    held(&format!("define void @user(ptr %p) {{\n  {call}\n  ret void\n}}"))
}

#[test]
fn a_call_that_passes_values_as_the_table_does_is_accepted() {
    for call in [
        "call void @plot(ptr byval({ i64, i64, i64 }) align 8 %p, i8 1)",
        "tail call void @plot(ptr noundef byval([24 x i8]) getelementptr (i8, ptr @g, i64 8), i8 zeroext 1) #9",
        "invoke preserve_mostcc void @slow(i64 1) to label %call unwind label %define",
        "%x = call nnan float (ptr, ...) @log(ptr @slow, <2 x i8> <i8 1, i8 2>, ptr byval(i8) %p) #dbg_value()",
        "%x = call nonnull dereferenceable(8) ptr @new(i64 8) nounwind [ \"deopt\"(ptr @plot) ], !dbg !1",
        "call void %p(ptr @slow) ; call void @slow()",
    ] {
        assert!(called(call).ok().contains(call));
    }
}

#[test]
fn a_call_that_passes_a_value_in_another_way_is_refused() {
    for (call, message) in [
        ("call void @plot(ptr %p, i8 1)", "it lacks `byval({ i64, i64, i64 })`"),
        ("call void @plot(ptr byval(i64) %p, i8 1)", "`byval(i64)` conflicts with"),
        ("call void @plot(ptr byval([3 x i64]) align 32 %p, i8 1)", "(parameter `box` of `plot`)"),
        ("call void @plot(ptr byval([3 x i64]) %p, i8 signext 1)", "`signext` conflicts"),
        ("call preserve_mostcc void @slow(i64 inreg 1)", "it has `inreg`, but the table does not"),
        ("invoke void @slow(i64 1) to label %a unwind label %b", "call of `slow` has the calling"),
        (
            "call preserve_mostcc void dso_local_equivalent @slow(i32 1)",
            "`declare void @slow(i32)`",
        ),
        ("%x = call float @log(ptr %p, i32 1)", "the table has `declare float @log(ptr, ...)`"),
        ("%x = call noalias ptr @new(i64 8)", "this rule forbids it"),
    ] {
        let run = called(call);
        assert!(run.stdout.is_empty() && run.stderr.contains("m.ll:2:"), "{}", run.stderr);
        run.fails(1, message);
    }
}

#[test]
fn a_parenthesis_from_before_a_call_is_no_part_of_its_type() {
    called("%x = add ( call void) @slow(i64 1)").fails(1, "m.ll:2:");
}

#[test]
fn a_definition_is_held_to_the_passing_and_to_the_projects_rules_alone() {
    let fine = "define internal void @plot(ptr readnone byval([24 x i8]) align 8 %0, i8 %1) \
        #3 comdat($c) align 16 personality ptr @p !dbg !0 { ret void }";
    assert_eq!(held(fine).ok(), fine);
    held("define void @plot(ptr %p, i8 %n) { ret void }").fails(1, "definition disagrees");
    held("define void @slow(i64 %n) { ret void }").fails(1, "calling convention `ccc`");
    held("define noalias ptr @new(i64 %n) { ret ptr null }").fails(1, "this rule forbids it");
}

#[test]
fn a_local_function_of_another_prototype_only_shares_the_name() {
    held("define internal fastcc void @slow() { call fastcc void @slow() ret void }").ok();
    held("define internal noalias ptr @new(i64 %n) { ret ptr null }").fails(1, "forbids it");
}

#[test]
fn each_function_that_the_version_cannot_say_is_reported() {
    let table = "runtime Rt { fn f(llvm(i32) [noext]); fn g(llvm(i32) [noext]); }";
    let run =
        Project::new(&[("a.def", table), ("m.ll", "declare void @f(i32) declare void @g(i32)")])
            .attrgen("apply a.def m.ll --llvm 19");
    assert_eq!((run.status, run.stderr.matches("error[E0111]").count()), (1, 2), "{}", run.stderr);
}

#[test]
fn a_declaration_may_gain_byval_but_not_have_more() {
    assert!(held("declare void @plot(ptr, i8)").ok().contains("byval({ i64, i64, i64 }) align 8"));
    let rusts = "declare void @plot(ptr byval([24 x i8]) align 8, i8 zeroext)";
    assert_eq!(held(rusts).ok(), rusts);
    held("declare ptr @new(i64 inreg)").fails(1, "it has `inreg`, but the table does not");
}

#[test]
fn what_the_rest_of_the_module_relies_on_is_kept_valid() {
    let table = "runtime Rt {
        fn far() with addrspace(1);
        fn alloc(u64) -> ptr with \"alloc-variant-zeroed\"=\"zeroed\";
    }";
    let project = Project::new(&[("a.def", table)]);
    for (module, message) in [
        ("declare void @far() @g = global ptr @far", "`far` is used without `addrspace(1)`"),
        ("declare ptr @alloc(i64) declare ptr @zeroed(i64)", "needs `zeroed` to have `zeroed`"),
    ] {
        project.write("m.ll", module);
        project.attrgen("apply a.def m.ll -o m.ll").fails(1, message);
        assert_eq!(project.read("m.ll"), module);
    }
}

#[test]
fn a_tables_own_output_gains_nothing_in_any_version() {
    let table = "runtime Rt {
        fn tile() with memory(target_mem0: write);
        fn sqrt(f64 [nofpclass(nan)]) -> f64 with memory(errnomem: write);
        fn peek(ptr [captures(none)], ptr [captures(address)], n: i32 [range(i32 0, 9), signext]);
        fn wide(i128, c_long) -> i128 with Pure;
    }";
    let project = Project::new(&[("a.def", table)]);
    for target in ["aarch64-linux-gnu", "x86_64-pc-windows-msvc"] {
        for llvm in 16..=23 {
            let flags = format!("--target {target} --llvm {llvm}");
            let own = project.attrgen(&format!("gen a.def --emit llvm {flags}")).ok();
            project.write("m.ll", &own);
            assert_eq!(project.attrgen(&format!("apply a.def m.ll {flags}")).ok(), own, "{flags}");
        }
    }
}

#[test]
fn text_that_is_part_of_no_entity_is_an_error() {
    for module in [
        "hello",
        "@g = global i8 0\ndeclar void @slow(i64)",
        "define void @g() { ret void }\noops",
        "target triple = \"x86_64-linux\"\noops",
    ] {
        held(module).fails(1, "expected a declaration, a definition or another entity");
    }
    held("define void @g() { ret void\ndeclare void @h()").fails(1, "never closed");
}

#[test]
fn a_struct_is_held_to_its_lowering_and_named_by_its_own_parameter() {
    let table = "struct Span { start: ptr, len: usize } struct Big { a: [i64; 3] }
        runtime Rt { fn cut(text: Span, at: ptr [readonly], by: Big) -> Big with memory(read); }";
    let applied = |module: &str| {
        Project::new(&[("a.def", table), ("m.ll", module)])
            .attrgen(&format!("apply a.def m.ll --target {}", crate::X86))
    };
    let after = applied("declare void @cut(ptr, ptr, i64, ptr, ptr)").ok();
    assert!(after.contains("ptr, i64, ptr readonly, ptr byval({ [3 x i64] }) align 8)"), "{after}");
    assert!(
        after.contains("sret(") && after.ends_with("memory(read, argmem: readwrite)"),
        "{after}"
    );
    assert_eq!(applied(&after).ok(), after);
    applied("declare void @cut(ptr, ptr, i64, ptr readnone, ptr)").fails(1, "parameter `at` of");
    applied(
        "define void @cut(ptr %r, ptr %a, i64 %b, ptr %c, ptr byval([24 x i8]) %d) { ret void }",
    )
    .fails(1, "it lacks `sret({ [3 x i64] })`, which the table has (result of `cut`)");
    applied("declare { i64, i64, i64 } @cut({ ptr, i64 }, ptr, { i64, i64, i64 })")
        .fails(1, "E0112");
}

#[test]
fn a_named_address_space_means_what_the_data_layout_says() {
    let table = "runtime Rt {
      static top: ptr with addrspace(1);
      fn f(llvm(ptr addrspace(5)), llvm(ptr addrspace(3))) with nounwind;
    }";
    let module = r#"target datalayout = "E-p3(near):32:32-A5-G1"
        @top = external addrspace("G") global ptr, align 8
        declare void @f(ptr addrspace("A"), ptr addrspace("near")) addrspace("P")
        define void @main() {
          call addrspace("P") void @f(ptr addrspace("A") null, ptr addrspace(3) null)
          ret void
        }"#;
    let applied = |module: &str| {
        Project::new(&[("a.def", table), ("m.ll", module)])
            .attrgen(&format!("apply a.def m.ll {S390X}"))
    };
    assert_eq!(applied(module).ok(), module.replace("(\"P\")\n", "(\"P\") nounwind\n"));
    applied(&module.replace("-A5", "")).fails(1, "(ptr, ptr addrspace(3))");
    applied(&module.replace("(near)", "")).fails(1, "names no address space `near`");
    let named = Project::new(&[("a.def", &table.replace("(5)", "(\"A\")"))]);
    named.attrgen("check a.def").fails(1, "write the number");
}
