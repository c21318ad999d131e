//! Finds the alias definitions of a file, and resolves their uses.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};

use super::{MAX_DEPTH, Parser, Registry, is_identifier_byte, too_deep};
use crate::error::error;
use crate::{Error, Part};

/// How many bytes the aliases in one text may stand for, beyond a multiple of the length of the
/// files. A value is shared among its uses, but printing, hashing and walking go through each use.
const EXPANSION_ALLOWANCE: usize = 16 << 20;

/// The aliases of a registry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases {
    /// By their names, with the `#` or `!`.
    pub(crate) known: BTreeMap<String, Alias>,
    longest_file: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub(crate) value: Part,
    /// The length and the nesting of its text, if the aliases in that were written out.
    length: usize,
    depth: usize,
    is_from_earlier_file: bool,
}

/// Adds the aliases that `file` defines.
pub(crate) fn read_aliases(registry: &mut Registry, file: &str) -> Result<(), Error> {
    registry.aliases.longest_file = registry.aliases.longest_file.max(file.len());
    for alias in registry.aliases.known.values_mut() {
        alias.is_from_earlier_file = true;
    }
    // The definitions are parts of one text, so they share its limit and its `distinct` numbers.
    let (mut end, mut storage_left, mut distinct) = (0, usize::MAX, None);
    loop {
        let mut parser = Parser::starting_at(registry, file, end);
        (parser.storage_left, parser.distinct) = (parser.storage_left.min(storage_left), distinct);
        let Some(name) = parser.find_definition()? else {
            return Ok(());
        };
        let start = parser.position;
        let value = match name.starts_with('!') {
            true => Part::Type(parser.parse_type()?),
            false => Part::Attribute(parser.parse_attribute()?),
        };
        let (length, depth) = (parser.token_end - start + parser.expansion, parser.deepest);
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
        self.charge_alias(alias)?;
        self.skip(name.len());
        Ok(&alias.value)
    }

    fn charge_alias(&mut self, alias: &Alias) -> Result<(), Error> {
        // The alias has been entered as a level of its own, which its value takes over.
        let depth = (self.depth + alias.depth).saturating_sub(1);
        self.deepest = self.deepest.max(depth);
        self.expansion = self.expansion.saturating_add(alias.length);
        let written = self.registry.aliases.longest_file.saturating_mul(16);
        if depth > MAX_DEPTH {
            Err(too_deep(self.position))
        } else if self.expansion > EXPANSION_ALLOWANCE.saturating_add(written) {
            Err(self.error("the aliases stand for more than 16 MB of text"))
        } else {
            Ok(())
        }
    }

    /// Text that is kept as it is, but for its aliases. They are written out, so that the value
    /// means the same outside of its file.
    pub(super) fn opaque_text(&mut self, start: usize, end: usize) -> Result<String, Error> {
        let (mut text, mut copied, mut at) = (String::new(), start, start);
        let known = &self.registry.aliases.known;
        while at < end && !known.is_empty() {
            at = match self.byte_at(at) {
                b'"' => self.string_end(at)?,
                b'#' | b'!' => {
                    let after = self.name_end(at).min(end);
                    let alias = known.get(&self.text[at..after]);
                    if let Some(alias) = alias.filter(|_| self.byte_at(after) != b'<') {
                        self.charge_alias(alias)?;
                        self.charge_storage(alias.length)?;
                        text += &self.text[copied..at];
                        text += &alias.value.to_string();
                        copied = after;
                    }
                    after
                }
                _ => at + 1,
            };
        }
        text += &self.text[copied..end];
        if copied > start && !self.is_balanced(&text) {
            let message = "with its aliases written out, this text has unbalanced brackets";
            return Err(Error::from(message).at(start));
        }
        Ok(text)
    }

    /// A name may end with `-`, as in `tuple<!a.b->`, and in opaque text that makes an arrow.
    fn is_balanced(&self, text: &str) -> bool {
        let group = ["<", text, ">"].concat();
        Parser::new(self.registry, &group).group_end(0) == Ok(group.len())
    }
}
