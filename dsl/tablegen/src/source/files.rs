//! Where text comes from. Nothing else in this crate opens a file.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

/// The most bytes in one file.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A place that holds files: the disk, the built-in headers, or an editor's buffers.
pub trait Files {
    /// Fails with [`ErrorKind::NotFound`] if there is no such file.
    fn read(&self, path: &Path) -> io::Result<Text>;
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Text> {
        Ok(Text::decode(&read_file(path)?))
    }
}

/// The content of a file, with the line ends that it was saved with.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub string: Arc<String>,
    /// The file's encoding, if some bytes were not valid in it. U+FFFD stands in their place.
    pub violated_encoding: Option<&'static str>,
}

impl Text {
    /// Reads UTF-8, or what a byte order mark announces.
    pub fn decode(bytes: &[u8]) -> Self {
        let (string, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
        Self {
            string: Arc::new(string.into_owned()),
            violated_encoding: has_errors.then(|| encoding.name()),
        }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        Self { string: Arc::new(string.to_owned()), violated_encoding: None }
    }
}

/// The bytes of a file. One that is past the limit fails with [`ErrorKind::FileTooLarge`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES { Err(too_large()) } else { read_stream(file, size as usize) }
}

/// As [`read_file`], for a device or a pipe, which may have no end.
pub fn read_stream(stream: impl Read, expected_size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_size + 1);
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, "it is larger than the limit of 256 MB")
}
