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
    let (headers, tblgen) = (llvm_folder("includedir")?, llvm_folder("bindir")? + "/llvm-tblgen");
    let tools: [&[&str]; 2] = [&[ATTRGEN, "records"], &[&tblgen]];
    for (file, mode) in ROWS {
        let [ours, theirs] = in_turn(15, |tool| {
            run(headers.as_ref(), &[tools[tool], &[file, "-I", &headers, mode]].concat())
        })?;
        println!("| {file} | {mode} | {ours} | {theirs} | {:.1}× |", theirs.wall / ours.wall);
    }
    Ok(())
}
