//! Imports into a module, and calls through them on this machine.

use attrgen_runtime::function::{Error, Profiles, Runtime};
use cranelift_codegen::ir::{AbiParam, InstBuilder, Value, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Linkage, Module, default_libcall_names};
use example_cranelift::glue;

use crate::Rt;

fn module() -> JITModule {
    JITModule::new(JITBuilder::new(default_libcall_names()).unwrap())
}

#[test]
fn a_function_is_imported_once() {
    let mut module = module();
    let id = glue::import(&mut module, Rt::Narrow, Profiles::NONE).unwrap();
    assert_eq!(glue::import(&mut module as &mut dyn Module, Rt::Narrow, Profiles::NONE), Ok(id));
    let declared = module.declarations().get_function_decl(id);
    assert_eq!((declared.name.as_deref(), declared.linkage), (Some("narrow"), Linkage::Import));
    let signature = glue::signature(module.isa().triple(), Rt::Narrow, Profiles::NONE);
    assert_eq!(signature.as_ref(), Ok(&declared.signature));
}

#[test]
fn a_function_of_the_module_keeps_its_linkage() {
    let mut module = module();
    let signature = glue::signature(module.isa().triple(), Rt::Narrow, Profiles::NONE).unwrap();
    let id = module.declare_function("narrow", Linkage::Local, &signature).unwrap();
    assert_eq!(glue::import(&mut module, Rt::Narrow, Profiles::NONE), Ok(id));
    assert_eq!(module.declarations().get_function_decl(id).linkage, Linkage::Local);
}

