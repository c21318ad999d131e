//! Parses and evaluates a file of definitions or of plain TableGen, with all that it includes.

use std::cell::RefCell;
use std::path::Path;

use super::ods::prelude::Prelude;
use super::omp;
use crate::diagnostic::Diagnostics;
use crate::eval::{self, Evaluated, Interrupt, Memory};
use crate::front::options::Options;
use crate::preprocess::{self, Beside, SearchPath, Unit};
use crate::source::{Disk, FileId, Files, Sources};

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
    let settings =
        preprocess::Settings { search, defines: &options.defines, is_foreign: omp::recognises };
    let unit = preprocess::read(root, &settings, sources, diagnostics);
    let settings = eval::Settings {
        is_in_macro: options.is_in_macro,
        notes_references: editor.is_some(),
        interrupt: editor.map(|editor| editor.interrupt),
        memory: editor.map(|editor| editor.memory),
    };
    let evaluated = eval::evaluate(&unit, settings, diagnostics);
    Program { unit, evaluated }
}
