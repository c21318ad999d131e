//! Integer and bit enums.

use super::item::Item;

#[derive(Debug)]
pub struct Enum {
    pub item: Item,
    /// From 1 to 64.
    pub width: u32,
    pub cases: Vec<Case>,
    /// Present if cases can be combined.
    pub flags: Option<Flags>,
}

#[derive(Debug)]
pub struct Case {
    pub item: Item,
    pub keyword: String,
    /// The value as it was written. `Enum::bits` gives the bits that are stored.
    pub value: i64,
    /// Whether it is declared as a name for several flags.
    pub is_group: bool,
}

/// How a combination of cases is written.
#[derive(Debug)]
pub struct Flags {
    /// A `|` or a `,`, with the spaces that are printed around it.
    pub separator: String,
    /// Whether a group is printed in place of its members.
    pub primary_groups: bool,
    /// Whether a combination is printed as one quoted string, as in `"a|b"`.
    pub quoted: bool,
}

impl Enum {
    /// A case's value in the enum's width; a negative one is in two's complement.
    pub fn bits(&self, case: &Case) -> u64 {
        case.value.cast_unsigned() & (u64::MAX >> (64 - self.width))
    }

    /// The width of the smallest Rust integer that holds every value.
    pub fn storage_width(&self) -> u32 {
        self.width.next_power_of_two().max(8)
    }
}
