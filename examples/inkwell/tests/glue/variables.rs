//! Variables, and rows that differ by target.

use attrgen_runtime::function::{Error, Profiles};
use example_inkwell::glue::Glue;
use inkwell::context::Context;

use crate::{S390X, X86_64, line, parse};

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Span { start: ptr, len: usize })]
#[variables(
    static depth: u32 with thread_local(initialexec), dso_local;
    static empty: Span with constant, hidden;
    static ready: bool;
    static last: Span;
    static image: llvm(target("spirv.Image"));
)]
enum Rt {
    #[function(fn stop = "stop_z"(ptr) when target_arch = "s390x")]
    #[function(fn stop() when target_arch = "x86_64")]
    Stop,
}

#[test]
fn a_variable_is_declared_and_loaded() {
    let context = Context::create();
    let (module, builder) = (parse(&context, X86_64, ""), context.create_builder());
    let main = module.add_function("main", context.void_type().fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(main, "entry"));
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    glue.load(&builder, RtVariable::Depth, "depth").unwrap();
    glue.load(&builder, RtVariable::Depth, "again").unwrap();
    let ready = glue.load(&builder, RtVariable::Ready, "ready").unwrap();
    assert_eq!(ready.get_type(), context.bool_type().into());
    builder.build_return(None).unwrap();
    module.verify().unwrap();
    let text = module.to_string();
    for part in [
        "@depth = external dso_local thread_local(initialexec) global i32, align 4",
        "@llvm.threadlocal.address.p0(ptr @depth)",
        "load i8, ptr @ready, align 1",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn a_store_is_built_or_refused() {
    let context = Context::create();
    let stored = |layout: &str, variable: RtVariable, ty: &str| {
        let text =
            format!("target datalayout = \"{layout}\"\ndefine void @f({ty} %v) {{ ret void }}");
        let (module, builder) = (parse(&context, X86_64, &text), context.create_builder());
        let caller = module.get_function("f").unwrap();
        builder.position_before(&caller.get_last_basic_block().unwrap().get_terminator().unwrap());
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        let result = glue.store(&builder, variable, caller.get_first_param().unwrap());
        module.verify().unwrap();
        result.map_or_else(|error| error.to_string(), |()| module.to_string())
    };
    for (layout, variable, ty, expected) in [
        ("", RtVariable::Ready, "i1", "zext i1 %v to i8\n  store i8 %1, ptr @ready, align 1"),
        ("", RtVariable::Depth, "i32", "(ptr @depth)\n  store i32 %v, ptr %1, align 4"),
        ("e", RtVariable::Last, "{ ptr, i64 }", "store { ptr, i64 } %v, ptr @last, align 8"),
        ("e", RtVariable::Last, "ptr", "(ptr align 8 @last, ptr align 8 %v, i64 16, i1 false)"),
        ("", RtVariable::Last, "ptr", "set the module's data layout first"),
        ("e", RtVariable::Empty, "ptr", "`empty`: it is `constant`, so nothing may store to it"),
        ("", RtVariable::Depth, "i64", "`depth`: the value is `i64`, but should be `i32`"),
    ] {
        let found = stored(layout, variable, ty);
        assert!(found.contains(expected), "no {expected} in {found}");
    }
}

#[test]
fn a_variable_of_a_targets_own_type_is_declared_but_not_loaded() {
    let context = Context::create();
    let (module, builder) = (parse(&context, X86_64, ""), context.create_builder());
    let main = module.add_function("main", context.void_type().fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(main, "entry"));
    for _ in 0..2 {
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        glue.declare_variable(RtVariable::Image).unwrap();
        let error = glue.load(&builder, RtVariable::Image, "").unwrap_err();
        assert!(error.to_string().contains("no `BasicValueEnum`"), "{error}");
    }
    assert!(module.to_string().contains("@image = external global target(\"spirv.Image\")"));
}

#[test]
fn the_modules_variable_gains_attributes_or_is_refused() {
    let context = Context::create();
    let declared = |text: &str, variable: RtVariable| {
        let module = parse(&context, X86_64, text);
        let before = module.to_string();
        let result = Glue::new(&module, Profiles::NONE).unwrap().declare_variable(variable);
        assert!(result.is_ok() || module.to_string() == before);
        result.map(|_| module.to_string()).unwrap_or_else(|error| error.to_string())
    };
    for (text, variable, expected) in [
        (
            "%span = type { ptr, i64 }\n@empty = external global %span",
            RtVariable::Empty,
            "@empty = external hidden constant %span, align 8",
        ),
        ("@ready = internal global i8 1", RtVariable::Ready, "@ready = internal global i8 1\n"),
        ("@depth = external global i32", RtVariable::Depth, "`thread_local` only in the table"),
        ("@ready = external global i32", RtVariable::Ready, "has the type `i32`"),
        ("declare void @ready()", RtVariable::Ready, "is no variable"),
    ] {
        let found = declared(text, variable);
        assert!(found.contains(expected), "no {expected} in {found}");
    }
}

#[test]
fn the_row_of_the_modules_target_is_declared() {
    let context = Context::create();
    let declared = |triple: &str| {
        let module = parse(&context, triple, "");
        Glue::new(&module, Profiles::NONE)?.declare(Rt::Stop).map(|_| line(&module))
    };
    assert_eq!(declared(S390X).unwrap(), "declare void @stop_z(ptr)");
    assert_eq!(declared(X86_64).unwrap(), "declare void @stop()");
    assert!(matches!(declared("aarch64-apple-darwin"), Err(Error::Absent(_))));
}
