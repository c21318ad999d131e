//! The command line: arguments in, an exit status out.

mod arguments;
mod commands;
mod explain;
mod lsp;
mod progress;
mod records;
mod report;
mod verify;

use std::process::ExitCode;

use attrgen_tablegen::diagnostic::Error;
use clap::{CommandFactory, Parser, Subcommand};

use self::report::{MessageFormat, Reporter};
use crate::output::Output;

/// Compiles attribute definitions into checked tables
#[derive(Parser)]
#[command(
    name = "attrgen",
    version,
    after_help = "Examples:
  attrgen check runtime.def
  attrgen gen runtime.def -o src/runtime.rs
  attrgen gen OMPKinds.def --emit llvm --profile optimistic
  attrgen gen Toy.td -I mlir/include --no-hooks

Exit status: 0 fine, 1 mistakes in the input or a stale output, 2 wrong usage or an I/O failure."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print diagnostics
    #[arg(
        long,
        global = true,
        value_enum,
        default_value_t,
        value_name = "FORMAT",
        display_order = 100
    )]
    message_format: MessageFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Report mistakes
    #[command(after_help = "Examples:
  attrgen check runtime.def dialect.td
  attrgen check runtime.def --llvm 18 --deny warnings")]
    Check(commands::Check),
    /// Generate Rust, LLVM IR, a C header, Markdown or JSON
    #[command(after_help = "Examples:
  attrgen gen runtime.def -o src/runtime.rs
  attrgen gen runtime.def -o src/runtime.rs --check
  attrgen gen runtime.def --emit llvm --target s390x-unknown-linux-gnu --profile optimistic
  attrgen gen runtime.def --emit c -o runtime.h -d runtime.d")]
    Gen(commands::Generate),
    /// Evaluate plain TableGen, with the output of llvm-tblgen
    Records(records::Arguments),
    /// Rewrite OMPKinds.def or a .ll file as definitions
    #[command(after_help = "Example:\n  attrgen import OMPKinds.def -o openmp.def")]
    Import(commands::Import),
    /// Append a table's attributes to the declarations of a module
    #[command(
        after_help = "Example:\n  attrgen apply runtime.def program.ll --profile optimistic -o program.ll"
    )]
    Apply(commands::Apply),
    /// Hold each promise of a table against the runtime's compiled code
    #[command(after_help = "Examples:
  attrgen verify runtime.def runtime/             a package, which cargo compiles
  attrgen verify runtime.def heap.ll text.ll      from clang -O2 -g -S -emit-llvm
  attrgen verify runtime.def heap.ll --suggest")]
    Verify(verify::Arguments),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    #[command(after_help = "Example:\n  attrgen lsp -I /usr/lib/llvm-22/include")]
    Lsp(lsp::Arguments),
    /// Explain an error code or a lint, or list them all
    #[command(after_help = "Examples:\n  attrgen explain E0100\n  attrgen explain memory-clash")]
    Explain {
        /// A code such as E0100, or a lint's name
        code: Option<String>,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  attrgen completions bash > ~/.local/share/bash-completion/completions/attrgen"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `attrgen` binary.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(records::respell(std::env::args_os().collect()));
    let mut reporter = Reporter::new(cli.message_format);
    let outcome = attrgen_core::driver::on_large_stack(|| match cli.command {
        Command::Check(command) => command.run(&mut reporter),
        Command::Gen(command) => command.run(&mut reporter),
        Command::Records(arguments) => records::run(arguments, &mut reporter),
        Command::Import(command) => command.run(&mut reporter),
        Command::Apply(command) => command.run(&mut reporter),
        Command::Verify(arguments) => verify::run(arguments, &mut reporter),
        Command::Lsp(arguments) => lsp::run(arguments, &mut reporter),
        Command::Explain { code } => explain::run(code.as_deref()),
        Command::Completions { shell } => completions(shell),
    });
    if let Err(error) = outcome.and_then(|outcome| outcome) {
        reporter.error(&error);
    }
    reporter.finish()
}

fn completions(shell: clap_complete::Shell) -> Result<(), Error> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "attrgen", &mut script);
    Output::default().write(&script)
}
