//! One run of the compiler on a root, and all that it found out.

mod index;
mod labels;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_core::check::Findings;
use attrgen_core::driver::{self, Diagnosed};
use attrgen_core::front::{Editor, EvaluatedUnit, Host};
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::Severity;
use attrgen_tablegen::eval::{Interrupt, LastRun};
use attrgen_tablegen::records::store::Store;
use attrgen_tablegen::records::store_of;
use attrgen_tablegen::source::{FileId, Sources, Span};
use attrgen_tablegen::syntax::ast::{Statement, StatementKind};
use gen_lsp_types::{Location, Uri};

pub(super) use self::index::Index;
pub(super) use self::labels::value_span;
use super::buffers::{Buffers, Stamp, Stamping};
use super::failure::{Answer, Failure};
use super::positions;

pub(super) struct Analysis {
    pub(super) root: PathBuf,
    pub(super) target: Target,
    pub(super) sources: Sources,
    pub(super) findings: Findings,
    /// It is empty for `OMPKinds.def` and for LLVM IR.
    pub(super) program: EvaluatedUnit,
    /// The canonical path and the URI of each file that is not built in.
    files: BTreeMap<FileId, (PathBuf, Uri)>,
    stamps: Vec<(PathBuf, Stamp)>,
    include_dirs: Vec<PathBuf>,
    /// Diagnostics do not need it, so it waits for the first request.
    index: OnceCell<Index>,
}

impl Analysis {
    pub(super) fn new(
        root: &Path,
        buffers: &Buffers,
        options: Options,
        target: &Target,
        (interrupt, last_run): (&Interrupt, &RefCell<LastRun>),
    ) -> Answer<Self> {
        let files = Stamping { buffers, stamps: RefCell::default() };
        let is_open = |path: &Path| buffers.at(path).is_some();
        let host =
            Host { files: &files, editor: Some(Editor { interrupt, last_run, is_open: &is_open }) };
        let (Diagnosed { sources, findings, .. }, program) =
            driver::analyse(root, host, &options, target).map_err(Failure::refusal)?;
        if program.evaluated.has_given_up && interrupt.is_raised() {
            return Err(Failure::outdated());
        }
        let place = |file: FileId| {
            let path = buffers.links.canonical(sources.path(file)?);
            buffers.uri(&path).map(|uri| (file, (path, uri)))
        };
        Ok(Self {
            root: root.to_owned(),
            target: target.clone(),
            files: sources.files().filter_map(place).collect(),
            sources,
            findings,
            program,
            stamps: files.stamps.into_inner(),
            include_dirs: options.include_dirs,
            index: OnceCell::new(),
        })
    }

    /// Whether another run would read the same texts.
    pub(super) fn is_current(&self, buffers: &Buffers, options: &Options) -> bool {
        self.include_dirs == options.include_dirs
            && self.stamps.iter().all(|(path, stamp)| buffers.stamp(path) == *stamp)
    }

    /// The file at a canonical path, if the root reaches it.
    pub(super) fn file(&self, path: &Path) -> Option<FileId> {
        self.files.iter().find(|(_, place)| place.0 == path).map(|(&file, _)| file)
    }

    /// The canonical path of a file, unless it is built in.
    pub(super) fn path(&self, file: FileId) -> Option<&Path> {
        self.files.get(&file).map(|place| place.0.as_path())
    }

    pub(super) fn location(&self, span: Span) -> Option<Location> {
        let uri = self.files.get(&span.file)?.1.clone();
        Some(Location { uri, range: positions::range(&self.sources, span) })
    }

    /// `file:line`, for a message.
    pub(super) fn place(&self, span: Span) -> String {
        let name = Path::new(self.sources.name(span.file)).file_name().unwrap_or_default();
        format!("{}:{}", name.display(), self.sources.line(span))
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &str> {
        let errors = self.findings.diagnostics.iter().filter(|it| it.severity() == Severity::Error);
        errors.map(|error| error.message())
    }

    pub(super) fn store(&self) -> &Store {
        store_of(&self.program.evaluated.records)
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.program, &self.sources))
    }

    /// The innermost statement that has the token at the start of a span.
    pub(super) fn statement(&self, token: Span) -> Option<Statement<'_>> {
        self.program.unit.nodes_from(token.part(0..1)).last()?.ancestors().find_map(Statement::cast)
    }

    /// The text in which the names that a statement declares can be used. At the top level, a
    /// `defvar` has no such bounds.
    pub(super) fn scope(&self, statement: Statement<'_>) -> Option<Span> {
        match statement.kind() {
            StatementKind::Defvar(_) | StatementKind::Field(_) | StatementKind::SetField(_) => {
                statement.node().ancestors().skip(1).find_map(Statement::cast).map(Statement::span)
            }
            StatementKind::Defset { .. } => None,
            _ => Some(statement.span()),
        }
    }
}
