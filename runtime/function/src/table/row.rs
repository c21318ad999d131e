//! Reads one row of a table, under one combination of profiles.

use alloc::vec::Vec;

use super::format::{Table, flag};
use crate::declare::Policy;
use crate::ir::{Attributes, Kind, Signature, Slot, Type};
use crate::rules::Pattern;

/// The positions in a row's record.
const SYMBOL: u32 = 0;
const FLAGS: u32 = 1;
const ITEM: u32 = 2;
const NAMES: u32 = 3;
const SLOTS: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) table: &'static Table,
    /// The index of its variant.
    pub(super) index: usize,
    pub(super) at: u32,
}

impl Row {
    pub(super) fn symbol(self) -> &'static str {
        self.table.symbol(self.index, self.table.word(self.at + SYMBOL))
    }

    #[inline]
    pub(super) fn has_flag(self, flag: u32) -> bool {
        self.table.word(self.at + FLAGS) & flag != 0
    }

    pub(super) fn policy(self) -> Policy {
        Policy {
            is_openmp: self.has_flag(flag::OPENMP),
            allows_missing_extension: self.has_flag(flag::MISSING_EXTENSION),
            allows_lossy_union: self.has_flag(flag::LOSSY_UNION),
            allows_llvm_aggregate: self.has_flag(flag::LLVM_AGGREGATE),
        }
    }

    /// Only for a function.
    pub(super) fn signature(self) -> Signature {
        self.table.read(self.table.word(self.at + ITEM))
    }

    /// Only for a variable.
    pub(super) fn ty(self) -> Type {
        self.table.read(self.table.word(self.at + ITEM))
    }

    const fn parameter_count(self) -> usize {
        self.table.word(self.table.word(self.at + NAMES)) as usize
    }

    pub(super) fn parameter_name(self, index: usize) -> Option<&'static str> {
        let name = self.items(self.table.word(self.at + NAMES)).nth(index)?;
        Some(self.table.string(name)).filter(|name| !name.is_empty())
    }

    /// The offset of a slot's list, unless it is past the last parameter.
    const fn slot(self, slot: Slot) -> Option<u32> {
        match slot {
            Slot::Parameter(index) if index >= self.parameter_count() => None,
            _ => Some(self.table.word(self.at + SLOTS + slot.position() as u32)),
        }
    }

    /// With the private ones.
    pub(super) fn attributes(self, slot: Slot) -> Attributes {
        let mut attributes = Attributes::default();
        let offsets = self.slot(slot).into_iter().flat_map(|list| self.items(list));
        offsets.for_each(|at| attributes.set(self.table.read(at)));
        attributes
    }

    /// Without the private ones.
    pub(super) fn public_attributes(self, slot: Slot) -> Attributes {
        let mut attributes = self.attributes(slot);
        attributes.remove(Kind::Private);
        attributes
    }

    /// The number of the string that is the value of a project's own attribute.
    pub(super) const fn own(self, kind: Kind, key: u32, slot: Slot) -> Option<u32> {
        let Some(list) = self.slot(slot) else { return None };
        let mut position = self.table.word(list);
        while position > 0 {
            // Such an attribute is written as its kind, the tag of its value, its key and its
            // value.
            let attribute = self.table.word(list + position);
            if self.table.word(attribute) == kind as u32 && self.table.word(attribute + 2) == key {
                return Some(self.table.word(attribute + 3));
            }
            position -= 1;
        }
        None
    }

    /// The `conflict` rules of its file.
    pub(super) fn conflicts(self) -> Vec<[Pattern; 2]> {
        let rules: Vec<(Pattern, Pattern)> = self.table.read(self.table.parts.conflicts);
        rules.into_iter().map(Into::into).collect()
    }

    fn items(self, list: u32) -> impl Iterator<Item = u32> {
        (1..=self.table.word(list)).map(move |position| self.table.word(list + position))
    }
}
