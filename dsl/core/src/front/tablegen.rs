//! Parses and evaluates a file of definitions or of plain TableGen, with all that it includes.

use super::ods::prelude::Prelude;
use super::omp;
use crate::diagnostic::Diagnostics;
use crate::eval::{self, Evaluated};
use crate::front::options::Options;
use crate::preprocess::{self, Beside, SearchPath, Unit};
use crate::source::{FileId, Files, Sources};

/// The syntax of a root file and of its includes, and what it evaluates to.
pub struct Program {
    pub unit: Unit,
    pub evaluated: Evaluated,
}

pub(crate) fn read(
    root: FileId,
    (files, beside): (&dyn Files, Beside),
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Program {
    let search = SearchPath { files, folders: &options.include_dirs, beside, built_in: &Prelude };
    let settings =
        preprocess::Settings { search, defines: &options.defines, is_foreign: omp::recognises };
    let unit = preprocess::read(root, &settings, sources, diagnostics);
    let settings = eval::Settings { is_in_macro: options.is_in_macro, notes_references: false };
    let evaluated = eval::evaluate(&unit, settings, diagnostics);
    Program { unit, evaluated }
}
