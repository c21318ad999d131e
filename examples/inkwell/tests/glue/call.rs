//! Calls.

use attrgen_runtime::function::{Profiles, Type};
use example_inkwell::glue::Glue;
use inkwell::context::Context;
use inkwell::values::{AnyValue, BasicValueEnum};

use crate::{S390X, Wide, X86_64, parse};

/// The call's text, or the error's. Its arguments have these LLVM types, and the last ones stand
/// for `...` as `rest`.
fn call(triple: &str, function: Wide, types: &str, rest: &[Type]) -> String {
    let context = Context::create();
    let module = parse(&context, triple, &format!("define void @f({types}) {{\ne: ret void }}"));
    let (caller, builder) = (module.get_function("f").unwrap(), context.create_builder());
    let end = caller.get_first_basic_block().unwrap().get_terminator().unwrap();
    builder.position_before(&end);
    let mut fixed = caller.get_params();
    let values = fixed.split_off(fixed.len() - rest.len());
    let rest: Vec<(Type, BasicValueEnum<'_>)> = rest.iter().cloned().zip(values).collect();
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let result = glue.call_variadic(&builder, function, &fixed, &rest, "r");
    module.verify().unwrap();
    assert_eq!(end.get_previous_instruction().is_some(), result.is_ok());
    match result {
        Ok(call) => call.print_to_string().to_string().trim().to_owned(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_call_has_the_convention_and_the_abi_attributes_only() {
    assert_eq!(call(S390X, Wide::Getter, "ptr", &[]), "%r = call signext i32 @getter(ptr %0)");
    assert_eq!(call(X86_64, Wide::Getter, "ptr", &[]), "%r = call i32 @getter(ptr %0)");
    assert_eq!(call(X86_64, Wide::Valued, "", &[]), "call void @valued()");
    assert_eq!(
        call(X86_64, Wide::Typed, "ptr, ptr, ptr", &[]),
        "call void @typed(ptr sret({ i64, i64, i64 }) %0, ptr byval([5 x i32]) align 16 %1, \
         ptr byref(i64) align 8 %2)"
    );
    assert_eq!(
        call(X86_64, Wide::Registers, "i32, ptr, ptr", &[]),
        "%r = call swiftcc inreg i32 @registers(i32 inreg %0, ptr nest %1, ptr swiftself %2)"
    );
}

#[test]
fn variadic_arguments_are_extended_by_their_types() {
    let (types, rest) = ("i8, ptr, i32, i32, double", [Type::I32, Type::U32, Type::F64]);
    assert_eq!(
        call(S390X, Wide::Log, types, &rest),
        "%r = call preserve_mostcc signext i32 (i8, ptr, ...) \
         @log(i8 zeroext %0, ptr %1, i32 signext %2, i32 zeroext %3, double %4)"
    );
    assert_eq!(
        call(X86_64, Wide::Log, types, &rest),
        "%r = call preserve_mostcc i32 (i8, ptr, ...) \
         @log(i8 zeroext %0, ptr %1, i32 %2, i32 %3, double %4)"
    );
}

#[test]
fn arguments_that_do_not_fit_build_nothing() {
    let getter = |types, rest: &[Type]| call(X86_64, Wide::Getter, types, rest);
    assert_eq!(getter("", &[]), "`getter`: it takes 1 argument, but the call has 0");
    assert_eq!(getter("ptr, i32", &[Type::I32]), "`getter`: it is not variadic");
    assert_eq!(
        getter("i64", &[]),
        "`getter`: the argument is `i64`, but should be `ptr` (parameter 0)"
    );
    let log = |types, rest: &[Type]| call(X86_64, Wide::Log, types, rest);
    assert_eq!(
        log("i8, ptr, i32", &[]),
        "`log`: it takes 2 fixed arguments; give the others to `call_variadic` as `rest`"
    );
    assert_eq!(
        log("i8, ptr, float", &[Type::F32]),
        "`log`: C passes a variadic `f32` as `f64`; convert it first (parameter 2)"
    );
    assert_eq!(
        log("i8, ptr, i64", &[Type::U32]),
        "`log`: the argument is `i64`, but should be `i32` (parameter 2)"
    );
}

#[test]
fn a_builder_without_a_position_is_an_error() {
    let context = Context::create();
    let module = parse(&context, X86_64, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let error = glue.call(&context.create_builder(), Wide::Flags, &[], "").unwrap_err();
    assert!(error.to_string().contains("position"), "{error}");
}

#[test]
fn a_value_that_inkwell_cannot_hold_is_an_error() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    enum Rt {
        #[function(fn image(llvm(target("spirv.Image"))))]
        Image,
    }
    let context = Context::create();
    let module = parse(&context, X86_64, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let error = glue.call(&context.create_builder(), Rt::Image, &[], "").unwrap_err();
    assert!(error.to_string().contains("no `BasicValueEnum`"), "{error}");
}
