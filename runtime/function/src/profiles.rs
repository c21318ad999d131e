//! A choice of profiles.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

use super::Target;
use super::facts::Facts;
use super::text::{equal, precedes};

/// As many as one file may declare.
const MOST_PROFILES: usize = 64;

/// The profiles that are switched on. Each runtime has a constant for each of its profiles, and
/// `|` combines up to 64 of them.
///
/// A profile is its name: it means the same to every runtime that has a profile of that name, and
/// nothing to the others.
// Equality is derived, so that the constants can stand in patterns. That needs one form for each set
// of names, and `const` code cannot allocate, so there is room for them all. Pass it on by reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Profiles {
    /// The names in order, and then only `None`. The second reference keeps an entry to one word.
    names: [Option<&'static &'static str>; MOST_PROFILES],
    /// Code that attrgen 0.1.0 generated has no names here, but positions in its file's list.
    positions: u64,
    pub(super) target: Option<Facts>,
}

impl Profiles {
    /// All switched off.
    pub const NONE: Self = Self::from_bits(0);

    /// The same profiles, on a target. A table's attributes and accessors then follow its conditions
    /// on the target, where otherwise they give only what holds on every target.
    #[must_use]
    pub fn on(self, target: &Target) -> Self {
        Self { target: Some(target.facts), ..self }
    }

    /// `self | other`, for use in `const`.
    ///
    /// # Panics
    ///
    /// If that makes more than 64 profiles.
    #[must_use]
    pub const fn union(mut self, other: Self) -> Self {
        let mut names = other.names.as_slice();
        while let [Some(name), rest @ ..] = names {
            self.insert(name);
            names = rest;
        }
        self.positions |= other.positions;
        if other.target.is_some() {
            self.target = other.target;
        }
        self
    }

    /// Whether all of `other` are switched on.
    pub const fn contains(self, other: Self) -> bool {
        let mut names = other.names.as_slice();
        while let [Some(name), rest @ ..] = names
            && self.has(name)
        {
            names = rest;
        }
        matches!(names, [] | [None, ..]) && self.positions & other.positions == other.positions
    }

    #[doc(hidden)]
    pub const fn named(name: &'static &'static str) -> Self {
        let mut profiles = Self::NONE;
        profiles.names[0] = Some(name);
        profiles
    }

    #[doc(hidden)]
    pub const fn from_bits(positions: u64) -> Self {
        Self { names: [None; MOST_PROFILES], positions, target: None }
    }

    /// The number of this combination among those that a function tells apart. `mentioned` has a
    /// bit for each of the `declared` profiles that it depends on.
    #[inline]
    pub(super) const fn combination(&self, declared: &[&str], mentioned: u64) -> usize {
        let (mut number, mut weight, mut left) = (0, 1, mentioned);
        while left != 0 {
            let position = left.trailing_zeros();
            if self.positions >> position & 1 != 0 || self.has(declared[position as usize]) {
                number += weight;
            }
            (left, weight) = (left & (left - 1), weight * 2);
        }
        number
    }

    const fn insert(&mut self, name: &'static &'static str) {
        if self.has(name) {
            return;
        }
        let mut place = MOST_PROFILES - 1;
        assert!(self.names[place].is_none(), "at most 64 profiles can be switched on together");
        while place > 0 && !matches!(self.names[place - 1], Some(each) if precedes(each, name)) {
            self.names[place] = self.names[place - 1];
            place -= 1;
        }
        self.names[place] = Some(name);
    }

    #[inline(always)]
    const fn has(&self, name: &str) -> bool {
        let mut names = self.names.as_slice();
        while let [Some(each), rest @ ..] = names {
            if equal(each, name) {
                return true;
            }
            names = rest;
        }
        false
    }
}

/// The number of the combination `on` among the subsets of `mentioned`.
pub const fn combination(on: u64, mut mentioned: u64) -> usize {
    let (mut number, mut weight) = (0, 1);
    while mentioned != 0 {
        if on >> mentioned.trailing_zeros() & 1 != 0 {
            number += weight;
        }
        (mentioned, weight) = (mentioned & (mentioned - 1), weight * 2);
    }
    number
}

impl Default for Profiles {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Profiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = (0..u64::BITS).filter(|position| self.positions >> position & 1 != 0);
        f.debug_set()
            .entries(self.names.iter().flatten())
            .entries(positions)
            .entries(self.target)
            .finish()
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
