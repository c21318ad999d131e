//! Variables in the outputs, under `apply`, and from `import`.

use crate::{Project, X86};

const TABLE: &str = r#"
struct Span { start: ptr, len: usize }
runtime Rt {
  static depth = "rt.depth": u32 with thread_local;
  static empty: Span with constant;
  static epoch: usize with align 64;
}
extend empty with hidden;"#;

#[test]
fn each_output_has_the_variables() {
    let project = Project::new(&[("a.def", TABLE)]);
    for (format, part) in [
        ("llvm", "@empty = external hidden constant { ptr, i64 }, align 8\n"),
        ("thunks", "@rt.depth = external thread_local global i32, align 4\n"),
        ("c", "extern ATTRGEN_THREAD_LOCAL uint32_t depth ATTRGEN_SYMBOL(\"rt.depth\");"),
        ("c", "extern struct Span const empty;"),
        ("json", "\"symbol\": \"rt.depth\""),
        ("markdown", "static epoch: usize"),
        ("rust", "pub enum RtVariable"),
    ] {
        let output = project.attrgen(&format!("gen a.def --emit {format} --target {X86}")).ok();
        assert!(output.contains(part), "no {part} in {output}");
    }
}

#[test]
fn apply_adds_to_a_declaration_and_checks_a_definition() {
    let project = Project::new(&[("a.def", TABLE)]);
    let applied = |module: &str| {
        project.write("m.ll", module);
        project.attrgen(&format!("apply a.def m.ll --target {X86}"))
    };
    for (before, after) in [
        (
            "%span = type { ptr, i64 }\n@empty = external global %span, !dbg !0 ; kept",
            "%span = type { ptr, i64 }\n@empty = external hidden constant %span, align 8, !dbg !0 ; kept",
        ),
        ("@epoch = external global i64, align 8", "@epoch = external global i64, align 64"),
    ] {
        assert_eq!(applied(before).ok(), after);
        assert_eq!(applied(after).ok(), after);
    }
    for fits in [
        "@empty = constant <{ [16 x i8] }> <{ [16 x i8] zeroinitializer }>, align 8",
        "@rt.depth = external thread_local(localexec) global i32, align 4",
        "@epoch = alias i64, ptr @other",
    ] {
        assert_eq!(applied(fits).ok(), fits);
    }
    for (module, message) in [
        ("@rt.depth = external global i32", "`thread_local` only in the table"),
        ("@epoch = external thread_local global i64", "`thread_local` only in the module"),
        ("@epoch = external global double", "the type `double`"),
        ("@empty = external constant [8 x i8]", "the type `[8 x i8]`"),
        ("@epoch = constant i64 0", "`constant` in the module"),
        ("@epoch = global i64 0, align 8", "`align 8`"),
        ("@epoch = external addrspace(1) global i64", "`addrspace(1)`"),
        ("@empty = external protected constant { ptr, i64 }", "conflicts with `protected`"),
        ("declare void @epoch()", "is a variable in the table"),
    ] {
        applied(module).fails(1, message);
    }
}

#[test]
fn an_import_has_the_variables_and_names_all_that_it_leaves_out() {
    let kept = [
        "@depth = external dso_local thread_local(initialexec) global i32, align 4",
        "@\"a b\" = extern_weak hidden unnamed_addr addrspace(1) constant [2 x ptr], section \"s\"",
    ];
    let module = format!(
        "target triple = \"{X86}\"\nmodule asm \"nop\"\n%opaque = type opaque\n{}\n\
         @handle = external global %opaque\n@count = global i8 0\n@other = alias i8, ptr @count\n\
         @typed = external global i8, !type !0\n\
         define void @body() {{ ret void }}\ndeclare !callback !0 void @spawn(ptr)\n!0 = !{{}}",
        kept.join("\n")
    );
    let project = Project::new(&[("m.ll", &module)]);
    let run = project.attrgen("import m.ll -o m.def");
    assert!(run.stderr.contains("warning[left-out]"), "{}", run.stderr);
    let imported = project.read("m.def");
    for part in [
        X86,
        "@handle\n",
        "the definition of @count",
        "the alias @other",
        "the `!type` of @typed",
        "the definition of @body",
        "the `!callback` of @spawn",
        "the module's assembly",
    ] {
        assert!(imported.contains(part), "no {part} in {imported}");
    }
    let again = project.attrgen(&format!("gen m.def --emit llvm --target {X86}")).ok();
    assert!(again.contains(&kept.join("\n")), "{again}");
}
