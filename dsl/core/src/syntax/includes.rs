//! Finds the file that an `include` names, and reads it in place.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::MAX_NESTING;
use super::lexer::{GiveUp, Lexer, unescape};
use crate::diagnostic::catalog::language;
use crate::front::{ods::prelude, omp};
use crate::source::{FileId, LoadError, Span};

/// What all includes together may bring in, counting a file each time it is read.
const MAX_INCLUDED_BYTES: usize = 512 << 20;
/// What one include counts for at least, so that empty files cannot multiply without end.
const BYTES_PER_INCLUDE: usize = 2 << 10;

/// When to look in the including file's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    BesideFirst,
    /// After the working directory and each `-I`, which are all that llvm-tblgen tries.
    BesideLast,
}

pub(super) struct Includes<'a> {
    folders: &'a [PathBuf],
    search: Search,
    absent: FxHashSet<PathBuf>,
    built_in: FxHashMap<String, FileId>,
    /// The macro that, once defined, makes a file empty.
    pub(super) guards: FxHashMap<FileId, String>,
    /// The includes that are being read, and how many macros there were before each.
    active: Vec<(FileId, Span, usize)>,
    bytes: usize,
}

impl<'a> Includes<'a> {
    pub(super) fn new(folders: &'a [PathBuf], search: Search) -> Self {
        let (absent, built_in, guards) = Default::default();
        Self { folders, search, absent, built_in, guards, active: Vec::new(), bytes: 0 }
    }
}

impl Lexer<'_> {
    /// `literal` is the string after the keyword.
    pub(super) fn include(&mut self, literal: Span) -> Result<(), GiveUp> {
        let name = unescape(self.sources.slice(literal)).into_owned();
        self.charge(BYTES_PER_INCLUDE, literal)?;
        let Some(file) = self.find(&name, literal) else {
            self.tokens.has_gaps = true;
            return Ok(());
        };
        let is_guarded = self.includes.guards.get(&file).is_some_and(|it| self.macros.contains(it));
        if is_guarded || self.tokens.foreign.contains(&file) {
            return Ok(());
        }
        self.charge(self.sources.text(file).len(), literal)?;
        if omp::recognises(self.sources.text(file)) {
            self.tokens.foreign.push(file);
            return Ok(());
        }
        self.refuse_cycle(file, &name, literal)?;
        self.includes.active.push((file, literal, self.macros.len()));
        self.file(file)?;
        self.includes.active.pop();
        Ok(())
    }

    fn charge(&mut self, bytes: usize, literal: Span) -> Result<(), GiveUp> {
        self.includes.bytes += bytes;
        if self.includes.bytes > MAX_INCLUDED_BYTES {
            self.error(language::LIMIT, literal, "the includes add up to more than 512 MB")
                .help("guard a file that is included many times with `#ifndef`");
            return Err(GiveUp);
        }
        Ok(())
    }

    /// A file may include itself as long as a new macro can make it read differently.
    fn refuse_cycle(&mut self, file: FileId, name: &str, literal: Span) -> Result<(), GiveUp> {
        let active = &self.includes.active;
        let is_same = |&(each, _, macros): &_| (each, macros) == (file, self.macros.len());
        if let Some(first) = active.iter().position(is_same) {
            let message = format!("`{name}` includes itself without end");
            let report = self.diagnostics.error(language::INCLUDE, literal, message);
            report.help("guard it with `#ifndef`, `#define` and `#endif`");
            for &(_, step, _) in active[first..].iter().filter(|step| step.1 != literal) {
                report.label(step, "by way of this");
            }
            return Err(GiveUp);
        }
        if active.len() >= MAX_NESTING {
            let message = format!("includes nest deeper than the limit of {MAX_NESTING}");
            return Err(self.give_up(language::LIMIT, literal, &message));
        }
        Ok(())
    }

    fn find(&mut self, name: &str, literal: Span) -> Option<FileId> {
        let beside = self.sources.path(literal.file).and_then(Path::parent).map(Path::to_owned);
        let mut folders = vec![Path::new("")];
        folders.extend(self.includes.folders.iter().map(PathBuf::as_path));
        match (&beside, self.includes.search) {
            (Some(beside), Search::BesideFirst) => folders.insert(0, beside),
            (Some(beside), Search::BesideLast) => folders.push(beside),
            (None, _) => {}
        }
        let mut unreadable = None;
        for path in folders.iter().map(|folder| folder.join(name)) {
            if self.includes.absent.contains(&path) {
                continue;
            }
            match self.sources.load(&path) {
                Ok(file) => return Some(file),
                Err(LoadError::Io(error))
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    self.includes.absent.insert(path);
                }
                Err(LoadError::Io(error)) if error.kind() == ErrorKind::IsADirectory => {
                    unreadable = Some((path, LoadError::Io(error)));
                }
                Err(error) => {
                    unreadable = Some((path, error));
                    break;
                }
            }
        }
        if let Some((path, error)) = unreadable {
            let message = format!("cannot read `{}`: {error}", path.display());
            self.error(language::INCLUDE, literal, &message);
            return None;
        }
        let found = self.built_in(name);
        if found.is_none() {
            let help = match name.starts_with("mlir/") {
                true => "the built-in headers lack it; name MLIR's include folder with `-I`",
                false => "it is sought beside this file, in the working directory and in each `-I`",
            };
            self.error(language::INCLUDE, literal, &format!("cannot find the file `{name}`"))
                .help(help);
        }
        found
    }

    fn built_in(&mut self, name: &str) -> Option<FileId> {
        if !self.includes.built_in.contains_key(name) {
            let file = self.sources.add(format!("<built-in>/{name}"), prelude::file(name)?);
            self.includes.built_in.insert(name.to_owned(), file);
        }
        self.includes.built_in.get(name).copied()
    }
}
