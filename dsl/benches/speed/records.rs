//! `attrgen records` against llvm-tblgen, on LLVM's and MLIR's largest headers.

use crate::Result;
use crate::measure::{ATTRGEN, in_turn, llvm_folder, run};

const ROWS: [(&str, &str); 6] = [
    ("llvm/IR/Intrinsics.td", "--null-backend"),
    ("llvm/IR/Intrinsics.td", "--print-records"),
    ("llvm/IR/Intrinsics.td", "--dump-json"),
    ("mlir/Dialect/SPIRV/IR/SPIRVOps.td", "--null-backend"),
    ("mlir/Dialect/LLVMIR/NVVMOps.td", "--null-backend"),
    ("mlir/Dialect/LLVMIR/LLVMAttrDefs.td", "--null-backend"),
];

pub fn evaluation() -> Result<()> {
    let headers = llvm_folder("includedir")?;
    ROWS.iter().try_for_each(|(file, mode)| compare(&headers, 15, &[file, mode, "-I", &headers]))
}

/// No package installs these files.
pub fn targets() -> Result<()> {
    let Ok(source) = std::env::var("LLVM_SOURCE") else {
        println!("Set LLVM_SOURCE to the folder `llvm` of LLVM's source.");
        return Ok(());
    };
    ["X86", "AArch64", "RISCV"].iter().try_for_each(|target| {
        let (folder, file) = (format!("{source}/lib/Target/{target}"), format!("{target}.td"));
        compare(&folder, 7, &[&file, "--null-backend", "-I", "../../../include"])
    })
}

/// `arguments` start with the file and the mode.
fn compare(folder: &str, rounds: usize, arguments: &[&str]) -> Result<()> {
    let tblgen = llvm_folder("bindir")? + "/llvm-tblgen";
    let tools: [&[&str]; 2] = [&[ATTRGEN, "records"], &[&tblgen]];
    let [ours, theirs] =
        in_turn(rounds, |tool| run(folder.as_ref(), &[tools[tool], arguments].concat()))?;
    let row = arguments[..2].join(" | ");
    println!("| {row} | {ours} | {theirs} | {:.1}× |", theirs.processor / ours.processor);
    Ok(())
}
