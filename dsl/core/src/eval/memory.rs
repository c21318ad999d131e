//! Lets an editor's evaluation start where the text has changed, and not at the top.

use super::statements::{Progress, Statements};
use crate::preprocess::Unit;

/// What one evaluation of a root leaves for the next.
///
/// It keeps a copy of the evaluator from just before the statement that changed last, since the
/// next edit is most likely there too.
#[derive(Default)]
pub struct Memory {
    unit: Unit,
    /// A number of statements of `unit`, and the state after them.
    checkpoint: Option<(usize, Progress)>,
}

impl Memory {
    /// Takes in the next unit, and gives the number of its first statements that are as before.
    pub(super) fn update(&mut self, unit: &Unit) -> usize {
        // With gaps, an unknown name is no error, so the same statement may end differently.
        let common = if unit.has_gaps == self.unit.has_gaps {
            unit.statements_in_common(&self.unit)
        } else {
            0
        };
        self.checkpoint.take_if(|checkpoint| checkpoint.0 > common);
        self.unit = unit.clone();
        common
    }

    /// Brings a new evaluator to the checkpoint, and gives the number of statements that it skips.
    pub(super) fn restore(&self, statements: &mut Statements<'_>) -> usize {
        let Some((count, progress)) = &self.checkpoint else { return 0 };
        statements.resume(progress.clone());
        *count
    }

    /// Sets the checkpoint, if the evaluator holds nothing but records after `count` statements.
    pub(super) fn save(&mut self, count: usize, statements: &Statements<'_>) {
        if statements.can_pause() {
            // The old one goes first, so that the two never need memory together.
            self.checkpoint = None;
            self.checkpoint = Some((count, statements.progress()));
        }
    }
}
