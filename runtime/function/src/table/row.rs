//! Reads one function's body from a packed table. What `const` code needs is `const`.

use core::str::FromStr;

use super::{OPENMP, Table, VARIABLE, VARIADIC};
use crate::attribute::PRIVATE;
use crate::text::after;
use crate::{Attribute, Attributes, Deferred, Error, Profiles, Signature, Slot};

/// The positions in a body.
pub(super) const FLAGS: usize = 0;
const CONVENTION: usize = 1;
const MENTIONED: usize = 2;
const TYPES: usize = 3;
const NAMES: usize = 4;
const COMBINATIONS: usize = 5;

/// The numbers of a list that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct List {
    bytes: &'static [u8],
    pub(super) left: usize,
}

impl List {
    #[inline]
    pub(super) const fn at(lists: &'static [u8], offset: usize) -> Self {
        let mut list = Self { bytes: lists.split_at(offset).1, left: 0 };
        list.left = list.number() as usize;
        list
    }

    #[inline]
    const fn number(&mut self) -> u64 {
        if let [byte @ ..0x80, rest @ ..] = self.bytes {
            self.bytes = rest;
            return *byte as u64;
        }
        let (mut number, mut shift) = (0, 0);
        while let [byte, rest @ ..] = self.bytes {
            (self.bytes, number) = (rest, number | ((*byte & 0x7F) as u64) << shift);
            if *byte < 0x80 {
                break;
            }
            shift += 7;
        }
        number
    }

    /// Passes over some numbers, each of which ends with a byte below 0x80.
    #[inline]
    const fn skip(&mut self, mut count: usize) {
        self.left = self.left.saturating_sub(count);
        while count > 0
            && let [byte, rest @ ..] = self.bytes
        {
            (self.bytes, count) = (rest, count - (*byte < 0x80) as usize);
        }
    }

    #[inline]
    pub(super) const fn next(&mut self) -> Option<u64> {
        if self.left == 0 {
            return None;
        }
        self.left -= 1;
        Some(self.number())
    }

    #[inline]
    pub(super) const fn at_position(self, position: usize) -> u64 {
        self.get(position).expect("a table's list is cut short")
    }

    #[inline]
    pub(super) const fn get(mut self, index: usize) -> Option<u64> {
        if index >= self.left {
            return None;
        }
        self.skip(index);
        self.next()
    }
}

/// One function of a table.
#[derive(Clone, Copy)]
pub struct Row {
    pub(super) table: &'static Table,
    pub(crate) symbol: &'static str,
    body: List,
}

impl Row {
    #[inline]
    pub(super) const fn new(table: &'static Table, symbol: &'static str, body: usize) -> Self {
        Self { table, symbol, body: List::at(table.data.lists, body) }
    }

    #[inline]
    pub(super) const fn field(self, position: usize) -> u64 {
        self.body.at_position(position)
    }

    /// The list that `outer` has at an index, or an empty one.
    #[inline]
    pub(super) const fn inner(self, outer: List, index: usize) -> List {
        match outer.get(index) {
            Some(offset) => List::at(self.table.data.lists, offset as usize),
            None => List { bytes: &[], left: 0 },
        }
    }

