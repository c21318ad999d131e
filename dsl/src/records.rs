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

use attrgen_core::Options;
use attrgen_core::driver::{self, Plain};
use attrgen_tablegen::diagnostic::Error;
use attrgen_tablegen::records::with_sources;
pub use attrgen_tablegen::records::{
    Bits, Dag, FieldError, List, Location, Record, Records, Unresolved, Value,
};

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
        self.evaluate(Plain::File(path.as_ref()))
    }

    /// Evaluates text, which messages call `name`.
    pub fn read_text(&self, name: &str, text: &str) -> Result<Records, Error> {
        self.evaluate(Plain::Text(name, text.into()))
    }

    fn evaluate(&self, input: Plain<'_>) -> Result<Records, Error> {
        let evaluation = driver::on_large_stack(|| driver::evaluate(input, &self.options))??;
        Ok(with_sources(evaluation.records, evaluation.sources))
    }
}
