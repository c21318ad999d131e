//! Writes files so that a failure loses nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use attrgen_core::diagnostic::error::{self, Error};

/// Writes all of the files or, as far as a file system allows, none. One that has its content
/// already is left alone, timestamp and all.
pub(crate) fn write_files(files: &[(&Path, &[u8])]) -> Result<(), Error> {
    let mut staged = Vec::new();
    for &(path, content) in files {
        staged.push((path, stage(path, content).map_err(error::unwritable(path))?));
    }
    staged.into_iter().try_for_each(|(path, file)| file.commit().map_err(error::unwritable(path)))
}

/// Whether `path` is a plain file with just this content.
pub(crate) fn is_current(path: &Path, content: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() == content.len() as u64)
        && fs::read(path).is_ok_and(|old| old == content)
}

enum Staged<'a> {
    Unchanged,
    /// A device or a pipe, which a rename would replace.
    Stream(File, &'a [u8]),
    Beside(Temporary, PathBuf),
}

impl Staged<'_> {
    fn commit(self) -> io::Result<()> {
        match self {
            Self::Unchanged => Ok(()),
            Self::Stream(mut file, content) => file.write_all(content),
            Self::Beside(temporary, target) => fs::rename(&temporary.0, target),
        }
    }
}

fn stage<'a>(path: &Path, content: &'a [u8]) -> io::Result<Staged<'a>> {
    if is_current(path, content) {
        return Ok(Staged::Unchanged);
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok(Staged::Stream(OpenOptions::new().write(true).open(path)?, content));
    }
    let target = follow_links(path)?;
    let (temporary, mut file) = Temporary::beside(&target)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    // Some file systems report a full disk only when they flush.
    file.sync_data()?;
    Ok(Staged::Beside(temporary, target))
}

/// Unlike `canonicalize`, this also follows a link whose target is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A file that is removed unless it was renamed. The `tempfile` crate would add `rustix` to each
/// clean build of the macros, which write nothing.
struct Temporary(PathBuf);

impl Temporary {
    fn beside(target: &Path) -> io::Result<(Self, File)> {
        let mut attempt = 0;
        loop {
            let path = target.with_file_name(format!(".attrgen-{}-{attempt}", std::process::id()));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                file => return file.map(|file| (Self(path), file)),
            }
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is nothing to remove.
        let _ = fs::remove_file(&self.0);
    }
}

/// A rule that make and ninja read: `target` depends on `inputs`.
pub(crate) fn depfile<'a>(target: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> String {
    let mut rule = escaped(target) + ":";
    for input in inputs {
        rule.push(' ');
        rule.push_str(&escaped(input));
    }
    rule + "\n"
}

fn escaped(path: &Path) -> String {
    let mut text = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            ' ' | '#' => text.push('\\'),
            ':' if !cfg!(windows) => text.push('\\'),
            '$' => text.push('$'),
            _ => {}
        }
        text.push(character);
    }
    text
}
