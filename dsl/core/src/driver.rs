//! The pipeline, which the binary, the builder and the macros share.

use std::path::Path;

use attrgen_runtime::function::Target;

use crate::check::{self, Checked, Verdict};
use crate::diagnostic::catalog::language;
use crate::diagnostic::{Diagnostic, Diagnostics, Error, Levels, has_error};
use crate::front::{self, derived};
use crate::model::Model;
use crate::options::Options;
use crate::source::{FileId, LoadError, Sources, Span};

/// What a run starts from.
pub enum Input<'a> {
    File(&'a Path),
    /// Text from a derive, and the path that its includes are sought beside.
    Inline(&'a Path, &'a str),
    /// The item under `#[derive(DialectAttr)]`, and the sources that its spans are in.
    Derived(&'a derived::Input, Sources),
}

/// An input without errors.
pub struct Compilation {
    pub sources: Sources,
    pub root: FileId,
    pub checked: Checked,
    pub warnings: Vec<Diagnostic>,
}

/// An input that may have errors.
pub struct Attempt {
    pub sources: Sources,
    pub root: FileId,
    pub verdict: Verdict,
}

impl Attempt {
    pub fn accept(self) -> Result<Compilation, Error> {
        let Self { sources, root, verdict: Verdict { diagnostics, checked } } = self;
        match checked {
            Ok(checked) => Ok(Compilation { sources, root, checked, warnings: diagnostics }),
            Err(_) => Err(Error::Input(diagnostics)),
        }
    }
}

/// Reads and checks an input. With a target, it also reports what that target cannot express.
/// Call it on the large stack.
pub fn compile(
    input: Input<'_>,
    options: &Options,
    target: Option<&Target>,
) -> Result<Compilation, Error> {
    attempt(input, options, target)?.accept()
}

/// As [`compile`], for a caller that goes on after mistakes in the input.
pub fn attempt(
    input: Input<'_>,
    options: &Options,
    target: Option<&Target>,
) -> Result<Attempt, Error> {
    options.lints.validate()?;
    let mut sources = Sources::relative_to(options.base.clone());
    let mut diagnostics = Diagnostics::default();
    let (root, model) = match input {
        Input::File(path) => {
            let root = load_root(&mut sources, path)?;
            (root, front::load(&mut sources, &mut diagnostics, options, root))
        }
        Input::Inline(path, text) => {
            let root = sources.add_beside(path, text);
            (root, front::load(&mut sources, &mut diagnostics, options, root))
        }
        Input::Derived(item, its_sources) => {
            sources = its_sources;
            let dialects = derived::lower(item, &mut diagnostics);
            (item.ident.span.file, Model { dialects, ..Model::default() })
        }
    };
    let verdict = check::run(model, target, diagnostics, &sources, &options.lints);
    Ok(Attempt { sources, root, verdict })
}

/// Runs `work` on a stack that holds the deepest input within the limits, even unoptimised.
/// Only the pages that are touched cost memory.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    const STACK_BYTES: usize = 512 << 20;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|error| Error::Usage(format!("cannot start a thread: {error}")))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Loads the file that a run starts from.
pub fn load_root(sources: &mut Sources, path: &Path) -> Result<FileId, Error> {
    sources.load(path).map_err(|error| unreadable(error, path, sources))
}

/// Loads a file that is to be edited, and keeps the bytes that it was decoded from.
pub fn load_with_bytes(sources: &mut Sources, path: &Path) -> Result<(FileId, Vec<u8>), Error> {
    let loaded = crate::source::read_bounded(path)
        .and_then(|bytes| Ok((sources.decode(path, bytes.clone())?, bytes)));
    loaded.map_err(|error| unreadable(error, path, sources))
}

fn unreadable(error: LoadError, path: &Path, sources: &mut Sources) -> Error {
    let why = match error {
        LoadError::Io(error) => return Error::Read(path.to_owned(), error),
        LoadError::Invalid(why) => why,
    };
    let start = Span::new(sources.add(path.display().to_string(), ""), 0..0);
    let mut diagnostics = Diagnostics::default();
    diagnostics.error(language::UNREADABLE, start, format!("cannot read this file: {why}"));
    Error::Input(diagnostics.finish(sources, &Levels::default()))
}

/// The warnings of a run that had no error.
pub fn conclude(
    diagnostics: Diagnostics,
    sources: &Sources,
    options: &Options,
) -> Result<Vec<Diagnostic>, Error> {
    let diagnostics = diagnostics.finish(sources, &options.lints);
    if has_error(&diagnostics) { Err(Error::Input(diagnostics)) } else { Ok(diagnostics) }
}
