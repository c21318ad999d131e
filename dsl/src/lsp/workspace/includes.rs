//! Which file of the workspace includes which, as far as their tokens tell.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use attrgen_tablegen::source::{FileId, Files};
use attrgen_tablegen::syntax::ast::unescape;
use attrgen_tablegen::syntax::scan;
use walkdir::{DirEntry, WalkDir};

use super::database::Database;
use crate::lsp::buffers::{Buffers, Stamp, canonical};

/// A workspace may be a whole home folder. LLVM's repository has a third as many entries.
const MOST_ENTRIES: usize = 500_000;

/// The definition files in a folder, down to a depth.
pub(super) fn files_in(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let entries = WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_searched);
    let paths = entries.take(MOST_ENTRIES).flatten().map(DirEntry::into_path);
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "td" || it == "def"));
    paths.map(|path| canonical(&path))
}

#[derive(Default)]
pub(super) struct Includes {
    /// For each file, the names after its `include`s.
    names: BTreeMap<PathBuf, (Stamp, Vec<PathBuf>)>,
    /// Where a name is sought, besides the folder of the file that has it.
    folders: BTreeSet<PathBuf>,
    /// The answers of [`roots`](Self::roots), until a name changes.
    roots: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl Includes {
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.names.keys().map(PathBuf::as_path)
    }

    /// Makes these the files of the workspace.
    pub(super) fn reset(
        &mut self,
        files: &BTreeSet<PathBuf>,
        folders: BTreeSet<PathBuf>,
        buffers: &Buffers,
    ) {
        self.names.retain(|path, _| files.contains(path));
        files.iter().for_each(|path| self.update(path, buffers));
        (self.folders, self.roots) = (folders, BTreeMap::new());
    }

    /// Reads a file again, if it has changed.
    pub(super) fn update(&mut self, path: &Path, buffers: &Buffers) {
        let (stamp, known) = (buffers.stamp(path), self.names.get(path));
        if known.is_some_and(|known| known.0 == stamp) {
            return;
        }
        let text = buffers.read(path).unwrap_or_default();
        let literals = scan(FileId::default(), &text).includes.into_iter();
        let names: Vec<PathBuf> = literals
            .map(|at| unescape(text.string[at.range()].trim_matches('"')).as_ref().into())
            .collect();
        if known.is_none_or(|known| known.1 != names) {
            self.roots.clear();
        }
        self.names.insert(path.to_owned(), (stamp, names));
    }

    /// The roots that lead to a file, nearest first: those that the database lists, and those that
    /// no file includes. The file itself may be one.
    pub(super) fn roots(&mut self, path: &Path, database: &Database) -> Vec<PathBuf> {
        if let Some(known) = self.roots.get(path) {
            return known.clone();
        }
        let (mut seen, mut waiting) = (BTreeSet::from([path]), VecDeque::from([path]));
        let mut roots = Vec::new();
        while let Some(file) = waiting.pop_front() {
            let includers = self.includers(file);
            if includers.is_empty() || database.contains_key(file) {
                roots.push(file.to_owned());
            }
            waiting.extend(includers.into_iter().filter(|includer| seen.insert(includer)));
        }
        self.roots.insert(path.to_owned(), roots.clone());
        roots
    }

    fn includers(&self, path: &Path) -> Vec<&Path> {
        let leads_there = |includer: &Path, name: &Path| {
            let mut folders =
                includer.parent().into_iter().chain(self.folders.iter().map(PathBuf::as_path));
            name.file_name() == path.file_name()
                && folders.any(|folder| canonical(&folder.join(name)) == path)
        };
        let others = self.names.iter().filter(|(includer, _)| *includer != path);
        let found = others
            .filter(|(includer, (_, names))| names.iter().any(|it| leads_there(includer, it)));
        found.map(|(includer, _)| includer.as_path()).collect()
    }
}
