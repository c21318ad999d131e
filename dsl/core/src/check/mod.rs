//! Finds the mistakes in a model. Nothing else can make a [`Checked`].

mod dialect;
pub mod function;

use attrgen_runtime::function::Target;

use crate::diagnostic::{Diagnostic, Diagnostics, Levels, has_error};
use crate::model::Model;
use crate::model::dialect::Dialects;
use crate::model::function::Tables;
use crate::source::Sources;

/// A model without errors or denied lints. It cannot be changed, and back ends take nothing else.
#[derive(Debug)]
pub struct Checked {
    source: String,
    functions: function::Checked,
    dialects: Dialects,
}

impl Checked {
    /// The root file's name, without its folder.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn functions(&self) -> &function::Checked {
        &self.functions
    }

    pub fn dialects(&self) -> &Dialects {
        &self.dialects
    }
}

/// What the checker made of a model.
pub struct Verdict {
    /// The errors and warnings of the whole run.
    pub diagnostics: Vec<Diagnostic>,
    /// After an error the model comes back unchecked, and only its names can be relied on.
    pub checked: Result<Checked, Model>,
}

impl Verdict {
    /// The tables, checked or not.
    pub fn tables(&self) -> &Tables {
        self.checked.as_ref().map_or_else(|model| &model.functions, |it| it.functions.tables())
    }
}

/// `diagnostics` holds what the front end reported. With a target, the checker also reports what
/// that target cannot express.
pub(crate) fn run(
    model: Model,
    target: Option<&Target>,
    mut diagnostics: Diagnostics,
    sources: &Sources,
    levels: &Levels,
) -> Verdict {
    let types = dialect::run(&model.dialects, &mut diagnostics);
    let resolved = function::run(&model.functions, &types, target, &mut diagnostics);
    let diagnostics = diagnostics.finish(sources, levels);
    if has_error(&diagnostics) {
        return Verdict { diagnostics, checked: Err(model) };
    }
    let Model { source, functions, dialects } = model;
    let functions = function::Checked::new(functions, resolved);
    Verdict { diagnostics, checked: Ok(Checked { source, functions, dialects }) }
}
