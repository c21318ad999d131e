//! Tells the kinds of input apart, and hands each to the front ends that read it.

pub(crate) mod tablegen;

use std::path::Path;

use attrgen_functions::front::{defs, intrinsics, ll, omp};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::eval::declared::Declared;
use attrgen_tablegen::preprocess::Beside;
use attrgen_tablegen::source::{FileId, Sources, Span};

pub use self::tablegen::{Editor, EvaluatedUnit, Host};
use crate::model::Model;
use crate::{Options, dialects};

/// Reads `root` and all that it includes. After an error, the model holds what could be saved.
/// The unit is empty unless the root is a file of definitions.
pub(crate) fn load(
    root: FileId,
    host: Host<'_>,
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> (Model, EvaluatedUnit) {
    let path = Path::new(sources.name(root));
    let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut model = Model { source, ..Model::default() };
    if ll::recognises(path) {
        model.functions = ll::read(root, sources, diagnostics);
    } else if omp::recognises(sources.text(root)) {
        let declared = Declared { foreign: vec![root], ..Declared::default() };
        model.functions = defs::lower(&declared, None, &options.lints, sources, diagnostics);
    } else {
        let mut program =
            tablegen::read(root, (host, Beside::First), options, sources, diagnostics);
        lower(
            &mut program,
            &own_files(root, host, sources),
            options,
            &mut model,
            sources,
            diagnostics,
        );
        return (model, program);
    }
    (model, EvaluatedUnit::default())
}

/// The root, and then each other file that is open in an editor.
fn own_files(root: FileId, host: Host<'_>, sources: &Sources) -> Vec<FileId> {
    let is_open = |&file: &FileId| {
        host.editor.zip(sources.path(file)).is_some_and(|(editor, path)| (editor.is_open)(path))
    };
    [root].into_iter().chain(sources.files().filter(|&file| file != root).filter(is_open)).collect()
}

/// Makes the model of a file of definitions.
fn lower(
    EvaluatedUnit { unit, evaluated }: &mut EvaluatedUnit,
    own: &[FileId],
    options: &Options,
    model: &mut Model,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let root = own[0];
    // With whole files or the rest of the input missing, any definition may look wrong.
    if !unit.has_gaps && !evaluated.has_given_up {
        model.dialects =
            dialects::lower((unit, evaluated), diagnostics, sources, &options.dialects, own);
    }
    evaluated.declared.foreign = unit.foreign.clone();
    evaluated.declared.includes = unit.includes.iter().map(|(at, file)| (at.file, *file)).collect();
    evaluated.declared.broken = evaluated.excuses.names().map(str::to_owned).collect();
    model.functions = defs::lower(
        &evaluated.declared,
        evaluated.references.as_mut(),
        &options.lints,
        sources,
        diagnostics,
    );
    intrinsics::lower(evaluated, root, &mut model.functions, diagnostics);

    let has_rows = !model.functions.runtimes.is_empty() || !model.functions.aggregates.is_empty();
    if !has_rows
        && model.dialects.is_empty()
        && diagnostics.error_count() == 0
        && !dialects::report_unchosen(&evaluated.records, root, diagnostics)
        && options.generates
    {
        let message = "this file has no runtime, struct or dialect, so nothing is generated";
        diagnostics.lint(language::NOTHING_GENERATED, Span::new(root, 0..0), message);
    }
}
