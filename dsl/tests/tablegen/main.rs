//! The TableGen language, `attrgen records` and the records API.
//!
//! To add a case, put a `.td` file in `valid/` or `errors/` and run with `SNAPSHOTS=overwrite`.

#![cfg(feature = "cli")]

mod api;
mod command;
mod declarations;
mod later;
mod limits;
mod llvm;
mod random;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tablegen").join(name)
}

/// The names of the `.td` files in a folder.
fn cases(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".td"));
    names.sort();
    assert!(!names.is_empty());
    names
}

fn attrgen(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_attrgen"));
    command.current_dir(folder).env("NO_COLOR", "1").args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[track_caller]
fn snapshot(path: &Path, actual: &str) {
    snapbox::assert_data_eq!(actual, snapbox::Data::read_from(path, None).raw());
}

#[test]
fn valid_files_print_their_records() {
    let folder = folder("valid");
    for name in cases(&folder) {
        let output = attrgen(&folder, &["records", &name]);
        assert!(output.status.success(), "{name}: {}", text(&output.stderr));
        snapshot(&folder.join(name).with_extension("out"), text(&output.stdout));
    }
}

#[test]
fn mistakes_are_reported() {
    let folder = folder("errors");
    for name in cases(&folder) {
        let output = attrgen(&folder, &["records", &name]);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""), "{name}");
        snapshot(&folder.join(name).with_extension("stderr"), text(&output.stderr));
    }
}
