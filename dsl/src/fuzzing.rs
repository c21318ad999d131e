//! What the fuzz targets call: every stage of a command, with no process and no output.
//!
//! Mistakes in the input are rendered and dropped. Anything else that is wrong is a panic.

use std::io::Cursor;
use std::path::Path;

use attrgen_core::Options;
use attrgen_core::driver::{self, Compilation, Input};
use attrgen_functions::front::{ll, omp};
use attrgen_runtime::function::{Target, Type};
use attrgen_tablegen::diagnostic::{Diagnostic, Diagnostics, Error};

use crate::conditions::tests_on;
use crate::request::Request;
use crate::verify::{Report, Verifier};
use crate::{apply, emit, lsp};

/// They differ in how they extend integers and pass structs.
const TRIPLES: [&str; 7] = [
    "s390x-unknown-linux-gnu",
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "i686-unknown-linux-gnu",
    "riscv64-unknown-linux-gnu",
    "wasm32-unknown-unknown",
];

fn target(triple: &str) -> Result<Target, Error> {
    Target::new(triple, 22).map_err(|error| Error::Usage(error.to_string()))
}

fn is_sound(outcome: &Result<Vec<Diagnostic>, Error>) -> bool {
    if let Ok(all) | Err(Error::Input(all)) = outcome {
        all.iter().for_each(|diagnostic| _ = diagnostic.render(false));
    }
    outcome.is_ok()
}

fn compile(input: Input<'_>, options: &Options, target: &Target) -> Option<Compilation> {
    let diagnosed = driver::diagnose(input, options, Some(target)).ok()?;
    diagnosed.findings.diagnostics.iter().for_each(|diagnostic| _ = diagnostic.render(false));
    diagnosed.accept().ok()
}

/// `gen` in every format, and `import` where that applies. Any number will do as `choice`, which
/// picks the target and whether there are hooks.
pub fn generate(file: &Path, choice: usize) -> Result<(), Error> {
    let mut options = Options::default();
    options.dialects.no_hooks = choice.is_multiple_of(2);
    let target = target(TRIPLES[choice % TRIPLES.len()])?;
    driver::on_large_stack(|| {
        let Some(Compilation { sources, root, checked, .. }) =
            compile(Input::File(file), &options, &target)
        else {
            return;
        };
        // Rust that the input spells out is rustc's to judge.
        if !sources.text(root).contains("rust:") {
            let tokens = attrgen_core::rust::tokens(&checked);
            assert!(syn::parse2::<syn::File>(tokens.clone()).is_ok(), "not Rust: {tokens}");
        }
        _ = emit::rust::file(&checked);
        emit::c::header(&checked, 0);
        emit::markdown::page(&checked);
        emit::json::document(&checked, 0);
        let tests = tests_on(checked.functions().tables(), &target).expect("the target is real");
        emit::thunks::module(&checked, tests, &target);
        let module = emit::llvm::module(&checked, tests, &target);
        // `import` refuses a table that leaves the sign of an integer open.
        let is_signed = checked.functions().functions().all(|(it, _)| {
            !it.policy.is_openmp
                || !it.signature.parameters.iter().any(|ty| matches!(ty, Type::Llvm(_)))
        });
        if is_signed && (ll::recognises(file) || omp::recognises(sources.text(root))) {
            let text = emit::def::definitions(checked.functions().tables(), checked.source(), "");
            let again = compile(Input::Inline(Path::new("imported.def"), &text), &options, &target);
            let again = again.unwrap_or_else(|| panic!("the import has mistakes:\n{text}"));
            let declarations = |module: &str| -> Vec<String> {
                module
                    .lines()
                    .filter(|line| line.starts_with("declare"))
                    .map(str::to_owned)
                    .collect()
            };
            assert_eq!(
                declarations(&emit::llvm::module(&again.checked, tests, &target)),
                declarations(&module)
            );
        }
    })
}

/// `apply`, of a table without mistakes. Gives the new module.
pub fn apply(table: &str, module: &Path) -> Result<Option<Vec<u8>>, Error> {
    let (options, usual) = (Options::default(), target(TRIPLES[0])?);
    driver::on_large_stack(|| {
        let table = compile(Input::Inline(Path::new("table.def"), table), &options, &usual);
        let Compilation { mut sources, checked, .. } = table.expect("the table has mistakes");
        let mut diagnostics = Diagnostics::default();
        let applied = apply::apply(
            checked.functions(),
            0,
            Request::default(),
            module,
            &mut sources,
            &mut diagnostics,
        );
        applied.ok().filter(|_| is_sound(&driver::conclude(diagnostics, &sources, &options)))
    })
}

/// `verify`, with every lint on. Gives the report, unless the module cannot be read.
pub fn verify(table: &Path, module: &Path) -> Option<Report> {
    let verifier = Verifier::new().deny("unproved-promise");
    match verifier.report(table, [module]) {
        Ok(report) => {
            is_sound(&Ok(report.diagnostics.clone()));
            _ = (report.to_string(), report.to_json());
            Some(report)
        }
        Err(error) => {
            is_sound(&Err(error));
            None
        }
    }
}

/// `lsp`, on all that an editor sends. Gives all that the server sends back.
pub fn serve(messages: Vec<u8>) -> Result<Vec<u8>, Error> {
    let mut options = Options::default();
    options.dialects.no_hooks = true;
    let settings = lsp::Settings { options, target: target(TRIPLES[0])?, databases: Vec::new() };
    driver::on_large_stack(|| {
        let mut replies = Vec::new();
        lsp::serve(settings, Cursor::new(messages), &mut replies).expect("memory takes any write");
        replies
    })
}
