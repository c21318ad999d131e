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
    /// If there are any, only these definitions have hooks.
    pub hooks_for: Vec<String>,
    /// Definitions, and the Rust traits that they are to have as interfaces.
    pub implements: Vec<(String, String)>,
    /// Dialects, and the Rust modules that have their code already.
    pub extern_dialects: Vec<(String, String)>,
}
