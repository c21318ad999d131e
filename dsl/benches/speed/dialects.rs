//! What dialects cost: to generate, to expand in rustc, and to parse and print.

use std::fs;

use crate::Result;
use crate::crates::{Crate, attrgen_dependencies};
use crate::measure::{ATTRGEN, in_turn, llvm_folder, run};

const DIALECTS: [(&str, &str); 3] = [
    ("arith", "Arith/IR/ArithOps.td"),
    ("llvm", "LLVMIR/LLVMOps.td"),
    ("spirv", "SPIRV/IR/SPIRVOps.td"),
];

const ROUND_TRIP: &str = r#"
use std::io::Write;

fn main() {
    let context = attrgen_runtime::dialect::Context::new();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for line in std::fs::read_to_string("attributes.txt").unwrap().lines() {
        writeln!(out, "{}", context.parse_attribute(line).unwrap()).unwrap();
    }
}
"#;

/// All of `attrgen gen`, against the four runs of mlir-tblgen that write attributes and enums.
pub fn generation() -> Result<()> {
    let (headers, tblgen) = (llvm_folder("includedir")?, llvm_folder("bindir")? + "/mlir-tblgen");
    let file = format!("{headers}/mlir/Dialect/LLVMIR/LLVMOps.td");
    let modes =
        ["--gen-attrdef-decls", "--gen-attrdef-defs", "--gen-enum-decls", "--gen-enum-defs"];
    let [ours, theirs @ ..] = in_turn::<5>(15, |rival| {
        let start: &[&str] = match rival {
            0 => &[ATTRGEN, "gen", "--no-hooks"],
            _ => &[&tblgen, modes[rival - 1], "--attrdefs-dialect=llvm"],
        };
        run(".".as_ref(), &[start, &[&file, "-I", &headers]].concat())
    })?;
    let total: f64 = theirs.iter().map(|cost| cost.processor).sum();
    println!("| `LLVMOps.td` | {ours} | {:.0} ms | {:.1}× |", total * 1e3, total / ours.processor);
    Ok(())
}

pub fn expansion() -> Result<()> {
    let headers = llvm_folder("includedir")?;
    for (name, dialect) in DIALECTS {
        let file = format!("{headers}/mlir/Dialect/{dialect}");
        let main = format!(
            "attrgen_macros::include_defs!({file:?}, include = {headers:?},
                dialect = {name:?}, no_hooks, allow = \"all\");
            fn main() {{}}"
        );
        let at_level = |level: u32| {
            let profile = format!("[profile.dev.build-override]\nopt-level = {level}");
            Crate::new(&format!("dialect-{level}"), &(attrgen_dependencies() + &profile), &main)
        };
        let users = [at_level(0)?, at_level(1)?];
        let [plain, optimised] = in_turn(3, |level| users[level].check_alone())?;
        println!("| {dialect} | {plain} | {optimised} |");
    }
    Ok(())
}

/// Each `n` gives another attribute, since MLIR would store equal ones only once.
fn attribute(n: usize) -> String {
    match n % 6 {
        0 => format!("{n} : i32"),
        1 => format!("{n}.25 : f64"),
        2 => format!("[@name{n}, \"text {n}\", unit]"),
        3 => format!("{{rank = {n}, element = tensor<{n}x?xf16>}}"),
        4 => format!("array<i64: 1, {n}, -3>"),
        _ => format!("dense<[[{n}, 2], [3, 4]]> : tensor<2x2xi32>"),
    }
}

pub fn round_trip() -> Result<()> {
    let user = Crate::new("attributes", &attrgen_dependencies(), ROUND_TRIP)?;
    user.cargo("build --release")?;
    let texts: Vec<String> = (0..200_000).map(attribute).collect();
    let module = |list: &str| format!("module attributes {{all.of = [{list}]}} {{}}");
    fs::write(user.folder.join("attributes.txt"), texts.join("\n"))?;
    fs::write(user.folder.join("full.mlir"), module(&texts.join(",\n")))?;
    fs::write(user.folder.join("empty.mlir"), module(""))?;

    let (opt, scope) = (llvm_folder("bindir")? + "/mlir-opt", "--mlir-print-local-scope");
    let commands: [&[&str]; 3] =
        [&["target/release/user"], &[&opt, scope, "full.mlir"], &[&opt, scope, "empty.mlir"]];
    let [ours, full, empty] = in_turn(9, |rival| run(&user.folder, commands[rival]))?;
    let theirs = full.processor - empty.processor;
    println!("| {:.2} s | {theirs:.2} s | {:.1}× |", ours.processor, theirs / ours.processor);
    Ok(())
}
