//! Has cargo compile a Rust runtime to one module that has the bodies of `std` too.

use std::ffi::OsString;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use attrgen_tablegen::diagnostic::Error;
use attrgen_tablegen::diagnostic::error::unwritable;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

/// Only a static library with whole-program optimisation has the code of its dependencies in its
/// own module. All else is as in the package's release profile.
const SETTINGS: [&str; 4] =
    ["lto=\"fat\"", "codegen-units=1", "debug=\"line-tables-only\"", "strip=false"];

/// A package whose library is the runtime.
pub(super) struct Package<'a> {
    pub(super) manifest: PathBuf,
    pub(super) build: Build<'a>,
}

/// Which build of a package is wanted.
#[derive(Clone, Copy, Hash)]
pub(super) struct Build<'a> {
    pub(super) features: &'a [String],
    pub(super) has_default_features: bool,
    /// The host, if it is `None`.
    pub(super) target: Option<&'a str>,
}

/// The manifest that a path stands for, if it is one or a folder.
pub(super) fn manifest_at(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return Some(path.join("Cargo.toml"));
    }
    path.file_name().is_some_and(|name| name == "Cargo.toml").then(|| path.to_owned())
}

impl Package<'_> {
    /// Gives the path of the module.
    pub(super) fn compile(&self) -> Result<PathBuf, Error> {
        let (name, target_folder) = self.describe()?;
        // A folder of its own keeps the user's builds fresh, and takes no lock that a test holds.
        let folder = target_folder.join("attrgen-verify");
        std::fs::create_dir_all(&folder).map_err(unwritable(&folder))?;
        // Tests that run side by side may ask for different builds.
        let module =
            folder.join(format!("{name}-{:08x}.ll", FxBuildHasher.hash_one(self.build) as u32));
        if !self.build(&folder, &module)? {
            let mut clean = self.cargo("clean");
            self.run(self.in_folder(clean.args(["--package", &name]), &folder))?;
            self.build(&folder, &module)?;
        }
        Ok(module)
    }

    /// The package's name and its target folder.
    fn describe(&self) -> Result<(String, PathBuf), Error> {
        let unreadable = |error| Error::Read(self.manifest.clone(), error);
        std::fs::metadata(&self.manifest).map_err(unreadable)?;
        let messages =
            self.run(self.cargo("metadata").args(["--no-deps", "--format-version=1"]))?;
        let workspace = messages.first().unwrap_or(&Value::Null);
        let is_this = |package: &&Value| {
            let manifest = package["manifest_path"].as_str().unwrap_or_default();
            same_file::is_same_file(manifest, &self.manifest).unwrap_or(false)
        };
        let package = workspace["packages"].as_array().and_then(|all| all.iter().find(is_this));
        match (package.and_then(|it| it["name"].as_str()), workspace["target_directory"].as_str()) {
            (Some(name), Some(folder)) => Ok((name.to_owned(), folder.into())),
            _ => Err(Error::Usage(format!(
                "{} has no package; name the folder of the runtime's own",
                self.manifest.display()
            ))),
        }
    }

    /// Builds the library, and says whether the module is of that build. cargo keeps a library for
    /// each set of flags, and writes no module when it finds one fresh.
    fn build(&self, folder: &Path, module: &Path) -> Result<bool, Error> {
        let mut build = self.cargo("rustc");
        self.in_folder(&mut build, folder);
        build.args(["--lib", "--crate-type=staticlib", "--message-format=json-render-diagnostics"]);
        build.args(SETTINGS.map(|setting| format!("--config=profile.release.{setting}")));
        build.args(self.build.features.iter().map(|feature| format!("--features={feature}")));
        build.args((!self.build.has_default_features).then_some("--no-default-features"));
        let mut emit = OsString::from("--emit=llvm-ir=");
        emit.push(module);
        let messages = self.run(build.arg("--").arg(emit))?;
        let library = messages.iter().rfind(|message| message["reason"] == "compiler-artifact");
        let library = library.unwrap_or(&Value::Null);
        let modified =
            |path: &Path| -> Option<SystemTime> { path.metadata().ok()?.modified().ok() };
        let archive = library["filenames"][0].as_str().and_then(|path| modified(path.as_ref()));
        // rustc writes the module before the library.
        Ok(library["fresh"] == false || modified(module).is_some_and(|it| Some(it) <= archive))
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        // cargo looks for its configuration, and rustup for a toolchain, from where they run.
        if let Some(folder) = self.manifest.parent().filter(|it| !it.as_os_str().is_empty()) {
            command.current_dir(folder);
        }
        command.args([subcommand, "--quiet"]).stdin(Stdio::null());
        command
    }

    fn in_folder<'c>(&self, command: &'c mut Command, folder: &Path) -> &'c mut Command {
        let target = self.build.target.iter().map(|triple| format!("--target={triple}"));
        command.args(["--release", "--target-dir"]).arg(folder).args(target)
    }

    /// Gives the JSON that cargo prints.
    fn run(&self, command: &mut Command) -> Result<Vec<Value>, Error> {
        let output =
            command.output().map_err(|it| Error::Usage(format!("cannot run cargo: {it}")))?;
        if !output.status.success() {
            let (manifest, said) =
                (self.manifest.display(), String::from_utf8_lossy(&output.stderr));
            return Err(Error::Usage(format!(
                "cargo cannot build {manifest}:\n{}",
                said.trim_end()
            )));
        }
        let lines = output.stdout.split(|&byte| byte == b'\n');
        Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }
}
