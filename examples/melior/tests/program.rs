//! Runs the compiler as its user does.

use std::process::Command;

/// What it prints, or else its errors.
fn compile(program: &str, number: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-melior"));
    let output = command.args([program, number]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn savings_are_optimised_and_run() {
    let printed = compile("savings.mlir", "10").unwrap();
    assert!(printed.ends_with("main(10) = 1628\n"), "{printed}");
    assert!(!printed.contains("fixed.from_int"), "{printed}");
    let position = |text| printed.find(text).unwrap();
    assert!(position("fixed.div") < position("scf.for"), "{printed}");
    assert!(position("scf.for") < position("fixed.mul"), "{printed}");
}

#[test]
fn functions_take_and_give_decimals() {
    let printed = compile("tests/helpers.mlir", "7").unwrap();
    assert!(printed.ends_with("main(7) = 225\n"), "{printed}");
}

#[test]
fn a_mistake_is_reported_with_its_place() {
    let errors = compile("tests/mistake.mlir", "0").unwrap_err();
    let message =
        "'fixed.truncate' op operand #0 (`number`) must be a decimal number, but got 'i64'";
    assert!(errors.contains(r#""tests/mistake.mlir":2:8"#) && errors.contains(message), "{errors}");
}
