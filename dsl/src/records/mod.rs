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

#[cfg(feature = "cli")]
mod dump;
#[cfg(feature = "cli")]
mod json;
mod reader;
mod record;
pub(crate) mod store;
mod value;

use std::fmt;
use std::path::Path;

pub use reader::Reader;
pub use record::{FieldError, Location, Record};
pub use value::{Bits, Dag, List, Unresolved, Value};

use crate::source::Sources;
use store::Store;

/// The classes and definitions of a TableGen file and of all that it includes.
#[derive(Default)]
pub struct Records {
    store: Store,
    /// The compiler's own passes keep the sources to themselves, and ask for spans.
    sources: Option<Sources>,
}

impl Records {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, sources: None }
    }

    /// Every definition, anonymous ones too, in the order in which they were completed.
    pub fn definitions(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.defs.iter().map(|&id| Record::new(self, id))
    }

    /// The definitions that derive from a class, directly or not, in the order of
    /// [`definitions`](Self::definitions). There are none if there is no such class.
    pub fn derived_from<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = self.store.symbol_named(class).class;
        let defs = if class.is_some() { &self.store.defs[..] } else { &[] };
        defs.iter()
            .filter(move |&&id| class.is_some_and(|it| self.store.ancestors(id).contains(&it)))
            .map(|&id| Record::new(self, id))
    }

    /// The definition of this name.
    pub fn definition(&self, name: &str) -> Option<Record<'_>> {
        self.store.symbol_named(name).def.map(|id| Record::new(self, id))
    }

    /// The files that were read, for a build script to print `cargo::rerun-if-changed`.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().flat_map(Sources::paths)
    }

    /// The class of this name. Fields that depend on its parameters are [`Value::Unresolved`].
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.symbol_named(name).class.map(|id| Record::new(self, id))
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.definitions()).finish()
    }
}
