//! How files are checked: the command's flags, and what the editor adds to them.

use std::path::PathBuf;

use attrgen_core::Options;
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::Error;
use serde::Deserialize;

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    pub(crate) target: Target,
    /// Each is a `tablegen_compile_commands.yml`.
    pub(crate) databases: Vec<PathBuf>,
}

/// The protocol's `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FromEditor {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
    allow: Vec<String>,
    deny: Vec<String>,
    hooks: bool,
    target: Option<String>,
    llvm: Option<u32>,
}

impl Settings {
    pub(super) fn with(&self, from_editor: serde_json::Value) -> Result<Self, Error> {
        // Lua has no way to tell an empty object from an empty list, and serde takes either.
        let given = Option::<FromEditor>::deserialize(from_editor)
            .map_err(|error| Error::Usage(error.to_string()))?
            .unwrap_or_default();
        let mut options = self.options.clone();
        options.include_dirs.extend(given.include_dirs);
        options.defines.extend(given.defines);
        options.lints.allow.extend(given.allow);
        options.lints.deny.extend(given.deny);
        options.lints.validate()?;
        options.dialects.no_hooks &= !given.hooks;
        let triple = given.target.as_deref().unwrap_or(self.target.triple());
        let target = Target::new(triple, given.llvm.unwrap_or(self.target.llvm()))
            .map_err(|error| Error::Usage(error.to_string()))?;
        Ok(Self { options, target, databases: self.databases.clone() })
    }
}
