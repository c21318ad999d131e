//! Finds out what an output's path stands for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use attrgen_tablegen::diagnostic::error::{self, Error};

/// Linux gives up after this many symbolic links too.
const MOST_LINKS: usize = 40;

/// The folder of a process's open files, into which `/dev/stdout` is a link.
const DESCRIPTORS: &str = "/dev/fd";

pub(super) struct Place<'a> {
    /// The path as the user gave it.
    pub(super) name: &'a Path,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Stdout,
    Stderr,
    /// A device, a pipe or another open descriptor. It is appended to, and never replaced.
    Stream,
    /// A regular file, which may not exist yet. The path has no symbolic link in it.
    File(PathBuf),
}

impl<'a> Place<'a> {
    pub(super) fn stdout() -> Self {
        Self { name: Path::new("standard output"), kind: Kind::Stdout }
    }

    pub(super) fn of(name: &'a Path) -> Result<Self, Error> {
        Ok(Self { name, kind: resolve(name).map_err(error::unwritable(name))? })
    }
}

/// Follows links one at a time. `canonicalize` would fail on a link to a file that is not there
/// yet, and would turn `/dev/stdout` into the file that the shell has opened.
fn resolve(path: &Path) -> io::Result<Kind> {
    let descriptors = fs::canonicalize(DESCRIPTORS).ok();
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) =
            (path.parent(), path.file_name(), ends_in_separator)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        if descriptors.as_ref() == Some(&folder) {
            return Ok(match name.to_str() {
                Some("1") => Kind::Stdout,
                Some("2") => Kind::Stderr,
                _ => Kind::Stream,
            });
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) if path.exists() && !path.is_file() => return Ok(Kind::Stream),
            Err(_) => return Ok(Kind::File(folder.join(name))),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
