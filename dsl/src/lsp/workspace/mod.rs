//! What the editor has open, the files around that, and the root under which each is checked.

mod database;
mod includes;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use attrgen_core::Options;
use attrgen_tablegen::eval::{Interrupt, LastRun};
use attrgen_tablegen::source::{FileId, Span};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, TextDocumentItem,
    TextDocumentPositionParams, Uri,
};

use self::database::Database;
use self::includes::Includes;
use super::analysis::Analysis;
use super::buffers::{Buffer, Buffers};
use super::client::Client;
use super::failure::{Answer, Failure, contained};
use super::paths::{Links, path_of};
use super::settings::Settings;
use super::{changes, positions};

/// A root may turn out not to reach a file, as under an `#ifdef`. Each try is an evaluation.
const MOST_ROOTS_TRIED: usize = 4;

pub(super) struct Workspace {
    pub(super) client: Client,
    settings: Settings,
    interrupt: Interrupt,
    folders: Vec<PathBuf>,
    buffers: Buffers,
    database: Database,
    includes: Includes,
    /// Whether `database` and `includes` have seen the files as they are now.
    is_surveyed: bool,
    /// The analyses that the open documents need. Some may be outdated.
    analyses: Vec<Rc<Analysis>>,
    /// For the root of each of those, the state from which its next evaluation resumes.
    last_runs: BTreeMap<PathBuf, RefCell<LastRun>>,
    /// Each problem with the set-up, and whether the user has been told.
    complaints: Vec<(String, bool)>,
}

impl Workspace {
    pub(super) fn new(settings: Settings, interrupt: Interrupt) -> Self {
        Self {
            client: Client::default(),
            settings,
            interrupt,
            folders: Vec::new(),
            buffers: Buffers::default(),
            database: Database::new(),
            includes: Includes::default(),
            is_surveyed: false,
            analyses: Vec::new(),
            last_runs: BTreeMap::new(),
            complaints: Vec::new(),
        }
    }

    pub(super) fn configure(&mut self, from_editor: serde_json::Value) {
        match self.settings.with(from_editor) {
            Ok(settings) => self.settings = settings,
            Err(error) => self.complain(format!("attrgen ignores the editor's options: {error}")),
        }
    }

    fn complain(&mut self, message: String) {
        if self.complaints.iter().all(|known| known.0 != message) {
            self.complaints.push((message, false));
        }
    }

    pub(super) fn take_complaints(&mut self) -> Vec<String> {
        let new = self.complaints.iter_mut().filter_map(|(message, is_told)| {
            (!mem::replace(is_told, true)).then(|| message.clone())
        });
        new.collect()
    }

    pub(super) fn add_folder(&mut self, uri: &Uri) {
        self.remove_folder(uri);
        self.folders.push(path_of(uri));
        self.buffers.spellings.learn(uri);
    }

    pub(super) fn remove_folder(&mut self, uri: &Uri) {
        self.folders.retain(|folder| *folder != path_of(uri));
        self.expect_new_files();
    }

    pub(super) fn expect_new_files(&mut self) {
        self.is_surveyed = false;
        self.buffers.links = Links::default();
    }

    pub(super) fn open(&mut self, document: TextDocumentItem) {
        self.buffers.open(document.uri, document.version, &document.text);
        self.expect_new_files();
    }

    pub(super) fn edit(&mut self, params: DidChangeTextDocumentParams) -> Answer<()> {
        let uri = &params.text_document.text_document_identifier.uri;
        let Buffer { path, uri, text, .. } =
            self.buffers.take(uri).ok_or_else(|| Failure::refusal(format!("{uri} is not open")))?;
        let text = changes::applied(&text.string, params.content_changes);
        self.buffers.put(path.clone(), uri, params.text_document.version, &text);
        self.includes.update(&path, &self.buffers);
        Ok(())
    }

    pub(super) fn close(&mut self, params: &DidCloseTextDocumentParams) {
        self.buffers.take(&params.text_document.uri);
        self.expect_new_files();
    }

    pub(super) fn buffers(&self) -> &Buffers {
        &self.buffers
    }

    /// Every definition file that is known.
    pub(super) fn files(&mut self) -> Vec<PathBuf> {
        self.survey();
        self.includes.files().map(Path::to_owned).collect()
    }

    /// Whether a file is the user's to edit, unlike a header that is installed elsewhere.
    pub(super) fn owns(&self, path: &Path) -> bool {
        let is_in = |folder: &Path| path.starts_with(folder);
        let is_unsaved = path.is_relative();
        match self.folders.is_empty() {
            true => is_unsaved || self.searched().any(|(folder, _)| is_in(folder)),
            false => is_unsaved || self.folders.iter().any(|folder| is_in(folder)),
        }
    }

    /// The folders to look for files in, and how deep. For a document outside the workspace, only
    /// its own folder is searched.
    fn searched(&self) -> impl Iterator<Item = (&Path, usize)> {
        let is_lone = |buffer: &&Buffer| self.folders.iter().all(|it| !buffer.path.starts_with(it));
        let lone = self.buffers.all().into_iter().filter(is_lone).filter_map(|it| it.path.parent());
        let lone = lone.filter(|folder| folder.is_absolute());
        let folders = self.folders.iter().map(|folder| (folder.as_path(), usize::MAX));
        folders.chain(lone.map(|folder| (folder, 1)))
    }

