//! A dialect's constant table: its attributes, types and operations.

use alloc::sync::Arc;
use core::any::Any;

use super::definition::is_type;
use super::format::check_format;
use super::visit::Node;
use super::{Definition, Error, Info, Operation, Parser};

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
    /// `format` is the version of the generated code.
    #[doc(hidden)]
    pub const fn new(
        format: u32,
        name: &'static str,
        summary: &'static str,
        entries: &'static [Entry],
        operations: &'static [Operation],
    ) -> Self {
        check_format(format);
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

type ParseFn = fn(&mut Parser<'_>) -> Result<Arc<Node>, Error>;

/// The row of one attribute or type.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(crate) info: &'static Info,
    pub(crate) is_type: bool,
    pub(crate) parse: ParseFn,
    /// Whether a value has the Rust type of this row.
    pub(crate) holds: fn(&dyn Any) -> bool,
}

impl Entry {
    pub const fn of<T: Definition>() -> Self {
        Self {
            info: T::INFO,
            is_type: is_type::<T>(),
            parse: parse_erased::<T>,
            holds: <dyn Any>::is::<T>,
        }
    }

    pub(crate) fn is_named_like(&self, other: &Self) -> bool {
        let name = |entry: &Self| (entry.is_type, entry.info.mnemonic(), entry.info.dialect());
        name(self) == name(other)
    }
}

fn parse_erased<T: Definition>(parser: &mut Parser<'_>) -> Result<Arc<Node>, Error> {
    let value = T::parse_body(parser)?;
    value.verify()?;
    Ok(Node::share(value))
}
