//! What the command line, the builder and the macros can ask for.

use std::path::PathBuf;

use attrgen_tablegen::diagnostic::Levels;

use crate::dialects;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Messages name files relative to this folder, if there is one.
    pub base: Option<PathBuf>,
    /// A macro runs unoptimised, so it gets a lower limit on its work.
    pub is_in_macro: bool,
    /// The run is for an output, so a file that gives none deserves a warning.
    pub generates: bool,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub lints: Levels,
    pub dialects: dialects::Options,
}
