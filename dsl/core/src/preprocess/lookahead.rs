//! Hands over the first statements of a unit before their files have been read to the end.

use std::sync::Arc;

use crate::diagnostic::Diagnostics;
use crate::syntax::{self, Shapes, Tally, Tokens, Tree};

/// Takes a tree, and the number of its statements that have come in an earlier one.
pub type OnTree<'a> = &'a dyn Fn(Arc<Tree>, usize);

/// How much of one file has been handed over.
#[derive(Default)]
pub(super) struct Lookahead {
    tokens: usize,
    statements: usize,
}

impl Lookahead {
    /// At an `include`, parses the statements since the last one, which go before its own. They
    /// are parsed again with their file, so their errors can wait.
    pub(super) fn at_include(&mut self, tokens: &Tokens, shapes: &mut Shapes, on_tree: OnTree<'_>) {
        if tokens.len() > self.tokens {
            let (recent, mut errors) = (tokens.since(self.tokens), Diagnostics::default());
            let tree = syntax::parse(recent, shapes, &mut Tally::default(), &mut errors);
            self.statements += tree.statements().count();
            on_tree(Arc::new(tree), 0);
        }
        // The `include` itself becomes a token and a statement.
        (self.tokens, self.statements) = (tokens.len() + 1, self.statements + 1);
    }

    pub(super) fn at_end(&self, tree: &Arc<Tree>, on_tree: OnTree<'_>) {
        on_tree(tree.clone(), self.statements);
    }
}
