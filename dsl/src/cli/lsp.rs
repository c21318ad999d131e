//! `attrgen lsp`.

use std::io::{self, BufReader};
use std::path::PathBuf;

use attrgen_tablegen::diagnostic::Error;

use super::arguments::Common;
use super::report::Reporter;
use crate::lsp::{self, Settings};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// As -I, in tblgen-lsp-server's spelling
    #[arg(long = "tablegen-extra-dir", value_name = "DIR")]
    extra_dirs: Vec<PathBuf>,
    /// Read each root's include folders from this tablegen_compile_commands.yml
    #[arg(long = "tablegen-compilation-database", value_name = "FILE")]
    databases: Vec<PathBuf>,
    // Editors pass these to tblgen-lsp-server, or to any server. They change nothing here.
    #[arg(long, hide = true)]
    log: Option<String>,
    #[arg(long, hide = true)]
    pretty: bool,
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Runs on the large stack.
pub(super) fn run(arguments: Arguments, reporter: &mut Reporter) -> Result<(), Error> {
    let Arguments { common, extra_dirs, databases, .. } = arguments;
    let mut options = common.options();
    options.lints.validate()?;
    options.include_dirs.extend(extra_dirs);
    options.dialects.no_hooks = true;
    let settings = Settings { options, target: common.request().target()?, databases };
    let was_shut_down = lsp::serve(settings, BufReader::new(io::stdin()), &mut io::stdout().lock())
        .map_err(|error| Error::Write("standard output".into(), error))?;
    if !was_shut_down {
        reporter.abandoned();
    }
    Ok(())
}
