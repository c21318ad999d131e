//! Lets an editor's evaluation start where the text has changed, and not at the top.

use super::run_all;
use super::statements::{Progress, Statements};
use crate::preprocess::Unit;
use crate::syntax::Shapes;
use crate::syntax::ast::Statement;

/// What one evaluation of a root leaves for the next.
///
/// It keeps a copy of the evaluator from just before the statement that changed last, since the
/// next edit is most likely there too.
#[derive(Default)]
pub struct LastRun {
    pub shapes: Shapes,
    unit: Unit,
    /// A number of statements of `unit`, and the state after them.
    checkpoint: Option<(usize, Progress)>,
    skipped: usize,
}

impl LastRun {
    /// How many top-level statements the run did not have to evaluate.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Brings a new evaluator past the first statements of `unit` that are as they were last time,
    /// and takes those from `remaining`.
    pub(super) fn run_unchanged(
        &mut self,
        unit: &Unit,
        statements: &mut Statements<'_>,
        remaining: &mut dyn Iterator<Item = Statement<'_>>,
    ) {
        // With gaps, an unknown name is no error, so the same statement may end differently.
        let is_alike = unit.has_gaps == self.unit.has_gaps;
        let common = if is_alike { unit.statements_in_common(&self.unit) } else { 0 };
        self.unit = unit.clone();
        self.checkpoint.take_if(|checkpoint| checkpoint.0 > common);
        self.skipped = 0;
        if let Some((count, progress)) = &self.checkpoint {
            statements.resume(progress.clone());
            self.skipped = *count;
        }
        run_all(statements, &mut remaining.take(common).skip(self.skipped));
        if common > self.skipped && !statements.has_ended() {
            // The old one goes first, so that the two never need memory together.
            self.checkpoint = None;
            self.checkpoint = Some((common, statements.progress()));
        }
    }
}
