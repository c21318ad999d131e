//! Evaluates the first includes on another thread, while the later ones are still being read.

use std::sync::{Arc, mpsc};
use std::thread;

use super::resolver::Cond;
use super::statements::{Progress, Statements};
use super::{Settings, large_stack, start};
use crate::diagnostic::Diagnostics;
use crate::preprocess::{OnTree, Unit};
use crate::source::Span;
use crate::syntax::Tree;

/// The state after the first statements of a unit.
pub struct HeadStart {
    statements: Vec<Span>,
    progress: Progress,
}

impl HeadStart {
    /// Runs `read`, and evaluates the trees that it hands over meanwhile. There is no head start
    /// if they have an error or a declaration, which the evaluation proper then meets.
    pub fn beside<T>(is_in_macro: bool, read: impl FnOnce(OnTree<'_>) -> T) -> (T, Option<Self>) {
        thread::scope(|scope| {
            let (sender, trees) = mpsc::channel();
            let worker = large_stack().spawn_scoped(scope, move || Self::over(trees, is_in_macro));
            let read = read(&|tree, seen| _ = sender.send((tree, seen)));
            drop(sender);
            (read, worker.ok().and_then(|worker| worker.join().ok()?))
        })
    }

    fn over(trees: mpsc::Receiver<(Arc<Tree>, usize)>, is_in_macro: bool) -> Option<Self> {
        let mut trees = trees.into_iter().peekable();
        trees.peek()?;
        let (mut diagnostics, mut spans) = (Diagnostics::default(), Vec::new());
        let settings = Settings { is_in_macro, ..Settings::default() };
        let mut statements = start(usize::MAX, settings, Cond::Eager, &mut diagnostics);
        for (tree, seen) in trees {
            for statement in tree.statements().skip(seen).filter(|it| !it.is_include()) {
                statements.run(statement);
                spans.push(statement.span());
                if !statements.can_pause() {
                    return None;
                }
            }
        }
        Some(Self { statements: spans, progress: statements.into_progress() })
    }

    /// If its statements are indeed the first of `unit`, brings a new evaluator past them. Gives
    /// the number that it has passed.
    pub(super) fn give_to(self, statements: &mut Statements<'_>, unit: &Unit) -> usize {
        let first = unit.statements().take(self.statements.len());
        if !first.map(|statement| statement.span()).eq(self.statements.iter().copied()) {
            return 0;
        }
        statements.resume(self.progress);
        self.statements.len()
    }
}
