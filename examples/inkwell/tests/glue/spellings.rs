//! A module that spells a function otherwise than the table, as rustc does.

#![allow(unsafe_code)]

use attrgen_runtime::function::{Error, Profiles, Runtime};
use example_inkwell::glue::Glue;
use example_inkwell::{module_for_host, optimise};
use inkwell::OptimizationLevel;
use inkwell::context::Context;

use crate::{S390X, X86_64, parse};

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(
    struct Span { start: ptr, len: usize }
    struct Point { x: f32, y: f32, z: f32 }
    struct Flagged { is_set: bool, weight: f32 }
)]
enum Rt {
    #[function(fn skip(Span, count: usize) -> Span)]
    Skip,
    #[function(fn lift(Point) -> Point)]
    Lift,
    #[function(fn flag(Flagged) -> Flagged)]
    Flag,
    #[function(fn stop() with willreturn)]
    Stop,
    #[function(fn narrow(llvm(i32)) -> llvm(i32))]
    Narrow,
    #[function(fn wide(i32) -> i32)]
    Wide,
}

/// Has `test` call a function of the row's type, which calls the definition in `text`.
fn through<F: Copy>(text: &str, function: Rt, test: impl Fn(F)) {
    for is_optimised in [false, true] {
        let context = Context::create();
        let (module, builder) = (module_for_host(&context).unwrap(), context.create_builder());
        let other = parse(&context, module.get_triple().as_str().to_str().unwrap(), text);
        other.set_data_layout(&module.get_data_layout());
        module.link_in_module(other).unwrap();
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        let body = glue.define(&builder, ("relay", &function.signature())).unwrap();
        let called = glue.call_value(&builder, function, &body.parameters, &[], "").unwrap();
        glue.build_return(&builder, &body, called.value).unwrap();
        module.verify().unwrap();
        if is_optimised {
            optimise(&module).unwrap();
        }
        let engine = module.create_jit_execution_engine(OptimizationLevel::None).unwrap();
        let address = engine.get_function_address("relay").unwrap();
        // SAFETY: Each test names the row's own type as `F`.
        test(unsafe { std::mem::transmute_copy::<usize, F>(&address) });
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", unix))]
fn a_definition_in_rustcs_types_gets_the_right_values() {
    let skip = "define { i64, i64 } @skip({ i64, i64 } %span, i64 %count) {
        %start = extractvalue { i64, i64 } %span, 0
        %len = extractvalue { i64, i64 } %span, 1
        %later = add i64 %start, %count
        %less = sub i64 %len, %count
        %half = insertvalue { i64, i64 } poison, i64 %later, 0
        %whole = insertvalue { i64, i64 } %half, i64 %less, 1
        ret { i64, i64 } %whole }";
    through(skip, Rt::Skip, |relay: extern "C" fn(Span, usize) -> Span| {
        let span = relay(Span { start: std::ptr::without_provenance_mut(100), len: 10 }, 3);
        assert_eq!((span.start.addr(), span.len), (103, 7));
    });
    let lift = "define { double, float } @lift({ double, float } %point) {
        %z = extractvalue { double, float } %point, 1
        %higher = fadd float %z, 1.0
        %whole = insertvalue { double, float } %point, float %higher, 1
        ret { double, float } %whole }";
    through(lift, Rt::Lift, |relay: extern "C" fn(Point) -> Point| {
        assert_eq!(relay(Point { x: 1.0, y: 2.0, z: 3.0 }), Point { x: 1.0, y: 2.0, z: 4.0 });
    });
}

/// The module after a call, or else the error.
fn called(triple: &str, text: &str, function: Rt) -> Result<String, Error> {
    let context = Context::create();
    let module = parse(&context, triple, &format!("target datalayout = \"e-i64:64\"\n{text}"));
    let (glue, builder) = (Glue::new(&module, Profiles::NONE)?, context.create_builder());
    let body = glue.define(&builder, ("relay", &function.signature()))?;
    let called = glue.call_value(&builder, function, &body.parameters, &[], "")?;
    glue.build_return(&builder, &body, called.value)?;
    module.verify().unwrap();
    Ok(module.to_string())
}

#[test]
fn a_declaration_keeps_its_types() {
    let text = called(X86_64, "declare { i64, i64 } @skip({ i64, i64 }, i64)", Rt::Skip).unwrap();
    assert!(text.contains("call { i64, i64 } @skip({ i64, i64 } %"), "{text}");
    let in_floats = called(X86_64, "declare { i64, i64 } @skip({ i64, double }, i64)", Rt::Skip);
    assert!(matches!(in_floats, Err(Error::Signature { .. })));
}

#[test]
fn a_bool_in_a_piece_is_stored_as_a_whole_byte() {
    for found in ["", "declare { i1, float } @flag({ i1, float })"] {
        let text = called("riscv64-linux-gnu", found, Rt::Flag).unwrap();
        assert!(text.contains("zext i1") && !text.contains("store { i1"), "{text}");
    }
}

#[test]
fn what_would_miscompile_is_refused() {
    for (text, function, expected) in [
        ("declare void @stop() noreturn", Rt::Stop, "noreturn"),
        ("define void @stop() noreturn { unreachable }", Rt::Stop, "noreturn"),
        ("declare signext i32 @narrow(i32)", Rt::Narrow, "it has `signext`"),
        ("define i32 @narrow(i32 signext) { ret i32 0 }", Rt::Narrow, "it has `signext`"),
        ("define i32 @wide(i32) { ret i32 0 }", Rt::Wide, "it lacks `signext`"),
        ("@stop = global i8 0", Rt::Stop, "no function"),
    ] {
        let error = called(S390X, text, function).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}
