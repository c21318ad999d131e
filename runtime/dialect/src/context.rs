//! The set of definitions that parsing knows.

use alloc::vec::Vec;

use crate::table::materialize;
use crate::value::parser::{Entry, Fallback, Registry, read_aliases};
use crate::{
    Attribute, Constant, Definition, Dialect, Error, MaterializeError, Operation, Parameter,
    Parser, Part, Type,
};

/// Knows the builtin attributes and types, and those that were registered.
///
/// Only parsing and look-up need a context: values do not refer to one.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub(crate) registry: Registry,
    dialects: Vec<&'static Dialect>,
}

impl Context {
    /// A context with the builtin attributes and types alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an attribute or a type. It replaces an earlier one of the same name.
    pub fn register<T: Definition>(&mut self) -> &mut Self {
        self.registry.insert(Entry::of::<T>());
        self
    }

    /// Adds a dialect's attributes, types and operations. A dialect may come in several tables.
    #[doc(hidden)]
    pub fn register_dialect(&mut self, dialect: &'static Dialect) -> &mut Self {
        if !self.dialects.iter().any(|known| core::ptr::eq(*known, dialect)) {
            self.dialects.push(dialect);
            self.registry.dialect_names.push(dialect.name());
        }
        for entry in dialect.entries {
            let info = entry.info;
            if !dialect.is_copy
                || self.registry.find(entry.is_type, info.dialect(), info.mnemonic()).is_none()
            {
                self.registry.insert(*entry);
            }
        }
        self
    }

    /// Whether the attributes and types that are not registered are kept as opaque text or, which
    /// is the default, refused. Their dialect may be registered: its C++ may read more than ODS
    /// names. It also keeps a `: type` after an attribute that has no use for one.
    pub fn allow_unregistered(&mut self, allow: bool) -> &mut Self {
        self.registry.allows_unregistered = allow;
        self
    }

    /// Sets the hook for each attribute of `dialect` whose name has no definition. It reads all
    /// that follows `#dialect.`, or gives `None` to have the text treated as if there were no hook.
    pub fn on_unknown_attribute(
        &mut self,
        dialect: &'static str,
        hook: Fallback<Attribute>,
    ) -> &mut Self {
        self.registry.attribute_fallbacks.push((dialect, hook));
        self
    }

    /// As [`on_unknown_attribute`](Self::on_unknown_attribute), for types.
    pub fn on_unknown_type(&mut self, dialect: &'static str, hook: Fallback<Type>) -> &mut Self {
        self.registry.type_fallbacks.push((dialect, hook));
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

    /// As [`Dialect::materialize_constant`], over all registered dialects: the attribute's own
    /// first, then the others in the order of their registration.
    pub fn materialize_constant(
        &self,
        attribute: &Attribute,
        ty: &Type,
    ) -> Result<Constant, MaterializeError> {
        self.materialize_constant_with(attribute, ty, |_| None)
    }

    /// As [`Dialect::materialize_constant_with`], over all registered dialects.
    pub fn materialize_constant_with(
        &self,
        attribute: &Attribute,
        ty: &Type,
        mut judge: impl FnMut(&Operation) -> Option<bool>,
    ) -> Result<Constant, MaterializeError> {
        let own = attribute.info().dialect();
        let first = self.dialects().filter(|dialect| dialect.name() == own);
        let rest = self.dialects().filter(|dialect| dialect.name() != own);
        materialize(&mut first.chain(rest).flat_map(Dialect::operations), attribute, ty, &mut judge)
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
        let mut parser = Parser::new(&self.registry, text);
        match T::parse(&mut parser) {
            Ok(value) if parser.is_at_end() => Ok(value),
            Ok(_) => Err(parser.expected("the end of the text").located_in(text)),
            Err(error) => Err(error.located_in(text)),
        }
    }

    /// Reads the attribute that `text` starts with. Returns it and the offset of its end.
    pub fn parse_attribute_prefix(&self, text: &str) -> Result<(Attribute, usize), Error> {
        let mut parser = Parser::new(&self.registry, text);
        let attribute = parser.parse_attribute().map_err(|error| error.located_in(text))?;
        Ok((attribute, parser.token_end()))
    }

    /// Reads the type that `text` starts with. Returns it and the offset of its end.
    pub fn parse_type_prefix(&self, text: &str) -> Result<(Type, usize), Error> {
        let mut parser = Parser::new(&self.registry, text);
        let ty = parser.parse_type().map_err(|error| error.located_in(text))?;
        Ok((ty, parser.token_end()))
    }

    /// Finds each `#name = ...` and `!name = ...` in a whole `.mlir` file, and skips its
    /// operations. Texts can then use these names. A name replaces that of an earlier file. After
    /// an error, the context is as it was.
    pub fn read_aliases(&mut self, file_text: &str) -> Result<(), Error> {
        let before = self.registry.aliases.clone();
        read_aliases(&mut self.registry, file_text).map_err(|error| {
            self.registry.aliases = before;
            error.located_in(file_text)
        })
    }

    /// The aliases, sorted by their names, which start with `#` or `!`.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &Part)> {
        self.registry.aliases.known.iter().map(|(name, alias)| (name.as_str(), &alias.value))
    }
}
