//! Signatures that are made at run time.

#![allow(unsafe_code)]

use std::rc::Rc;

use attrgen_runtime::function::{Aggregate, Error, LlvmType, Profiles, Signature, Type};
use example_inkwell::glue::Glue;
use example_inkwell::module_for_host;
use inkwell::OptimizationLevel;
use inkwell::builder::Builder;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::values::AnyValue;

use crate::{S390X, X86_64, parse};

/// It needs no bound between the two lifetimes.
#[expect(dead_code, reason = "it only has to compile")]
struct Borrowing<'module, 'ctx>(Glue<'module, 'ctx>);

/// As a compiler would keep them.
struct Generator<'ctx> {
    module: Rc<Module<'ctx>>,
    glue: Glue<'ctx, 'ctx>,
    builder: Builder<'ctx>,
}

impl<'ctx> Generator<'ctx> {
    fn new(module: Module<'ctx>) -> Self {
        let (builder, module) = (module.get_context().create_builder(), Rc::new(module));
        Self { glue: Glue::owning(Rc::clone(&module), Profiles::NONE).unwrap(), module, builder }
    }

    /// Defines `relay` so that it calls `symbol` with its own arguments, and gives that call's
    /// text.
    fn relay(&self, symbol: &str, signature: &Signature) -> Result<String, Error> {
        let Self { glue, builder, .. } = self;
        let body = glue.define(builder, ("relay", signature))?;
        let called = glue.call_value(builder, (symbol, signature), &body.parameters, &[], "")?;
        glue.build_return(builder, &body, called.value)?;
        self.module.verify().unwrap();
        Ok(called.site.print_to_string().to_string())
    }
}

fn relayed(triple: &str, signature: &Signature) -> String {
    let context = Context::create();
    let module = parse(&context, triple, "target datalayout = \"e-i64:64\"");
    Generator::new(module).relay("f", signature).unwrap_or_else(|error| error.to_string())
}

#[test]
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn a_complex_number_goes_to_c_and_back() {
    #[derive(Debug, PartialEq)]
    #[repr(C)]
    struct Complex(f32, f32);

    #[link(name = "m")]
    unsafe extern "C" {
        fn conjf(number: Complex) -> Complex;
    }
    let (context, complex) = (Context::create(), Type::Complex(Box::new(Type::F32)));
    let generator = Generator::new(module_for_host(&context).unwrap());
    generator.relay("conjf", &Signature::new([complex.clone()], complex)).unwrap();
    let engine = generator.module.create_jit_execution_engine(OptimizationLevel::None).unwrap();
    let declared = generator.module.get_function("conjf").unwrap();
    engine.add_global_mapping(&declared, conjf as *const () as usize);
    // SAFETY: On these machines, a complex number travels as a struct of its parts.
    let result = unsafe {
        let relay = engine.get_function::<unsafe extern "C" fn(Complex) -> Complex>("relay");
        relay.unwrap().call(Complex(1.5, 2.0))
    };
    assert_eq!(result, Complex(1.5, -2.0));
}

#[test]
fn halves_callbacks_and_structs_are_lowered_as_in_a_row() {
    let halves = Aggregate::new_struct("Halves").field("a", Type::F16).field("b", Type::F16);
    let callback = Signature::new([], Type::Void).into();
    let signature = Signature::new([Type::F16, callback, halves.build().unwrap()], Type::U8);
    let text = relayed(X86_64, &signature);
    assert!(text.contains("call zeroext i8 @f(half %0, ptr %1, <2 x half> %"), "{text}");
}

#[test]
fn a_bool_is_widened_where_rustc_reads_32_bits() {
    let signature = Signature::new([Type::Bool, Type::U8], Type::Void);
    let context = Context::create();
    let generator = Generator::new(parse(&context, "aarch64-linux-gnu", ""));
    let call = generator.relay("f", &signature).unwrap();
    assert_eq!(call.trim(), "call void @f(i1 zeroext %0, i8 %1)");
    assert!(generator.module.to_string().contains("declare void @f(i1, i8)"));
}

#[test]
fn one_symbol_has_one_signature() {
    let context = Context::create();
    let module = parse(&context, S390X, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let declare = |ty: Type| glue.declare(("f", &Signature::new([ty], Type::Void)));
    assert_eq!(declare(Type::I32), declare(Type::I32));
    assert!(matches!(declare(Type::I64), Err(Error::Signature { .. })));
    assert!(matches!(declare(Type::U32), Err(Error::Conflict(_))));
}

#[test]
fn a_bad_one_is_an_error() {
    let context = Context::create();
    let module = parse(&context, X86_64, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let (before, taking) = (module.to_string(), |ty| Signature::new([ty], Type::Void));
    for (error, expected) in [
        (glue.declare(("f", &taking(Type::Void))), "cannot be `void`"),
        (glue.declare(("f", &Type::Ptr)), "`ptr` is no callback type"),
        (glue.declare(("", &taking(Type::Ptr))), "cannot be empty"),
        (glue.declare(("a\0b", &taking(Type::Ptr))), "hold a NUL"),
    ] {
        let error = error.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(module.to_string(), before);
    let cells = Type::Array(Box::new(Type::I64), 1 << 30);
    let huge = Aggregate::new_struct("Huge").field("cells", cells).build().unwrap();
    let error = relayed(S390X, &taking(huge));
    assert!(error.contains("too large"), "{error}");
    assert!(glue.value_type(&Type::Void).is_err());
}

#[test]
fn what_c_would_not_pass_in_place_of_dots_is_refused_however_it_is_spelt() {
    let context = Context::create();
    let generator = Generator::new(parse(&context, X86_64, ""));
    let Generator { glue, builder, .. } = &generator;
    let signature = Signature::new([], Type::Void).variadic(true);
    glue.define(builder, ("f", &signature)).unwrap();
    let pair = LlvmType::Struct(vec![LlvmType::Float; 2]);
    for (ty, expected) in [
        (LlvmType::Float, "as `f64`; convert it first"),
        (LlvmType::Integer(8), "as `i32`; convert it first"),
        (pair, "no rule for passing"),
    ] {
        let rest = [(Type::Llvm(ty.clone()), glue.value_type(&ty.into()).unwrap().const_zero())];
        let error = glue.call_variadic(builder, ("f", &signature), &[], &rest, "").unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
