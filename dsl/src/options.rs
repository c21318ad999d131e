//! What the command line, the builder and the macros can ask for.

use std::path::PathBuf;

use crate::diagnostic::catalog::{self, Level, Lint};
use crate::diagnostic::suggest;
use crate::error::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The folder that messages name files from, if not the working one.
    pub(crate) base: Option<PathBuf>,
    pub(crate) is_in_macro: bool,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    /// Lint names, or `all`.
    pub(crate) allow: Vec<String>,
    /// Lint names, or `warnings`.
    pub(crate) deny: Vec<String>,
    /// The dialects to generate; if empty, those of the root file.
    pub(crate) dialects: Vec<String>,
    pub(crate) no_hooks: bool,
    /// C++ types and the Rust types that stand for them.
    pub(crate) type_map: Vec<(String, String)>,
}

impl Options {
    /// A lint's own name beats `all` and `warnings`, and denying it beats allowing it.
    pub(crate) fn level(&self, lint: &Lint) -> Level {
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

    pub(crate) fn validate(&self) -> Result<(), Error> {
        for (given, group) in [(&self.allow, "all"), (&self.deny, "warnings")] {
            let known = || catalog::lints().map(|lint| lint.name).chain([group]);
            if let Some(name) = given.iter().find(|name| known().all(|each| each != *name)) {
                return Err(Error::unknown("lint", name, suggest(name, known())));
            }
        }
        Ok(())
    }
}
