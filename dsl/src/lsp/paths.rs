//! Between the editor's URIs, which may lead through symbolic links, and canonical paths.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use rustc_hash::FxHashMap;

/// The one path that stands for a file, however it was reached. The file need not exist.
pub(super) fn canonical(path: &Path) -> PathBuf {
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// A document that is in no file, such as `untitled:1`, has its URI for a path.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    as_spelt(uri).map_or_else(|| uri.as_str().into(), |path| canonical(&path))
}

fn as_spelt(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// How the editor has last spelt each folder that it has named, or that is above a file that it has
/// named.
///
/// An editor takes two spellings of a file for two files, so it must get its own spelling back.
#[derive(Clone, Default)]
pub(super) struct Spellings(FxHashMap<PathBuf, PathBuf>);

impl Spellings {
    pub(super) fn learn(&mut self, uri: &Uri) {
        for spelt in as_spelt(uri).iter().flat_map(|path| path.ancestors()) {
            self.0.insert(canonical(spelt), spelt.to_owned());
        }
    }

    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        let below = |folder: &Path| Some(self.0.get(folder)?.join(path.strip_prefix(folder).ok()?));
        let spelt = path.ancestors().skip(1).find_map(below);
        Uri::from_file_path(spelt.as_deref().unwrap_or(path)).ok()
    }
}

/// Remembers [`canonical`], which asks the disk about each part of a path.
#[derive(Clone, Default)]
pub(super) struct Links(RefCell<FxHashMap<OsString, PathBuf>>);

impl Links {
    pub(super) fn canonical(&self, path: &Path) -> PathBuf {
        self.0.borrow_mut().entry(path.into()).or_insert_with(|| canonical(path)).clone()
    }
}
