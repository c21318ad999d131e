//! A runtime that throws, and compiled code that catches.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![allow(unsafe_code)]

use attrgen_macros::implements;
use attrgen_runtime::function::{Profiles, Runtime};
use example_inkwell::glue::Glue;
use example_inkwell::{module_for_host, optimise};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::values::AnyValue;

use crate::structs::{Ints, Large, Throwing};
use crate::{S390X, Wide, parse};

#[link(name = "stdc++")]
unsafe extern "C-unwind" {
    /// C++'s `typeid(int)`.
    static _ZTIi: u8;
    fn __cxa_allocate_exception(size: usize) -> *mut i32;
    fn __cxa_throw(exception: *mut i32, ty: *const u8, destructor: *const u8) -> !;
}

#[implements(Throwing::Checked)]
extern "C-unwind" fn checked(ints: Ints, scale: u8) -> Large {
    if ints.a < 0 {
        // SAFETY: This is how C++ throws an `int`.
        unsafe {
            let exception = __cxa_allocate_exception(size_of::<i32>());
            exception.write(ints.a as i32);
            __cxa_throw(exception, &raw const _ZTIi, std::ptr::null())
        }
    }
    Large { cells: [0; 9], ints: Ints { a: 0, b: (ints.a + ints.b) * i64::from(scale) } }
}

/// `i64 @attempt(i64 a)` gives `checked({ a, 2 }, 10).ints.b`, or else what that throws.
fn attempt(context: &Context) -> Result<Module<'_>, example_inkwell::Error> {
    let (module, builder) = (module_for_host(context)?, context.create_builder());
    let glue = Glue::new(&module, Profiles::NONE)?;
    let (int, pointer) = (context.i64_type(), context.ptr_type(Default::default()));
    let attempt = module.add_function("attempt", int.fn_type(&[int.into()], false), None);
    let [entry, catch] = ["entry", "catch"].map(|name| context.append_basic_block(attempt, name));

    builder.position_at_end(entry);
    let ints =
        context.const_struct(&[int.const_zero().into(), int.const_int(2, false).into()], false);
    let ints = builder.build_insert_value(ints, attempt.get_first_param().unwrap(), 0, "")?;
    let arguments =
        [ints.into_struct_value().into(), context.i8_type().const_int(10, false).into()];
    let large = glue.invoke(&builder, Throwing::Checked, &arguments, &[], catch, "large")?.value;
    let ints = builder.build_extract_value(large.unwrap().into_struct_value(), 1, "")?;
    builder.build_return(Some(&builder.build_extract_value(ints.into_struct_value(), 1, "")?))?;

    builder.position_at_end(catch);
    let personality =
        module.add_function("__gxx_personality_v0", context.i32_type().fn_type(&[], true), None);
    let caught = context.struct_type(&[pointer.into(), context.i32_type().into()], false);
    let anything = [pointer.const_null().into()];
    let caught = builder.build_landing_pad(caught, personality, &anything, false, "")?;
    let exception = builder.build_extract_value(caught.into_struct_value(), 0, "")?;
    let thrown = glue.call_value(&builder, Throwing::BeginCatch, &[exception], &[], "")?.value;
    let thrown =
        builder.build_load(context.i32_type(), thrown.unwrap().into_pointer_value(), "")?;
    glue.call(&builder, Throwing::EndCatch, &[], "")?;
    builder.build_return(Some(&builder.build_int_s_extend(thrown.into_int_value(), int, "")?))?;
    module.verify()?;
    Ok(module)
}

#[test]
fn an_invoke_gives_the_result_or_catches_what_is_thrown() {
    for is_optimised in [false, true] {
        let context = Context::create();
        let module = attempt(&context).unwrap();
        if is_optimised {
            optimise(&module).unwrap();
        }
        let engine = module.create_jit_execution_engine(OptimizationLevel::None).unwrap();
        let callee = module.get_function(Throwing::Checked.name()).unwrap();
        engine.add_global_mapping(&callee, checked as *const () as usize);
        // SAFETY: The code has this signature, and lets no exception out.
        let results = unsafe {
            let attempt =
                engine.get_function::<unsafe extern "C" fn(i64) -> i64>("attempt").unwrap();
            [attempt.call(5), attempt.call(-7), attempt.call(1)]
        };
        assert_eq!(results, [70, -7, 30]);
    }
}

#[test]
fn an_invoke_has_the_convention_and_the_abi_attributes_of_a_call() {
    let context = Context::create();
    let module = parse(&context, S390X, "define void @f(i8, ptr, i32) {\nentry: ret void }");
    let (caller, builder) = (module.get_function("f").unwrap(), context.create_builder());
    let [byte, format, number] = caller.get_params()[..] else { panic!() };
    let [open, catch] = ["open", "catch"].map(|name| context.append_basic_block(caller, name));
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let rest = [(attrgen_runtime::function::Type::CUint, number)];
    let invoke = || glue.invoke(&builder, Wide::Log, &[byte, format], &rest, catch, "r");

    builder.position_at_end(caller.get_first_basic_block().unwrap());
    assert!(invoke().unwrap_err().to_string().contains("has its end already"));
    builder.position_at_end(open);
    let text = invoke().unwrap().site.print_to_string().to_string();
    assert_eq!(
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        "%r = invoke preserve_mostcc signext i32 (i8, ptr, ...) @log(i8 zeroext %0, ptr %1, i32 zeroext %2) \
         to label %returned unwind label %catch"
    );
    assert_eq!(builder.get_insert_block(), open.get_next_basic_block());
}
