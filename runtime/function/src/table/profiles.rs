//! A choice of profiles.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{BitOr, BitOrAssign};

use super::format::Table;
use crate::ir::const_str::equal;
use crate::targets::{Facts, Target};

/// How many tables the profiles may come from. It is fixed because `const` code cannot allocate.
const MOST_LISTS: usize = 5;

/// The names that one table declares. The second reference keeps it to one word.
type List = &'static &'static [&'static str];

/// The profiles that are switched on. Each runtime has a constant for each of its profiles, and
/// `|` combines them.
///
/// A profile is its name: it means the same to every runtime that has a profile of that name, and
/// nothing to the others.
#[derive(Clone, Copy, Default)]
pub struct Profiles {
    /// Those in use come first.
    lists: [Option<List>; MOST_LISTS],
    /// A bit for each name of each list in turn. Of equal names, only the first can have its bit
    /// set.
    bits: u128,
    pub(super) target: Option<Facts>,
}

impl Table {
    /// The profile at a position among those that the table declares.
    pub const fn profile_at(&'static self, position: usize) -> Profiles {
        let mut lists = [None; MOST_LISTS];
        lists[0] = Some(&self.parts.profiles);
        Profiles { lists, bits: 1 << position, target: None }
    }

    pub(super) fn profile(&'static self, name: &str) -> Option<Profiles> {
        Some(self.profile_at(self.parts.profiles.iter().position(|each| *each == name)?))
    }
}

impl Profiles {
    /// All switched off.
    pub const NONE: Self = Self { lists: [None; MOST_LISTS], bits: 0, target: None };

    /// The same profiles on a target, for a question whose answer depends on that.
    #[must_use]
    pub fn on(self, target: &Target) -> Self {
        Self { target: Some(target.facts()), ..self }
    }

    /// `self | other`, for use in `const`.
    ///
    /// # Panics
    ///
    /// If the profiles come from more than five tables, or from tables that declare more than 128
    /// together. A profile whose name an earlier table has too brings no table of its own.
    #[must_use]
    #[track_caller]
    pub const fn union(mut self, other: Self) -> Self {
        let mut left = other.bits;
        while left != 0 {
            let (list, name) = other.name(left.trailing_zeros());
            if self.bit(name).is_none() {
                self.add(list);
            }
            self.bits |= match self.bit(name) {
                Some(bit @ ..u128::BITS) => 1 << bit,
                _ => panic!(
                    "profiles of at most five tables, which declare at most 128, can be combined"
                ),
            };
            left &= left - 1;
        }
        if other.target.is_some() {
            self.target = other.target;
        }
        self
    }

    /// Whether all of `other` are switched on.
    pub const fn contains(self, other: Self) -> bool {
        let mut left = other.bits;
        while left != 0 && self.has(other.name(left.trailing_zeros()).1) {
            left &= left - 1;
        }
        left == 0
    }

    #[inline]
    pub(super) const fn has(&self, name: &str) -> bool {
        let mut left = self.bits;
        while left != 0 && !equal(self.name(left.trailing_zeros()).1, name) {
            left &= left - 1;
        }
        left != 0
    }

    /// The list that a bit belongs to, and the name that it stands for.
    #[inline]
    const fn name(&self, bit: u32) -> (List, &'static str) {
        let (mut lists, mut position) = (self.lists.as_slice(), bit as usize);
        while let [Some(list), rest @ ..] = lists {
            if position < list.len() {
                return (list, list[position]);
            }
            (lists, position) = (rest, position - list.len());
        }
        panic!("each bit that is set has a name")
    }

    /// The first bit that stands for a name.
    const fn bit(&self, name: &str) -> Option<u32> {
        let (mut lists, mut bit) = (self.lists.as_slice(), 0);
        while let [Some(list), rest @ ..] = lists {
            let mut names = **list;
            while let [each, later @ ..] = names {
                if equal(each, name) {
                    return Some(bit);
                }
                (names, bit) = (later, bit + 1);
            }
            lists = rest;
        }
        None
    }

    /// Takes another list, if there is room.
    const fn add(&mut self, list: List) {
        let mut lists: &mut [Option<List>] = &mut self.lists;

        while let [place, rest @ ..] = lists {
            if place.is_none() {
                return *place = Some(list);
            }
            lists = rest;
        }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        (0..u128::BITS).filter(|bit| self.bits >> bit & 1 != 0).map(|bit| self.name(bit).1)
    }
}

impl PartialEq for Profiles {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
            && self.bits.count_ones() == other.bits.count_ones()
            && self.contains(*other)
    }
}

impl Eq for Profiles {}

impl Hash for Profiles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal choices may have their names in different orders.
        (self.names().min(), self.bits.count_ones(), self.target).hash(state);
    }
}

impl fmt::Debug for Profiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).entries(self.target).finish()
    }
}

impl BitOr for Profiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Profiles {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}
