//! Writes in two steps, so that a full disk shows before any file has been replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use attrgen_tablegen::diagnostic::error::{self, Error};
use tempfile::{NamedTempFile, TempPath};

use super::place::{Kind, Place};

/// Content that is ready to go to its place.
pub(super) struct Staged<'a> {
    name: &'a Path,
    step: Step<'a>,
}

enum Step<'a> {
    Nothing,
    Print(&'a [u8]),
    Append(Box<dyn Write>, &'a [u8]),
    Rename(TempPath, &'a Path),
}

/// Whether `path` is a regular file with exactly this content.
pub(super) fn is_current(path: &Path, content: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() == content.len() as u64)
        && fs::read(path).is_ok_and(|old| old == content)
}

/// A file that already has the content is left alone, unless `always_touches`.
pub(super) fn stage<'a>(
    place: &'a Place,
    content: &'a [u8],
    always_touches: bool,
) -> Result<Staged<'a>, Error> {
    let step = match &place.kind {
        Kind::Stdout => Ok(Step::Print(content)),
        Kind::Stderr => Ok(Step::Append(Box::new(io::stderr()), content)),
        Kind::Stream => File::options()
            .append(true)
            .open(place.name)
            .map(|file| Step::Append(Box::new(file), content)),
        Kind::File(path) if !always_touches && is_current(path, content) => Ok(Step::Nothing),
        Kind::File(path) => write_beside(path, content).map(|new| Step::Rename(new, path)),
    };
    Ok(Staged { name: place.name, step: step.map_err(error::unwritable(place.name))? })
}

fn write_beside(path: &Path, content: &[u8]) -> io::Result<TempPath> {
    // `create_new` obeys the umask, where `tempfile`'s own files are private to their owner.
    let (mut file, temporary) = beside(path, |name| File::create_new(name))?.into_parts();
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    // Some file systems report a full disk only when they flush.
    file.sync_data()?;
    Ok(temporary)
}

/// Makes a temporary file in the folder of `path`, from which a rename is atomic.
fn beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".attrgen-").make_in(path.parent().unwrap_or(path), make)
}

/// Writes the streams, and then renames the files. If a rename fails, the earlier ones are undone.
pub(super) fn commit(staged: Vec<Staged>) -> Result<(), Error> {
    let mut renames = Vec::new();
    for Staged { name, step } in staged {
        match step {
            Step::Nothing => {}
            Step::Print(content) => {
                to_stdout(&|out| out.write_all(content)).map_err(error::unwritable(name))?
            }
            Step::Append(mut stream, content) => {
                stream.write_all(content).map_err(error::unwritable(name))?
            }
            Step::Rename(new, path) => renames.push((name, new, path)),
        }
    }
    let mut done: Vec<Undo> = Vec::new();
    for (name, new, path) in renames {
        let undo = Undo::prepare(path);
        if let Err(failure) = new.persist(path) {
            done.into_iter().for_each(Undo::perform);
            return Err(Error::Write(name.to_owned(), failure.error));
        }
        done.push(undo);
    }
    Ok(())
}

/// The way back from replacing a file.
struct Undo<'a> {
    path: &'a Path,
    /// A hard link that keeps the old file alive, timestamp and all.
    old: io::Result<NamedTempFile<()>>,
}

impl<'a> Undo<'a> {
    fn prepare(path: &'a Path) -> Self {
        Self { path, old: beside(path, |name| fs::hard_link(path, name)) }
    }

    /// A failure here is not reported, because the caller is already reporting one.
    fn perform(self) {
        match self.old {
            Ok(old) => _ = old.persist(self.path),
            Err(error) if error.kind() == io::ErrorKind::NotFound => _ = fs::remove_file(self.path),
            // The file system has no hard links.
            Err(_) => {}
        }
    }
}

/// A reader that has had enough, such as `head`, is no failure.
pub(super) fn to_stdout(make: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match make(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_undoes_the_earlier_ones() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "before").unwrap();
        let places = paths.each_ref().map(|path| Place::of(path).unwrap());
        let staged = places.iter().map(|place| stage(place, b"after", false).unwrap()).collect();
        fs::create_dir(&paths[2]).unwrap();

        assert!(matches!(commit(staged), Err(Error::Write(path, _)) if path == paths[2]));
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "before");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "only `old` and `blocked` are left");
    }
}
