//! The glue against the LLVM that is linked.

mod append;
mod bodies;
mod call;
mod declare;
mod edits;
mod invoke;
mod made;
mod spellings;
mod structs;
mod variables;

use attrgen_runtime::function::Declaration;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::TargetTriple;

attrgen_macros::include_defs!("tests/glue/tables.def", allow = "all");

const X86_64: &str = "x86_64-unknown-linux-gnu";
const S390X: &str = "s390x-unknown-linux-gnu";

fn parse<'ctx>(context: &'ctx Context, triple: &str, text: &str) -> Module<'ctx> {
    let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "test");
    let module = context.create_module_from_ir(buffer).unwrap();
    module.set_triple(&TargetTriple::create(triple));
    module
}

/// The module's one declaration as a line, with its group of attributes written out.
fn line(module: &Module<'_>) -> String {
    module.verify().unwrap();
    module.to_string().parse::<Declaration>().unwrap().to_string()
}
