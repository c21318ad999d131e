//! A dialect's constant table: its attributes, types and operations.

use crate::value::parser::Entry;
use crate::{Info, Operation};

/// The table of one dialect. attrgen generates it.
#[derive(Debug)]
pub struct Dialect {
    name: &'static str,
    summary: &'static str,
    pub(crate) entries: &'static [Entry],
    operations: &'static [Operation],
    pub(crate) is_copy: bool,
}

impl Dialect {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        entries: &'static [Entry],
        operations: &'static [Operation],
    ) -> Self {
        Self { name, summary, entries, operations, is_copy: false }
    }

    /// Says that it holds only what another dialect's parameters use, and yields to the original.
    #[doc(hidden)]
    #[must_use]
    pub const fn copied(mut self) -> Self {
        self.is_copy = true;
        self
    }

    /// The name that its attributes, types and operations begin with.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The one-line description, which may be empty.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its attributes.
    pub fn attributes(&self) -> impl Iterator<Item = &'static Info> + use<> {
        self.entries.iter().filter(|entry| !entry.is_type).map(|entry| entry.info)
    }

    /// Its types.
    pub fn types(&self) -> impl Iterator<Item = &'static Info> + use<> {
        self.entries.iter().filter(|entry| entry.is_type).map(|entry| entry.info)
    }

    /// Its operations.
    pub const fn operations(&self) -> &'static [Operation] {
        self.operations
    }

    /// The operation with this full name, such as `arith.addi`.
    pub fn operation(&self, name: &str) -> Option<&'static Operation> {
        self.operations.iter().find(|operation| operation.name() == name)
    }
}
