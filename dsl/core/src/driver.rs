//! The pipeline, which the binary, the builder and the macros share.

use std::io;
use std::path::Path;

use attrgen_runtime_function::Target;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::diagnostic::{Diagnostic, Diagnostics, Error, Levels, has_error};
use attrgen_tablegen::eval::stack::Stack;
use attrgen_tablegen::preprocess::Beside;
use attrgen_tablegen::records::Records;
use attrgen_tablegen::source::{Disk, FileId, Files, Sources, Span, Text, read_file};

use crate::Options;
use crate::check::{self, Checked, Findings};
use crate::front::{self, EvaluatedUnit, Host, tablegen};

/// What a run starts from.
pub enum Input<'a> {
    File(&'a Path),
    /// Text from a derive, and the path that its includes are sought beside.
    Inline(&'a Path, &'a str),
    /// The item under `#[derive(DialectAttr)]`, and the sources that its spans are in.
    #[cfg(feature = "dialect")]
    Derived(&'a attrgen_dialects::derived::Input, Sources),
}

/// An input without errors.
pub struct Compilation {
    pub sources: Sources,
    pub root: FileId,
    pub checked: Checked,
    pub warnings: Vec<Diagnostic>,
    /// A sink for the diagnostics of a later pass. It obeys the input's `allow` comments.
    pub later: Diagnostics,
}

/// An input that may have errors.
pub struct Diagnosed {
    pub sources: Sources,
    pub root: FileId,
    pub findings: Findings,
}

impl Diagnosed {
    pub fn accept(self) -> Result<Compilation, Error> {
        let Self { sources, root, findings: Findings { diagnostics, checked, later } } = self;
        match checked {
            Ok(checked) => Ok(Compilation { sources, root, checked, warnings: diagnostics, later }),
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
    diagnose(input, options, target)?.accept()
}

/// As [`compile`], for a caller that goes on after mistakes in the input.
pub fn diagnose(
    input: Input<'_>,
    options: &Options,
    target: Option<&Target>,
) -> Result<Diagnosed, Error> {
    options.lints.validate()?;
    let mut sources = Sources::relative_to(options.base.clone());
    let mut diagnostics = Diagnostics::default();
    let (root, model) = match input {
        Input::File(path) => {
            let root = load_root(&mut sources, &Disk, path)?;
            (root, front::load(root, Host::DISK, options, &mut sources, &mut diagnostics).0)
        }
        Input::Inline(path, text) => {
            let root = sources.add_beside(path, text);
            (root, front::load(root, Host::DISK, options, &mut sources, &mut diagnostics).0)
        }
        #[cfg(feature = "dialect")]
        Input::Derived(item, its_sources) => {
            sources = its_sources;
            let dialects = attrgen_dialects::derived::lower(item, &mut diagnostics);
            (item.ident.span.file, crate::model::Model { dialects, ..Default::default() })
        }
    };
    let findings = check::run(model, target, diagnostics, &sources, &options.lints);
    Ok(Diagnosed { sources, root, findings })
}

/// As [`diagnose`], for an editor, which has files of its own and needs the syntax and the records.
pub fn analyse(
    path: &Path,
    host: Host<'_>,
    options: &Options,
    target: &Target,
) -> Result<(Diagnosed, EvaluatedUnit), Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = load_root(&mut sources, host.files, path)?;
    let (model, program) = front::load(root, host, options, &mut sources, &mut diagnostics);
    let findings = check::run(model, Some(target), diagnostics, &sources, &options.lints);
    Ok((Diagnosed { sources, root, findings }, program))
}

/// Plain TableGen, as a file or as text that messages call by a name.
pub enum Plain<'a> {
    File(&'a Path),
    Text(&'a str, Text),
}

/// Plain TableGen without errors.
pub struct PlainRecords {
    pub sources: Sources,
    pub records: Records,
    pub warnings: Vec<Diagnostic>,
}

/// Evaluates an input to records and no further. It finds includes where llvm-tblgen does.
/// Call it on the large stack.
pub fn evaluate(input: Plain<'_>, options: &Options) -> Result<PlainRecords, Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = match input {
        Plain::File(path) => load_root(&mut sources, &Disk, path)?,
        Plain::Text(name, text) => sources.add(name, text),
    };
    let program =
        tablegen::read(root, (Host::DISK, Beside::Last), options, &mut sources, &mut diagnostics);
    let warnings = conclude(diagnostics, &sources, options)?;
    Ok(PlainRecords { sources, records: program.evaluated.records, warnings })
}

/// Runs `work` on a stack that holds the deepest input within the limits.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    Stack::Ordinary
        .run(work)
        .map_err(|error| Error::Usage(format!("cannot start a thread: {error}")))
}

/// Loads the file that a run starts from.
fn load_root(sources: &mut Sources, files: &dyn Files, path: &Path) -> Result<FileId, Error> {
    sources.load(files, path).map_err(|error| unreadable(error, path, sources))
}

/// Loads a file that is to be edited, and keeps the bytes that it was decoded from.
pub fn load_with_bytes(sources: &mut Sources, path: &Path) -> Result<(FileId, Vec<u8>), Error> {
    let bytes = read_file(path).map_err(|error| unreadable(error, path, sources))?;
    Ok((sources.add_file(path, Text::decode(&bytes)), bytes))
}

/// A file that is past the limit is a mistake in the input, and all else is a failure to read.
fn unreadable(error: io::Error, path: &Path, sources: &mut Sources) -> Error {
    if error.kind() != io::ErrorKind::FileTooLarge {
        return Error::Read(path.to_owned(), error);
    }
    let start = Span::new(sources.add(path.display().to_string(), ""), 0..0);
    let mut diagnostics = Diagnostics::default();
    diagnostics.error(language::UNREADABLE, start, format!("cannot read this file: {error}"));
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
