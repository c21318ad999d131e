//! Reads one function's body from a packed table. What `const` code needs is `const`.

use core::str::FromStr;

use super::{OPENMP, Table, VARIABLE, VARIADIC};
use crate::function::attribute::PRIVATE;
use crate::function::text::{after, equal};
use crate::function::{Attribute, Attributes, Deferred, Error, Profiles, Signature, Slot};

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
    pub(super) const fn at(lists: &'static [u8], offset: usize) -> Self {
        let mut list = Self { bytes: lists.split_at(offset).1, left: 0 };
        list.left = list.number() as usize;
        list
    }

    const fn number(&mut self) -> u64 {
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

    const fn next(&mut self) -> Option<u64> {
        if self.left == 0 {
            return None;
        }
        self.left -= 1;
        Some(self.number())
    }

    pub(super) const fn at_position(self, position: usize) -> u64 {
        self.get(position).expect("a table's list is cut short")
    }

    pub(super) const fn get(mut self, mut index: usize) -> Option<u64> {
        while let Some(number) = self.next() {
            if index == 0 {
                return Some(number);
            }
            index -= 1;
        }
        None
    }
}

/// One function of a table.
#[derive(Clone, Copy)]
pub struct Row {
    pub(super) table: &'static Table,
    pub(in crate::function) symbol: &'static str,
    body: List,
}

impl Row {
    pub(super) const fn new(table: &'static Table, symbol: &'static str, body: usize) -> Self {
        Self { table, symbol, body: List::at(table.data.lists, body) }
    }

    pub(super) const fn field(self, position: usize) -> u64 {
        self.body.at_position(position)
    }

    /// The list that `outer` has at an index, or an empty one.
    pub(super) const fn inner(self, outer: List, index: usize) -> List {
        match outer.get(index) {
            Some(offset) => List::at(self.table.data.lists, offset as usize),
            None => List { bytes: &[], left: 0 },
        }
    }

    pub(super) const fn word(self, number: Option<u64>) -> Option<&'static str> {
        match number {
            Some(number) => Some(self.table.data.words[number as usize]),
            None => None,
        }
    }

    const fn slot(self, slot: Slot, profiles: Profiles) -> List {
        let row = self.under(&profiles);
        let combination = profiles.combination(row.table.data.profiles, row.field(MENTIONED));
        row.inner(row.inner(row.body, COMBINATIONS + combination), slot.position())
    }

    pub(in crate::function) const fn is_variadic(self) -> bool {
        self.field(FLAGS) & VARIADIC != 0
    }

    pub(in crate::function) const fn is_variable(self) -> bool {
        self.field(FLAGS) & VARIABLE != 0
    }

    pub(in crate::function) const fn convention(self) -> u64 {
        self.field(CONVENTION)
    }

    pub(in crate::function) const fn parameter_count(self) -> usize {
        self.inner(self.body, NAMES).left
    }

    /// A slot's type as a definition spells it.
    pub(in crate::function) const fn type_name(self, slot: Slot) -> Option<&'static str> {
        self.word(self.inner(self.body, TYPES).get(slot.position().wrapping_sub(1)))
    }

    pub(in crate::function) fn parameter_name(self, index: usize) -> Option<&'static str> {
        self.word(self.inner(self.body, NAMES).get(index)).filter(|name| !name.is_empty())
    }

    fn words(self, mut list: List) -> impl Iterator<Item = &'static str> {
        core::iter::from_fn(move || self.word(list.next()))
    }

    pub(in crate::function) fn signature(self) -> Signature {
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

    pub(in crate::function) fn attributes(self, slot: Slot, profiles: Profiles) -> Attributes {
        let mut attributes = Attributes::default();
        for word in self.words(self.slot(slot, profiles)) {
            attributes.set(match word.starts_with(PRIVATE).then(|| word.split_once('=')) {
                Some(Some((key, value))) => Attribute::string(key, value),
                _ => Deferred::attribute(word).unwrap_or_else(|error| edited(&error)),
            });
        }
        attributes
    }

    /// How many combinations of the profiles it tells apart.
    pub(in crate::function) const fn combinations(self) -> usize {
        self.body.left - COMBINATIONS
    }

    /// The attributes of a slot under each combination of the profiles in turn.
    pub(in crate::function) const fn in_any_combination(self, slot: Slot) -> Words {
        let mut combinations = self.body;
        while combinations.left > self.combinations() {
            combinations.next();
        }
        Words { row: self, slot, combinations, current: List { bytes: &[], left: 0 } }
    }

    /// The value of one of a project's own attributes; empty for a flag. A private one is asked for
    /// with the NUL and the `=` of its word.
    pub const fn own(self, name: &str, slot: Slot, profiles: Profiles) -> Option<&'static str> {
        let mut list = self.slot(slot, profiles);
        while let Some(word) = self.word(list.next()) {
            if let [0, ..] = name.as_bytes()
                && let Some(value) = after(word, name)
            {
                return Some(value);
            }
            // The word is `"name"` or `"name"="value"`, and a name needs no escapes.
            if let [b'"', ..] = word.as_bytes()
                && let Some((key, rest)) = word.split_at(1).1.split_at_checked(name.len())
                && equal(key, name)
            {
                match rest.as_bytes() {
                    [b'"'] => return Some(""),
                    [b'"', b'=', b'"', value @ .., b'"'] => {
                        return Some(rest.split_at(3).1.split_at(value.len()).0);
                    }
                    _ => {}
                }
            }
        }
        None
    }

    pub const fn own_integer(self, name: &str, slot: Slot, profiles: Profiles) -> Option<i64> {
        let Some(digits) = self.own(name, slot, profiles) else {
            return None;
        };
        match i64::from_str_radix(digits, 10) {
            Ok(value) => Some(value),
            Err(_) => None,
        }
    }

    pub const fn own_choice<T: Copy>(
        self,
        name: &str,
        slot: Slot,
        profiles: Profiles,
        mut choices: &[(&str, T)],
    ) -> Option<T> {
        let Some(value) = self.own(name, slot, profiles) else {
            return None;
        };
        while let [(word, choice), rest @ ..] = choices {
            if equal(word, value) {
                return Some(*choice);
            }
            choices = rest;
        }
        None
    }
}

/// An iterator for use in `const`.
pub(in crate::function) struct Words {
    row: Row,
    slot: Slot,
    combinations: List,
    current: List,
}

impl Words {
    pub(in crate::function) const fn next(&mut self) -> Option<&'static str> {
        while self.current.left == 0
            && let Some(offset) = self.combinations.next()
        {
            let slots = List::at(self.row.table.data.lists, offset as usize);
            self.current = self.row.inner(slots, self.slot.position());
        }
        self.row.word(self.current.next())
    }

    /// The first of the names that the next such attribute has.
    pub(in crate::function) const fn find(
        &mut self,
        names: &[&'static str],
    ) -> Option<&'static str> {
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
