//! `check`, `gen`, `import` and `apply`.

use std::path::{Path, PathBuf};

use attrgen_runtime::function::Target;

use super::arguments::Common;
use super::report::{Reporter, to_stdout};
use crate::{apply, emit, output};
use attrgen_core::check::Checked;
use attrgen_core::diagnostic::Diagnostics;
use attrgen_core::diagnostic::Error;
use attrgen_core::driver::{self, Compilation, Input};
use attrgen_core::front::{ll, omp};
use attrgen_core::source::Sources;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Definitions, OMPKinds.def or .ll files; each is checked on its own
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Tables for attrgen-runtime; the same for every target and profile
    #[default]
    Rust,
    /// Declarations in LLVM IR
    Llvm,
    /// A header for C and C++
    C,
    /// A reference page
    Markdown,
    /// The tables as data
    Json,
}

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Generate {
    /// Definitions, OMPKinds.def or a .ll file
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// What to write
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    emit: Format,
    /// Write nothing, and fail if OUT is out of date
    #[arg(long, requires = "output")]
    check: bool,
    /// Write a depfile for make or ninja
    #[arg(short, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub(super) struct Import {
    /// OMPKinds.def or a .ll file
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub(super) struct Apply {
    /// The table: definitions, OMPKinds.def or a .ll file
    file: PathBuf,
    /// The module whose declarations get the table's attributes
    #[arg(value_name = "MODULE.ll")]
    module: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    common: Common,
}

/// An input without mistakes, and the bits of the profiles that are on.
fn compile(
    file: &Path,
    common: &Common,
    target: Option<&Target>,
    reporter: &mut Reporter,
) -> Result<(Sources, Checked, u64), Error> {
    let Compilation { sources, checked, warnings, .. } =
        driver::compile(Input::File(file), &common.options(), target)?;
    let profiles = common.profiles(checked.functions().tables())?;
    reporter.diagnostics(&warnings);
    Ok((sources, checked, profiles))
}

impl Destination {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Writes the output, and `more` with it. Neither may be one of `inputs`.
    fn write<'a>(
        &self,
        content: &[u8],
        more: Option<(&Path, &[u8])>,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<(), Error> {
        let Some(path) = self.path() else {
            return to_stdout(|out| out.write_all(content));
        };
        let files: Vec<(&Path, &[u8])> = [(path, content)].into_iter().chain(more).collect();
        let outputs: Vec<PathBuf> =
            files.iter().filter_map(|(path, _)| path.canonicalize().ok()).collect();
        for input in inputs {
            if input.is_file() && input.canonicalize().is_ok_and(|input| outputs.contains(&input)) {
                return Err(Error::Usage(format!(
                    "{} is an input, and would be overwritten",
                    input.display()
                )));
            }
        }
        output::write_files(&files)
    }
}

impl Check {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let target = self.common.target(None)?;
        self.common.options().lints.validate()?;
        for file in &self.files {
            if let Err(error) = compile(file, &self.common, Some(&target), reporter) {
                reporter.error(&error);
            }
        }
        Ok(())
    }
}

impl Generate {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let target = self.common.target(None)?;
        let for_target = (self.emit == Format::Llvm).then_some(&target);
        let (sources, checked, profiles) = compile(&self.file, &self.common, for_target, reporter)?;
        let content = match self.emit {
            Format::Rust => emit::rust::file(&checked),
            Format::Llvm => emit::llvm::module(&checked, profiles, &target),
            Format::C => emit::c::header(&checked, profiles),
            Format::Markdown => emit::markdown::page(&checked),
            Format::Json => emit::json::document(&checked, profiles),
        };
        // The process ends next, and freeing a large table piece by piece takes long.
        std::mem::forget(checked);
        let path = self.destination.path().unwrap_or(Path::new("-"));
        if self.check {
            // A checkout may have turned the line ends of a checked-in file.
            if !output::is_current(path, content.as_bytes())
                && !output::is_current(path, content.replace('\n', "\r\n").as_bytes())
            {
                reporter.stale(path);
            }
            return Ok(());
        }
        let rule = output::depfile(path, sources.paths());
        let depfile = self.depfile.as_deref().map(|depfile| (depfile, rule.as_bytes()));
        self.destination.write(content.as_bytes(), depfile, sources.paths())
    }
}

impl Import {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let attempt = driver::attempt(Input::File(&self.file), &self.common.options(), None)?;
        if !ll::recognises(&self.file) && !omp::recognises(attempt.sources.text(attempt.root)) {
            return Err(Error::Usage(format!(
                "{} is neither an OpenMP table nor a .ll file",
                self.file.display()
            )));
        }
        let Compilation { sources, checked, warnings, .. } = attempt.accept()?;
        reporter.diagnostics(&warnings);
        self.destination.write(emit::def::definitions(&checked).as_bytes(), None, sources.paths())
    }
}

impl Apply {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let (mut sources, checked, profiles) = compile(&self.file, &self.common, None, reporter)?;
        // The module may be rewritten in place; the table may not.
        let table: Vec<PathBuf> = sources.paths().map(Path::to_owned).collect();
        let mut diagnostics = Diagnostics::default();
        let target = |triple: Option<&str>| self.common.target(triple);
        let module = apply::apply(
            checked.functions(),
            profiles,
            target,
            &self.module,
            &mut sources,
            &mut diagnostics,
        )?;
        reporter.diagnostics(&driver::conclude(diagnostics, &sources, &self.common.options())?);
        self.destination.write(&module, None, table.iter().map(PathBuf::as_path))
    }
}
