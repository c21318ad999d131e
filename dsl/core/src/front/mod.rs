//! Front ends: from each kind of input to the model. None knows a back end.

mod defs;
pub mod derived;
pub mod ll;
pub(crate) mod ods;
pub mod omp;
mod options;
pub(crate) mod tablegen;

use std::path::Path;

pub use self::options::Options;
use self::tablegen::Program;
use crate::diagnostic::Diagnostics;
use crate::eval::declared::Declared;
use crate::model::Model;
use crate::model::dialect::Dialects;
use crate::preprocess::Beside;
use crate::source::{FileId, Files, Sources};

/// Reads `root` and all that it includes. After an error, the model holds what could be saved.
pub(crate) fn load(
    root: FileId,
    files: &dyn Files,
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Model {
    let path = Path::new(sources.name(root));
    let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut model = Model { source, ..Model::default() };
    if ll::recognises(path) {
        model.functions = ll::read(root, sources, diagnostics);
    } else if omp::recognises(sources.text(root)) {
        let declared = Declared { foreign: vec![root], ..Declared::default() };
        model.functions = defs::lower(&declared, sources, diagnostics);
    } else {
        let mut program =
            tablegen::read(root, (files, Beside::First), options, sources, diagnostics);
        // With whole files or the rest of the input missing, any definition may look wrong.
        if !program.unit.has_gaps && !program.evaluated.has_given_up {
            model.dialects = ods::lower(
                (&program.unit, &program.evaluated),
                diagnostics,
                sources,
                options,
                root,
            );
        }
        let Program { unit, evaluated } = &mut program;
        evaluated.declared.foreign.clone_from(&unit.foreign);
        evaluated.declared.broken = evaluated.excuses.names().map(str::to_owned).collect();
        model.functions = defs::lower(&evaluated.declared, sources, diagnostics);
        let Dialects { dialects, enums, interfaces, .. } = &model.dialects;
        let is_empty = dialects.is_empty() && enums.is_empty() && interfaces.is_empty();
        if is_empty && model.functions.runtimes.is_empty() && diagnostics.error_count() == 0 {
            ods::report_unchosen(&evaluated.records, root, diagnostics);
        }
    }
    model
}