    #[inline]
    pub(super) const fn word(self, number: Option<u64>) -> Option<&'static str> {
        match number {
            Some(number) => Some(self.table.data.words[number as usize]),
            None => None,
        }
    }

    /// The attributes of a slot. Every query comes through here, so it reads the body only once.
    #[inline(always)]
    pub(super) const fn slot(self, slot: Slot, profiles: &Profiles) -> List {
        let mut rest = match &profiles.target {
            Some(facts) => self.under(profiles, facts).body,
            None => self.body,
        };
        rest.skip(MENTIONED);
        let mentioned = rest.next().expect("a table's list is cut short");
        let combination = profiles.combination(self.table.data.profiles, mentioned);
        self.inner(self.inner(rest, COMBINATIONS - TYPES + combination), slot.position())
    }

    pub(crate) const fn is_variadic(self) -> bool {
        self.field(FLAGS) & VARIADIC != 0
    }

    pub(crate) const fn is_variable(self) -> bool {
        self.field(FLAGS) & VARIABLE != 0
    }

    pub(crate) const fn convention(self) -> u64 {
        self.field(CONVENTION)
    }

    pub(crate) const fn parameter_count(self) -> usize {
        self.inner(self.body, NAMES).left
    }

    /// A slot's type as a definition spells it.
    pub(crate) const fn type_name(self, slot: Slot) -> Option<&'static str> {
        self.word(self.inner(self.body, TYPES).get(slot.position().wrapping_sub(1)))
    }

    pub(crate) fn parameter_name(self, index: usize) -> Option<&'static str> {
        self.word(self.inner(self.body, NAMES).get(index)).filter(|name| !name.is_empty())
    }

    fn words(self, mut list: List) -> impl Iterator<Item = &'static str> {
        core::iter::from_fn(move || self.word(list.next()))
    }

    pub(crate) fn signature(self) -> Signature {
        let mut types = self.words(self.inner(self.body, TYPES)).map(parsed);
        let result = types.next().expect("a table's body lacks its result");
        let is_openmp = self.field(FLAGS) & OPENMP != 0;
        Signature {
            result,
            parameters: types.collect(),
            is_variadic: self.is_variadic(),
            is_openmp,
        }
    }

    pub(crate) fn attributes(self, slot: Slot, profiles: &Profiles) -> Attributes {
        let mut attributes = Attributes::default();
        for word in self.words(self.slot(slot, profiles)) {
            attributes.set(match word.starts_with(PRIVATE).then(|| word.split_once('=')) {
                Some(Some((key, value))) => Attribute::string(key, value),
                _ => Deferred::attribute(word).unwrap_or_else(|error| edited(&error)),
            });
        }
        attributes
    }

    /// Whether the function is `speculatable`, and whether it has `memory(none)`. Each attribute has
    /// one spelling, so nothing needs to be parsed.
    #[inline]
    pub(crate) fn purity(self, profiles: &Profiles) -> (bool, bool) {
        let (mut is_speculatable, mut has_no_access) = (false, false);
        let mut list = self.slot(Slot::Function, profiles);
        while let Some(word) = self.word(list.next()) {
            is_speculatable |= word == "speculatable";
            has_no_access |= word == "memory(none)";
        }
        (is_speculatable, has_no_access)
    }

    /// How many combinations of the profiles it tells apart.
    pub(crate) const fn combinations(self) -> usize {
        self.body.left - COMBINATIONS
    }

    /// The attributes of a slot under each combination of the profiles in turn.
    pub(crate) const fn in_any_combination(self, slot: Slot) -> Words {
        let mut combinations = self.body;
        combinations.skip(COMBINATIONS);
        Words { row: self, slot, combinations, current: List { bytes: &[], left: 0 } }
    }
}

/// An iterator for use in `const`.
pub(crate) struct Words {
    row: Row,
    slot: Slot,
    combinations: List,
    current: List,
}

impl Words {
    pub(crate) const fn next(&mut self) -> Option<&'static str> {
        while self.current.left == 0
            && let Some(offset) = self.combinations.next()
        {
            let slots = List::at(self.row.table.data.lists, offset as usize);
            self.current = self.row.inner(slots, self.slot.position());
        }
        self.row.word(self.current.next())
    }

    /// The first of the names that the next such attribute has.
    pub(crate) const fn find(&mut self, names: &[&'static str]) -> Option<&'static str> {
        while let Some(word) = self.next() {
            let mut left = names;
            while let [name, rest @ ..] = left {
                if let Some(after) = after(word, name)
                    && matches!(after.as_bytes(), [] | [b'(', ..])
                {
                    return Some(name);
                }
                left = rest;
            }
        }
        None
    }
}

/// The generator printed each word from a valid value.
pub(super) fn parsed<T: FromStr<Err = Error>>(word: &str) -> T {
    word.parse().unwrap_or_else(|error| edited(&error))
}

fn edited(error: &Error) -> ! {
    panic!("a generated table was edited: {error}")
}
