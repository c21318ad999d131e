//! Runs the tool on `sample.mlir`.

use std::process::Command;

/// The standard output and the standard error.
fn retype(change: &[&str]) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-retype"));
    let output = command.arg("sample.mlir").args(change).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_counts_the_types_behind_aliases() {
    let (list, warnings) = retype(&[]);
    assert_eq!(
        list,
        "1 !heap.pool<f32>\n2 !queue.fifo<8 of tensor<2xf32>>\n6 f32\n3 index\n6 tensor<2xf32>\n"
    );
    assert_eq!(warnings, "warning: cannot look into `!heap.pool<f32>`\n");
}

#[test]
fn it_rewrites_types_and_nothing_else() {
    let expected = include_str!("../sample.mlir")
        .replace("tensor<2xf32>", "tensor<2xf16>")
        .replace("8 of !row", "8 of tensor<2xf16>");
    assert_eq!(retype(&["f32", "f16"]).0, expected);
}

#[test]
fn a_replacement_that_is_not_valid_prints_no_file() {
    let (file, errors) = retype(&["f32", "none"]);
    assert!(file.is_empty() && errors.contains("error: "), "{errors}");
}
