//! Front ends: from each kind of input to the model. None knows a back end.

mod defs;
pub mod derived;
pub mod ll;
pub(crate) mod ods;
pub mod omp;

use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::eval::declared::Declared;
use crate::eval::{self, Evaluated, Mode};
use crate::model::Model;
use crate::model::dialect::Dialects;
use crate::options::Options;
use crate::source::{FileId, Sources};

/// Reads `root` and all that it includes. After an error, the model holds what could be saved.
pub(crate) fn load(
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
    options: &Options,
    root: FileId,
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
        let Evaluated { records, declared } =
            eval::evaluate(sources, diagnostics, options, root, Mode::Compile);
        // Records that failed lack fields, which would each be reported again.
        if diagnostics.error_count() == 0 {
            model.dialects = ods::lower(&records, diagnostics, sources, options, root);
        }
        model.functions = defs::lower(&declared, sources, diagnostics);
        let Dialects { dialects, enums, interfaces, .. } = &model.dialects;
        let is_empty = dialects.is_empty() && enums.is_empty() && interfaces.is_empty();
        if is_empty && model.functions.runtimes.is_empty() && diagnostics.error_count() == 0 {
            ods::report_unchosen(&records, root, diagnostics);
        }
    }
    model
}
