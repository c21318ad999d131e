//! Runs the driver for a macro, whose paths count from the folder of the user's Cargo.toml.

use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::driver::{self, Diagnosed, Input};
use attrgen_tablegen::diagnostic::Error;

/// Checks a file.
pub(crate) fn file(path: &Path, options: Options) -> Result<Diagnosed, Error> {
    let base = manifest_dir()?;
    diagnose(Input::File(&base.join(path)), options, &base)
}

/// Checks the text that a derive made of its tokens.
pub(crate) fn text(text: &str, options: Options) -> Result<Diagnosed, Error> {
    let base = manifest_dir()?;
    diagnose(Input::Inline(&base.join("Cargo.toml"), text), options, &base)
}

/// Tokens belong to rustc's thread, so the caller generates them after the large stack is gone.
fn diagnose(input: Input<'_>, options: Options, base: &Path) -> Result<Diagnosed, Error> {
    let include_dirs = options.include_dirs.iter().map(|folder| base.join(folder)).collect();
    let mut options =
        Options { base: Some(base.into()), is_in_macro: true, include_dirs, ..options };
    options.dialects.is_in_macro = true;
    driver::on_large_stack(|| driver::diagnose(input, &options, None))?
}

fn manifest_dir() -> Result<PathBuf, Error> {
    let missing =
        || Error::Usage("CARGO_MANIFEST_DIR is not set, and paths count from there".into());
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).ok_or_else(missing)
}
