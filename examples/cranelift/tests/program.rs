//! The calculator, from its command line.

use std::process::Command;

fn run(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-cranelift"));
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn prints_the_right_answer() {
    assert_eq!(run(&[]).unwrap(), "0xc\nthe answer is 42\n");
    assert_eq!(run(&["input print input * 5 -", "-7"]).unwrap(), "-7\nthe answer is 44\n");
}

#[test]
fn a_struct_comes_back_from_the_runtime() {
    assert_eq!(run(&["47 5 divmod print -"]).unwrap(), "2\nthe answer is 7\n");
}

#[test]
fn a_variable_is_read_anew_after_a_call() {
    let output = run(&["lines 100 * 5 print 6 print + + lines +"]).unwrap();
    assert!(output.starts_with("5\n6\nthe answer is 13\n"), "{output}");
}

#[test]
fn a_rust_body_calls_a_compiled_callback_with_a_struct() {
    let output = run(&["10 fib print 50 fib +"]).unwrap();
    assert!(output.starts_with("55\nthe answer is 12586269080\n"), "{output}");
}

#[test]
fn a_c_function_is_called_by_a_signature_made_at_run_time() {
    let output = run(&["-47 5 lldiv print 100 * +"]).unwrap();
    assert!(output.starts_with("-2\nthe answer is -209\n"), "{output}");
}

#[test]
fn the_runtime_sees_a_store_to_its_variable() {
    let output = run(&["40 set-lines print lines +"]).unwrap();
    assert!(output.starts_with("40\nthe answer is 81\n"), "{output}");
}

#[test]
fn wrong_programs_are_refused() {
    assert!(run(&["1 +"]).unwrap_err().contains("`+` lacks an operand"));
    assert!(run(&["1 2"]).unwrap_err().contains("leaves 2 values"));
    assert!(run(&["one"]).unwrap_err().contains("`one` is no word"));
}
