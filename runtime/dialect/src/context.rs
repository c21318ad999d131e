//! The set of definitions that parsing knows.

use alloc::vec::Vec;

use super::parser::{Aliases, read_aliases};
use super::{
    Attribute, Definition, Dialect, Entry, Error, Operation, Parameter, Parser, Part, Type,
};

/// Knows the builtin attributes and types, and those that were registered.
///
/// Only parsing and look-up need a context: values do not refer to one.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Sorted by [`key`].
    entries: Vec<(u32, Entry)>,
    pub(crate) dialects: Vec<&'static Dialect>,
    pub(crate) allows_unregistered: bool,
    pub(crate) aliases: Aliases,
    pub(crate) attribute_fallbacks: Vec<(&'static str, Fallback<Attribute>)>,
    pub(crate) type_fallbacks: Vec<(&'static str, Fallback<Type>)>,
}

/// Reads the text of a name that has no definition, or gives `None` to pass it over.
pub(crate) type Fallback<T> = fn(&mut Parser<'_>) -> Result<Option<T>, Error>;

impl Context {
    /// A context with the builtin attributes and types alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an attribute or a type. It replaces an earlier one of the same name.
    pub fn register<T: Definition>(&mut self) -> &mut Self {
        self.insert(Entry::of::<T>());
        self
    }

    /// Adds a dialect's attributes, types and operations. A dialect may come in several tables.
    pub fn register_dialect(&mut self, dialect: &'static Dialect) -> &mut Self {
        if !self.dialects.iter().any(|known| core::ptr::eq(*known, dialect)) {
            self.dialects.push(dialect);
        }
        for entry in dialect.entries {
            let info = entry.info;
            if !dialect.is_copy
                || self.find(entry.is_type, info.dialect(), info.mnemonic()).is_none()
            {
                self.insert(*entry);
            }
        }
        self
    }

    /// Whether the attributes and types that are not registered are kept as opaque text or, which is
    /// the default, refused. Their dialect may be registered: its C++ may read more than ODS names.
    /// It also keeps a `: type` after an attribute that has no use for one.
    pub fn allow_unregistered(&mut self, allow: bool) -> &mut Self {
        self.allows_unregistered = allow;
        self
    }

    /// Sets the hook for each attribute of `dialect` whose name has no definition. It reads all that
    /// follows `#dialect.`, or gives `None` to have the text treated as if there were no hook.
    pub fn on_unknown_attribute(
        &mut self,
        dialect: &'static str,
        hook: Fallback<Attribute>,
    ) -> &mut Self {
        self.attribute_fallbacks.push((dialect, hook));
        self
    }

    /// As [`on_unknown_attribute`](Self::on_unknown_attribute), for types.
    pub fn on_unknown_type(&mut self, dialect: &'static str, hook: Fallback<Type>) -> &mut Self {
        self.type_fallbacks.push((dialect, hook));
        self
    }

    /// The registered tables.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> + '_ {
        self.dialects.iter().copied()
    }

    /// The operation with this full name, such as `arith.addi`.
    pub fn operation(&self, name: &str) -> Option<&'static Operation> {
        self.dialects.iter().rev().find_map(|dialect| dialect.operation(name))
    }

    /// Reads an attribute, which must be all of `text`.
    pub fn parse_attribute(&self, text: &str) -> Result<Attribute, Error> {
        self.parse(text)
    }

    /// Reads a type, which must be all of `text`.
    pub fn parse_type(&self, text: &str) -> Result<Type, Error> {
        self.parse(text)
    }

    /// Reads a `T`, which must be all of `text`. The text is that of a parameter, so the name of
    /// a dialect's attribute or type may be left out.
    pub fn parse<T: Parameter>(&self, text: &str) -> Result<T, Error> {
        let mut parser = Parser::new(self, text);
        match T::parse(&mut parser) {
            Ok(value) if parser.is_at_end() => Ok(value),
            Ok(_) => Err(parser.expected("the end of the text").located_in(text)),
            Err(error) => Err(error.located_in(text)),
        }
    }

    /// Reads the attribute that `text` starts with. Returns it and the offset of its end.
    pub fn parse_attribute_prefix(&self, text: &str) -> Result<(Attribute, usize), Error> {
        let mut parser = Parser::new(self, text);
        let attribute = parser.parse_attribute().map_err(|error| error.located_in(text))?;
        Ok((attribute, parser.token_end()))
    }

    /// Reads the type that `text` starts with. Returns it and the offset of its end.
    pub fn parse_type_prefix(&self, text: &str) -> Result<(Type, usize), Error> {
        let mut parser = Parser::new(self, text);
        let ty = parser.parse_type().map_err(|error| error.located_in(text))?;
        Ok((ty, parser.token_end()))
    }

    /// Finds each `#name = ...` and `!name = ...` in a whole `.mlir` file, and skips its operations.
    /// Texts can then use these names. A name replaces that of an earlier file. After an error,
    /// the context is as it was.
    pub fn read_aliases(&mut self, file_text: &str) -> Result<(), Error> {
        let before = self.aliases.clone();
        read_aliases(self, file_text).map_err(|error| {
            self.aliases = before;
            error.located_in(file_text)
        })
    }

    /// The aliases, sorted by their names, which start with `#` or `!`.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &Part)> {
        self.aliases.known.iter().map(|(name, alias)| (name.as_str(), &alias.value))
    }

    fn insert(&mut self, entry: Entry) {
        let (dialect, mnemonic) = (entry.info.dialect(), entry.info.mnemonic());
        match self.search(entry.is_type, dialect, mnemonic) {
            Ok(index) => self.entries[index].1 = entry,
            Err(index) => self.entries.insert(index, (key(dialect, mnemonic), entry)),
        }
    }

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

    pub(crate) fn knows_dialect(&self, name: &str) -> bool {
        name == "builtin"
            || self.dialects.iter().any(|dialect| dialect.name() == name)
            || self.entries.iter().any(|(_, entry)| entry.info.dialect() == name)
    }
}

fn key(dialect: &str, mnemonic: &str) -> u32 {
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    mnemonic.bytes().fold(dialect.bytes().fold(0, mix), mix)
}
