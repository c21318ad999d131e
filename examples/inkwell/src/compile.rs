//! From a program's text to an optimised module.

use attrgen_runtime::function::{Profiles, Runtime};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine};
use inkwell::values::BasicValueEnum;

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

    let int = context.i64_type();
    let program = module.add_function("program", int.fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(program, "entry"));
    let mut stack = Vec::new();
    for word in source.split_whitespace() {
        let mut pop = || stack.pop().ok_or_else(|| format!("`{word}` lacks an operand"));
        let value = match word {
            "input" => call(Rt::Input, &[])?,
            "lines" => glue.load(&builder, RtVariable::Lines, "lines")?.into_int_value(),
            "ones" => call(Rt::Ones, &[BasicValueEnum::IntValue(pop()?)])?,
            "print" | "hex" => {
                let in_hex = context.bool_type().const_int((word == "hex").into(), false);
                call(Rt::Print, &[BasicValueEnum::IntValue(pop()?), in_hex.into()])?
            }
            "divmod" => {
                let (right, left) = (pop()?, pop()?);
                let called =
                    glue.call_value(&builder, Rt::Divide, &[left.into(), right.into()], &[], "")?;
                let division = called.value.ok_or("`divide` has a result")?.into_struct_value();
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
