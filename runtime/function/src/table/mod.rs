//! The packed table of a runtime, in formats 1 and 2. Checked-in code holds such tables, so nothing here
//! may change its meaning: a change is a new format with a constructor of its own.
//!
//! rustc takes minutes over 20,000 nested struct literals and a second over a few byte strings.
//!
//! - `symbols` has the symbols, each followed by a space.
//! - `rows` has two little-endian `u32` for each function: the start of its symbol, and of its body
//!   in `lists`. A last row ends the last symbol.
//! - `buckets` is an open-addressing table of little-endian `u32`: the low byte of the symbol's
//!   `hash` above a 24-bit function index plus 1, or 0 if free.
//! - `words` has each type, attribute and parameter name once, as text.
//! - `lists` has lists of LEB128 numbers, each after its length. A body is the list of: flags, the
//!   calling convention, the mask of the profiles mentioned, the list of the result's and the
//!   parameters' types, the list of the parameters' names, and for each combination of the
//!   profiles a list that has for each slot the list of its attributes.
//!
//! Format 2 is laid out alike, and has more words: C's scalars, `i128` and `u128`, structs and
//! unions, and values that wait for a target. Each word is as `{:#}` prints it, so it needs no
//! other. A table that has none of these stays in format 1.
//!
//! - A private attribute is the word `NAME=VALUE` after a NUL, with nothing escaped.
//! - `profiles` goes on with the tests of the target, such as `target_os=linux`.
//! - A variable has a table of its own, and a body whose result is its type.
//! - The body of a variant with conditions has its first row's types, and the attributes that hold
//!   on every target. Above its flags stands the offset, plus 1, of the list of: the mask of the
//!   tests, that of the profiles, and a list for each outcome that the tests can have. That has the
//!   outcome, a case that gathers the others, and a case for each combination of the profiles. A
//!   case is the list of a symbol's word and a body, or is empty where no row is present.
//! - Where the rows of a variant have several symbols, the later ones follow the last variant in
//!   `rows`. In place of a body, each has its variant's index.

mod cases;
mod own;
mod row;
mod spelling;

use alloc::vec::Vec;

pub use row::Row;
pub use spelling::{Fields, Spelling};

use super::glue::invalid;
use super::rules::Pattern;
use super::{Declaration, Error, Profiles, Slot, Target};

/// The bits of a body's flags.
pub const VARIADIC: u64 = 1;
pub const OPENMP: u64 = 2;
/// It gathers rows that differ in their symbols or their types.
pub const MIXED_ROWS: u64 = 4;
pub const VARIABLE: u64 = 8;
pub const CASES_SHIFT: u32 = 8;
/// The calling convention of a body whose profiles disagree on it.
pub const MIXED_CONVENTIONS: u64 = 1024;
pub const INDEX_BITS: u32 = 24;

/// What generated code fills in.
pub struct Format1 {
    pub profiles: &'static [&'static str],
    pub conflicts: &'static [[&'static str; 2]],
    pub words: &'static [&'static str],
    pub symbols: &'static str,
    pub rows: &'static [u8],
    pub buckets: &'static [u8],
    pub lists: &'static [u8],
}

pub struct Table {
    data: Format1,
    rows: &'static [[u8; 4]],
    buckets: &'static [[u8; 4]],
    /// The number of variants, if more symbols follow theirs.
    count: usize,
    /// The tests that hold on the target being compiled for.
    here: u64,
}

impl Table {
    pub const fn format_1(data: Format1) -> Self {
        let (rows, buckets) = (data.rows.as_chunks().0, data.buckets.as_chunks().0);
        Self { rows, buckets, data, count: usize::MAX, here: 0 }
    }

    pub const fn format_2(data: Format1) -> Self {
        Self::format_1(data)
    }

    /// For a table with conditions. `here` says which of `profiles` hold for rustc's own target.
    pub const fn with_conditions(mut self, count: usize, mut here: &[bool]) -> Self {
        while let [rest @ .., last] = here {
            (self.here, here) = (self.here << 1 | *last as u64, rest);
        }
        Self { count, ..self }
    }

    #[inline]
    const fn symbol_bounds(&self, index: usize) -> (usize, usize) {
        let start = u32::from_le_bytes(self.rows[2 * index]);
        (start as usize, u32::from_le_bytes(self.rows[2 * index + 2]) as usize - 1)
    }

    #[inline]
    pub const fn symbol(&self, index: usize) -> &'static str {
        let (start, end) = self.symbol_bounds(index);
        self.data.symbols.split_at(end).0.split_at(start).1
    }

    #[inline]
    pub const fn row(&'static self, index: usize) -> Row {
        let body = u32::from_le_bytes(self.rows[2 * index + 1]);
        Row::new(self, self.symbol(index), body as usize)
    }

    #[inline]
    pub(super) fn find(&self, symbol: &str) -> Option<usize> {
        let hash = hash(symbol);
        let mask = self.buckets.len() - 1;
        let mut at = first_bucket(hash);
        loop {
            let bucket = u32::from_le_bytes(self.buckets[at & mask]);
            let index = (bucket as usize & ((1 << INDEX_BITS) - 1)).checked_sub(1)?;
            if (bucket >> INDEX_BITS) as u8 == hash as u8 {
                let (start, end) = self.symbol_bounds(index);
                if self.data.symbols.as_bytes().get(start..end) == Some(symbol.as_bytes()) {
                    let variant = || u32::from_le_bytes(self.rows[2 * index + 1]) as usize;
                    return Some(if index < self.count { index } else { variant() });
                }
            }
            at += 1;
        }
    }

    pub fn profile(&self, name: &str) -> Option<Profiles> {
        self.data.profiles.iter().find(|each| **each == name).map(Profiles::named)
    }

    /// As `profile`, for code from attrgen 0.1.0, whose constants are positions.
    pub(super) fn profile_by_position(&self, name: &str) -> Option<Profiles> {
        let position = self.data.profiles.iter().position(|each| *each == name)?;
        Some(Profiles::from_bits(1 << position))
    }

    pub(super) fn conflicts(&self) -> Vec<[Pattern; 2]> {
        self.data.conflicts.iter().map(|sides| sides.map(row::parsed)).collect()
    }

    pub(super) fn on_target(
        &'static self,
        index: usize,
        profiles: &Profiles,
        target: &Target,
    ) -> Result<Declaration, Error> {
        let row = self.row(index).on(profiles, target)?;
        let signature = row.signature();
        let slots =
            Slot::all(signature.parameters.len()).map(|slot| row.attributes(slot, profiles));
        Declaration::on_target(row.symbol, &signature, slots.collect(), target)
            .map_err(|fault| invalid(row.symbol, fault.slot, fault.message))
    }
}

/// Where the search for a hash starts, before it is cut to the number of buckets.
#[inline]
pub fn first_bucket(hash: u64) -> usize {
    (hash >> 36) as usize
}

/// The same on every machine, since a table is made on one and used on another.
#[inline]
pub fn hash(symbol: &str) -> u64 {
    let mix = |state: u64, word: u64| {
        let product = u128::from(state ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let bytes = symbol.as_bytes();
    let last = match bytes.last_chunk() {
        Some(last) => u64::from_le_bytes(*last),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
    mix(words.fold(0x243F_6A88_85A3_08D3 ^ bytes.len() as u64, mix), last)
}
