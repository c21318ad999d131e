//! A table as one target has it, under one choice of profiles.

use super::present::{FunctionRow, VariableRow};
use super::profiles::Profiles;
use super::runtime::Runtime;
use super::variable::Variable;
use crate::ir::Error;
use crate::targets::Target;

/// A target and a choice of profiles, under which each function and variable of any table has one
/// answer to every question.
///
/// ```
/// # use attrgen_runtime::function::{Profiles, Target, View};
/// let view = View::new(Profiles::NONE, Target::new("x86_64-unknown-linux-gnu", 22)?);
/// assert_eq!(view.target().pointer_bits(), 64);
/// # Ok::<(), attrgen_runtime::function::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    profiles: Profiles,
    target: Target,
}

impl View {
    /// Binds the two.
    pub fn new(profiles: Profiles, target: Target) -> Self {
        Self { profiles: profiles.on(&target), target }
    }

    /// The profiles on the target, which the accessors of a project's own attributes take.
    pub fn profiles(&self) -> Profiles {
        self.profiles
    }

    /// The target.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The row of a function, or else [`Error::Absent`].
    pub fn function<R: Runtime>(&self, function: R) -> Result<FunctionRow<'_>, Error> {
        FunctionRow::new(R::TABLE.variant(function.index()), &self.profiles, &self.target)
    }

    /// The row of a variable, or else [`Error::Absent`].
    pub fn variable<V: Variable>(&self, variable: V) -> Result<VariableRow<'_>, Error> {
        VariableRow::new(V::TABLE.variant(variable.index()), &self.profiles, &self.target)
    }

    /// The functions of a runtime that are present, with their rows.
    pub fn functions<R: Runtime>(&self) -> impl Iterator<Item = (R, FunctionRow<'_>)> {
        R::ALL.iter().filter_map(|&function| Some((function, self.function(function).ok()?)))
    }
}
