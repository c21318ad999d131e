//! The steps that MLIR does by itself.

use melior::dialect::DialectRegistry;
use melior::ir::operation::OperationLike;
use melior::ir::{BlockLike, Module};
use melior::pass::PassManager;
use melior::{Context, ExecutionEngine, utility};

use crate::Error;

/// A context with MLIR's own dialects.
pub fn context() -> Context {
    let registry = DialectRegistry::new();
    utility::register_all_dialects(&registry);
    utility::register_all_passes();
    let context = Context::new_with_registry(&registry, true);
    context.get_or_load_dialect("arith");
    utility::register_all_llvm_translations(&context);
    context
}

/// None of these passes knows `fixed`. They go by its traits.
pub fn optimise(context: &Context, module: &mut Module<'_>) -> Result<(), Error> {
    run_passes(context, module, "canonicalize,cse,loop-invariant-code-motion")
}

/// Compiles a module without `fixed` in MLIR's JIT, and calls its `main`.
pub fn run(context: &Context, module: &mut Module<'_>, mut argument: i64) -> Result<i64, Error> {
    if !has_main(module) {
        return Err("the program has no `func.func @main(i64) -> i64`".into());
    }
    let lowering =
        "convert-scf-to-cf,convert-arith-to-llvm,convert-cf-to-llvm,convert-func-to-llvm";
    run_passes(context, module, &format!("func.func(llvm-request-c-wrappers),{lowering}"))?;
    let (engine, mut result) = (ExecutionEngine::new(module, 2, &[], false, false), 0_i64);
    let mut slots = [(&raw mut argument).cast(), (&raw mut result).cast()];
    // SAFETY: `main` takes one `i64` and gives one, as the slots do.
    #[allow(unsafe_code)]
    unsafe {
        engine.invoke_packed("main", &mut slots)?;
    }
    Ok(result)
}

fn has_main(module: &Module<'_>) -> bool {
    let mut all = std::iter::successors(module.body().first_operation(), |it| it.next_in_block());
    all.any(|function| {
        let says = |name, text| function.attribute(name).is_ok_and(|it| it.to_string() == text);
        says("sym_name", "\"main\"") && says("function_type", "(i64) -> i64")
    })
}

fn run_passes(context: &Context, module: &mut Module<'_>, pipeline: &str) -> Result<(), Error> {
    let passes = PassManager::new(context);
    let pipeline = format!("builtin.module({pipeline})");
    utility::parse_pass_pipeline(passes.as_operation_pass_manager(), &pipeline)?;
    Ok(passes.run(module)?)
}
