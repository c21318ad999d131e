//! Finds the mistakes in a model.

pub mod dialect;
pub mod function;

use attrgen_runtime::function::Target;

use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::model::dialect::Dialects;

/// A model that has been through every check. Back ends take nothing else.
#[derive(Debug)]
pub struct Checked {
    pub source: String,
    pub functions: function::Checked,
    pub dialects: Dialects,
}

pub fn run(model: Model, target: Option<&Target>, diagnostics: &mut Diagnostics) -> Checked {
    let Model { source, functions, dialects } = model;
    dialect::run(&dialects, diagnostics);
    Checked { source, functions: function::run(functions, target, diagnostics), dialects }
}
