//! The texts that the editor holds, in front of the disk.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use attrgen_tablegen::source::{Disk, Files, Sources, Text};
use gen_lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::positions;

/// The one path that stands for a file, however it was reached. The file need not exist.
pub(super) fn canonical(path: &Path) -> PathBuf {
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// A document that is in no file, such as `untitled:1`, has its URI for a path.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    match uri.to_file_path() {
        Ok(path) if uri.scheme() == "file" => canonical(&path),
        _ => uri.as_str().into(),
    }
}

#[derive(Clone)]
pub(super) struct Buffer {
    pub(super) path: PathBuf,
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) text: Text,
}

impl Buffer {
    pub(super) fn new(uri: Uri, version: i32, text: &str) -> Self {
        Self { path: path_of(&uri), uri, version, text: without_mark(text) }
    }

    pub(super) fn change(&mut self, change: TextDocumentContentChangeEvent) {
        use TextDocumentContentChangeEvent::*;
        self.text = match change {
            TextDocumentContentChangeWholeDocument(whole) => without_mark(&whole.text),
            TextDocumentContentChangePartial(part) => {
                let mut sources = Sources::default();
                let (file, old) = (sources.add("", self.text.clone()), &self.text.string);
                let [start, end] = [part.range.start, part.range.end]
                    .map(|position| positions::cursor(&sources, file, position).start as usize);
                without_mark(&[&old[..start], &part.text, &old[end.max(start)..]].concat())
            }
        };
    }
}

/// Some editors send a byte order mark. A space in its place keeps the columns.
fn without_mark(text: &str) -> Text {
    text.strip_prefix('\u{feff}')
        .map_or_else(|| text.into(), |rest| format!(" {rest}").as_str().into())
}

/// It differs when what a path holds has changed.
#[derive(PartialEq, Eq)]
pub(super) enum Stamp {
    Open(Arc<String>),
    OnDisk { modified: Option<SystemTime>, length: u64 },
    Absent,
}

/// The open documents. The one that was edited last comes first.
#[derive(Clone, Default)]
pub(super) struct Buffers(Vec<Buffer>);

impl Buffers {
    pub(super) fn all(&self) -> &[Buffer] {
        &self.0
    }

    pub(super) fn at(&self, path: &Path) -> Option<&Buffer> {
        // Most paths differ in their last part, and then need no trip to the disk.
        let mut namesakes = self.0.iter().filter(|it| it.path.file_name() == path.file_name());
        namesakes.find(|buffer| buffer.path == path || buffer.path == canonical(path))
    }

    pub(super) fn put(&mut self, buffer: Buffer) {
        self.0.retain(|other| other.path != buffer.path);
        self.0.insert(0, buffer);
    }

    pub(super) fn take(&mut self, uri: &Uri) -> Option<Buffer> {
        let position = self.0.iter().position(|buffer| buffer.uri == *uri)?;
        Some(self.0.remove(position))
    }

    /// The URI by which the editor knows a canonical path.
    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        self.at(path).map(|buffer| buffer.uri.clone()).or_else(|| Uri::from_file_path(path).ok())
    }

    pub(super) fn stamp(&self, path: &Path) -> Stamp {
        match (self.at(path), fs::metadata(path)) {
            (Some(buffer), _) => Stamp::Open(buffer.text.string.clone()),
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
