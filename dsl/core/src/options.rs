//! What the command line, the builder and the macros can ask for.

use std::path::PathBuf;

use crate::diagnostic::catalog::{self, Level, Lint};
use crate::diagnostic::suggest;
use crate::error::{self, Error};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folder that messages name files from, if not the working one.
    pub base: Option<PathBuf>,
    pub is_in_macro: bool,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<String>,
    /// Lint names, or `all`.
    pub allow: Vec<String>,
    /// Lint names, or `warnings`.
    pub deny: Vec<String>,
    /// The dialects to generate; if empty, those of the root file.
    pub dialects: Vec<String>,
    pub no_hooks: bool,
    /// C++ types and the Rust types that stand for them.
    pub type_map: Vec<(String, String)>,
}

impl Options {
    /// A lint's own name beats `all` and `warnings`, and denying it beats allowing it.
    pub fn level(&self, lint: &Lint) -> Level {
        let has = |names: &[String], name: &str| names.iter().any(|each| each == name);
        if has(&self.deny, lint.name) {
            Level::Deny
        } else if has(&self.allow, lint.name) || has(&self.allow, "all") {
            Level::Allow
        } else if lint.default == Level::Warn && has(&self.deny, "warnings") {
            Level::Deny
        } else {
            lint.default
        }
    }

    pub fn validate(&self) -> Result<(), Error> {
        for (given, group) in [(&self.allow, "all"), (&self.deny, "warnings")] {
            let known = || catalog::lints().map(|lint| lint.name).chain([group]);
            if let Some(name) = given.iter().find(|name| known().all(|each| each != *name)) {
                return Err(error::unknown("lint", name, suggest(name, known())));
            }
        }
        Ok(())
    }
}
