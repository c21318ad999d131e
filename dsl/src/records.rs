//! Read-only TableGen records, for writing a back end in Rust.
//!
//! A [`Reader`] evaluates a file to [`Records`]. These hand out each [`Record`], whose fields are
//! read as Rust values or as a [`Value`].
//!
//! ```
//! use attrgen::records::Reader;
//!
//! let records = Reader::new().read_text(
//!     "registers.td",
//!     "class Register<int n> { bits<4> Encoding = n; }
//!      foreach n = 0...2 in def R#n : Register<n>;",
//! )?;
//! let mut table = Vec::new();
//! for register in records.derived_from("Register") {
//!     table.push((register.name(), register.int("Encoding")?));
//! }
//! assert_eq!(table, [("R0", 0), ("R1", 1), ("R2", 2)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::{Path, PathBuf};

use attrgen_core::diagnostic::Diagnostics;
use attrgen_core::diagnostic::Error;
use attrgen_core::driver::{conclude, load_root, on_large_stack};
use attrgen_core::eval::{Mode, evaluate};
use attrgen_core::options::Options;
use attrgen_core::records::with_sources;
pub use attrgen_core::records::{
    Bits, Dag, FieldError, List, Location, Record, Records, Unresolved, Value,
};
use attrgen_core::source::{FileId, Sources};

/// Reads TableGen into [`Records`], as `attrgen records` does.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    options: Options,
}

impl Reader {
    /// A reader with no include folders and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which `include` looks, as `-I` does.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Evaluates a file. If it has mistakes, the error holds them all.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        let mut sources = Sources::default();
        let root = load_root(&mut sources, path.as_ref())?;
        self.evaluate(sources, root)
    }

    /// Evaluates text, which messages call `name`.
    pub fn read_text(&self, name: &str, text: &str) -> Result<Records, Error> {
        let mut sources = Sources::default();
        let root = sources.add(name, text);
        self.evaluate(sources, root)
    }

    fn evaluate(&self, mut sources: Sources, root: FileId) -> Result<Records, Error> {
        on_large_stack(move || {
            let mut diagnostics = Diagnostics::default();
            let evaluated =
                evaluate(&mut sources, &mut diagnostics, &self.options, root, Mode::Records);
            conclude(diagnostics, &sources, &self.options)?;
            Ok(with_sources(evaluated.records, sources))
        })?
    }
}
