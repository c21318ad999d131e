//! From files to statements: the preprocessor makes tokens, and the pest grammar gives them shape.

mod directives;
mod includes;
mod lexer;
mod parser;
mod recovery;
pub(crate) mod token;
mod tree;

pub(crate) use includes::Search;
pub(crate) use lexer::{tokenize, unescape};
pub(crate) use parser::{Parser, Rule};
pub(crate) use tree::{Children, Node};

/// How deep brackets, braces, statements and includes may each nest.
pub(crate) const MAX_NESTING: usize = 256;
