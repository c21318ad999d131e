//! From a program's text to an optimised module.

use attrgen_runtime::function::{Aggregate, Profiles, Runtime, Signature, Type};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine};
use inkwell::values::{BasicValueEnum, PointerValue};

use crate::glue::Glue;
use crate::{Error, Rt, RtVariable};

/// A verified module for this machine. Its `i64 @program()` returns the value that is left.
pub fn compile<'ctx>(
    context: &'ctx Context,
    source: &str,
    profiles: Profiles,
) -> Result<Module<'ctx>, Error> {
    let (module, builder) = (module_for_host(context)?, context.create_builder());
    let glue = Glue::new(&module, profiles)?;
    let call = |function: Rt, arguments: &[BasicValueEnum<'ctx>]| -> Result<_, Error> {
        let call = glue.call(&builder, function, arguments, function.name())?;
        Ok(call.try_as_basic_value().unwrap_basic().into_int_value())
    };

    let (int, step) = (context.i64_type(), define_fibonacci_step(&glue)?);
    let program = module.add_function("program", int.fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(program, "entry"));
    let mut stack = Vec::new();
    for word in source.split_whitespace() {
        let mut pop = || stack.pop().ok_or_else(|| format!("`{word}` lacks an operand"));
        let value = match word {
            "input" => call(Rt::Input, &[])?,
            "lines" => glue.load(&builder, RtVariable::Lines, "lines")?.into_int_value(),
            "set-lines" => {
                let lines = pop()?;
                glue.store(&builder, RtVariable::Lines, BasicValueEnum::IntValue(lines))?;
                lines
            }
            "fib" => call(Rt::Nth, &[step.into(), pop()?.into()])?,
            "ones" => call(Rt::Ones, &[BasicValueEnum::IntValue(pop()?)])?,
            "print" | "hex" => {
                let in_hex = context.bool_type().const_int((word == "hex").into(), false);
                call(Rt::Print, &[BasicValueEnum::IntValue(pop()?), in_hex.into()])?
            }
            "divmod" | "lldiv" => {
                let (right, left) = (pop()?, pop()?);
                let arguments = [left.into(), right.into()];
                let called = match word {
                    "divmod" => glue.call_value(&builder, Rt::Divide, &arguments, &[], "")?,
                    _ => glue.call_value(&builder, ("lldiv", &lldiv()?), &arguments, &[], "")?,
                };
                let division = called.value.ok_or("dividing has a result")?.into_struct_value();
                stack.push(builder.build_extract_value(division, 0, "quotient")?.into_int_value());
                builder.build_extract_value(division, 1, "remainder")?.into_int_value()
            }
            "+" | "-" | "*" | "gcd" => {
                let (right, left) = (pop()?, pop()?);
                match word {
                    "+" => builder.build_int_add(left, right, "sum")?,
                    "-" => builder.build_int_sub(left, right, "difference")?,
                    "*" => builder.build_int_mul(left, right, "product")?,
                    _ => call(Rt::Gcd, &[left.into(), right.into()])?,
                }
            }
            _ => {
                let number: i64 = word.parse().map_err(|_| format!("`{word}` is no word"))?;
                int.const_int(number.cast_unsigned(), true)
            }
        };
        stack.push(value);
    }
    let [result] = stack[..] else {
        return Err(format!("the program leaves {} values, not one", stack.len()).into());
    };
    builder.build_return(Some(&result))?;
    module.verify()?;
    Ok(module)
}

/// Defines the callback that the runtime's `nth` takes, and gives its address.
fn define_fibonacci_step<'ctx>(glue: &Glue<'_, 'ctx>) -> Result<PointerValue<'ctx>, Error> {
    let builder = glue.module().get_context().create_builder();
    let body = glue.define(&builder, ("fibonacci_step", &Rt::Nth.signature().parameters[0]))?;
    body.function.set_linkage(Linkage::Internal);

    let pair = body.parameters[0].into_struct_value();
    let current = builder.build_extract_value(pair, 0, "current")?.into_int_value();
    let next = builder.build_extract_value(pair, 1, "next")?.into_int_value();
    let sum = builder.build_int_add(current, next, "sum")?;
    let pair = builder.build_insert_value(pair, next, 0, "")?;
    let pair = builder.build_insert_value(pair, sum, 1, "")?.into_struct_value();
    glue.build_return(&builder, &body, Some(pair.into()))?;
    Ok(body.function.as_global_value().as_pointer_value())
}

/// C's `lldiv`, which no table has. A compiler makes such a signature of its user's declaration.
fn lldiv() -> Result<Signature, Error> {
    let result = Aggregate::new_struct("lldiv_t").field("quot", Type::I64).field("rem", Type::I64);
    Ok(Signature::new([Type::I64, Type::I64], result.build()?))
}

/// An empty module with this machine's triple and data layout, which the glue needs.
pub fn module_for_host(context: &Context) -> Result<Module<'_>, Error> {
    let (module, host) = (context.create_module("calc"), host()?);
    module.set_triple(&host.get_triple());
    module.set_data_layout(&host.get_target_data().get_data_layout());
    Ok(module)
}

/// Runs LLVM's `-O2` pipeline.
pub fn optimise(module: &Module<'_>) -> Result<(), Error> {
    Ok(module.run_passes("default<O2>", &host()?, PassBuilderOptions::create())?)
}

fn host() -> Result<TargetMachine, Error> {
    Target::initialize_native(&InitializationConfig::default())?;
    let (triple, level) = (TargetMachine::get_default_triple(), OptimizationLevel::Default);
    Target::from_triple(&triple)?
        .create_target_machine(&triple, "", "", level, RelocMode::Default, CodeModel::JITDefault)
        .ok_or("LLVM has no code generator for this machine".into())
}
