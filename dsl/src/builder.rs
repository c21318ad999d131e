//! The generator for build scripts.

use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::driver::{self, Compilation, Input};
use attrgen_tablegen::diagnostic::{Diagnostic, Error};

use crate::emit;
use crate::output::{Inputs, Output};

/// Generates Rust from definitions. Its options are those of the command line.
///
/// ```no_run
/// // In build.rs. The crate then has `include!(concat!(env!("OUT_DIR"), "/runtime.rs"));`
/// attrgen::Builder::new().deny("warnings").build("defs/runtime.def", "runtime.rs")?;
/// # Ok::<(), attrgen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    options: Options,
}

/// What [`Builder::generate`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The Rust source. It is laid out for reading if the feature `pretty` is on.
    pub code: String,
    /// The lints that were neither allowed nor denied.
    pub warnings: Vec<Diagnostic>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

impl Builder {
    /// A builder with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which `include` looks.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Silences a lint, or `all`.
    pub fn allow(mut self, lint: impl Into<String>) -> Self {
        self.options.lints.allow.push(lint.into());
        self
    }

    /// Turns a lint, or all `warnings`, into errors.
    pub fn deny(mut self, lint: impl Into<String>) -> Self {
        self.options.lints.deny.push(lint.into());
        self
    }

    /// Adds a dialect to generate. By default, a dialect is generated if the file itself defines
    /// one of its attributes, types or operations.
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.options.dialects.chosen.push(name.into());
        self
    }

    /// Generates no hook traits. What ODS leaves to C++ is skipped, or kept as text.
    pub fn no_hooks(mut self) -> Self {
        self.options.dialects.no_hooks = true;
        self
    }

    /// Names the Rust type that stands for a C++ type.
    pub fn map_type(mut self, cpp: impl Into<String>, rust: impl Into<String>) -> Self {
        self.options.dialects.type_map.push((cpp.into(), rust.into()));
        self
    }

    /// Gives this attribute or type its hooks. Those that are not named go without.
    pub fn hooks_for(mut self, definition: impl Into<String>) -> Self {
        self.options.dialects.hooks_for.push(definition.into());
        self
    }

    /// Gives an attribute or a type a trait of your own as an interface.
    pub fn implements(mut self, definition: impl Into<String>, path: impl Into<String>) -> Self {
        self.options.dialects.implements.push((definition.into(), path.into()));
        self
    }

    /// Names the Rust module that has a dialect's code, so that it is not generated again.
    pub fn extern_dialect(mut self, name: impl Into<String>, module: impl Into<String>) -> Self {
        self.options.dialects.extern_dialects.push((name.into(), module.into()));
        self
    }

    /// Checks a file and generates its Rust. It prints and writes nothing.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<Generated, Error> {
        let (file, options) = (file.as_ref(), Options { generates: true, ..self.options.clone() });
        driver::on_large_stack(|| {
            let Compilation { sources, checked, warnings, .. } =
                driver::compile(Input::File(file), &options, None)?;
            let inputs = sources.paths().map(Path::to_owned).collect();
            Ok(Generated { warnings, code: emit::rust::file(&checked)?, inputs })
        })?
    }

    /// Generates `file` into `output`, which is relative to cargo's `OUT_DIR`. It passes warnings
    /// on to cargo, and tells it to run the script again when a file that was read changes.
    pub fn build(&self, file: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<(), Error> {
        let folder = match std::env::var_os("OUT_DIR") {
            Some(folder) => PathBuf::from(folder),
            None if output.as_ref().is_absolute() => PathBuf::new(),
            None => {
                return Err(Error::Usage(
                    "OUT_DIR is not set; `build` is for build scripts".into(),
                ));
            }
        };
        let generated = self.generate(file)?;
        for input in &generated.inputs {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        for warning in &generated.warnings {
            warning.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
        }
        let path = folder.join(output);
        let files = generated.inputs.iter().map(PathBuf::as_path).collect();
        let inputs = Inputs { files, ..Inputs::default() };
        Output { path: Some(&path), inputs, ..Output::default() }.write(generated.code.as_bytes())
    }
}
