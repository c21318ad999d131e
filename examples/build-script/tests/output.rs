use std::process::Command;

#[test]
fn finds_functions_made_from_records() {
    let output = Command::new(env!("CARGO_BIN_EXE_example-build-script")).output().unwrap();
    let expected = "\
AtomicAdd64 wants `align 8`, returns u64 and costs 20
AtomicSwap8 wants `align 1`, returns u8 and costs 15
atomic_swap64 is not in the runtime
";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
