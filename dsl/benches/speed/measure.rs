//! Times whole processes. Rivals take turns, and each figure is a median.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fmt, fs};

use wait4::{ResUse, Wait4};

use crate::Result;

pub const ATTRGEN: &str = env!("CARGO_BIN_EXE_attrgen");

/// Times are in seconds. It prints as processor time and peak memory.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub processor: f64,
    pub megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.processor {
            ..1.0 => write!(f, "{:.0} ms, {:.0} MB", self.processor * 1e3, self.megabytes),
            _ => write!(f, "{:.1} s, {:.0} MB", self.processor, self.megabytes),
        }
    }
}

/// Runs a command in a folder, and discards its output.
pub fn run(folder: &Path, command: &[&str]) -> Result<Cost> {
    let log = tempfile::NamedTempFile::new()?;
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).current_dir(folder).stdout(Stdio::null()).stderr(log.reopen()?);
    let start = Instant::now();
    let ResUse { status, rusage } = process.spawn()?.wait4()?;
    if !status.success() {
        return Err(format!("{} failed:\n{}", command[0], fs::read_to_string(log)?).into());
    }
    Ok(Cost {
        wall: start.elapsed().as_secs_f64(),
        processor: (rusage.utime + rusage.stime).as_secs_f64(),
        megabytes: rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

/// The median cost of each of `N` rivals. `run` takes a rival's index.
pub fn in_turn<const N: usize>(
    rounds: usize,
    mut run: impl FnMut(usize) -> Result<Cost>,
) -> Result<[Cost; N]> {
    let costs = (0..rounds * N).map(|turn| run(turn % N)).collect::<Result<Vec<Cost>>>()?;
    Ok(std::array::from_fn(|rival| {
        let median = |figure: fn(&Cost) -> f64| {
            let mut figures: Vec<f64> = costs.iter().skip(rival).step_by(N).map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[rounds / 2]
        };
        Cost {
            wall: median(|cost| cost.wall),
            processor: median(|cost| cost.processor),
            megabytes: median(|cost| cost.megabytes),
        }
    }))
}

/// LLVM 22's `includedir` or `bindir`.
pub fn llvm_folder(kind: &str) -> Result<String> {
    let output = Command::new("llvm-config-22").arg(format!("--{kind}")).output();
    let output = output.map_err(|error| format!("cannot run llvm-config-22: {error}"))?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
