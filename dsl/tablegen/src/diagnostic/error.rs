//! Why a run gave no output.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::finished::Diagnostic;

/// Why a run gave no output.
///
/// `Debug` prints what `Display` does, so that `?` and `unwrap` in a build script read well.
#[non_exhaustive]
pub enum Error {
    /// The input has mistakes. The list holds the warnings too.
    Input(Vec<Diagnostic>),
    /// An option names a lint, profile or target that does not exist.
    Usage(String),
    /// A file could not be read.
    Read(PathBuf, io::Error),
    /// A file could not be written. What it held before is intact.
    Write(PathBuf, io::Error),
}

// These are not methods, because `Error` is part of the public API of `attrgen`.

/// The error for an option that names an unknown lint, profile or code. `near` is a suggestion.
pub fn unknown(what: &str, name: &str, near: Option<&str>) -> Error {
    let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Error::Usage(format!("there is no {what} `{name}`{hint}"))
}

/// For `map_err`, after a failure to write to `path`.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Write(path.to_owned(), error)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(diagnostics) => {
                diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))
            }
            Self::Usage(message) => f.write_str(message),
            Self::Read(path, error) => write!(f, "cannot read {}: {error}", path.display()),
            Self::Write(path, error) => write!(f, "cannot write {}: {error}", path.display()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
