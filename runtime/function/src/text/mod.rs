//! The one reader and the one printer of LLVM's spelling.

mod error;
mod print;
mod read;
mod words;

pub use print::{Quoted, Symbol};
pub use read::{
    NamedTypes, Reader, SourceTypes, SyntaxError, SyntaxErrorKind, Written, WrittenDeclaration,
    WrittenGlobal, WrittenType, is_word_part,
};
pub(crate) use read::{read_global, read_module};
pub use words::{is_reserved, words, words_and_kinds};
