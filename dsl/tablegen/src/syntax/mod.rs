//! From the text of one file to its syntax tree.
//!
//! The lexer gives one character for each token, and the pest grammar gives those their shape. The
//! lexer pauses at each directive and `include`, and leaves their meaning to its caller. So
//! nothing here opens a file or knows what a statement means.

pub mod ast;
mod cursor;
mod directives;
mod grammar;
mod lexer;
mod parser;
mod recovery;
mod scan;
mod shapes;
mod token;
mod tokens;
mod tree;

pub(crate) use directives::{Directive, DirectiveKind};
pub use lexer::starts_line_with_call;
pub(crate) use lexer::{Lexer, Pause};
pub(crate) use parser::parse;
pub use scan::{Scan, scan};
pub use shapes::Shapes;
pub(crate) use tokens::{GiveUp, Tally, Tokens};
pub use tree::{Node, Tree};

/// How deep brackets, braces, statements and includes may each nest.
pub(crate) const MAX_NESTING: usize = 256;
/// Nobody reads more errors than this, and each one costs memory.
pub(crate) const MOST_ERRORS: usize = 10_000;
