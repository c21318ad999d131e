//! The texts that the editor holds, in front of the disk.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use attrgen_tablegen::source::{Disk, Files, Text};
use gen_lsp_types::Uri;
use rustc_hash::FxHashMap;

use super::paths::{Links, Spellings, path_of};

#[derive(Clone)]
pub(super) struct Buffer {
    pub(super) path: PathBuf,
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) text: Text,
    /// A buffer that was opened or edited later has a higher number.
    turn: u64,
}

/// Some editors send a byte order mark. A space in its place keeps the columns.
fn without_mark(text: &str) -> Text {
    text.strip_prefix('\u{feff}')
        .map_or_else(|| text.into(), |rest| format!(" {rest}").as_str().into())
}

/// A stamp changes whenever the content at its path does.
#[derive(PartialEq, Eq)]
pub(super) enum Stamp {
    Open(Uri, Arc<String>),
    OnDisk { modified: Option<SystemTime>, length: u64 },
    Absent,
}

/// The open documents.
#[derive(Clone, Default)]
pub(super) struct Buffers {
    /// A file may be open under several URIs, each with a text of its own. The last one counts.
    by_path: FxHashMap<PathBuf, Vec<Buffer>>,
    turns: u64,
    pub(super) spellings: Spellings,
    pub(super) links: Links,
}

impl Buffers {
    /// The one that was edited last comes first.
    pub(super) fn all(&self) -> Vec<&Buffer> {
        let mut all: Vec<&Buffer> = self.by_path.values().flatten().collect();
        all.sort_unstable_by_key(|buffer| Reverse(buffer.turn));
        all
    }

    pub(super) fn at(&self, path: &Path) -> Option<&Buffer> {
        self.by_path.get(path).or_else(|| self.by_path.get(&self.links.canonical(path)))?.last()
    }

    pub(super) fn put(&mut self, path: PathBuf, uri: Uri, version: i32, text: &str) {
        self.turns += 1;
        let buffer =
            Buffer { path: path.clone(), uri, version, text: without_mark(text), turn: self.turns };
        let of_file = self.by_path.entry(path).or_default();
        of_file.retain(|other| other.uri != buffer.uri);
        of_file.push(buffer);
    }

    pub(super) fn open(&mut self, uri: Uri, version: i32, text: &str) {
        self.take(&uri);
        self.spellings.learn(&uri);
        self.put(path_of(&uri), uri, version, text);
    }

    pub(super) fn take(&mut self, uri: &Uri) -> Option<Buffer> {
        let mut files = self.by_path.values_mut();
        let taken = files.find_map(|all| all.extract_if(.., |it| it.uri == *uri).next());
        self.by_path.retain(|_, all| !all.is_empty());
        taken
    }

    /// Lets this URI's text count for its file, if that is open under other URIs too.
    pub(super) fn prefer(&mut self, path: &Path, uri: &Uri) {
        if let Some(of_file) = self.by_path.get_mut(path) {
            of_file.sort_by_key(|buffer| buffer.uri == *uri);
        }
    }

    /// The URI by which the editor knows a canonical path.
    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        let open = self.by_path.get(path).and_then(|all| all.last());
        open.map(|buffer| buffer.uri.clone()).or_else(|| self.spellings.uri(path))
    }

    pub(super) fn stamp(&self, path: &Path) -> Stamp {
        match (self.at(path), fs::metadata(path)) {
            (Some(buffer), _) => Stamp::Open(buffer.uri.clone(), buffer.text.string.clone()),
            (_, Ok(file)) => Stamp::OnDisk { modified: file.modified().ok(), length: file.len() },
            (_, Err(_)) => Stamp::Absent,
        }
    }
}

impl Files for Buffers {
    fn read(&self, path: &Path) -> io::Result<Text> {
        if let Some(buffer) = self.at(path) {
            return Ok(buffer.text.clone());
        }
        // A pipe may never end, and `/dev/stdin` holds the editor's messages.
        let file = fs::metadata(path)?;
        if file.is_file() || file.is_dir() {
            Disk.read(path)
        } else {
            Err(io::Error::other("it is no plain file"))
        }
    }
}

/// Files that keep a stamp of each path that is asked for, whether or not it is there.
pub(super) struct Stamping<'a> {
    pub(super) buffers: &'a Buffers,
    pub(super) stamps: RefCell<Vec<(PathBuf, Stamp)>>,
}

impl Files for Stamping<'_> {
    fn read(&self, path: &Path) -> io::Result<Text> {
        self.stamps.borrow_mut().push((path.to_owned(), self.buffers.stamp(path)));
        self.buffers.read(path)
    }
}
