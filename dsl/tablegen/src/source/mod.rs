//! The text that the compiler reads, and places in it.

mod comments;
mod files;
mod lines;
mod span;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use self::comments::Comments;
pub use self::files::{Disk, Files, Text, read_file, read_stream};
use self::lines::Lines;
pub use self::lines::Width;
pub use self::span::{FileId, Span, Spanned};

/// A line ends with one of these, or with `\r\n`.
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Debug)]
struct SourceFile {
    name: String,
    path: Option<PathBuf>,
    text: Text,
    lines: OnceLock<Lines>,
}

/// Every file of one run.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    by_path: FxHashMap<PathBuf, FileId>,
    /// Messages name the files below this folder relative to it.
    base: Option<PathBuf>,
}

impl Sources {
    pub fn relative_to(base: Option<PathBuf>) -> Self {
        Self { base, ..Self::default() }
    }

    /// Adds text that is in no file.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Text>) -> FileId {
        self.push(name.into(), None, text.into())
    }

    /// Adds a derive's text. Its includes are sought beside `path`.
    pub fn add_beside(&mut self, path: &Path, text: &str) -> FileId {
        self.push("<derive>".to_owned(), Some(path.to_owned()), text.into())
    }

    /// Adds the text of the file at `path`.
    pub fn add_file(&mut self, path: &Path, text: Text) -> FileId {
        let below_base = self.base.as_ref().and_then(|base| path.strip_prefix(base).ok());
        let name = below_base.unwrap_or(path).display().to_string();
        let file = self.push(name, Some(path.to_owned()), text);
        self.by_path.insert(path.to_owned(), file);
        file
    }

    /// Reads a file. The same path gives the same id, and is read once.
    pub fn load(&mut self, files: &dyn Files, path: &Path) -> io::Result<FileId> {
        match self.by_path.get(path) {
            Some(&file) => Ok(file),
            None => Ok(self.add_file(path, files.read(path)?)),
        }
    }

    fn push(&mut self, name: String, path: Option<PathBuf>, text: Text) -> FileId {
        self.files.push(SourceFile { name, path, text, lines: OnceLock::new() });
        FileId(self.files.len() as u32 - 1)
    }

    fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }

    /// The name for messages.
    pub fn name(&self, file: FileId) -> &str {
        &self.file(file).name
    }

    /// Where the file was read from, unless it was added as text.
    pub fn path(&self, file: FileId) -> Option<&Path> {
        self.file(file).path.as_deref()
    }

    pub fn decoded(&self, file: FileId) -> &Text {
        &self.file(file).text
    }

    /// The text is shared, so that a syntax tree can keep it.
    pub fn text(&self, file: FileId) -> &Arc<String> {
        &self.file(file).text.string
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// Every file, built-in ones too.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The files that were read, in order.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| file.path.as_deref())
    }

    fn lines(&self, file: FileId) -> &Lines {
        self.file(file).lines.get_or_init(|| Lines::new(self.text(file)))
    }

    /// The line of a span's start, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.lines(span.file).number(span.start)
    }

    /// The bytes of a line, without its end. A line past the last one is empty.
    pub fn line_range(&self, file: FileId, line: usize) -> Range<usize> {
        self.lines(file).range(self.text(file), line)
    }

    /// The width of what stands before a span on its line.
    pub fn width_before(&self, span: Span) -> Width {
        self.lines(span.file).width_before(self.text(span.file), span.start)
    }

    /// The line and the column in characters of a span's start, both from 1.
    pub fn line_column(&self, span: Span) -> (usize, usize) {
        (self.line(span), self.width_before(span).characters as usize + 1)
    }
}
