//! The pipeline, which the binary, the builder and the macros share.

use std::path::Path;

use crate::diagnostic::catalog::language;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::error::Error;
use crate::options::Options;
use crate::source::{FileId, LoadError, Sources, Span};

/// Runs `work` on a stack that holds the deepest input within the limits, even unoptimised.
/// Only the pages that are touched cost memory.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    const STACK_BYTES: usize = 512 << 20;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|error| Error::Usage(format!("cannot start a thread: {error}")))?;
        Ok(thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Loads the file that a run starts from.
pub(crate) fn load_root(sources: &mut Sources, path: &Path) -> Result<FileId, Error> {
    match sources.load(path) {
        Ok(file) => Ok(file),
        Err(LoadError::Io(error)) => Err(Error::Read(path.to_owned(), error)),
        Err(LoadError::Invalid(why)) => {
            let start = Span::new(sources.add(path.display().to_string(), ""), 0..0);
            let mut diagnostics = Diagnostics::default();
            diagnostics.error(
                language::UNREADABLE,
                start,
                format!("cannot read this file: {why}"),
            );
            Err(Error::Input(
                diagnostics.finish(sources, &Options::default()),
            ))
        }
    }
}

/// The warnings of a run that had no error.
pub(crate) fn conclude(
    diagnostics: Diagnostics,
    sources: &Sources,
    options: &Options,
) -> Result<Vec<Diagnostic>, Error> {
    let diagnostics = diagnostics.finish(sources, options);
    if diagnostics
        .iter()
        .any(|each| each.severity() == Severity::Error)
    {
        Err(Error::Input(diagnostics))
    } else {
        Ok(diagnostics)
    }
}
