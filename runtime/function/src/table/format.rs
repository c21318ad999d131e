//! The layout of a table. Any change to it, or to the order of [`Kind`](crate::ir::Kind), is a new
//! [`FORMAT`].
//!
//! - `symbols` has the symbols, each followed by a space. First come those of the variants, and then
//!   any others that their rows have.
//! - `entries` has two words for each symbol: where it starts, and the offset of its variant's
//!   record. For one of the later symbols, that is the variant's index instead. A last entry ends
//!   the last symbol.
//! - `buckets` is a hash table with open addressing. A word is 0 if it is free, and otherwise the low
//!   byte of a symbol's hash above the number of its entry, counted from 1.
//! - `words` has records, which refer to each other by their offsets. Equal records are stored once,
//!   and offset 0 means "none". A list is its length and then its items.
//!
//! | record | words |
//! |---|---|
//! | variant | its list of tests, its list of profiles, and the number of outcomes; then for each outcome the tests that hold, in two words, its [contract](super::contract), and a row for each combination of the profiles |
//! | test | its position in `here`, its key, and its first and last value, a byte each |
//! | row | the number of its symbol's entry if that is a later one, its flags, its signature or type, its parameters' names, and a list of attributes for each slot |
//! | attribute, type | as `codec` writes them |
//!
//! Each word has four bytes, the least significant first.

/// The number of the layout, which generated code asserts.
pub const FORMAT: u32 = 3;

/// The bits of a bucket that hold the number of an entry.
pub(super) const ENTRY_BITS: u32 = 24;

/// The flags of a row.
pub(super) mod flag {
    pub(crate) const SPECULATABLE: u32 = 1;
    pub(crate) const PURE: u32 = 1 << 1;
    pub(crate) const OPENMP: u32 = 1 << 2;
    pub(crate) const MISSING_EXTENSION: u32 = 1 << 3;
    pub(crate) const LOSSY_UNION: u32 = 1 << 4;
    pub(crate) const LLVM_AGGREGATE: u32 = 1 << 5;
}

/// Stops the build of code that another release has generated.
#[track_caller]
pub const fn require_format(format: u32) {
    assert!(
        format == FORMAT,
        "another release of attrgen generated this table: run `attrgen gen` again"
    );
}

/// What generated code fills in.
#[allow(missing_docs, reason = "the module describes them")]
pub struct Parts {
    /// The number of variants.
    pub count: usize,
    pub profiles: &'static [&'static str],
    /// Whether each test holds for the target that rustc is compiling for.
    pub here: &'static [bool],
    /// The offset of the list of `conflict` rules.
    pub conflicts: u32,
    pub strings: &'static [&'static str],
    pub symbols: &'static str,
    pub entries: &'static [u8],
    pub buckets: &'static [u8],
    pub words: &'static [u8],
}

/// The functions or the variables of one runtime.
pub struct Table {
    pub(super) parts: Parts,
    entries: &'static [[u8; 4]],
    buckets: &'static [[u8; 4]],
    words: &'static [[u8; 4]],
}

impl Table {
    /// Takes what `Packer` has made.
    pub const fn new(parts: Parts) -> Self {
        let (entries, buckets) = (parts.entries.as_chunks().0, parts.buckets.as_chunks().0);
        Self { entries, buckets, words: parts.words.as_chunks().0, parts }
    }

    #[inline]
    pub(super) const fn word(&self, offset: u32) -> u32 {
        u32::from_le_bytes(self.words[offset as usize])
    }

    pub(super) const fn string(&self, number: u32) -> &'static str {
        self.parts.strings[number as usize]
    }

    #[inline]
    const fn symbol_bounds(&self, entry: usize) -> (usize, usize) {
        let start = u32::from_le_bytes(self.entries[2 * entry]);
        (start as usize, u32::from_le_bytes(self.entries[2 * entry + 2]) as usize - 1)
    }

    /// The symbol of a variant's row. `later` is the number of its entry, or 0 for the variant's
    /// own.
    #[inline]
    pub(super) const fn symbol(&self, index: usize, later: u32) -> &'static str {
        let (start, end) = self.symbol_bounds(if later == 0 { index } else { later as usize });
        self.parts.symbols.split_at(end).0.split_at(start).1
    }

    /// The second word of an entry.
    #[inline]
    pub(super) const fn record(&self, entry: usize) -> u32 {
        u32::from_le_bytes(self.entries[2 * entry + 1])
    }

    /// The index of the variant that has a row with this symbol.
    #[inline]
    pub(super) fn find(&self, symbol: &str) -> Option<usize> {
        let hash = hash(symbol);
        let mask = self.buckets.len() - 1;
        let mut at = first_bucket(hash);
        loop {
            let bucket = u32::from_le_bytes(self.buckets[at & mask]);
            let entry = (bucket as usize & ((1 << ENTRY_BITS) - 1)).checked_sub(1)?;
            if (bucket >> ENTRY_BITS) as u8 == hash as u8 {
                let (start, end) = self.symbol_bounds(entry);
                if self.parts.symbols.as_bytes().get(start..end) == Some(symbol.as_bytes()) {
                    return Some(if entry < self.parts.count {
                        entry
                    } else {
                        self.record(entry) as usize
                    });
                }
            }
            at += 1;
        }
    }
}

/// Where the search for a hash starts, before it is cut to the number of buckets.
#[inline]
pub(super) fn first_bucket(hash: u64) -> usize {
    (hash >> 36) as usize
}

/// The same on every machine, since a table is made on one and used on another.
#[inline]
pub(super) fn hash(symbol: &str) -> u64 {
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
