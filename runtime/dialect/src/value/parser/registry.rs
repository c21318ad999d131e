//! What a parser looks names up in.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;

use super::Parser;
use super::aliases::Aliases;
use crate::builtin::DistinctAttr;
use crate::value::definition::is_type;
use crate::value::node::Node;
use crate::{Attribute, Definition, Error, Info, Part, Type};

/// The definitions, hooks and aliases that a parser knows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registry {
    /// Sorted by [`key`].
    entries: Vec<(u32, Entry)>,
    pub(crate) dialect_names: Vec<&'static str>,
    pub(crate) allows_unregistered: bool,
    pub(crate) aliases: Aliases,
    pub(crate) attribute_fallbacks: Vec<(&'static str, Fallback<Attribute>)>,
    pub(crate) type_fallbacks: Vec<(&'static str, Fallback<Type>)>,
    /// The nested values that `#_.v0`, `#_.v1` and so on stand for. There are some only while the
    /// printer tests whether its text reads back.
    pub(super) stubs: Option<Vec<Part>>,
}

/// The dialect of the stubs.
pub(crate) const STUB: &str = "_";

/// Reads the text of a name that has no definition, or gives `None` to pass it over.
pub(crate) type Fallback<T> = fn(&mut Parser<'_>) -> Result<Option<T>, Error>;

impl Registry {
    /// A registry for the printer's test that a text reads back. It has one definition, and the
    /// values that the text refers to.
    pub(crate) fn for_try(
        entry: Entry,
        stubs: Vec<Part>,
        distinct: BTreeMap<u64, DistinctAttr>,
    ) -> Self {
        let mut registry = Self { stubs: Some(stubs), ..Self::default() };
        registry.insert(entry);
        registry.aliases.distinct = distinct;
        registry
            .attribute_fallbacks
            .push((STUB, |it| Ok(read_stub(it).and_then(Part::as_attribute).cloned())));
        registry
            .type_fallbacks
            .push((STUB, |it| Ok(read_stub(it).and_then(Part::as_type).cloned())));
        registry
    }

    pub(crate) fn insert(&mut self, entry: Entry) {
        let (dialect, mnemonic) = (entry.info.dialect(), entry.info.mnemonic());
        match self.search(entry.is_type, dialect, mnemonic) {
            Ok(index) => self.entries[index].1 = entry,
            Err(index) => self.entries.insert(index, (key(dialect, mnemonic), entry)),
        }
    }

    #[inline]
    fn search(&self, is_type: bool, dialect: &str, mnemonic: &str) -> Result<usize, usize> {
        let wanted = key(dialect, mnemonic);
        let mut index = self.entries.partition_point(|(key, _)| *key < wanted);
        while let Some((_, entry)) = self.entries.get(index).filter(|(key, _)| *key == wanted) {
            let info = entry.info;
            if entry.is_type == is_type && info.mnemonic() == mnemonic && info.dialect() == dialect
            {
                return Ok(index);
            }
            index += 1;
        }
        Err(index)
    }

    pub(crate) fn find(&self, is_type: bool, dialect: &str, mnemonic: &str) -> Option<&Entry> {
        self.search(is_type, dialect, mnemonic).ok().map(|index| &self.entries[index].1)
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = &'static Info> {
        self.entries.iter().map(|(_, entry)| entry.info)
    }

    pub(super) fn knows_dialect(&self, name: &str) -> bool {
        name == "builtin"
            || self.dialect_names.contains(&name)
            || self.entries.iter().any(|(_, entry)| entry.info.dialect() == name)
    }
}

fn read_stub<'a>(parser: &mut Parser<'a>) -> Option<&'a Part> {
    let index: usize = parser.parse_optional_keyword()?.strip_prefix('v')?.parse().ok()?;
    parser.eat("<>");
    parser.registry.stubs.as_ref()?.get(index)
}

fn key(dialect: &str, mnemonic: &str) -> u32 {
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    mnemonic.bytes().fold(dialect.bytes().fold(0, mix), mix)
}

type ParseFn = fn(&mut Parser<'_>) -> Result<Arc<Node>, Error>;

/// The row of one attribute or type.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(crate) info: &'static Info,
    pub(crate) is_type: bool,
    pub(crate) parse: ParseFn,
    /// Whether a value has the Rust type of this row.
    pub(crate) holds: fn(&dyn Any) -> bool,
}

impl Entry {
    /// The row of `T`.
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
    parser.parse_checked::<T>().map(Node::share)
}
