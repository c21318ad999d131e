//! Variables, aliases and the other names that a module gives to its definitions.

use attrgen_functions::front::ll::{Found, Module};

use super::constant::{Constant, Symbols};
use super::cursor::{Cursor, Read};

/// What `@name =` starts.
pub(crate) struct Global<'a> {
    /// The words before its type, such as `internal`, `constant` or `alias`.
    words: Vec<&'a str>,
    /// The initialiser, or what an alias stands for. A declaration has none.
    pub(crate) value: Option<Constant>,
}

impl<'a> Global<'a> {
    pub(crate) fn read(
        module: &Module<'a>,
        found: &Found,
        symbols: &mut Symbols<'a>,
    ) -> Read<Self> {
        let mut cursor = Cursor::new(&module.text[..found.range.end], found.content);
        let mut global = Self { words: Vec::new(), value: None };
        while !matches!(global.words.last(), Some(&("global" | "constant" | "alias" | "ifunc"))) {
            if !cursor.is_at_word() {
                return Err(cursor.expected("`global`, `constant`, `alias` or `ifunc`"));
            }
            global.words.push(cursor.take_with_arguments()?);
        }
        cursor.shape()?;
        if global.has("alias") || global.has("ifunc") {
            cursor.expect(",")?;
            if cursor.is_at_type() {
                cursor.shape()?;
            }
        }
        if found.is_definition {
            global.value = Some(Constant::read(&mut cursor, symbols)?);
        }
        Ok(global)
    }

    /// Its linkage, if it has one.
    pub(crate) fn first_word(&self) -> &str {
        self.words[0]
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }
}

/// Each definition that a `.symver` makes the default version of a symbol, and that symbol.
pub(crate) fn symbol_versions<'m>(
    module: &'m Module<'_>,
) -> impl Iterator<Item = (&'m str, &'m str)> {
    let statements = module.assembly.iter().flat_map(|text| text.split(['\n', ';']));
    statements.filter_map(|statement| {
        let (definition, versioned) = statement.trim().strip_prefix(".symver")?.split_once(',')?;
        Some((definition.trim(), versioned.split_once("@@")?.0.trim()))
    })
}
