//! Makes the parts of a table, as `format` describes them.

use alloc::string::String;
use alloc::vec::Vec;

use super::case::{Case, Item};
use super::codec::Writer;
use super::contract::Contracts;
use super::format::{ENTRY_BITS, first_bucket, flag, hash};
use crate::ir::{Attributes, Kind, Type};
use crate::rules::Pattern;
use crate::targets::Test;

/// The rows that share a variant.
pub struct Cases<'a> {
    /// The symbol of the first.
    pub symbol: &'a str,
    /// The tests of the target that the rows depend on, each with its position in the file.
    pub tests: Vec<(usize, Test)>,
    /// The positions of the profiles that they depend on.
    pub profiles: Vec<usize>,
    /// One entry for each way that the tests can come out, given as a bit for each of `tests`. It
    /// has the row under each combination of the profiles, where the first profile is the lowest
    /// bit.
    pub outcomes: Vec<(u64, Vec<Option<Case<'a>>>)>,
}

/// What a [`Parts`](super::Parts) is to hold.
#[allow(missing_docs, reason = "`format` describes them")]
pub struct Packed {
    pub count: usize,
    pub conflicts: u32,
    pub strings: Vec<String>,
    pub symbols: String,
    pub entries: Vec<u8>,
    pub buckets: Vec<u8>,
    pub words: Vec<u8>,
    /// The types that contracts name by their positions.
    pub types: Vec<Type>,
}

/// Packs one table.
pub struct Packer<'a> {
    writer: Writer,
    contracts: Contracts,
    /// Each symbol, and the second word of its entry.
    entries: Vec<(&'a str, u32)>,
    count: usize,
    added: usize,
}

impl<'a> Packer<'a> {
    /// A packer for `count` variants. The `keys` of a project's own attributes become the first
    /// strings, so that an accessor knows its key's number.
    pub fn new(count: usize, keys: &[String]) -> Self {
        let mut writer = Writer::new();
        keys.iter().for_each(|key| _ = writer.string(key));
        Self {
            writer,
            contracts: Contracts::default(),
            entries: alloc::vec![("", 0); count],
            count,
            added: 0,
        }
    }

    /// Adds the next variant.
    pub fn add(&mut self, cases: &Cases<'a>) {
        let test = |&(position, Test { key, first, last }): &(usize, Test)| {
            u32::from_le_bytes([position as u8, key, first, last])
        };
        let mut record = alloc::vec![
            self.writer.list(cases.tests.iter().map(test).collect()),
            self.writer.list(cases.profiles.iter().map(|&position| position as u32).collect()),
            cases.outcomes.len() as u32,
        ];
        self.entries[self.added].0 = cases.symbol;
        for (holding, rows) in &cases.outcomes {
            let present: Vec<Case<'a>> = rows.iter().flatten().copied().collect();
            let contract = present.first().map_or(0, |first| {
                let later = self.later(first.symbol);
                self.contracts.write(later, &present, &mut self.writer)
            });
            record.extend([*holding as u32, (holding >> 32) as u32, contract]);
            record.extend(rows.iter().map(|row| row.as_ref().map_or(0, |row| self.row(row))));
        }
        self.entries[self.added].1 = self.writer.record(record);
        self.added += 1;
    }

    /// The number of a symbol's entry, or 0 if it is the first one of the variant.
    fn later(&mut self, symbol: &'a str) -> u32 {
        if self.entries[self.added].0 == symbol {
            return 0;
        }
        let entry = (symbol, self.added as u32);
        let mut own = self.entries[self.count..].iter().rev().take_while(|each| each.1 == entry.1);
        let back = own.position(|each| *each == entry).unwrap_or_else(|| {
            self.entries.push(entry);
            0
        });
        (self.entries.len() - 1 - back) as u32
    }

    fn row(&mut self, case: &Case<'a>) -> u32 {
        let (later, writer) = (self.later(case.symbol), &mut self.writer);
        let item = match case.item {
            Item::Function(signature) => writer.value(signature),
            Item::Variable(ty) => writer.value(ty),
        };
        let names =
            case.names.iter().map(|name| writer.string(name.as_deref().unwrap_or(""))).collect();
        let mut record = alloc::vec![later, flags(case), item, writer.list(names)];
        for attributes in case.slots {
            let attributes = attributes.iter().map(|attribute| writer.value(attribute)).collect();
            record.push(writer.list(attributes));
        }
        writer.record(record)
    }

    /// Ends the table, once each variant is added.
    pub fn finish(mut self, conflicts: &[[Pattern; 2]]) -> Packed {
        let conflicts: Vec<(Pattern, Pattern)> =
            conflicts.iter().cloned().map(Into::into).collect();
        let conflicts = self.writer.value(&conflicts);
        let (mut symbols, mut entries) = (String::new(), Vec::new());
        for &(symbol, record) in &self.entries {
            entries.extend([symbols.len() as u32, record]);
            symbols.extend([symbol, " "]);
        }
        entries.extend([symbols.len() as u32, 0]);
        let bytes = |words: Vec<u32>| words.into_iter().flat_map(u32::to_le_bytes).collect();
        Packed {
            count: self.count,
            conflicts,
            symbols,
            entries: bytes(entries),
            buckets: bytes(buckets(&self.entries)),
            words: bytes(self.writer.words),
            strings: self.writer.strings,
            types: self.contracts.types,
        }
    }
}

fn flags(Case { slots, policy, .. }: &Case<'_>) -> u32 {
    let function: &Attributes = &slots[0];
    let flags = [
        (function.has(Kind::Speculatable), flag::SPECULATABLE),
        (function.is_pure(), flag::PURE),
        (policy.is_openmp, flag::OPENMP),
        (policy.allows_missing_extension, flag::MISSING_EXTENSION),
        (policy.allows_lossy_union, flag::LOSSY_UNION),
        (policy.allows_llvm_aggregate, flag::LLVM_AGGREGATE),
    ];
    flags.iter().filter(|each| each.0).map(|each| each.1).sum()
}

fn buckets(entries: &[(&str, u32)]) -> Vec<u32> {
    // At most a third is used, so that a miss ends soon.
    let mut buckets = alloc::vec![0; (entries.len() * 3).next_power_of_two()];
    let mask = buckets.len() - 1;
    for (number, (symbol, _)) in (1..).zip(entries) {
        let hash = hash(symbol);
        let mut at = first_bucket(hash) & mask;
        while buckets[at] != 0 {
            at = (at + 1) & mask;
        }
        buckets[at] = u32::from(hash as u8) << ENTRY_BITS | number;
    }
    buckets
}
