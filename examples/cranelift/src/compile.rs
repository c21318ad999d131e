//! From a program's text to machine code.

use std::mem::offset_of;

use attrgen_runtime::function::{Aggregate, Callee, Profiles, Runtime, Signature, Type};
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Linkage, Module, default_libcall_names};

use crate::runtime::{Division, Pair, RUNTIME, Rt, RtVariable, observe};
use crate::{Error, Outcome, glue};

/// A compiled program. Its code stays in memory until the process ends.
pub struct Program(extern "C" fn() -> i64);

impl Program {
    pub fn compile(source: &str) -> Result<Self, Error> {
        let mut jit = JITBuilder::new(default_libcall_names())?;
        jit.symbols(RUNTIME.symbols());
        let mut module = JITModule::new(jit);

        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature.returns.push(AbiParam::new(types::I64));
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let entry = builder.create_block();
        builder.switch_to_block(entry);
        builder.seal_block(entry);
        let result = translate(&mut module, &mut builder, source)?;
        builder.ins().return_(&[result]);
        builder.finalize(module.target_config());

        let id = module.declare_anonymous_function(&context.func.signature)?;
        module.define_function(id, &mut context)?;
        module.finalize_definitions()?;
        let address = module.get_finalized_function(id);
        // SAFETY: The code has this signature and is never freed. It calls only the table's
        // functions, whose types `#[implements]` has checked.
        #[allow(unsafe_code)]
        Ok(Self(unsafe { std::mem::transmute::<*const u8, extern "C" fn() -> i64>(address) }))
    }

    pub fn run(&self, input: i64) -> Outcome {
        observe(input, self.0)
    }
}

/// The value that the program leaves.
fn translate(
    module: &mut JITModule,
    builder: &mut FunctionBuilder<'_>,
    source: &str,
) -> Result<Value, Error> {
    let (mut stack, step) = (Vec::new(), define_fibonacci_step(module)?);
    for word in source.split_whitespace() {
        let mut pop = || stack.pop().ok_or_else(|| format!("`{word}` lacks an operand"));
        let value = match word {
            "input" => call(module, builder, Rt::Input, &[])?,
            "lines" => {
                let address = glue::address(module, builder, RtVariable::Lines, Profiles::NONE)?;
                builder.ins().load(types::I64, MemFlagsData::trusted(), address, 0)
            }
            "set-lines" => {
                let lines = pop()?;
                glue::store(module, builder, RtVariable::Lines, Profiles::NONE, lines)?;
                lines
            }
            "fib" => {
                let step = module.declare_func_in_func(step, builder.func);
                let step = builder.ins().func_addr(types::I64, step);
                call(module, builder, Rt::Nth, &[step, pop()?])?
            }
            "print" | "hex" => {
                let in_hex = builder.ins().iconst(types::I8, i64::from(word == "hex"));
                call(module, builder, Rt::Print, &[pop()?, in_hex])?
            }
            "divmod" | "lldiv" => {
                let (right, left) = (pop()?, pop()?);
                let division = match word {
                    "divmod" => call(module, builder, Rt::Divide, &[left, right])?,
                    _ => call(module, builder, ("lldiv", &lldiv()?), &[left, right])?,
                };
                stack.push(field(builder, division, offset_of!(Division, quotient)));
                field(builder, division, offset_of!(Division, remainder))
            }
            "+" | "-" | "*" | "gcd" => {
                let (right, left) = (pop()?, pop()?);
                match word {
                    "+" => builder.ins().iadd(left, right),
                    "-" => builder.ins().isub(left, right),
                    "*" => builder.ins().imul(left, right),
                    _ => call(module, builder, Rt::Gcd, &[left, right])?,
                }
            }
            _ => {
                let number: i64 = word.parse().map_err(|_| format!("`{word}` is no word"))?;
                builder.ins().iconst(types::I64, number)
            }
        };
        stack.push(value);
    }
    match stack[..] {
        [result] => Ok(result),
        _ => Err(format!("the program leaves {} values, not one", stack.len()).into()),
    }
}

/// Defines the callback that the runtime's `nth` takes.
fn define_fibonacci_step(module: &mut JITModule) -> Result<FuncId, Error> {
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let step = ("fibonacci_step", &Rt::Nth.signature().parameters[0]);
    let body = glue::define(module, &mut builder, step, Profiles::NONE, Linkage::Local)?;

    // The parameter is the body's own copy, so the result can take its place.
    let (pair, offsets) = (body.parameters[0], [offset_of!(Pair, current), offset_of!(Pair, next)]);
    let [current, next] = offsets.map(|offset| field(&mut builder, pair, offset));
    let sum = builder.ins().iadd(current, next);
    for (value, offset) in [next, sum].into_iter().zip(offsets) {
        builder.ins().store(MemFlagsData::trusted(), value, pair, offset as i32);
    }
    glue::build_return(module, &mut builder, &body, Some(pair))?;
    builder.finalize(module.target_config());
    module.define_function(body.id, &mut context)?;
    Ok(body.id)
}

/// C's `lldiv`, which no table has. A compiler makes such a signature of its user's declaration.
fn lldiv() -> Result<Signature, Error> {
    let result = Aggregate::new_struct("lldiv_t").field("quot", Type::I64).field("rem", Type::I64);
    Ok(Signature::new([Type::I64, Type::I64], result.build()?))
}

fn field(builder: &mut FunctionBuilder<'_>, address: Value, offset: usize) -> Value {
    builder.ins().load(types::I64, MemFlagsData::trusted(), address, offset as i32)
}

fn call(
    module: &mut JITModule,
    builder: &mut FunctionBuilder<'_>,
    function: impl Callee,
    arguments: &[Value],
) -> Result<Value, Error> {
    let result = glue::call(module, builder, function, Profiles::NONE, arguments)?;
    result.ok_or("each of the calculator's functions has a result".into())
}
