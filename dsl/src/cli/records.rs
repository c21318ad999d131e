//! `attrgen records`, which stands in for llvm-tblgen.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::driver::{self, Plain, PlainRecords};
use attrgen_tablegen::diagnostic::Error;
use attrgen_tablegen::source::{Text, read_stream};

use super::arguments::Destination;
use super::report::Reporter;
use crate::emit;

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
    #[command(flatten)]
    destination: Destination,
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
    let input = match arguments.file.as_path() {
        path if path == Path::new("-") => Plain::Text("<stdin>", standard_input()?),
        path => Plain::File(path),
    };
    let PlainRecords { sources, records, warnings } = driver::evaluate(input, &options)?;
    // The process is about to end, which frees the records faster than dropping them does.
    let records = std::mem::ManuallyDrop::new(records);
    reporter.diagnostics(&warnings);

    let mut output = arguments.destination.output(&sources);
    output.depfile = arguments.depfile.as_deref();
    output.inputs.has_stdin = arguments.file == Path::new("-");
    // llvm-tblgen always writes unless told otherwise, and a makefile may count on that.
    output.always_touches = !arguments.write_if_changed;
    output.write_with(&|out| match arguments {
        Arguments { null_backend: true, .. } => Ok(()),
        Arguments { dump_json: true, .. } => emit::records::write_json(&records, &sources, out),
        _ => emit::records::write_text(&records, out),
    })
}

fn standard_input() -> Result<Text, Error> {
    let bytes = read_stream(io::stdin().lock(), 0);
    Ok(Text::decode(&bytes.map_err(|error| Error::Read("standard input".into(), error))?))
}
