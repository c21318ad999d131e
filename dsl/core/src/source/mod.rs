//! The text that the compiler reads, and places in it.

mod comments;
mod encoding;

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

/// The most bytes in one source file.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in the decoded text of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        // Decoding at most doubles `MAX_SOURCE_BYTES`, so offsets fit.
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// A value and the place that gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// Why a file gave no text.
#[derive(Debug)]
pub enum LoadError {
    Io(io::Error),
    /// The bytes are there but are no text, or too many: a mistake in the input.
    Invalid(&'static str),
}

impl std::fmt::Display for LoadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Invalid(why) => f.write_str(why),
        }
    }
}

#[derive(Debug)]
struct SourceFile {
    name: String,
    path: Option<PathBuf>,
    text: Arc<String>,
    line_starts: OnceLock<Vec<u32>>,
}

/// Every file of one run.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    by_path: FxHashMap<PathBuf, FileId>,
    /// Left out of the names in messages.
    base: Option<PathBuf>,
}

impl Sources {
    /// Sources that name the files below `base` relative to it.
    pub fn relative_to(base: Option<PathBuf>) -> Self {
        Self { base, ..Self::default() }
    }

    /// Adds text that is in no file.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.push(name.into(), None, text.into())
    }

    /// Adds text that stands in the file at `path`, such as a derive's. Its includes are sought
    /// beside that.
    pub fn add_beside(&mut self, path: &Path, text: &str) -> FileId {
        self.push("<derive>".to_owned(), Some(path.to_owned()), text.to_owned())
    }

    /// Reads and decodes a file. The same path gives the same id, and is read once.
    pub fn load(&mut self, path: &Path) -> Result<FileId, LoadError> {
        if let Some(&file) = self.by_path.get(path) {
            return Ok(file);
        }
        self.decode(path, read_bounded(path)?)
    }

    /// Adds the bytes that were read from `path`.
    pub fn decode(&mut self, path: &Path, bytes: Vec<u8>) -> Result<FileId, LoadError> {
        let text = encoding::decode(bytes).map_err(LoadError::Invalid)?;
        let below_base = self.base.as_ref().and_then(|base| path.strip_prefix(base).ok());
        let name = below_base.unwrap_or(path).display().to_string();
        let file = self.push(name, Some(path.to_owned()), text);
        self.by_path.insert(path.to_owned(), file);
        Ok(file)
    }

    fn push(&mut self, name: String, path: Option<PathBuf>, text: String) -> FileId {
        let line_starts = OnceLock::new();
        self.files.push(SourceFile { name, path, text: Arc::new(text), line_starts });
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

    /// Shared, so that a parser can hold it while more files are loaded.
    pub fn text(&self, file: FileId) -> &Arc<String> {
        &self.file(file).text
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// The files that were read, in order.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| file.path.as_deref())
    }

    fn line_starts(&self, file: FileId) -> &[u32] {
        let file = self.file(file);
        file.line_starts.get_or_init(|| {
            let later = file.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The line of a span's start, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts(span.file).partition_point(|&start| start <= span.start)
    }

    /// The bytes of a line, without its end.
    pub fn line_range(&self, file: FileId, line: usize) -> Range<usize> {
        let starts = self.line_starts(file);
        let end = starts.get(line).map_or(self.text(file).len(), |&next| next as usize - 1);
        starts[line - 1] as usize..end
    }

    /// The line and the column in characters of a span's start, both from 1.
    pub fn line_column(&self, span: Span) -> (usize, usize) {
        let line = self.line(span);
        let before = self.line_range(span.file, line).start..span.start as usize;
        let column = self.text(span.file).get(before).map_or(0, |text| text.chars().count());
        (line, column + 1)
    }
}

/// Reads a file, but not without end: it may be a device or a pipe.
pub fn read_bounded(path: &Path) -> Result<Vec<u8>, LoadError> {
    const TOO_LARGE: LoadError = LoadError::Invalid("it is larger than the limit of 256 MB");
    let file = File::open(path).map_err(LoadError::Io)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > MAX_SOURCE_BYTES as u64 {
        return Err(TOO_LARGE);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(LoadError::Io)?;
    if bytes.len() > MAX_SOURCE_BYTES { Err(TOO_LARGE) } else { Ok(bytes) }
}

/// Reads and decodes a stream.
pub fn read_text(stream: impl Read) -> Result<String, LoadError> {
    let mut bytes = Vec::new();
    stream.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(LoadError::Io)?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(LoadError::Invalid("it is larger than the limit of 256 MB"));
    }
    encoding::decode(bytes).map_err(LoadError::Invalid)
}
