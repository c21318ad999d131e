//! Evaluates a file for a back end outside attrgen.

use std::path::{Path, PathBuf};

use super::Records;
use crate::diagnostic::Diagnostics;
use crate::driver::{conclude, load_root, on_large_stack};
use crate::error::Error;
use crate::front::eval::{Mode, evaluate};
use crate::options::Options;
use crate::source::{FileId, Sources};

/// Reads TableGen into [`Records`], as `attrgen records` does.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    options: Options,
}

impl Reader {
    /// A reader with no include folders and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which `include` looks, as `-I` does.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Evaluates a file. If it has mistakes, the error holds them all.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        let mut sources = Sources::default();
        let root = load_root(&mut sources, path.as_ref())?;
        self.evaluate(sources, root)
    }

    /// Evaluates text, which messages call `name`.
    pub fn read_text(&self, name: &str, text: &str) -> Result<Records, Error> {
        let mut sources = Sources::default();
        let root = sources.add(name, text);
        self.evaluate(sources, root)
    }

    fn evaluate(&self, mut sources: Sources, root: FileId) -> Result<Records, Error> {
        on_large_stack(move || {
            let mut diagnostics = Diagnostics::default();
            let evaluated =
                evaluate(&mut sources, &mut diagnostics, &self.options, root, Mode::Records);
            conclude(diagnostics, &sources, &self.options)?;
            Ok(Records { sources: Some(sources), ..evaluated.records })
        })?
    }
}
