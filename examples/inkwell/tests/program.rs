//! The calculator, from its command line.

use std::process::Command;

fn run(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-inkwell"));
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn only_the_optimistic_profile_removes_the_repeated_getter() {
    let expected = "0xc\ndefault: the answer is 42; calls of `input` after -O2: 2\n\
                    0xc\noptimistic: the answer is 42; calls of `input` after -O2: 1\n";
    assert_eq!(run(&[]).unwrap(), expected);
}

#[test]
fn a_call_that_may_write_keeps_both_getters() {
    let expected = "-7\ndefault: the answer is 44; calls of `input` after -O2: 2\n\
                    -7\noptimistic: the answer is 44; calls of `input` after -O2: 2\n";
    assert_eq!(run(&["input print input * 5 -", "-7"]).unwrap(), expected);
}

#[test]
fn a_struct_comes_back_from_the_runtime() {
    assert!(run(&["47 5 divmod print -"]).unwrap().starts_with("2\ndefault: the answer is 7;"));
}

#[test]
fn a_variable_is_read_anew_after_a_call() {
    let output = run(&["lines 100 * 5 print 6 print + + lines +"]).unwrap();
    assert!(output.starts_with("5\n6\ndefault: the answer is 13;"), "{output}");
}

#[test]
fn an_overloaded_intrinsic_is_called() {
    assert!(run(&["input ones", "-256"]).unwrap().starts_with("default: the answer is 56;"));
}

#[test]
fn a_rust_body_calls_a_compiled_callback_with_a_struct() {
    let output = run(&["10 fib print 50 fib +"]).unwrap();
    assert!(output.starts_with("55\ndefault: the answer is 12586269080;"), "{output}");
}

#[test]
fn a_c_function_is_called_by_a_signature_made_at_run_time() {
    let output = run(&["-47 5 lldiv print 100 * +"]).unwrap();
    assert!(output.starts_with("-2\ndefault: the answer is -209;"), "{output}");
}

#[test]
fn the_runtime_sees_a_store_to_its_variable() {
    let output = run(&["40 set-lines print lines +"]).unwrap();
    assert!(output.starts_with("40\ndefault: the answer is 81;"), "{output}");
}

#[test]
fn wrong_programs_are_refused() {
    assert!(run(&["1 +"]).unwrap_err().contains("`+` lacks an operand"));
    assert!(run(&["1 2"]).unwrap_err().contains("leaves 2 values"));
    assert!(run(&["one"]).unwrap_err().contains("`one` is no word"));
}
