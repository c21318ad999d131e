//! Runs the tool on `sample.mlir`, and on the texts that it could get wrong.

use std::process::Command;

const SAMPLE: &str = include_str!("../sample.mlir");

/// The standard output and the standard error.
fn retype(text: &str, change: &[&str]) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.mlir"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-retype"));
    let output = command.current_dir(&folder).arg("in.mlir").args(change).output().unwrap();
    assert_eq!(output.status.success(), !output.stderr.starts_with(b"error"));
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_counts_the_types_behind_aliases() {
    let (list, warnings) = retype(SAMPLE, &[]);
    assert_eq!(
        list,
        "1 !heap.pool<i8>\n2 !queue.fifo<8 of tensor<2xf32>>\n7 f32\n3 index\n7 tensor<2xf32>\n"
    );
    assert_eq!(warnings, "warning: cannot look into `!heap.pool<i8>`\n");
}

#[test]
fn it_rewrites_types_and_nothing_else() {
    let expected = SAMPLE
        .replace("tensor<2xf32>", "tensor<2xf16>")
        .replace("8 of !row", "8 of tensor<2xf16>")
        .replace("1.0> : !row", "1.000000e+00> : tensor<2xf16>");
    assert_eq!(retype(SAMPLE, &["f32", "f16"]).0, expected);
}

#[test]
fn numbers_keep_their_values() {
    for (before, after) in [
        (r#"dense<"0x0000803F"> : tensor<2xf32>"#, "dense<1.000000e+00> : tensor<2xf16>"),
        ("{a = 0xFF800000 : f32, b = -2.0 : f32}", "{a = 0xFC00 : f16, b = -2.000000e+00 : f16}"),
        ("%p#1, %v[5] : f32 to f32", "%p#1, %v[5] : f16 to f16"),
    ] {
        assert_eq!(retype(&format!("x.y {before}"), &["f32", "f16"]).0, format!("x.y {after}"));
    }
}

#[test]
fn a_keyword_is_not_counted_as_a_type() {
    assert_eq!(retype("arith.negf %a fastmath<none> : f32", &[]).0, "1 f32\n");
}

#[test]
fn where_it_cannot_be_sure_it_prints_no_file() {
    for (text, change, reason) in [
        ("x.y : tensor<2xf32>", ["f32", "none"], "a tensor can hold"),
        ("x.y 300 : i32", ["i32", "i8"], "300"),
        ("x.y dense_resource<blob> : tensor<2xf32>", ["f32", "f16"], "cannot be converted"),
        ("arith.negf %a fastmath<none> : f32", ["none", "i1"], "may be a keyword"),
        (r#"x.global @a : tensor<2xf32> = dense<"0x0000803F">"#, ["f32", "f16"], "the value after"),
        ("x.y : !heap.pool<f32>", ["f32", "f16"], "cannot look into"),
        (
            "!row = tensor<2xf32>\nx.y #far.blob<\"0x00\"> : !row",
            ["f32", "f16"],
            "cannot look into",
        ),
    ] {
        let (file, errors) = retype(text, &change);
        assert!(file.is_empty() && errors.starts_with("error: in.mlir:"), "{text}: {errors}");
        assert!(errors.contains(reason), "{text}: {errors}");
    }
}
