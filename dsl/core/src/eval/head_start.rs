//! Evaluates the first includes on another thread, while the later ones are still being read.

use std::sync::{Arc, mpsc};
use std::thread;

use super::resolver::Cond;
use super::statements::Progress;
use super::{Settings, large_stack, start};
use crate::diagnostic::Diagnostics;
use crate::preprocess::OnTree;
use crate::syntax::Tree;

/// The state after the first statements of a unit.
pub struct HeadStart {
    pub(super) statements: usize,
    pub(super) progress: Progress,
}

impl HeadStart {
    /// Runs `read`, and evaluates the trees that it hands over meanwhile. There is no head start
    /// if they have an error or a declaration, which the evaluation proper then meets.
    pub fn beside<T>(is_in_macro: bool, read: impl FnOnce(OnTree<'_>) -> T) -> (T, Option<Self>) {
        thread::scope(|scope| {
            let (sender, trees) = mpsc::channel();
            let worker = large_stack().spawn_scoped(scope, move || Self::over(trees, is_in_macro));
            let read = read(&|tree| _ = sender.send(tree.clone()));
            drop(sender);
            (read, worker.ok().and_then(|worker| worker.join().ok()?))
        })
    }

    fn over(trees: mpsc::Receiver<Arc<Tree>>, is_in_macro: bool) -> Option<Self> {
        let mut trees = trees.into_iter().peekable();
        trees.peek()?;
        let (mut diagnostics, mut count) = (Diagnostics::default(), 0);
        let settings = Settings { is_in_macro, ..Settings::default() };
        let mut statements = start(usize::MAX, settings, Cond::Eager, &mut diagnostics);
        for tree in trees {
            for statement in tree.statements().filter(|statement| !statement.is_include()) {
                statements.run(statement);
                count += 1;
                if !statements.can_pause() {
                    return None;
                }
            }
        }
        Some(Self { statements: count, progress: statements.into_progress() })
    }
}
