//! What the command line, the builder and the macros can ask for.

use std::path::PathBuf;

use crate::diagnostic::Levels;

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
    /// The dialects to generate; if there are none, those that the root file defines something for.
    pub dialects: Vec<String>,
    pub no_hooks: bool,
    /// C++ types and the Rust types that stand for them.
    pub type_map: Vec<(String, String)>,
}
