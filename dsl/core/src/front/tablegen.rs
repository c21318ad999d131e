//! Parses and evaluates a file of definitions or of plain TableGen, with all that it includes.

use std::cell::RefCell;
use std::path::Path;

use attrgen_functions::front::omp;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::eval::{self, Evaluated, Interrupt, LastRun};
use attrgen_tablegen::preprocess::{self, Beside, SearchPath, Unit};
use attrgen_tablegen::source::{Disk, FileId, Files, Sources};
use attrgen_tablegen::syntax::Shapes;

use crate::Options;
use crate::dialects::Prelude;

/// The syntax of a root file and of its includes, and what it evaluates to.
#[derive(Default)]
pub struct EvaluatedUnit {
    pub unit: Unit,
    pub evaluated: Evaluated,
}

/// Where a run gets its files from, and the editor that it serves, if any.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub files: &'a dyn Files,
    pub editor: Option<Editor<'a>>,
}

impl Host<'_> {
    pub const DISK: Self = Self { files: &Disk, editor: None };
}

/// For an editor, a run notes what each name refers to, and stops when its input is outdated.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub interrupt: &'a Interrupt,
    pub last_run: &'a RefCell<LastRun>,
    /// The dialects of an open file are checked, as those of the root are.
    pub is_open: &'a dyn Fn(&Path) -> bool,
}

pub(crate) fn read(
    root: FileId,
    (Host { files, editor }, beside): (Host<'_>, Beside),
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> EvaluatedUnit {
    let search = SearchPath { files, folders: &options.include_dirs, beside, built_in: &Prelude };
    let settings =
        preprocess::Settings { search, defines: &options.defines, is_foreign: omp::recognises };
    let mut read =
        |shapes: &mut Shapes| preprocess::read(root, &settings, shapes, sources, diagnostics);
    let unit = match editor {
        Some(editor) => read(&mut editor.last_run.borrow_mut().shapes),
        None => read(&mut Shapes::default()),
    };
    let settings = eval::Settings {
        is_in_macro: options.is_in_macro,
        notes_references: editor.is_some(),
        interrupt: editor.map(|editor| editor.interrupt),
        last_run: editor.map(|editor| editor.last_run),
    };
    let evaluated = eval::evaluate(&unit, settings, diagnostics);
    EvaluatedUnit { unit, evaluated }
}
