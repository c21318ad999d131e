//! `verify` beside `opt -passes=function-attrs`, which also finds the effects of each function.

use std::fmt::Write;
use std::path::Path;

use crate::Result;
use crate::measure::{ATTRGEN, in_turn, llvm_folder, run};

const ROUNDS: usize = 5;

pub fn modules() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (folder, opt) = (scratch.path(), llvm_folder("bindir")? + "/opt");
    let compare = |name: &str, table: &str| -> Result<()> {
        let rivals = [
            &[ATTRGEN, "verify", table, "m.ll"][..],
            &[&opt, "-passes=function-attrs", "-disable-output", "m.ll"],
        ];
        let [ours, theirs] = in_turn(ROUNDS, |rival| run(folder, rivals[rival]))?;
        let megabytes = folder.join("m.ll").metadata()?.len() as f64 / 1e6;
        println!("{name}, {megabytes:.1} MB: attrgen {ours}; opt {theirs}");
        Ok(())
    };

    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/verify");
    let [source, table] =
        ["src/lib.rs", "runtime.def"].map(|it| example.join(it).display().to_string());
    let flags = "--edition=2024 --crate-name=example_verify --crate-type=staticlib -O -g -Clto=fat \
        -Ccodegen-units=1 --emit=link,llvm-ir=m.ll";
    run(
        folder,
        &[&["rustc", &source][..], &flags.split_whitespace().collect::<Vec<_>>()].concat(),
    )?;
    compare("the example in Rust, with std", &table)?;

    let row = "fn f0(ptr [readonly, captures(none)], ptr, i64) with nofree, nosync, norecurse;";
    std::fs::write(folder.join("t.def"), format!("runtime Rt {{ {row} }}"))?;
    for functions in [5_000, 50_000] {
        std::fs::write(folder.join("m.ll"), tree(functions)?)?;
        compare(&format!("{functions} functions"), "t.def")?;
    }
    Ok(())
}

/// Each function copies a word, and may call two later ones.
fn tree(functions: usize) -> Result<String> {
    let mut module = String::new();
    for index in 0..functions {
        writeln!(module, "define void @f{index}(ptr %from, ptr %to, i64 %n) {{")?;
        module += "  %word = load i64, ptr %from\n  store i64 %word, ptr %to\n";
        module += "  %more = icmp ugt i64 %word, %n\n  br i1 %more, label %on, label %end\non:\n";
        for callee in (2 * index + 1..functions).take(2) {
            writeln!(module, "  call void @f{callee}(ptr %from, ptr %to, i64 %word)")?;
        }
        module += "  br label %end\nend:\n  ret void\n}\n";
    }
    Ok(module)
}
