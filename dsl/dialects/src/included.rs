//! Extends a check to the dialects that a file only includes.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::eval::Evaluated;
use attrgen_tablegen::preprocess::Unit;
use attrgen_tablegen::source::{FileId, Sources};

use crate::check::check;
use crate::model::Dialects;
use crate::ods;
use crate::options::Options;

/// The dialects that `options` asks for, or else those of the `own` files. The first is the root.
pub fn lower(
    input: (&Unit, &Evaluated),
    diagnostics: &mut Diagnostics,
    sources: &Sources,
    options: &Options,
    own: &[FileId],
) -> Dialects {
    let model = ods::lower(input, diagnostics, sources, options, own);
    if !options.checks_included || !options.chosen.is_empty() {
        return model;
    }
    let mut chosen = ods::defined_dialects(&input.1.records);
    let is_own =
        |name: &str| model.dialects.iter().any(|it| !it.is_borrowed && it.name.value == name);
    chosen.retain(|name| !is_own(name));
    if chosen.is_empty() {
        return model;
    }
    let options = Options { chosen, ..options.clone() };
    let mut theirs = Diagnostics::default();
    let included = ods::lower(input, &mut theirs, sources, &options, own);
    if model.is_empty() {
        diagnostics.absorb(theirs, true);
        return included;
    }
    // Another project's warnings are not for the author of this file to mend.
    check(&included, &mut theirs);
    diagnostics.absorb(theirs, false);
    model
}
