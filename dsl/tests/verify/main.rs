//! `attrgen verify`, through the library and through the binary.

mod modules;
mod output;
mod package;
mod random;
mod rules;
mod tables;

use std::path::PathBuf;
use std::process::Command;

use attrgen::verify::{Report, Verifier};

/// A scratch folder, whose table is `t.def`.
struct Project(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    /// A module gets a triple, unless it has one.
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let lacks_triple = name.ends_with(".ll") && !text.contains("target triple");
            let triple =
                if lacks_triple { "target triple = \"x86_64-unknown-linux-gnu\"\n" } else { "" };
            project.write(name, [triple, text].concat());
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// The verdicts, even on promises that `check` would find fault with.
    #[track_caller]
    fn report(&self, modules: &[&str]) -> Report {
        let modules = modules.iter().map(|name| self.path(name));
        Verifier::new().allow("all").report(self.path("t.def"), modules).unwrap()
    }

    fn run(&self, program: &str, arguments: &str) -> Run {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).env("NO_COLOR", "1");
        let output = command.env_remove("CARGO_TARGET_DIR").output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    fn attrgen(&self, arguments: &str) -> Run {
        self.run(env!("CARGO_BIN_EXE_attrgen"), arguments)
    }
}

impl Run {
    /// The standard output of a run that must succeed without a word.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.status, &*self.stderr), (0, ""));
        self.stdout
    }

    #[track_caller]
    fn says(self, status: i32, message: &str) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(message), "no {message:?} in {}", self.stderr);
        self
    }
}
