//! Refuses an output that is one of the inputs, under whatever name or link.

use std::path::Path;

use attrgen_tablegen::diagnostic::Error;
use same_file::Handle;

use super::place::{Kind, Place};

/// What a command has read.
#[derive(Default)]
pub(crate) struct Inputs<'a> {
    /// The files that the output was made from. A depfile lists them.
    pub(crate) files: Vec<&'a Path>,
    /// Whether standard input was read, which the shell may have opened on a file.
    pub(crate) has_stdin: bool,
    /// A file that the command edits. The output may replace it, but not be appended to it.
    pub(crate) edited: Option<&'a Path>,
}

pub(super) fn check(output: &Place, depfile: Option<&Place>, inputs: &Inputs) -> Result<(), Error> {
    refuse_inputs(output, inputs)?;
    let Some(depfile) = depfile else {
        return Ok(());
    };
    refuse_inputs(depfile, inputs)?;
    let is_same_path =
        matches!((&output.kind, &depfile.kind), (Kind::File(a), Kind::File(b)) if a == b);
    if is_same_path || identity(output).is_some_and(|file| Some(file) == identity(depfile)) {
        let (output, depfile) = (output.name.display(), depfile.name.display());
        return Err(Error::Usage(format!(
            "the output {output} and the depfile {depfile} are the same file"
        )));
    }
    Ok(())
}

fn refuse_inputs(place: &Place, inputs: &Inputs) -> Result<(), Error> {
    let Some(written) = identity(place) else {
        return Ok(());
    };
    let is_written = |file: Option<Handle>| file.is_some_and(|file| file == written);
    let edited = inputs.edited.filter(|_| !matches!(place.kind, Kind::File(_)));
    let mut files = inputs.files.iter().copied().chain(edited);
    let input = match files.find(|input| is_written(regular_file(input))) {
        Some(input) => input,
        None if inputs.has_stdin && is_written(Handle::stdin().ok()) => Path::new("standard input"),
        None => return Ok(()),
    };
    let (input, output) = (input.display(), place.name.display());
    Err(Error::Usage(format!("{input} is an input, and writing to {output} would change it")))
}

/// The regular file at a place, if there is one. A terminal may well be both read and written.
fn identity(place: &Place) -> Option<Handle> {
    let stream = match &place.kind {
        Kind::Stdout => Handle::stdout(),
        Kind::Stderr => Handle::stderr(),
        Kind::Stream => return regular_file(place.name),
        Kind::File(path) => return regular_file(path),
    };
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|it| it.is_file()))
}

/// This looks before it opens, because opening a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
