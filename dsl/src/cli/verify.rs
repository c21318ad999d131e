//! `verify`.

use std::path::PathBuf;

use attrgen_core::driver::Input;
use attrgen_tablegen::diagnostic::{Error, has_error};

use super::arguments::Common;
use super::progress::with_progress;
use super::report::Reporter;
use crate::output::Output;
use crate::verify::Verifier;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A summary, after any suggestions as `extend` lines
    #[default]
    Text,
    /// Every verdict, with its witness
    Json,
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The table: definitions, OMPKinds.def or a .ll file
    table: PathBuf,
    /// The runtime: modules of LLVM IR, and the folder of a package for cargo to compile
    #[arg(required = true, value_name = "MODULE.ll|PACKAGE")]
    runtime: Vec<PathBuf>,
    /// Print the proved promises that the table lacks
    #[arg(long)]
    suggest: bool,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    emit: Format,
    /// Compile the package with these features
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    features: Vec<String>,
    /// Compile the package without its default features
    #[arg(long)]
    no_default_features: bool,
    #[command(flatten)]
    common: Common,
}

pub(super) fn run(arguments: Arguments, reporter: &mut Reporter) -> Result<(), Error> {
    let Arguments { table, runtime, suggest, emit, features, no_default_features, common } =
        arguments;
    let verifier = Verifier {
        options: common.options(),
        profiles: common.profiles.clone(),
        llvm: common.request().llvm,
        suggests: suggest,
        target: common.request().triple.map(str::to_owned),
        features,
        has_default_features: !no_default_features,
    };
    let mut report =
        with_progress(|progress| verifier.run(Input::File(&table), &runtime, progress))?;
    match std::mem::take(&mut report.diagnostics) {
        errors if has_error(&errors) => reporter.error(&Error::Input(errors)),
        warnings => reporter.diagnostics(&warnings),
    }
    let text = if emit == Format::Json { report.to_json() } else { report.to_string() };
    Output::default().write(text.as_bytes())
}
