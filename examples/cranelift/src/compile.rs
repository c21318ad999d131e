//! From a program's text to machine code.

use std::mem::offset_of;

use attrgen_runtime::function::Profiles;
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::runtime::{Division, RUNTIME, Rt, RtVariable, observe};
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
    let mut stack = Vec::new();
    for word in source.split_whitespace() {
        let mut pop = || stack.pop().ok_or_else(|| format!("`{word}` lacks an operand"));
        let value = match word {
            "input" => call(module, builder, Rt::Input, &[])?,
            "lines" => {
                let address = glue::address(module, builder, RtVariable::Lines, Profiles::NONE)?;
                builder.ins().load(types::I64, MemFlagsData::trusted(), address, 0)
            }
            "print" | "hex" => {
                let in_hex = builder.ins().iconst(types::I8, i64::from(word == "hex"));
                call(module, builder, Rt::Print, &[pop()?, in_hex])?
            }
            "divmod" => {
                let (right, left) = (pop()?, pop()?);
                let division = call(module, builder, Rt::Divide, &[left, right])?;
                let mut field = |offset: usize| {
                    builder.ins().load(types::I64, MemFlagsData::trusted(), division, offset as i32)
                };
                stack.push(field(offset_of!(Division, quotient)));
                field(offset_of!(Division, remainder))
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

fn call(
    module: &mut JITModule,
    builder: &mut FunctionBuilder<'_>,
    function: Rt,
    arguments: &[Value],
) -> Result<Value, Error> {
    let result = glue::call(module, builder, function, Profiles::NONE, arguments)?;
    result.ok_or("each of the calculator's functions has a result".into())
}
