//! Runs a program: `example-cranelift [PROGRAM [INPUT]]`.

use example_cranelift::{Error, Program};

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().unwrap_or_else(|| "input input * 60 gcd hex 30 +".to_owned());
    let input = arguments.next().map_or(Ok(6), |text| text.parse())?;
    let outcome = Program::compile(&source)?.run(input);
    println!("{}the answer is {}", outcome.output, outcome.result);
    Ok(())
}
