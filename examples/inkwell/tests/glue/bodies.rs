//! Functions that the glue defines, and calls through pointers.

#![allow(unsafe_code)]

use attrgen_runtime::function::{Profiles, Runtime};
use example_inkwell::glue::Glue;
use example_inkwell::{module_for_host, optimise};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::values::AnyValue;

use crate::structs::{Floats, Ints, Large, Mixed, Rgb, Structs};
use crate::{S390X, Wide, X86_64, parse};

/// Defines a row so that it returns one of its parameters, and has `test` call the compiled code.
fn returning<F: Copy>(function: Structs, parameter: usize, test: impl Fn(F)) {
    for is_optimised in [false, true] {
        let context = Context::create();
        let (module, builder) = (module_for_host(&context).unwrap(), context.create_builder());
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        let body = glue.define(&builder, function).unwrap();
        glue.build_return(&builder, &body, Some(body.parameters[parameter])).unwrap();
        module.verify().unwrap();
        if is_optimised {
            optimise(&module).unwrap();
        }
        let engine = module.create_jit_execution_engine(OptimizationLevel::None).unwrap();
        let address = engine.get_function_address(function.name()).unwrap();
        // SAFETY: Each test names the row's own type as `F`.
        test(unsafe { std::mem::transmute_copy::<usize, F>(&address) });
    }
}

#[test]
fn rust_calls_a_body_with_structs() {
    let floats = Floats { x: 1.5, y: -2.0 };
    returning(Structs::Turn, 0, |f: extern "C" fn(Floats) -> Floats| assert_eq!(f(floats), floats));
    let rgb = Rgb { channels: [1, 2, 3] };
    returning(Structs::Invert, 0, |f: extern "C" fn(Rgb) -> Rgb| assert_eq!(f(rgb), rgb));
    let mixed = Mixed { tag: 7, is_set: true, weight: 0.25 };
    returning(Structs::Reweigh, 0, |f: extern "C" fn(Mixed, f64) -> Mixed| {
        assert_eq!(f(mixed, 9.0), mixed);
    });
    let large = Large { cells: [1, 2, 3, 4, 5, 6, 7, 8, 9], ints: Ints { a: 10, b: 11 } };
    returning(Structs::Reverse, 0, |f: extern "C" fn(Large) -> Large| assert_eq!(f(large), large));
}

#[test]
fn a_body_finds_a_struct_after_the_registers_have_run_out() {
    type Late = extern "C" fn(i64, i64, i64, i64, i64, Ints, Ints, i64) -> Ints;
    let both = [Ints { a: 6, b: 7 }, Ints { a: 8, b: 9 }];
    for (index, expected) in (5..).zip(both) {
        returning(Structs::Late, index, |f: Late| {
            assert_eq!(f(1, 2, 3, 4, 5, both[0], both[1], 10), expected);
        });
    }
}

#[test]
fn on_every_target_a_body_can_call_itself_by_name_and_through_a_pointer() {
    for triple in crate::structs::TRIPLES.split(' ') {
        let context = Context::create();
        let module = parse(&context, triple, "target datalayout = \"e-i64:64\"");
        let (glue, builder) =
            (Glue::new(&module, Profiles::NONE).unwrap(), context.create_builder());
        for &function in Structs::ALL.iter().filter(|each| **each != Structs::Double) {
            let body = glue.define(&builder, function).unwrap();
            let pointer = body.function.as_global_value().as_pointer_value();
            let direct = glue.call_value(&builder, function, &body.parameters, &[], "").unwrap();
            let indirect = glue
                .call_indirect(&builder, (pointer, function), &body.parameters, &[], "")
                .unwrap();
            let head = |text: String| {
                text.split(['%', ' '])
                    .filter(|it| !it.contains(char::is_numeric))
                    .collect::<String>()
            };
            let [direct_text, indirect_text] =
                [direct, indirect].map(|it| head(it.site.print_to_string().to_string()));
            assert_eq!(direct_text, indirect_text, "{triple}");
            glue.build_return(&builder, &body, indirect.value).unwrap();
        }
        module.verify().unwrap();
    }
}

#[test]
fn a_call_through_a_pointer_has_what_no_declaration_can_give_it() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    enum Rt {
        #[function(fn mark(u8) -> i32 with returns_twice, preserve_mostcc)]
        Mark,
    }
    let context = Context::create();
    let module = parse(&context, S390X, "define void @f(ptr, i8) {\nentry: ret void }");
    let (caller, builder) = (module.get_function("f").unwrap(), context.create_builder());
    let [pointer, byte] = caller.get_params()[..] else { panic!() };
    let [open, catch] = ["open", "catch"].map(|name| context.append_basic_block(caller, name));
    builder.position_at_end(open);
    let (glue, callee) =
        (Glue::new(&module, Profiles::NONE).unwrap(), (pointer.into_pointer_value(), Rt::Mark));
    glue.call_indirect(&builder, callee, &[byte], &[], "a").unwrap();
    glue.invoke_indirect(&builder, callee, &[byte], &[], catch, "b").unwrap();
    let text = module.to_string();
    for part in [
        "%a = call preserve_mostcc signext i32 %0(i8 zeroext %1) #0",
        "%b = invoke preserve_mostcc signext i32 %0(i8 zeroext %1) #0",
        "#0 = { returns_twice }",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert!(module.get_function("mark").is_none());
}

#[test]
fn a_body_keeps_its_rows_attributes_but_for_those_of_a_declaration() {
    let context = Context::create();
    let (module, builder) = (parse(&context, X86_64, ""), context.create_builder());
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    for function in [Wide::Weak, Wide::Imported] {
        let body = glue.define(&builder, function).unwrap();
        glue.call(&builder, function, &[], "").unwrap();
        glue.build_return(&builder, &body, None).unwrap();
    }
    module.verify().unwrap();
    let text = module.to_string();
    assert!(text.contains("define hidden fastcc void @weak() unnamed_addr {"), "{text}");
    assert!(text.contains("define dllexport void @imported() {"), "{text}");
}

#[test]
fn a_second_body_or_a_wrong_return_builds_nothing() {
    let context = Context::create();
    let (module, builder) = (parse(&context, X86_64, ""), context.create_builder());
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let [void, body] = [Wide::Plain, Wide::Pure].map(|each| glue.define(&builder, each).unwrap());
    let (before, byte) = (module.to_string(), Some(context.i8_type().const_zero().into()));
    let errors = [
        glue.define(&builder, Wide::Pure).map(drop),
        glue.build_return(&builder, &body, None),
        glue.build_return(&builder, &body, byte),
        glue.build_return(&builder, &void, byte),
    ];
    let expected = [
        "`pure`: it has a body already",
        "`pure`: it returns `i64`, but the return has no value",
        "`pure`: the value is `i8`, but should be `i64` (the result)",
        "`plain`: it has no result, but the return has a value",
    ];
    assert_eq!(errors.map(|each| each.unwrap_err().to_string()), expected);
    assert_eq!(module.to_string(), before);
}
