//! The error of parsing, verifying and building values.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

/// Why a text or a value was refused. An error from parsing also says where.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    offset: Option<usize>,
    /// This is worked out only when the whole parse fails, because a hook may make and drop many
    /// errors.
    line_and_column: Option<(usize, usize)>,
}

impl Error {
    /// An error with no position. If a hook returns it, it gets the position of the text being
    /// read.
    pub fn new(message: impl Into<String>) -> Self {
        Self::from(message.into())
    }

    /// What is wrong, without the position.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The byte offset into the parsed text.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The line in the parsed text, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.line_and_column.map(|(_, column)| column)
    }

    /// Places the error at a byte offset, unless it has a place already.
    #[must_use]
    pub fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    pub(crate) fn located_in(mut self, text: &str) -> Self {
        let offset = (*self.0.offset.get_or_insert(0)).min(text.len());
        let (mut line, mut column) = (1, 1);
        for &byte in &text.as_bytes()[..offset] {
            match byte {
                b'\n' => (line, column) = (line + 1, 1),
                0x80..=0xBF => {}
                _ => column += 1,
            }
        }
        self.0.line_and_column = Some((line, column));
        self
    }
}

impl From<String> for Error {
    #[cold]
    fn from(message: String) -> Self {
        Self(Box::new(Details { message, offset: None, line_and_column: None }))
    }
}

impl From<&str> for Error {
    #[cold]
    fn from(message: &str) -> Self {
        String::from(message).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.line_and_column {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl core::error::Error for Error {}

/// Builds an [`Error`] from a format string.
macro_rules! error {
    ($($format:tt)*) => { $crate::Error::from(alloc::format!($($format)*)) };
}
pub(crate) use error;
