//! Runtime functions, through the binary.

mod apply;
mod conditions;
mod defaults;
mod diagnostics;
mod generate;
mod import;
mod intrinsics;
mod limits;
mod llvm;
mod structs;
mod types;
mod variables;
mod writes;

use std::path::{Path, PathBuf};
use std::process::Command;

const X86: &str = "x86_64-unknown-linux-gnu";

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/function")
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap_or(-1);
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(message), "no {message:?} in {}", self.stderr);
    }
}

fn attrgen_in(folder: &Path, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_attrgen"));
    Run::of(command.current_dir(folder).args(arguments.split_whitespace()).env("NO_COLOR", "1"))
}

/// A scratch folder.
struct Project(tempfile::TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn attrgen(&self, arguments: &str) -> Run {
        attrgen_in(self.0.path(), arguments)
    }

    fn run(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Run {
        Run::of(Command::new(program).current_dir(self.0.path()).args(arguments.split_whitespace()))
    }

    /// The `declare` lines for a file and flags.
    #[track_caller]
    fn declarations(&self, arguments: &str) -> Vec<String> {
        let module = self.attrgen(&format!("gen --emit llvm {arguments}")).ok();
        module.lines().filter(|line| line.starts_with("declare")).map(str::to_owned).collect()
    }
}

/// With `SNAPSHOTS=overwrite`, the file is made to hold the text.
#[track_caller]
fn assert_snapshot(path: &Path, text: &str) {
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(path, None).raw());
}
