//! Functions that the glue defines, calls through pointers, and stores.

#![allow(unsafe_code)]

use attrgen_runtime::function::{Error, Profiles, Runtime, Signature, Type};
use cranelift_codegen::ir::{InstBuilder, types};
use cranelift_codegen::{isa, settings};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Linkage, Module, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule};
use example_cranelift::glue;

use crate::structs::{Ints, Large, Structs};

const NONE: Profiles = Profiles::NONE;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Span { start: usize, len: usize })]
#[variables(
    static last: Span;
    static limit: u32 with constant;
    static depth: u32 with thread_local;
    static image: llvm(target("spirv.Image"));
)]
enum Heap {
    #[function(fn keep(Span))]
    Keep,
}

/// Compiles a body for this machine. `last` is the address of that variable.
fn compile(
    function: impl Runtime,
    last: *mut Span,
    build: impl FnOnce(&mut JITModule, &mut FunctionBuilder<'_>, &glue::Body) -> Result<(), Error>,
) -> *const u8 {
    let mut jit = JITBuilder::new(default_libcall_names()).unwrap();
    jit.symbol("last", last.cast());
    let mut module = JITModule::new(jit);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let body = glue::define(&mut module, &mut builder, function, NONE, Linkage::Local).unwrap();
    build(&mut module, &mut builder, &body).unwrap();
    builder.finalize(module.target_config());
    module.define_function(body.id, &mut context).unwrap();
    module.finalize_definitions().unwrap();
    module.get_finalized_function(body.id)
}

#[test]
fn a_body_hands_a_struct_on_through_a_pointer() {
    extern "C" fn reverse(mut large: Large) -> Large {
        large.cells.reverse();
        large
    }
    let code = compile(Structs::Reverse, std::ptr::null_mut(), |module, builder, body| {
        let pointer = builder.ins().iconst(types::I64, reverse as *const () as i64);
        let callee = (pointer, &Type::from(Structs::Reverse.signature()));
        let result = glue::call_indirect(module, builder, callee, NONE, &body.parameters)?;
        glue::build_return(module, builder, body, result)
    });
    // SAFETY: The code has the row's type.
    let code = unsafe { std::mem::transmute::<*const u8, extern "C" fn(Large) -> Large>(code) };
    let ints = Ints { a: 10, b: 11 };
    let result = code(Large { cells: [1, 2, 3, 4, 5, 6, 7, 8, 9], ints });
    assert_eq!(result, Large { cells: [9, 8, 7, 6, 5, 4, 3, 2, 1], ints });
}

#[test]
fn a_struct_is_stored_to_a_variable() {
    let mut last = Span { start: 0, len: 0 };
    let code = compile(Heap::Keep, &raw mut last, |module, builder, body| {
        glue::store(module, builder, HeapVariable::Last, NONE, body.parameters[0])?;
        glue::build_return(module, builder, body, None)
    });
    // SAFETY: The code has the row's type, and writes only `last`.
    unsafe {
        std::mem::transmute::<*const u8, extern "C" fn(Span)>(code)(Span { start: 3, len: 4 })
    };
    assert_eq!(last, Span { start: 3, len: 4 });
}

#[test]
fn what_would_go_wrong_is_an_error_and_builds_nothing() {
    compile(Heap::Keep, std::ptr::null_mut(), |module, builder, body| {
        let narrow = builder.ins().iconst(types::I32, 0);
        let before = builder.func.to_string();
        let results = [
            (glue::store(module, builder, HeapVariable::Limit, NONE, narrow), "it is `constant`"),
            (glue::store(module, builder, HeapVariable::Last, NONE, narrow), "should be `i64`"),
            (glue::store(module, builder, HeapVariable::Depth, NONE, narrow), "`tls_model`"),
            (
                glue::address(module, builder, HeapVariable::Image, NONE).map(drop),
                "the type `target",
            ),
            (glue::build_return(module, builder, body, Some(narrow)), "it has no result"),
            (
                glue::define(module, builder, Heap::Keep, NONE, Linkage::Local).map(drop),
                "has a block already",
            ),
            (
                glue::call_indirect(module, builder, (narrow, Heap::Keep), NONE, &body.parameters)
                    .map(drop),
                "should be `i64`",
            ),
        ];
        for (result, expected) in results {
            let error = result.unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
        assert_eq!(builder.func.to_string(), before);
        glue::build_return(module, builder, body, None)?;
        let late = glue::call(module, builder, Heap::Keep, NONE, &body.parameters);
        assert!(late.unwrap_err().to_string().contains("has its end"));
        Ok(())
    });
}

#[test]
fn on_aarch64_a_bool_is_widened_by_whoever_gives_it() {
    let flags = settings::Flags::new(settings::builder());
    let isa = isa::lookup_by_name("aarch64-unknown-linux-gnu").unwrap().finish(flags).unwrap();
    let mut module =
        ObjectModule::new(ObjectBuilder::new(isa, "", default_libcall_names()).unwrap());
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let function = ("f", &Signature::new([Type::Bool], Type::Bool));
    let body = glue::define(&mut module, &mut builder, function, NONE, Linkage::Local).unwrap();
    let result = glue::call(&mut module, &mut builder, function, NONE, &body.parameters).unwrap();
    glue::build_return(&mut module, &mut builder, &body, result).unwrap();
    builder.finalize(module.target_config());
    let text = context.func.to_string();
    for part in [
        "(i32) -> i32 system_v {",
        "sig0 = (i32) -> i8",
        "v1 = ireduce.i8 v0",
        "v2 = uextend.i32 v1",
        "call fn0(v2)",
        "v4 = uextend.i32 v3",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    module.define_function(body.id, &mut context).unwrap();
}
