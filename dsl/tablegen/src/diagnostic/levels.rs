//! Which lints a run allows, and which it denies.

use super::catalog::{self, Level, Lint};
use super::error::{self, Error};
use super::suggest::suggest;

#[derive(Clone, Debug, Default)]
pub struct Levels {
    /// Lint names, or `all`.
    pub allow: Vec<String>,
    /// Lint names, or `warnings`.
    pub deny: Vec<String>,
}

impl Levels {
    /// A lint's own name beats `all` and `warnings`, and denying it beats allowing it.
    pub fn of(&self, lint: &Lint) -> Level {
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

    /// Refuses a name that no lint has.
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
