//! A choice of profiles.

use core::ops::{BitOr, BitOrAssign};

/// The profiles that are switched on. Each runtime has a constant for each of its profiles, and
/// `|` combines them. The constants of one file mean nothing to the runtimes of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profiles(pub(super) u64);

impl Profiles {
    /// All switched off.
    pub const NONE: Self = Self(0);

    /// `self | other`, for use in `const`.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `other` are switched on.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[doc(hidden)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The number of this combination among those of the profiles in `mentioned`.
    #[doc(hidden)]
    pub const fn combination(self, mut mentioned: u64) -> usize {
        let (mut number, mut weight) = (0, 1);
        while mentioned != 0 {
            if self.0 >> mentioned.trailing_zeros() & 1 != 0 {
                number += weight;
            }
            (mentioned, weight) = (mentioned & (mentioned - 1), weight * 2);
        }
        number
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
