//! Integer and bit enums.

use super::Item;

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) item: Item,
    /// From 1 to 64.
    pub(crate) width: u32,
    pub(crate) cases: Vec<Case>,
    /// Present if cases can be combined.
    pub(crate) flags: Option<Flags>,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) item: Item,
    pub(crate) keyword: String,
    /// As written: `Enum::bits` gives what is stored.
    pub(crate) value: i64,
    /// Whether it is declared as a name for several flags.
    pub(crate) is_group: bool,
}

/// How a combination of cases is written.
#[derive(Debug)]
pub(crate) struct Flags {
    /// Holds `|` or `,`.
    pub(crate) separator: String,
    /// Whether a group is printed in place of its members.
    pub(crate) primary_groups: bool,
    /// Whether the usual notation is one word or one string.
    pub(crate) quoted: bool,
}

impl Enum {
    /// A case's value in the enum's width; a negative one is in two's complement.
    pub(crate) fn bits(&self, case: &Case) -> u64 {
        case.value.cast_unsigned() & (u64::MAX >> (64 - self.width))
    }

    /// The width of the smallest Rust integer that holds every value.
    pub(crate) fn storage_width(&self) -> u32 {
        self.width.next_power_of_two().max(8)
    }
}
