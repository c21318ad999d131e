//! `attrgen records`, which stands in for llvm-tblgen.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::report::{Reporter, to_stdout};
use crate::{emit, output};
use attrgen_core::diagnostic::Diagnostics;
use attrgen_core::diagnostic::error::{self, Error};
use attrgen_core::driver;
use attrgen_core::eval::{Mode, evaluate};
use attrgen_core::options::Options;
use attrgen_core::source::{self, FileId, LoadError, Sources};

/// The flags that llvm-tblgen also takes with one dash.
const LONG_FLAGS: [&str; 5] = [
    "-print-records",
    "-dump-json",
    "-null-backend",
    "-write-if-changed",
    "-no-warn-on-unused-template-args",
];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  attrgen records Ops.td -I include
  attrgen records Ops.td -I include --dump-json -o ops.json -d ops.d

As with llvm-tblgen, one dash will do for the long flags.")]
pub(super) struct Arguments {
    /// The file to evaluate; `-` for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Print all classes and records (the default)
    #[arg(long, group = "action")]
    print_records: bool,
    /// Print all records as JSON
    #[arg(long, group = "action")]
    dump_json: bool,
    /// Evaluate, and print nothing
    #[arg(long, group = "action")]
    null_backend: bool,
    /// Look for included files in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
    /// Write to this file instead of standard output
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write a depfile for make or ninja
    #[arg(short, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
    /// Leave the output's timestamp alone if its content stays the same
    #[arg(long)]
    write_if_changed: bool,
    /// Has no effect: attrgen has no such warning
    #[arg(long, hide = true)]
    no_warn_on_unused_template_args: bool,
}

/// The whole command line, with llvm-tblgen's one-dash flags in their two-dash spellings.
pub(super) fn respell(mut words: Vec<OsString>) -> Vec<OsString> {
    let flags = words.iter_mut().skip_while(|word| *word != "records");
    for word in flags.take_while(|word| *word != "--") {
        if let Some(flag) = LONG_FLAGS.iter().find(|&flag| word == flag) {
            *word = format!("-{flag}").into();
        }
    }
    words
}

/// Runs on the large stack.
pub(super) fn run(arguments: Arguments, reporter: &mut Reporter) -> Result<(), Error> {
    let Arguments { include_dirs, defines, .. } = &arguments;
    let options = Options {
        include_dirs: include_dirs.clone(),
        defines: defines.clone(),
        ..Options::default()
    };
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = load(&mut sources, &arguments.file)?;
    // The process is about to end, which frees the records faster than dropping them does.
    let evaluated = evaluate(&mut sources, &mut diagnostics, &options, root, Mode::Records);
    let records = std::mem::ManuallyDrop::new(evaluated.records);
    reporter.diagnostics(&driver::conclude(diagnostics, &sources, &options)?);

    let write = |out: &mut dyn Write| match arguments {
        Arguments { null_backend: true, .. } => Ok(()),
        Arguments { dump_json: true, .. } => emit::records::write_json(&records, &sources, out),
        _ => emit::records::write_text(&records, out),
    };
    let Some(path) = arguments.output.as_deref().filter(|&path| path != Path::new("-")) else {
        return to_stdout(write);
    };
    let mut content = Vec::new();
    write(&mut content).map_err(error::unwritable(path))?;
    let is_stale_by_time_only = !arguments.write_if_changed && output::is_current(path, &content);
    let rule = output::depfile(path, sources.paths());
    let depfile = arguments.depfile.as_deref().map(|depfile| (depfile, rule.as_bytes()));
    output::write_files(&[(path, &content[..])].into_iter().chain(depfile).collect::<Vec<_>>())?;
    if is_stale_by_time_only {
        touch(path).map_err(error::unwritable(path))?;
    }
    Ok(())
}

/// llvm-tblgen always writes unless told otherwise, and a makefile may count on that.
fn touch(path: &Path) -> io::Result<()> {
    std::fs::File::options().write(true).open(path)?.set_modified(std::time::SystemTime::now())
}

fn load(sources: &mut Sources, path: &Path) -> Result<FileId, Error> {
    if path != Path::new("-") {
        return driver::load_root(sources, path);
    }
    let unreadable = |error| Error::Read("standard input".into(), error);
    match source::read_text(io::stdin().lock()) {
        Ok(text) => Ok(sources.add("<stdin>", text)),
        Err(LoadError::Io(error)) => Err(unreadable(error)),
        Err(LoadError::Invalid(why)) => Err(unreadable(io::Error::other(why))),
    }
}
