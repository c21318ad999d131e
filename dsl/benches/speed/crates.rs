//! A user's crate: outside the workspace, so that none of its profiles apply.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::measure::{self, Cost};

pub struct Crate {
    pub folder: PathBuf,
}

/// The lines of a manifest that depend on this checkout.
pub fn attrgen_dependencies() -> String {
    let line = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
        format!("attrgen-{name}.path = {path:?}\n")
    };
    line("macros") + &line("runtime")
}

impl Crate {
    /// `manifest` follows the heading of the dependencies.
    pub fn new(name: &str, manifest: &str, main: &str) -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed").join(name);
        fs::create_dir_all(folder.join("src"))?;
        let head = "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\n";
        fs::write(folder.join("Cargo.toml"), [head, manifest].concat())?;
        fs::write(folder.join("src/main.rs"), main)?;
        let user = Self { folder };
        user.cargo("fetch")?;
        Ok(user)
    }

    pub fn cargo(&self, arguments: &str) -> Result<Cost> {
        let start = ["env", "CARGO_TARGET_DIR=target", "RUSTC_WRAPPER=", env!("CARGO"), "-q"];
        let command: Vec<&str> = start.into_iter().chain(arguments.split(' ')).collect();
        measure::run(&self.folder, &command)
    }

    /// Builds the dependencies first, and then times the crate alone, from nothing.
    pub fn check_alone(&self) -> Result<Cost> {
        self.cargo("check")?;
        self.cargo("clean -p user")?;
        self.cargo("check")
    }

    /// Lets the optimised program print its own figures.
    pub fn show(&self) -> Result<()> {
        self.cargo("build --release")?;
        let mut program = Command::new(self.folder.join("target/release/user"));
        match program.current_dir(&self.folder).status()?.success() {
            true => Ok(()),
            false => Err("the program failed".into()),
        }
    }
}
