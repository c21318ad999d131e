//! A choice of profiles.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{BitOr, BitOrAssign};

use super::Target;
use super::facts::Facts;
use super::text::equal;

/// As many as one file may declare.
const MOST_PROFILES: usize = 64;

/// The profiles that are switched on. Each runtime has a constant for each of its profiles, and
/// `|` combines up to 64 of them.
///
/// A profile is its name: it means the same to every runtime that has a profile of that name, and
/// nothing to the others.
#[derive(Clone, Copy)]
pub struct Profiles {
    /// Each name once, and then only `None`. The second reference keeps an entry to one word.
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
        Self { target: Some(Facts::of(target)), ..self }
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
            let place = self.place_of(name);
            assert!(place < MOST_PROFILES, "at most 64 profiles can be switched on together");
            (self.names[place], names) = (Some(*name), rest);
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
    pub(super) const fn combination(&self, declared: &[&str], mentioned: u64) -> usize {
        combination(self.positions | self.holding(declared, mentioned), mentioned)
    }

    /// Those bits of `mentioned` whose profile is on, or whose test of the target holds.
    pub(super) const fn holding(&self, declared: &[&str], mentioned: u64) -> u64 {
        let (mut on, mut left) = (0, mentioned);
        while left != 0 {
            let position = left.trailing_zeros();
            let name = declared[position as usize];
            let holds = self.has(name) || matches!(&self.target, Some(facts) if facts.has(name));
            (on, left) = (on | (holds as u64) << position, left & (left - 1));
        }
        on
    }

    /// Where a name stands, or else the first free place.
    const fn place_of(&self, name: &str) -> usize {
        let mut names = self.names.as_slice();
        while let [Some(each), rest @ ..] = names
            && !equal(each, name)
        {
            names = rest;
        }
        MOST_PROFILES - names.len()
    }

    const fn has(&self, name: &str) -> bool {
        let place = self.place_of(name);
        place < MOST_PROFILES && self.names[place].is_some()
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

impl PartialEq for Profiles {
    fn eq(&self, other: &Self) -> bool {
        self.contains(*other) && other.contains(*self) && self.target == other.target
    }
}

impl Eq for Profiles {}

impl Hash for Profiles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut names = self.names;
        names.sort_unstable();
        (names, self.positions).hash(state);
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
