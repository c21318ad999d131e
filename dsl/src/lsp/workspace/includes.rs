//! Which file of the workspace includes which, as far as their tokens tell.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use attrgen_tablegen::source::{FileId, Files};
use attrgen_tablegen::syntax::ast::unescape;
use attrgen_tablegen::syntax::scan;
use walkdir::{DirEntry, WalkDir};

use super::database::Database;
use crate::lsp::buffers::{Buffers, Stamp};
use crate::lsp::paths::canonical;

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
    /// The includes that have not been followed yet, by the last part of their name. Each is the
    /// file that has it, and the name. Most are never followed, which spares many trips to the
    /// disk.
    unfollowed: BTreeMap<OsString, Vec<(PathBuf, PathBuf)>>,
    /// For each file, those that are known to include it.
    includers: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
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
        files.iter().for_each(|path| _ = self.read(path, buffers));
        self.folders = folders;
        self.forget_includers();
    }

    pub(super) fn update(&mut self, path: &Path, buffers: &Buffers) {
        if self.read(path, buffers) {
            self.forget_includers();
        }
    }

    /// Reads a file again if it has changed, and tells whether its includes have.
    fn read(&mut self, path: &Path, buffers: &Buffers) -> bool {
        let (stamp, known) = (buffers.stamp(path), self.names.get(path));
        if known.is_some_and(|known| known.0 == stamp) {
            return false;
        }
        let text = buffers.read(path).unwrap_or_default();
        let literals = scan(FileId::default(), &text).includes.into_iter();
        let names: Vec<PathBuf> = literals
            .map(|at| unescape(text.string[at.range()].trim_matches('"')).as_ref().into())
            .collect();
        let has_changed = known.is_none_or(|known| known.1 != names);
        self.names.insert(path.to_owned(), (stamp, names));
        has_changed
    }

    fn forget_includers(&mut self) {
        (self.unfollowed, self.includers) = Default::default();
        for (includer, (_, names)) in &self.names {
            for name in names {
                let alike = self.unfollowed.entry(name.file_name().unwrap_or_default().into());
                alike.or_default().push((includer.clone(), name.clone()));
            }
        }
    }

    /// The roots that lead to a file, nearest first: those that the database lists, and those that
    /// no file includes. The file itself may be one.
    pub(super) fn roots(&mut self, path: &Path, database: &Database) -> Vec<PathBuf> {
        let (mut seen, mut roots) = (BTreeSet::from([path.to_owned()]), Vec::new());
        let mut waiting = VecDeque::from([path.to_owned()]);
        while let Some(file) = waiting.pop_front() {
            self.follow_includes_named_like(&file);
            let includers = self.includers.get(&file);
            waiting.extend(
                includers.into_iter().flatten().filter(|&it| seen.insert(it.clone())).cloned(),
            );
            if includers.is_none() || database.contains_key(&file) {
                roots.push(file);
            }
        }
        roots
    }

    fn follow_includes_named_like(&mut self, file: &Path) {
        let includes = self.unfollowed.remove(file.file_name().unwrap_or_default());
        let found = |path: PathBuf| {
            Some(canonical(&path)).filter(|it| self.names.contains_key(it) || it.is_file())
        };
        let mut in_folders: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for (includer, name) in includes.unwrap_or_default() {
            // The folders of all roots are searched together, so any file that is found there may
            // be the one.
            let included = match found(includer.with_file_name(&name)) {
                Some(beside) => &vec![beside],
                None => &*in_folders.entry(name).or_insert_with_key(|name| {
                    self.folders.iter().filter_map(|folder| found(folder.join(name))).collect()
                }),
            };
            for file in included.iter().filter(|&file| *file != includer) {
                self.includers.entry(file.clone()).or_default().insert(includer.clone());
            }
        }
    }
}
