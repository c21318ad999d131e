//! The options of a run, and its pipeline.

use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::driver::{self, Compilation, Input};
use attrgen_tablegen::diagnostic::catalog::{Level, verify as lint};
use attrgen_tablegen::diagnostic::{Error, has_error};

use super::complaints::Complaints;
use super::inputs::{self, Build};
use super::program::Program;
use super::report::Report;
use super::suggest::Trial;
use super::table::Table;
use super::verdicts::Verdicts;
use super::{signature, suggest};
use crate::module::Module;
use crate::request::Request;

/// Holds a table against its runtime. Its options are those of the command line.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    pub(crate) options: Options,
    pub(crate) profiles: Vec<String>,
    pub(crate) llvm: Option<u32>,
    pub(crate) suggests: bool,
    pub(crate) target: Option<String>,
    pub(crate) features: Vec<String>,
    pub(crate) has_default_features: bool,
}

impl Default for Verifier {
    fn default() -> Self {
        Self {
            options: Options::default(),
            profiles: Vec::new(),
            llvm: None,
            suggests: false,
            target: None,
            features: Vec::new(),
            has_default_features: true,
        }
    }
}

impl Verifier {
    /// A verifier with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which `include` looks.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for the table's `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Silences a lint, or `all`. The verdicts stay as they are.
    pub fn allow(mut self, lint: impl Into<String>) -> Self {
        self.options.lints.allow.push(lint.into());
        self
    }

    /// Turns a lint, or all `warnings`, into errors.
    pub fn deny(mut self, lint: impl Into<String>) -> Self {
        self.options.lints.deny.push(lint.into());
        self
    }

    /// Switches a profile on. With none, the promises of every combination are held.
    pub fn profile(mut self, name: impl Into<String>) -> Self {
        self.profiles.push(name.into());
        self
    }

    /// Names the target that cargo compiles a package for. A module must be for it already.
    pub fn target(mut self, triple: impl Into<String>) -> Self {
        self.target = Some(triple.into());
        self
    }

    /// Switches on a feature of the package.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(name.into());
        self
    }

    /// Switches off the package's default features.
    pub fn no_default_features(mut self) -> Self {
        self.has_default_features = false;
        self
    }

    /// Asks for [`Report::suggestions`].
    pub fn suggest(mut self) -> Self {
        self.suggests = true;
        self
    }

    /// Holds the table against the runtime, each part of which is a `.ll` file or a package's
    /// folder. It prints nothing.
    ///
    /// # Errors
    ///
    /// As [`report`](Self::report), and if a promise is false or a body is wrong or missing. The
    /// error then prints the witnesses.
    pub fn verify(
        &self,
        table: impl AsRef<Path>,
        runtime: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Report, Error> {
        let report = self.report(table, runtime)?;
        if has_error(&report.diagnostics) {
            Err(Error::Input(report.diagnostics))
        } else {
            Ok(report)
        }
    }

    /// As [`verify`](Self::verify), but it gives the report whatever the verdicts are.
    ///
    /// # Errors
    ///
    /// If the table has mistakes or no row on the target, a module cannot be read, or cargo cannot
    /// build a package.
    pub fn report(
        &self,
        table: impl AsRef<Path>,
        runtime: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Report, Error> {
        let table = table.as_ref();
        let runtime: Vec<PathBuf> = runtime.into_iter().map(|it| it.as_ref().to_owned()).collect();
        driver::on_large_stack(|| self.run(Input::File(table), &runtime, &|_| {}))?
    }

    /// `progress` is told of each stage as it starts. Call it on the large stack.
    pub(crate) fn run(
        &self,
        input: Input<'_>,
        runtime: &[PathBuf],
        progress: &dyn Fn(String),
    ) -> Result<Report, Error> {
        let Compilation { mut sources, root, checked, warnings, later: mut diagnostics } =
            driver::compile(input, &self.options, None)?;
        let profiles = super::table::profiles(checked.functions(), &self.profiles)?;
        let (target, features) = (self.target.as_deref(), &self.features[..]);
        let build = Build { target, features, has_default_features: self.has_default_features };
        let texts = inputs::load(runtime, build, &mut sources, progress)?;

        progress("reading the modules".to_owned());
        let modules: Vec<Module<'_>> =
            texts.iter().map(|(file, text)| Module::new(text, *file, &mut diagnostics)).collect();
        let target = inputs::target(
            &modules,
            Request { triple: target, llvm: self.llvm },
            &mut diagnostics,
        )?;
        let Some(program) = Program::link(&modules, &mut diagnostics) else {
            return Err(Error::Input(diagnostics.finish(&sources, &self.options.lints)));
        };
        let table = Table::new(checked.functions(), profiles, &target)?;
        if table.rows.is_empty() && table.variables.is_empty() {
            let triple = target.triple();
            return Err(Error::Usage(format!(
                "the table has no row on {triple}, so there is nothing to verify"
            )));
        }
        let pairs = signature::pair(&table, &program, &target, &mut diagnostics);

        progress(format!("analysing {} functions", program.size()));
        let verdicts = Verdicts::new(&table, &pairs, &program, &target);
        let lists_unproved = self.options.lints.of(lint::UNPROVED_PROMISE) != Level::Allow;
        let mut complaints = Complaints::new(&table, &mut sources, &mut diagnostics);
        let mut report = verdicts.report(&mut complaints, lists_unproved);
        if self.suggests {
            progress("checking the suggestions".to_owned());
            let trial = Trial::new(
                Path::new(sources.name(root)),
                sources.text(root),
                &self.options,
                &target,
            );
            report.is_for_table = true;
            report.suggestions = suggest::suggestions(&table, &verdicts, &trial)?;
        }
        report.diagnostics = [warnings, diagnostics.finish(&sources, &self.options.lints)].concat();
        Ok(report)
    }
}
