//! The command line: arguments in, an exit status out.

mod records;
mod report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use report::{MessageFormat, Reporter};

#[derive(Parser)]
#[command(name = "attrgen", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print diagnostics
    #[arg(
        long,
        global = true,
        value_enum,
        default_value_t,
        value_name = "FORMAT"
    )]
    message_format: MessageFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Evaluate plain TableGen, with the output of llvm-tblgen
    Records(records::Arguments),
}

/// Runs the `attrgen` binary.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(records::respell(std::env::args_os().collect()));
    let mut reporter = Reporter::new(cli.message_format);
    let outcome = crate::driver::on_large_stack(|| match cli.command {
        Command::Records(arguments) => records::run(arguments, &mut reporter),
    });
    if let Err(error) = outcome.and_then(|outcome| outcome) {
        reporter.error(&error);
    }
    reporter.finish()
}
