//! Stands in for `attrgen-dialects` when the feature `dialect` is off, and refuses each dialect.

use std::io;
use std::path::Path;

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::eval::Evaluated;
use attrgen_tablegen::preprocess::Unit;
use attrgen_tablegen::records::Records;
use attrgen_tablegen::source::{FileId, Files, Sources, Span, Spanned, Text};
use proc_macro2::TokenStream;

const NEEDS_FEATURE: &str = "dialects need the feature `dialect` of `attrgen-macros`";

/// The ODS classes whose records would be generated if the feature were on.
const GENERATED_CLASSES: [&str; 4] = ["Dialect", "EnumInfo", "EnumAttrInfo", "Interface"];

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub is_in_macro: bool,
}

#[derive(Debug, Default)]
pub struct Dialects;

impl Dialects {
    pub fn is_empty(&self) -> bool {
        true
    }
}

pub struct Prelude;

impl Files for Prelude {
    fn read(&self, path: &Path) -> io::Result<Text> {
        if path.starts_with("mlir") {
            return Err(io::Error::other(NEEDS_FEATURE));
        }
        Err(io::ErrorKind::NotFound.into())
    }
}

pub fn lower(
    (_, evaluated): (&Unit, &Evaluated),
    diagnostics: &mut Diagnostics,
    _: &Sources,
    _: &Options,
    own: &[FileId],
) -> Dialects {
    let mut records =
        GENERATED_CLASSES.iter().flat_map(|class| evaluated.records.derived_from(class));
    if records.any(|record| record.get("cppNamespace").is_some()) {
        diagnostics.error(language::NO_DIALECTS, Span::new(own[0], 0..0), NEEDS_FEATURE);
    }
    Dialects
}

pub fn report_unchosen(_: &Records, _: FileId, _: &mut Diagnostics) -> bool {
    false
}

pub fn check(_: &Dialects, _: &mut Diagnostics) -> Vec<Spanned<String>> {
    Vec::new()
}

pub fn generate(_: &Dialects) -> TokenStream {
    TokenStream::new()
}
