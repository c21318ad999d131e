//! The records that TableGen evaluates to: their store, and read-only views of it.

mod fields;
mod record;
pub mod store;
mod value;

use std::fmt;
use std::path::Path;

pub use fields::FieldError;
pub use record::{Location, Origin, Record};
use store::Store;
pub use value::{Bits, Dag, List, Unresolved, Value};

use crate::source::Sources;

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

// These are not methods, because `Records` is part of the public API of `attrgen`.

/// The store below the views.
pub fn store_of(records: &Records) -> &Store {
    &records.store
}

/// Records that can name the files and lines which they come from.
pub fn with_sources(records: Records, sources: Sources) -> Records {
    Records { sources: Some(sources), ..records }
}
