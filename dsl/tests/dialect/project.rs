//! A crate of its own, for tests that compile what they generate.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{attrgen, here, stdout};

/// Tests that share a program must not write its files at the same time. Their builds would take
/// turns anyway.
static TURN: Mutex<()> = Mutex::new(());

pub struct Project {
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Project {
    /// Its `main.rs` is the file of this name in `programs`.
    pub fn new(program: &str) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let project = Self {
            folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs").join(program),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        };
        fs::create_dir_all(project.folder.join("src")).unwrap();
        fs::copy(workspace.join("Cargo.lock"), project.folder.join("Cargo.lock")).unwrap();
        let manifest = format!(
            "[package]\nname = '{program}'\nedition = '2024'\n[profile.dev]\ndebug = false\n\
             [dependencies]\nattrgen-runtime.path = '{}'\n[workspace]\n",
            workspace.join("runtime").display(),
        );
        project.write("Cargo.toml", &manifest);
        let main = fs::read_to_string(here().join(format!("programs/{program}.rs"))).unwrap();
        project.write("src/main.rs", &main);
        project
    }

    /// Leaves a file alone that has the text already, so that cargo need not build it again.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.join(name);
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::write(&path, text).unwrap();
        }
        path
    }

    /// Generates `src/MODULE.rs` from these definitions.
    pub fn generate(&self, module: &str, definitions: &str, flags: &[&str]) {
        self.write("dialect.td", definitions);
        let rust = stdout(attrgen(&self.folder, &[&["gen", "dialect.td"], flags].concat()));
        self.write(&format!("src/{module}.rs"), &rust);
    }

    /// What the program prints.
    pub fn run(&self, arguments: &[&str]) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&self.folder).args([
            "run",
            "--quiet",
            "--offline",
            "--target-dir",
            "../target",
        ]);
        stdout(cargo.arg("--").args(arguments).output().unwrap())
    }
}
