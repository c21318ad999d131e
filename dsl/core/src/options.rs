//! What the command line, the builder and the macros can ask for.

use std::path::PathBuf;

use crate::diagnostic::Levels;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folder that messages name files from, if not the working one.
    pub base: Option<PathBuf>,
    pub is_in_macro: bool,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub lints: Levels,
    /// The dialects to generate; if empty, those of the root file.
    pub dialects: Vec<String>,
    pub no_hooks: bool,
    /// C++ types and the Rust types that stand for them.
    pub type_map: Vec<(String, String)>,
}
