//! `attrgen records`.

use std::ffi::OsString;

use super::report::Reporter;
use crate::error::Error;

#[derive(clap::Args)]
pub(super) struct Arguments {}

/// The whole command line, with llvm-tblgen's one-dash flags in their two-dash spellings.
pub(super) fn respell(words: Vec<OsString>) -> Vec<OsString> {
    words
}

/// Runs on the large stack.
pub(super) fn run(_arguments: Arguments, _reporter: &mut Reporter) -> Result<(), Error> {
    Ok(())
}
