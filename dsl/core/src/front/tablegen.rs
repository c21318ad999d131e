//! Parses and evaluates a file of definitions or of plain TableGen, with all that it includes.

use std::cell::RefCell;
use std::path::Path;

use super::ods::prelude::Prelude;
use super::omp;
use crate::diagnostic::Diagnostics;
use crate::eval::{self, Evaluated, HeadStart, Interrupt, Memory};
use crate::front::options::Options;
use crate::preprocess::{self, Beside, OnTree, SearchPath, Unit};
use crate::source::{Disk, FileId, Files, Sources};
use crate::syntax::Shapes;

/// The syntax of a root file and of its includes, and what it evaluates to.
#[derive(Default)]
pub struct Program {
    pub unit: Unit,
    pub evaluated: Evaluated,
}

/// What a run takes place in.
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
    pub memory: &'a RefCell<Memory>,
    /// The dialects of an open file are checked, as those of the root are.
    pub is_open: &'a dyn Fn(&Path) -> bool,
}

pub(crate) fn read(
    root: FileId,
    (Host { files, editor }, beside): (Host<'_>, Beside),
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Program {
    let search = SearchPath { files, folders: &options.include_dirs, beside, built_in: &Prelude };
    let mut read = |shapes: &mut Shapes, on_leading: Option<OnTree<'_>>| {
        let (defines, is_foreign) = (&options.defines, omp::recognises);
        let settings = preprocess::Settings { search, defines, is_foreign, on_leading };
        preprocess::read(root, &settings, shapes, sources, diagnostics)
    };
    let (unit, head_start) = match editor {
        // It has its memory of the last run instead.
        Some(editor) => (read(&mut editor.memory.borrow_mut().shapes, None), None),
        None => HeadStart::beside(options.is_in_macro, |on_leading| {
            read(&mut Shapes::default(), Some(on_leading))
        }),
    };
    // A head start knows nothing of what went wrong in reading.
    let head_start = head_start.filter(|_| diagnostics.error_count() == 0);
    let settings = eval::Settings {
        is_in_macro: options.is_in_macro,
        notes_references: editor.is_some(),
        interrupt: editor.map(|editor| editor.interrupt),
        memory: editor.map(|editor| editor.memory),
    };
    let evaluated = eval::evaluate(&unit, head_start, settings, diagnostics);
    Program { unit, evaluated }
}
