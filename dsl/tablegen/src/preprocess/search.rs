//! Finds the file that an `include` names.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::{FileId, Files, Sources, Span};

/// Where an include is looked for.
#[derive(Clone, Copy)]
pub struct SearchPath<'a> {
    pub files: &'a dyn Files,
    /// These come after the working directory, as with `-I`.
    pub folders: &'a [PathBuf],
    pub beside: Beside,
    /// The headers to use if no folder has a file of the name.
    pub built_in: &'a dyn Files,
}

/// When to look in the folder of the including file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beside {
    First,
    /// After the working directory and each `-I`, which are all that llvm-tblgen tries.
    Last,
}

pub(super) struct Search<'a> {
    path: SearchPath<'a>,
    absent: FxHashSet<PathBuf>,
    built_in: FxHashMap<String, FileId>,
}

impl<'a> Search<'a> {
    pub(super) fn new(path: SearchPath<'a>) -> Self {
        Self { path, absent: FxHashSet::default(), built_in: FxHashMap::default() }
    }

    /// The file that `name` stands for at `literal`. If there is none, an error says why.
    pub(super) fn find(
        &mut self,
        name: &str,
        literal: Span,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<FileId> {
        let mut unreadable = None;
        for path in self.candidates(name, sources.path(literal.file)) {
            let error = match sources.load(self.path.files, &path) {
                Ok(file) => return Some(file),
                Err(error) => error,
            };
            match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => _ = self.absent.insert(path),
                // A later folder may have a file of that name.
                ErrorKind::IsADirectory => unreadable = Some((path, error)),
                _ => {
                    unreadable = Some((path, error));
                    break;
                }
            }
        }
        let (path, error) = match unreadable {
            Some(failure) => failure,
            None => match self.built_in(name, sources) {
                Ok(file) => return Some(file),
                Err(error) => (name.into(), error),
            },
        };
        if error.kind() == ErrorKind::NotFound {
            let help = match name.starts_with("mlir/") {
                true => "the built-in headers lack it; name MLIR's include folder with `-I`",
                false => "it is sought beside this file, in the working directory and in each `-I`",
            };
            let message = format!("cannot find the file `{name}`");
            diagnostics.error(language::INCLUDE, literal, message).help(help);
        } else {
            let message = format!("cannot read `{}`: {error}", path.display());
            diagnostics.error(language::INCLUDE, literal, message);
        }
        None
    }

    fn candidates(&self, name: &str, including: Option<&Path>) -> Vec<PathBuf> {
        let mut folders = vec![Path::new("")];
        folders.extend(self.path.folders.iter().map(PathBuf::as_path));
        match (including.and_then(Path::parent), self.path.beside) {
            (Some(beside), Beside::First) => folders.insert(0, beside),
            (Some(beside), Beside::Last) => folders.push(beside),
            (None, _) => {}
        }
        let paths = folders.iter().map(|folder| folder.join(name));
        paths.filter(|path| !self.absent.contains(path)).collect()
    }

    fn built_in(&mut self, name: &str, sources: &mut Sources) -> io::Result<FileId> {
        if !self.built_in.contains_key(name) {
            let text = self.path.built_in.read(Path::new(name))?;
            self.built_in.insert(name.to_owned(), sources.add(format!("<built-in>/{name}"), text));
        }
        Ok(self.built_in[name])
    }
}
