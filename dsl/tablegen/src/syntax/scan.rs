//! The tokens of a text on their own, for an editor's questions about text that does not parse.

use super::lexer::{Lexer, Pause};
use super::tokens::{Tally, Tokens};
use crate::diagnostic::Diagnostics;
use crate::source::{Comments, FileId, Span, Text};

/// All that stands in a text, whatever its `#ifdef`s say.
pub struct Scan {
    pub tokens: Vec<Span>,
    /// The string after each `include`. Neither of the two is among the tokens.
    pub includes: Vec<Span>,
    pub comments: Comments,
}

pub fn scan(file: FileId, text: &Text) -> Scan {
    let (mut tokens, mut includes) = (Tokens::default(), Vec::new());
    let (mut tally, mut ignored) = (Tally::default(), Diagnostics::default());
    let mut lexer = Lexer::new(file, text, &mut tokens);
    loop {
        match lexer.run(&mut tokens, &mut tally, &mut ignored) {
            Ok(Pause::Include(name)) => includes.push(name),
            Ok(Pause::Directive(_)) => {}
            Ok(Pause::End) | Err(_) => break,
        }
    }
    Scan {
        tokens: (0..tokens.len()).map(|index| tokens.span(index)).collect(),
        includes,
        comments: tokens.parts.remove(0),
    }
}
