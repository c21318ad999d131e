//! Dialects, from a `.td` file to code that reads and prints MLIR's text.

mod constraints;
mod diagnostics;
mod geo;
mod outputs;
mod project;
mod random_formats;
mod upstream;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dialect")
}

/// Runs the binary in a folder.
fn attrgen(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_attrgen"));
    command.current_dir(folder).args(arguments).output().unwrap()
}

/// The standard output of a run that must succeed.
fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Fails unless the file holds the text. With `SNAPSHOTS=overwrite`, it is made to.
#[track_caller]
fn assert_snapshot(path: &Path, text: &str) {
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(path, None).raw());
}
