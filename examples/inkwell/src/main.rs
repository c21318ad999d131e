//! Runs a program under each profile: `example-inkwell [PROGRAM [INPUT]]`.

use attrgen_runtime::function::Profiles;
use example_inkwell::{Error, Rt, compile, optimise, run};
use inkwell::context::Context;

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().unwrap_or_else(|| "input input * 60 gcd hex 30 +".to_owned());
    let input = arguments.next().map_or(Ok(6), |text| text.parse())?;
    for (name, profiles) in [("default", Profiles::NONE), ("optimistic", Rt::OPTIMISTIC)] {
        let context = Context::create();
        let module = compile(&context, &source, profiles)?;
        optimise(&module)?;
        let calls = module.to_string().matches("call i64 @calc_input()").count();
        // SAFETY: The module comes from `compile`.
        #[allow(unsafe_code)]
        let outcome = unsafe { run(module, input) }?;
        print!("{}", outcome.output);
        println!("{name}: the answer is {}; calls of `input` after -O2: {calls}", outcome.result);
    }
    Ok(())
}
