//! Finds the alias definitions of a file, and resolves their uses.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::{MAX_DEPTH, Parser, Registry, is_identifier_byte, too_deep};
use crate::builtin::DistinctAttr;
use crate::error::error;
use crate::{Error, Part};

/// A handle shares the value of an alias, and a field of a definition's own type copies it. This is
/// how many bytes of text the copies in one value may stand for.
pub(super) const MOST_COPIED: usize = 16 << 20;

/// The aliases of a registry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases {
    /// By their names, with the `#` or `!`.
    pub(crate) known: BTreeMap<String, Alias>,
    /// An id for the file that was read last, which tells its `distinct` attributes from those of
    /// other files.
    pub(crate) origin: Option<usize>,
    /// Those of them that its aliases hold, by their numbers.
    pub(crate) distinct: BTreeMap<u64, DistinctAttr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub(crate) value: Part,
    /// The length of its text, with that of the aliases that it has copied.
    length: usize,
    /// Its nesting, with that of all the aliases in it.
    depth: usize,
    is_from_earlier_file: bool,
}

impl Aliases {
    /// Names a value that no text here has given, so it counts as small.
    pub(crate) fn define(&mut self, name: String, value: Part) {
        self.known.insert(name, Alias { value, length: 0, depth: 1, is_from_earlier_file: true });
    }
}

/// Adds the aliases that `file` defines.
pub(crate) fn read_aliases(registry: &mut Registry, file: &str) -> Result<(), Error> {
    registry.aliases.origin = Some(DistinctAttr::new_origin());
    registry.aliases.distinct.clear();
    for alias in registry.aliases.known.values_mut() {
        alias.is_from_earlier_file = true;
    }
    // The definitions are parts of one text, so they share its limit and its `distinct` numbers.
    let (mut end, mut storage_left, mut distinct) = (0, usize::MAX, None);
    loop {
        let mut parser = Parser::starting_at(registry, file, end);
        (parser.storage_left, parser.distinct) = (parser.storage_left.min(storage_left), distinct);
        let Some(name) = parser.find_definition()? else {
            registry.aliases.distinct = parser.distinct.unwrap_or_default();
            return Ok(());
        };
        let start = parser.position;
        let value = parser.parse_part(name.starts_with('!'))?;
        let (length, depth) = (parser.token_end - start + parser.copied, parser.deepest);
        (end, storage_left, distinct) = (parser.token_end, parser.storage_left, parser.distinct);
        let alias = Alias { value, length, depth, is_from_earlier_file: false };
        registry.aliases.known.insert(name.into(), alias);
    }
}

impl<'a> Parser<'a> {
    /// Moves past the next `#name =` or `!name =` that is in no bracket, and returns the name.
    fn find_definition(&mut self) -> Result<Option<&'a str>, Error> {
        let (mut depth, resumed) = (0usize, self.position);
        while !self.is_at_end() {
            let (start, before) = (self.position, self.token_end);
            match self.peek() {
                b'"' => self.advance_to(self.string_end(start)?),
                // As in MLIR, only brackets and strings count in a dialect's body, and `//` is
                // text.
                b'#' | b'!' if self.byte_at(self.name_end(start)) == b'<' => {
                    let open = self.name_end(start);
                    self.advance_to(self.group_end(open).unwrap_or(open));
                }
                b'#' | b'!' if depth == 0 => {
                    let name = &self.text[start..self.name_end(start)];
                    self.skip(name.len());
                    if !self.eat_byte(b'=') {
                        continue;
                    }
                    let earlier = self.registry.aliases.known.get(name);
                    // In `memref.global @x : !row = dense<0>`, the name is the use of a type.
                    let is_in_operation = start != resumed
                        && (self.text[..before].ends_with(':')
                            || !self.text[before..start].contains(['\n', '\r']));
                    // In `%pair#1 = ...`, it is the number of a result.
                    let is_result = before == start && name[1..].parse::<u32>().is_ok();
                    if is_in_operation && (earlier.is_some() || name.contains('.') || is_result) {
                        continue;
                    }
                    return if name.len() == 1 || name.contains('.') {
                        Err(error!("`{name}` cannot be the name of an alias").at(start))
                    } else if earlier.is_some_and(|alias| !alias.is_from_earlier_file) {
                        Err(error!("the alias `{name}` is defined twice").at(start))
                    } else {
                        Ok(Some(name))
                    };
                }
                byte => {
                    depth = depth.saturating_sub(b")]}".contains(&byte).into());
                    depth += usize::from(b"([{".contains(&byte));
                    self.skip(1);
                }
            }
        }
        Ok(None)
    }

    /// The end of the name after the `#` or `!` at `sigil`.
    #[inline]
    pub(super) fn name_end(&self, sigil: usize) -> usize {
        let name = &self.text.as_bytes()[sigil + 1..];
        sigil + 1 + name.iter().take_while(|&&c| is_identifier_byte(c) || c == b'-').count()
    }

    /// Reads the alias `name`, which is next.
    #[cold]
    pub(super) fn parse_alias(&mut self, name: &str) -> Result<&'a Part, Error> {
        let Some(alias) = self.registry.aliases.known.get(name) else {
            return Err(error!("the alias `{name}` is not defined").at(self.position));
        };
        let value = self.use_alias(alias, self.depth)?;
        self.skip(name.len());
        Ok(value)
    }

    /// The alias's value, which nests in the value that is being read as if it stood at `level`.
    pub(super) fn use_alias(&mut self, alias: &'a Alias, level: usize) -> Result<&'a Part, Error> {
        let depth = (level + alias.depth).saturating_sub(1);
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH { Err(too_deep(self.position)) } else { Ok(&alias.value) }
    }

    /// If an alias was read since `start`, counts a copy of its value against the limits.
    pub(super) fn charge_copy(&mut self, start: usize) -> Result<(), Error> {
        let Some(alias) = self.alias_since(start) else {
            return Ok(());
        };
        self.copied = self.copied.saturating_add(alias.length);
        if self.copied > MOST_COPIED {
            return Err(
                Error::from("the aliases in typed fields stand for more than 16 MB").at(start)
            );
        }
        self.charge_storage(alias.length)
    }

    pub(super) fn alias_since(&self, start: usize) -> Option<&'a Alias> {
        self.registry.aliases.known.get(self.text_since(start))
    }
}
