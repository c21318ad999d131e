//! `tablegen_compile_commands.yml`, in which LLVM's CMake lists each root and its include folders.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use yaml_rust2::YamlLoader;

use crate::lsp::paths::canonical;

const NAME: &str = "tablegen_compile_commands.yml";

/// For each root file, its include folders.
pub(super) type Database = BTreeMap<PathBuf, Vec<PathBuf>>;

/// The databases that a folder of the workspace has.
pub(super) fn found_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    [folder.join(NAME), folder.join("build").join(NAME)].into_iter().filter(|path| path.is_file())
}

/// Adds the entries of a file. CMake writes one for each output of a root, so they add up.
pub(super) fn read(path: &Path, database: &mut Database) -> Result<(), Box<dyn Error>> {
    let beside = |written: &str| canonical(&path.with_file_name("").join(written));
    for entry in YamlLoader::load_from_str(&std::fs::read_to_string(path)?)? {
        let Some(root) = entry["filepath"].as_str() else { continue };
        let folders = database.entry(beside(root)).or_default();
        let includes = entry["includes"].as_str().unwrap_or_default().split(';');
        for folder in includes.filter(|it| !it.is_empty()).map(beside) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
    }
    Ok(())
}
