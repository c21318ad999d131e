//! `check`, `gen`, `import` and `apply`.

use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::check::Checked;
use attrgen_core::driver::{self, Compilation, Input};
use attrgen_functions::front::{ll, omp};
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::catalog::{Level, function, language};
use attrgen_tablegen::diagnostic::{Diagnostics, Error};
use attrgen_tablegen::source::Sources;

use super::arguments::{Common, Destination};
use super::report::Reporter;
use crate::conditions::tests_on;
use crate::import::{self, Imported};
use crate::output::{Inputs, Output};
use crate::{apply, emit};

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
    /// The declarations, and thunks in LLVM IR that take structs by their address
    Thunks,
    /// A header for C and C++
    C,
    /// A reference page
    Markdown,
    /// The tables as data
    Json,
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
    /// Import what the module defines, with its source's types and the promises that are proved
    #[arg(long)]
    definitions: bool,
    /// Import only the definitions whose symbols start with this; it may be given several times
    #[arg(long, requires = "definitions")]
    prefix: Vec<String>,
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

/// Checks a file and prints its warnings. The number has a bit for each profile that is on.
fn compile(
    file: &Path,
    common: &Common,
    options: &Options,
    target: Option<&Target>,
    reporter: &mut Reporter,
) -> Result<(Sources, Checked, u64), Error> {
    let Compilation { sources, checked, warnings, .. } =
        driver::compile(Input::File(file), options, target)?;
    let profiles = common.profiles(checked.functions().tables())?;
    reporter.diagnostics(&warnings);
    Ok((sources, checked, profiles))
}

impl Check {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let target = self.common.request().target()?;
        let mut options = self.common.options();
        options.dialects.checks_included = true;
        options.lints.validate()?;
        for file in &self.files {
            let compiled = compile(file, &self.common, &options, Some(&target), reporter);
            if let Err(error) = compiled.and_then(|it| tests_on(it.1.functions().tables(), &target))
            {
                reporter.error(&error);
            }
        }
        Ok(())
    }
}

impl Generate {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let target = self.common.request().target()?;
        let options = Options { generates: true, ..self.common.options() };
        let for_target = matches!(self.emit, Format::Llvm | Format::Thunks).then_some(&target);
        let (sources, checked, profiles) =
            compile(&self.file, &self.common, &options, for_target, reporter)?;
        let profiles =
            profiles | for_target.map_or(Ok(0), |it| tests_on(checked.functions().tables(), it))?;
        if for_target.is_some() {
            reporter.diagnostics(&driver::conclude(
                absence(&checked, profiles, &target),
                &sources,
                &options,
            )?);
        }
        let content = match self.emit {
            Format::Rust => emit::rust::file(&checked)?,
            Format::Llvm => emit::llvm::module(&checked, profiles, &target),
            Format::Thunks => emit::thunks::module(&checked, profiles, &target),
            Format::C => emit::c::header(&checked, profiles),
            Format::Markdown => emit::markdown::page(&checked),
            Format::Json => emit::json::document(&checked, profiles),
        };
        // The process ends next, and freeing a large table piece by piece takes long.
        std::mem::forget(checked);
        let output =
            Output { depfile: self.depfile.as_deref(), ..self.destination.output(&sources) };
        if !self.check {
            return output.write(content.as_bytes());
        }
        if !output.is_current(&content)? {
            reporter.stale(output.path.unwrap_or(Path::new("-")));
        }
        Ok(())
    }
}

/// A warning if the table has rows, and none of them is present.
fn absence(checked: &Checked, profiles: u64, target: &Target) -> Diagnostics {
    let (functions, mut diagnostics) = (checked.functions(), Diagnostics::default());
    let when = functions.members().find_map(|(member, _)| Some(member.when.as_ref()?.span));
    if let Some(when) = when.filter(|_| functions.present(profiles).next().is_none()) {
        let message = format!(
            "no row is present on {} under these profiles, so nothing is declared",
            target.triple()
        );
        diagnostics.lint(language::NOTHING_GENERATED, when, message);
    }
    diagnostics
}

impl Import {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let mut options = self.common.options();
        if self.definitions {
            if !ll::recognises(&self.file) {
                return Err(Error::Usage(format!(
                    "`--definitions` needs a .ll file, and {} is none",
                    self.file.display()
                )));
            }
            let Imported { sources, definitions, warnings } =
                import::definitions(&self.file, &self.prefix, self.common.request(), &options)?;
            reporter.diagnostics(&warnings);
            return self.destination.output(&sources).write(definitions.as_bytes());
        }
        // Definitions have no type for an integer whose sign is unknown: `llvm(i32)` is never
        // extended.
        if options.lints.of(function::MISSING_EXTENSION) != Level::Allow {
            options.lints.deny.push(function::MISSING_EXTENSION.name.to_owned());
        }
        let attempt = driver::diagnose(Input::File(&self.file), &options, None)?;
        if !ll::recognises(&self.file) && !omp::recognises(attempt.sources.text(attempt.root)) {
            return Err(Error::Usage(format!(
                "{} is neither an OpenMP table nor a .ll file",
                self.file.display()
            )));
        }
        let Compilation { sources, checked, warnings, root, .. } = attempt.accept()?;
        reporter.diagnostics(&warnings);
        let mut diagnostics = Diagnostics::default();
        let remarks = match ll::recognises(&self.file) {
            true => emit::def::remarks(checked.functions(), root, &sources, &mut diagnostics),
            false => emit::def::OPENMP_REMARKS.to_owned(),
        };
        reporter.diagnostics(&driver::conclude(diagnostics, &sources, &self.common.options())?);
        let definitions =
            emit::def::definitions(checked.functions().tables(), checked.source(), &remarks);
        self.destination.output(&sources).write(definitions.as_bytes())
    }
}

impl Apply {
    pub(super) fn run(self, reporter: &mut Reporter) -> Result<(), Error> {
        let (mut sources, checked, profiles) =
            compile(&self.file, &self.common, &self.common.options(), None, reporter)?;
        // The module may be rewritten in place; the table may not.
        let table: Vec<PathBuf> = sources.paths().map(Path::to_owned).collect();
        let mut diagnostics = Diagnostics::default();

        let module = apply::apply(
            checked.functions(),
            profiles,
            self.common.request(),
            &self.module,
            &mut sources,
            &mut diagnostics,
        )?;
        reporter.diagnostics(&driver::conclude(diagnostics, &sources, &self.common.options())?);
        let files = table.iter().map(PathBuf::as_path).collect();
        let inputs = Inputs { files, edited: Some(&self.module), ..Inputs::default() };
        Output { inputs, ..self.destination.output(&sources) }.write(&module)
    }
}
