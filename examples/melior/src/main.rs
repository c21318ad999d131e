//! `example-melior PROGRAM NUMBER` prints the program once it is optimised, and then its result.

use std::process::ExitCode;

use example_melior::{Error, context, fixed, lower, optimise, run};

fn main() -> ExitCode {
    match compile_and_run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compile_and_run() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, number] = &arguments[..] else {
        return Err("usage: example-melior PROGRAM NUMBER".into());
    };
    let number = number.parse().map_err(|_| format!("`{number}` is not an integer"))?;
    let program = std::fs::read(path).map_err(|error| format!("cannot read `{path}`: {error}"))?;

    let (mlir, mut dialects) = (context(), attrgen_runtime::dialect::Context::new());
    fixed::register(&mut dialects);
    let bridge = attrgen_melior::load(&mlir, dialects)?;

    let mut module = bridge.read_module(path, &program).ok_or("the program is not valid")?;
    optimise(&mlir, &mut module)?;
    print!("{}", module.as_operation());
    lower(&mlir, &bridge, &mut module)?;
    println!("main({number}) = {}", run(&mlir, &mut module, number)?);
    Ok(())
}