    fn survey(&mut self) {
        if mem::replace(&mut self.is_surveyed, true) {
            return;
        }
        self.database.clear();
        let found = self.folders.iter().flat_map(|folder| database::found_in(folder));
        for path in self.settings.databases.iter().cloned().chain(found).collect::<Vec<_>>() {
            if let Err(error) = database::read(&path, &mut self.database) {
                self.complain(format!("attrgen cannot read {}: {error}", path.display()));
            }
        }
        let mut files: BTreeSet<PathBuf> = self.database.keys().cloned().collect();
        files.extend(self.buffers.all().iter().map(|buffer| buffer.path.clone()));
        files.extend(self.searched().flat_map(|(folder, depth)| includes::files_in(folder, depth)));
        let folders = self.database.values().flatten().chain(&self.settings.options.include_dirs);
        self.includes.reset(&files, folders.chain(&self.folders).cloned().collect(), &self.buffers);
    }

    /// The roots that may reach a file: first the file if it is one, then those that are open.
    pub(super) fn roots(&mut self, path: &Path) -> Vec<PathBuf> {
        self.survey();
        let mut roots = self.includes.roots(path, &self.database);
        roots.sort_by_cached_key(|root| (root != path, self.buffers.at(root).is_none()));
        roots
    }

    fn options(&self, root: &Path) -> Options {
        let mut options = self.settings.options.clone();
        let listed = self.database.get(root).into_iter().flatten();
        // The workspace stands for the working directory of a command.
        options.include_dirs.extend(listed.chain(&self.folders).cloned());
        options
    }

    /// Checks a root as if these were the open documents.
    pub(super) fn analyse(&self, root: &Path, buffers: &Buffers) -> Answer<Analysis> {
        let (target, unshared) = (&self.settings.target, RefCell::default());
        let last_run = self.last_runs.get(root).unwrap_or(&unshared);
        contained(|| {
            Analysis::new(root, buffers, self.options(root), target, (&self.interrupt, last_run))
        })
    }

    /// A current analysis of a root, which is kept only as long as the caller keeps it.
    pub(super) fn analysis(&mut self, root: &Path) -> Answer<Rc<Analysis>> {
        if let Some(position) = self.analyses.iter().position(|known| known.root == root) {
            if self.is_current(&self.analyses[position]) {
                return Ok(self.analyses[position].clone());
            }
            // The old one goes first, so that the two never need memory together.
            self.analyses.remove(position);
        }
        self.analyse(root, &self.buffers).map(Rc::new)
    }

    fn is_current(&self, analysis: &Analysis) -> bool {
        analysis.is_current(&self.buffers, &self.options(&analysis.root))
    }

    /// The analyses that a document needs. The last is the one that it is checked under.
    pub(super) fn analyses_for(&mut self, path: &Path, uri: &Uri) -> Answer<Vec<Rc<Analysis>>> {
        self.buffers.prefer(path, uri);
        let mut tried: Vec<Rc<Analysis>> = Vec::new();
        let mut roots = self.roots(path);
        roots.truncate(MOST_ROOTS_TRIED);
        for root in roots.iter().map(PathBuf::as_path).chain([path]) {
            self.last_runs.entry(root.to_owned()).or_default();
            let analysis = match self.analysis(root) {
                Err(failure) if root != path && !failure.is_outdated() => continue,
                other => other?,
            };
            self.analyses.retain(|known| known.root != root);
            self.analyses.push(analysis.clone());
            tried.push(analysis);
            if tried.last().is_some_and(|analysis| analysis.file(path).is_some()) {
                break;
            }
        }
        Ok(tried)
    }

    /// Frees each analysis but these.
    pub(super) fn keep_only(&mut self, needed: Vec<Rc<Analysis>>) {
        self.analyses.retain(|known| needed.iter().any(|it| Rc::ptr_eq(it, known)));
        self.last_runs.retain(|root, _| needed.iter().any(|it| it.root == *root));
    }

    /// The analyses that are at hand and current.
    pub(super) fn current(&self) -> impl Iterator<Item = &Rc<Analysis>> {
        self.analyses.iter().filter(|analysis| self.is_current(analysis))
    }

    /// A document, under its root.
    pub(super) fn document(&mut self, uri: &Uri) -> Answer<(Rc<Analysis>, FileId)> {
        let path = path_of(uri);
        let analysis = self.analyses_for(&path, uri)?.pop();
        let found = analysis.and_then(|analysis| analysis.file(&path).map(|file| (analysis, file)));
        found.ok_or_else(|| Failure::refusal(format!("cannot read {uri}")))
    }

    /// A position in a document, as an empty span.
    pub(super) fn cursor(
        &mut self,
        at: &TextDocumentPositionParams,
    ) -> Answer<(Rc<Analysis>, Span)> {
        let (analysis, file) = self.document(&at.text_document.uri)?;
        let cursor = positions::cursor(&analysis.sources, file, at.position);
        Ok((analysis, cursor))
    }
}
