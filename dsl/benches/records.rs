//! Times `attrgen records` against llvm-tblgen on LLVM's and MLIR's largest headers.
//!
//! `cargo bench -p attrgen --bench records [-- PART_OF_A_FILE_NAME]`
//!
//! The two run in turn as whole processes, with their output discarded, and each figure is the
//! median of nine runs. Processor time and peak memory come from GNU `time`.

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 9;
const ROWS: [(&str, &str); 6] = [
    ("llvm/IR/Intrinsics.td", "--null-backend"),
    ("llvm/IR/Intrinsics.td", "--print-records"),
    ("llvm/IR/Intrinsics.td", "--dump-json"),
    ("mlir/Dialect/SPIRV/IR/SPIRVOps.td", "--null-backend"),
    ("mlir/Dialect/LLVMIR/NVVMOps.td", "--null-backend"),
    ("mlir/Dialect/LLVMIR/LLVMAttrDefs.td", "--null-backend"),
];

/// Wall milliseconds, processor milliseconds and peak megabytes.
type Cost = [f64; 3];

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --benches` runs this too, without the flag.
    if std::env::args().all(|word| word != "--bench") {
        return Ok(());
    }
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let headers = llvm_folder("--includedir")?;
    let tblgen = llvm_folder("--bindir")?.join("llvm-tblgen").display().to_string();
    let folder = headers.display().to_string();

    println!("| file | mode | attrgen | llvm-tblgen | wall time ratio |\n|---|---|---|---|---|");
    for (file, mode) in ROWS.into_iter().filter(|(file, _)| file.contains(&filter)) {
        let path = headers.join(file).display().to_string();
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(measure(&[
                env!("CARGO_BIN_EXE_attrgen"),
                "records",
                &path,
                "-I",
                &folder,
                mode,
            ])?);
            theirs.push(measure(&[&tblgen, &path, "-I", &folder, mode])?);
        }
        let (ours, theirs) = (medians(&ours), medians(&theirs));
        let show =
            |[wall, cpu, peak]: Cost| format!("{wall:.0} ms ({cpu:.0} ms CPU), {peak:.0} MB");
        let ratio = theirs[0] / ours[0];
        println!("| {file} | {mode} | {} | {} | {ratio:.1}× |", show(ours), show(theirs));
    }
    Ok(())
}

fn llvm_folder(flag: &str) -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new("llvm-config-22").arg(flag).output();
    let output = output.map_err(|error| format!("cannot run llvm-config-22: {error}"))?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

fn measure(command: &[&str]) -> Result<Cost, Box<dyn Error>> {
    let start = Instant::now();
    let output =
        Command::new("time").args(["-f", "%U %S %M"]).args(command).stdout(Stdio::null()).output();
    let wall = start.elapsed().as_secs_f64();
    let output = output.map_err(|error| format!("cannot run GNU time: {error}"))?;
    let said = String::from_utf8(output.stderr)?;
    let figures = said.lines().last().unwrap_or_default().split(' ');
    match figures.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[user, system, kilobytes]) if output.status.success() => {
            Ok([wall * 1e3, (user + system) * 1e3, kilobytes / 1024.0])
        }
        _ => Err(format!("{} failed:\n{said}", command[0]).into()),
    }
}

fn medians(costs: &[Cost]) -> Cost {
    [0, 1, 2].map(|column| {
        let mut figures: Vec<f64> = costs.iter().map(|cost| cost[column]).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    })
}
