//! Constants, of which only the addresses inside them are kept.

use std::cell::OnceCell;

use attrgen_functions::front::ll::name_in;
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Read};

/// An index into the [`Symbols`] of one module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolId(pub(crate) u32);

/// The globals that a module's bodies and initialisers name.
#[derive(Default)]
pub(crate) struct Symbols<'a> {
    by_token: FxHashMap<&'a str, SymbolId>,
    /// Each name, and where it first stands.
    pub(crate) names: Vec<(String, usize)>,
    /// The module's [`vtable_tags`](super::metadata::vtable_tags), which are found when the first
    /// body needs them.
    pub(super) vtable_tags: OnceCell<Vec<&'a str>>,
}

impl<'a> Symbols<'a> {
    pub(super) fn intern(&mut self, token: &'a str, at: usize) -> SymbolId {
        *self.by_token.entry(token).or_insert_with(|| {
            self.names.push((name_in(token).unwrap_or_else(|| token.to_owned()), at));
            SymbolId(self.names.len() as u32 - 1)
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Constant {
    pub(crate) symbols: Vec<SymbolId>,
    /// It has an `inttoptr`, so it may point to something that it does not name.
    pub(crate) has_cast_number: bool,
}

/// The words that may stand before the parentheses of a constant expression.
const MODIFIERS: [&str; 15] = [
    "inbounds", "nuw", "nsw", "nusw", "exact", "eq", "ne", "ugt", "uge", "ult", "ule", "sgt",
    "sge", "slt", "sle",
];

impl Constant {
    /// Reads the constant that follows a type.
    pub(super) fn read<'a>(cursor: &mut Cursor<'a>, symbols: &mut Symbols<'a>) -> Read<Self> {
        let mut constant = Self::default();
        // A string has a `c` before it, and a float may have a sign.
        _ = ["c", "+", "dso_local_equivalent", "no_cfi"].iter().any(|word| cursor.eat(word));
        let is_word = cursor.is_at_word();
        let is_cut_at_exponent = cursor.peek().ends_with(['e', 'E']) && cursor.is_followed_by("+");
        constant.add_group(cursor, symbols)?;
        if is_cut_at_exponent {
            cursor.take();
            cursor.take();
        } else if is_word {
            while (MODIFIERS.contains(&cursor.peek()) && !cursor.is_followed_by(":"))
                || (cursor.peek() == "inrange" && cursor.is_followed_by("("))
            {
                let has_range = cursor.take() == "inrange";
                if has_range {
                    cursor.skip_group()?;
                }
            }
            if cursor.peek() == "(" {
                constant.add_group(cursor, symbols)?;
            }
        }
        Ok(constant)
    }

    /// Takes one token or one pair of brackets, and notes the addresses there.
    pub(super) fn add_group<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        symbols: &mut Symbols<'a>,
    ) -> Read<()> {
        cursor.visit_group(|at, token| {
            self.has_cast_number |= token == "inttoptr";
            if token.starts_with('@') {
                self.symbols.push(symbols.intern(token, at));
            }
        })
    }
}
