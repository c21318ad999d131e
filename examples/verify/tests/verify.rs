use std::path::{Path, PathBuf};
use std::process::Command;

use attrgen::verify::{Report, Verdict, Verifier};

/// This is the one test that a runtime needs. cargo compiles the package in the folder `.`.
#[test]
fn the_runtime_keeps_its_promises() -> Result<(), attrgen::Error> {
    let report = Verifier::new().verify("runtime.def", ["."])?;
    assert_eq!(report.count(Verdict::Unknown), 0, "{report}");
    Ok(())
}

#[test]
fn lies_about_the_runtime_are_caught() {
    let report = Verifier::new().report("lies.def", ["."]).unwrap();
    assert_eq!(broken(&report), [("rt_list_push", "!may_gc"), ("rt_list_sum", "readonly")]);
}

#[test]
#[ignore = "needs clang-22"]
fn the_runtime_in_c_keeps_its_promises_and_a_lie_is_caught() {
    let module = compile("c/text.c");
    let report = Verifier::new().verify("c/text.def", [&module]).unwrap();
    assert_eq!(report.count(Verdict::Unknown), 0, "{report}");

    let report = Verifier::new().define("LIE").report("c/text.def", [&module]).unwrap();
    assert_eq!(broken(&report), [("rt_length", "readonly")]);
    let manual = std::fs::read_to_string("../../docs/verify.md").unwrap();
    let printed = format!("{}\n\n{report}", report.diagnostics[0]);
    assert!(manual.contains(&printed), "the manual should show:\n{printed}");
}

fn broken(report: &Report) -> Vec<(&str, &str)> {
    let broken = report.promises.iter().filter(|promise| promise.verdict == Verdict::Broken);
    broken.map(|promise| (&*promise.symbol, &*promise.attribute)).collect()
}

fn compile(source: &str) -> PathBuf {
    let module = Path::new(env!("CARGO_TARGET_TMPDIR")).join("text.ll");
    let mut clang = Command::new("clang-22");
    clang.args(["-O2", "-g", "-S", "-emit-llvm", source, "-o"]).arg(&module);
    assert!(clang.status().unwrap().success());
    module
}
