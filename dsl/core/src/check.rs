//! Finds the mistakes in a model. Nothing else can make a [`Checked`].

use attrgen_functions::check::{self as functions, CheckedTables};
use attrgen_functions::model::Tables;
use attrgen_runtime_function::Target;
use attrgen_tablegen::diagnostic::{Diagnostic, Diagnostics, Levels, has_error};
use attrgen_tablegen::source::Sources;

use crate::dialects::{self, Dialects};
use crate::model::Model;

/// A model without errors or denied lints. It cannot be changed, and back ends take nothing else.
#[derive(Debug)]
pub struct Checked {
    source: String,
    functions: CheckedTables,
    dialects: Dialects,
}

impl Checked {
    /// The root file's name, without its folder.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn functions(&self) -> &CheckedTables {
        &self.functions
    }

    pub fn dialects(&self) -> &Dialects {
        &self.dialects
    }
}

/// What the checker made of a model.
pub struct Findings {
    /// The errors and warnings of the whole run.
    pub diagnostics: Vec<Diagnostic>,
    /// After an error the model comes back unchecked, and only its names can be relied on.
    pub checked: Result<Checked, Model>,
    /// A sink for the diagnostics of a later pass. It obeys the input's `allow` comments.
    pub later: Diagnostics,
}

impl Findings {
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
) -> Findings {
    let types = dialects::check(&model.dialects, &mut diagnostics);
    let resolved = functions::run(&model.functions, &types, target, &mut diagnostics);
    let later = diagnostics.successor();
    let diagnostics = diagnostics.finish(sources, levels);
    if has_error(&diagnostics) {
        return Findings { diagnostics, checked: Err(model), later };
    }
    let Model { source, functions, dialects } = model;
    let functions = CheckedTables::new(functions, resolved);
    Findings { diagnostics, checked: Ok(Checked { source, functions, dialects }), later }
}
