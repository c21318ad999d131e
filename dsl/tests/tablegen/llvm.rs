//! Holds `attrgen records` against llvm-tblgen.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::{attrgen, cases, folder, random, text};

fn llvm_folder(flag: &str) -> PathBuf {
    let output = Command::new("llvm-config-22").arg(flag).output().expect("llvm-config-22");
    text(&output.stdout).trim().into()
}

struct Tblgen(PathBuf);

impl Tblgen {
    fn find() -> Self {
        Self(llvm_folder("--bindir").join("llvm-tblgen"))
    }

    fn run(&self, folder: &Path, arguments: &[&str]) -> Output {
        Command::new(&self.0).current_dir(folder).args(arguments).output().unwrap()
    }

    /// Requires the same verdict and the same bytes. Gives llvm-tblgen's exit status, or none if
    /// it crashed.
    fn compare(&self, folder: &Path, arguments: &[&str], what: &str) -> Option<i32> {
        let theirs = self.run(folder, arguments);
        let status = theirs.status.code().filter(|&code| code <= 1)?;
        let ours = attrgen(folder, &[&["records"], arguments].concat());
        let said = [&theirs.stderr, &ours.stderr].map(|it| String::from_utf8_lossy(it)).concat();
        assert_eq!(ours.status.code(), Some(status), "{what}\n{said}");
        if status == 0 {
            let (ours, theirs) = (text(&ours.stdout), text(&theirs.stdout));
            let difference = ours.lines().zip(theirs.lines()).find(|(left, right)| left != right);
            assert!(ours == theirs, "{what}\n(attrgen, llvm-tblgen) = {difference:#?}");
        }
        Some(status)
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn valid_files_give_the_same_bytes() {
    let (tblgen, folder) = (Tblgen::find(), folder("valid"));
    for name in cases(&folder) {
        for mode in ["--print-records", "--dump-json"] {
            assert_eq!(tblgen.compare(&folder, &[&name, mode], &name), Some(0), "{name}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_refuses_the_mistakes_too() {
    let (tblgen, folder) = (Tblgen::find(), folder("errors"));
    // On this one it takes all memory.
    for name in cases(&folder).iter().filter(|name| *name != "include_cycle.td") {
        assert!(!tblgen.run(&folder, &[name]).status.success(), "{name}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn large_headers_give_the_same_bytes() {
    let (tblgen, headers) = (Tblgen::find(), llvm_folder("--includedir"));
    for (name, mode) in [
        ("llvm/Target/Target.td", "--print-records"),
        ("mlir/Dialect/SPIRV/IR/SPIRVOps.td", "--print-records"),
        ("mlir/Dialect/LLVMIR/NVVMOps.td", "--print-records"),
        ("mlir/Dialect/Arith/IR/ArithOps.td", "--dump-json"),
    ] {
        assert_eq!(tblgen.compare(&headers, &[name, "-I", ".", mode], name), Some(0), "{name}");
    }
}

/// `ATTRGEN_SEEDS` sets how many programs there are.
#[test]
#[ignore = "needs LLVM 22"]
fn random_programs_give_the_same_bytes() {
    let (tblgen, scratch) = (Tblgen::find(), tempfile::tempdir().unwrap());
    let count = std::env::var("ATTRGEN_SEEDS").map_or(300, |it| it.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..count {
        let program = random::program(seed);
        fs::write(scratch.path().join("a.td"), &program).unwrap();
        let status = tblgen.compare(
            scratch.path(),
            &["a.td", "-no-warn-on-unused-template-args"],
            &format!("seed {seed}\n{program}"),
        );
        accepted += u64::from(status == Some(0));
    }
    assert!(accepted * 2 > count, "only {accepted} of {count} programs are valid");
}
