//! Times whole processes. Rivals take turns, and each figure is a median.

use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

pub const ATTRGEN: &str = env!("CARGO_BIN_EXE_attrgen");

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub processor: f64,
    pub megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.wall < 1.0 { 3 } else { 1 };
        let Self { wall, processor, megabytes } = self;
        write!(f, "{wall:.digits$} s ({processor:.digits$} s CPU), {megabytes:.0} MB")
    }
}

/// Runs a command in a folder, and discards its output.
pub fn run(folder: &Path, command: &[&str]) -> Result<Cost> {
    let mut time = Command::new("time");
    time.args(["-f", "%U %S %M"]).args(command).current_dir(folder).stdout(Stdio::null());
    let start = Instant::now();
    let output = time.output().map_err(|error| format!("cannot run GNU time: {error}"))?;
    let wall = start.elapsed().as_secs_f64();
    let said = String::from_utf8(output.stderr)?;
    let figures = said.lines().last().unwrap_or_default().split(' ');
    match figures.filter_map(|figure| figure.parse().ok()).collect::<Vec<f64>>()[..] {
        [user, system, kilobytes] if output.status.success() => {
            Ok(Cost { wall, processor: user + system, megabytes: kilobytes / 1024.0 })
        }
        _ => Err(format!("{} failed:\n{said}", command[0]).into()),
    }
}

/// The median cost of each of `N` rivals, which `run` is given the number of.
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