#[test]
fn another_signature_or_data_is_an_error() {
    let mut module = module();
    module.declare_function("narrow", Linkage::Import, &module.make_signature()).unwrap();
    let error = glue::import(&mut module, Rt::Narrow, Profiles::NONE);
    let Err(Error::Signature { existing, expected, .. }) = error else { panic!("{error:?}") };
    assert!(existing.starts_with("narrow() ") && expected.starts_with("narrow(i8"));

    module.declare_data("mixed", Linkage::Import, false, false).unwrap();
    let error = glue::import(&mut module, Rt::Mixed, Profiles::NONE);
    assert!(matches!(error, Err(Error::Invalid { .. })), "{error:?}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn i128_needs_its_flag() {
    let error = glue::import(&mut module(), Rt::Wide, Profiles::NONE).unwrap_err();
    assert!(error.to_string().contains("enable_llvm_abi_extensions"), "{error}");
    let flags = [("enable_llvm_abi_extensions", "true")];
    let jit = JITBuilder::with_flags(&flags, default_libcall_names()).unwrap();
    assert!(glue::import(&mut JITModule::new(jit), Rt::Wide, Profiles::NONE).is_ok());
}

/// Compiles and runs a call of `function`, whose arguments `arguments` makes of `input`. It returns
/// the result sign-extended, or else 0.
///
/// # Safety
///
/// `address` must have the function's ABI, and the arguments must be valid for it.
#[allow(unsafe_code)]
unsafe fn run(
    (function, address): (Rt, *const u8),
    input: i64,
    arguments: impl FnOnce(&mut FunctionBuilder<'_>, Value) -> Vec<Value>,
) -> i64 {
    let mut jit = JITBuilder::new(default_libcall_names()).unwrap();
    jit.symbol(function.name(), address);
    let mut module = JITModule::new(jit);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    context.func.signature.params.push(AbiParam::new(types::I64));
    context.func.signature.returns.push(AbiParam::new(types::I64));
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let entry = builder.create_block();
    let parameter = builder.append_block_param(entry, types::I64);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let id = glue::import(&mut module, function, Profiles::NONE).unwrap();
    let callee = module.declare_func_in_func(id, builder.func);
    let arguments = arguments(&mut builder, parameter);
    let call = builder.ins().call(callee, &arguments);
    let result = match *builder.inst_results(call) {
        [value] if builder.func.dfg.value_type(value) == types::I64 => value,
        [value] => builder.ins().sextend(types::I64, value),
        _ => builder.ins().iconst(types::I64, 0),
    };
    builder.ins().return_(&[result]);
    builder.finalize(module.target_config());
    let id = module.declare_anonymous_function(&context.func.signature).unwrap();
    module.define_function(id, &mut context).unwrap();
    module.finalize_definitions().unwrap();
    let code = module.get_finalized_function(id);
    // SAFETY: The code has this signature, and the caller vouches for the call in it.
    unsafe { std::mem::transmute::<*const u8, extern "C" fn(i64) -> i64>(code)(input) }
}

#[repr(C)]
struct Three([i64; 3]);

#[test]
#[cfg(all(target_arch = "x86_64", unix))]
#[allow(unsafe_code)]
fn narrow_arguments_arrive_extended() {
    // It reads 32 bits of each register, as optimised code may.
    extern "C" fn narrow(a: i32, b: i32) -> i16 {
        if (a, b) == (-2, 0xFFFE) { -1 } else { 1 }
    }
    let arguments = |builder: &mut FunctionBuilder<'_>, input| {
        vec![builder.ins().ireduce(types::I8, input), builder.ins().ireduce(types::I16, input)]
    };
    // SAFETY: Both arguments are in registers, and any bits there are an `i32`.
    assert_eq!(unsafe { run((Rt::Narrow, narrow as *const u8), 0x1234_FFFE, arguments) }, -1);
}

#[test]
#[allow(unsafe_code)]
fn sret_is_how_c_returns_a_large_struct() {
    extern "C" fn make(first: i64) -> Three {
        Three([first, first + 1, first + 2])
    }
    let mut made = Three([0; 3]);
    let arguments =
        |builder: &mut FunctionBuilder<'_>, place| vec![place, builder.ins().iconst(types::I64, 7)];
    // SAFETY: `made` has room for the result.
    unsafe { run((Rt::Make, make as *const u8), &raw mut made as i64, arguments) };
    assert_eq!(made.0, [7, 8, 9]);
}

#[test]
#[cfg(all(target_arch = "x86_64", unix))]
#[allow(unsafe_code)]
fn byval_is_how_c_takes_one() {
    extern "C" fn sum(three: Three) -> i64 {
        three.0.iter().sum()
    }
    let three = Three([1, 20, 300]);
    // SAFETY: The argument points to a `Three`.
    let result = unsafe {
        run((Rt::Sum, sum as *const u8), &raw const three as i64, |_, place| vec![place])
    };
    assert_eq!(result, 321);
}

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[variables(static limit: u32 with constant; static depth: u32 with thread_local; static hook: ptr with extern_weak;)]
enum Heap {}

#[test]
fn a_variable_is_imported_as_data() {
    let mut module = module();
    let id = glue::import_variable(&mut module, HeapVariable::Limit, Profiles::NONE).unwrap();
    let declared = module.declarations().get_data_decl(id);
    assert_eq!(
        (declared.linkage, declared.writable, declared.tls),
        (Linkage::Import, false, false)
    );
    module.declare_data("depth", Linkage::Import, true, false).unwrap();
    for (variable, word) in
        [(HeapVariable::Depth, "thread_local"), (HeapVariable::Hook, "extern_weak")]
    {
        let error = glue::import_variable(&mut module, variable, Profiles::NONE).unwrap_err();
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", unix))]
fn each_call_has_the_signature_of_its_own_profiles() {
    use cranelift_codegen::isa::CallConv::{SystemV, WindowsFastcall};

    let convention = |profiles| {
        let mut module = module();
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let entry = builder.create_block();
        builder.switch_to_block(entry);
        glue::call(&mut module, &mut builder, Rt::Windows, profiles, &[]).unwrap();
        module.declarations().get_functions().next().unwrap().1.signature.call_conv
    };
    let found = [Profiles::NONE, Rt::FOREIGN, Profiles::NONE].map(convention);
    assert_eq!(found, [SystemV, WindowsFastcall, SystemV]);
}
