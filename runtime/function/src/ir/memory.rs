//! The values of `memory(…)` and `captures(…)`.

/// What a function may do to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// `none`
    None,
    /// `read`
    Read,
    /// `write`
    Write,
    /// `readwrite`
    ReadWrite,
}

impl Access {
    pub(crate) const ALL: [(Self, &'static str); 4] = [
        (Self::None, "none"),
        (Self::Read, "read"),
        (Self::Write, "write"),
        (Self::ReadWrite, "readwrite"),
    ];

    /// Whether it may read.
    pub fn reads(self) -> bool {
        self as u8 & 1 != 0
    }

    /// Whether it may write.
    pub fn writes(self) -> bool {
        self as u8 & 2 != 0
    }

    fn from_bits(bits: u16) -> Self {
        Self::ALL[usize::from(bits & 3)].0
    }

    fn union(self, other: Self) -> Self {
        Self::from_bits(self as u16 | other as u16)
    }
}

/// A part of memory that `memory(…)` tells from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Location {
    /// `argmem`
    Arguments,
    /// `inaccessiblemem`
    Inaccessible,
    /// `errnomem`
    Errno,
    /// All that has no name of its own.
    Other,
    /// `target_mem0`
    Target0,
    /// `target_mem1`
    Target1,
}

impl Location {
    pub(crate) const NAMED: [(Self, &'static str); 5] = [
        (Self::Arguments, "argmem"),
        (Self::Inaccessible, "inaccessiblemem"),
        (Self::Errno, "errnomem"),
        (Self::Target0, "target_mem0"),
        (Self::Target1, "target_mem1"),
    ];
}

/// The value of `memory(…)`: an [`Access`] for each [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory(pub(crate) u16);

impl Memory {
    /// The same access everywhere.
    pub const fn everywhere(access: Access) -> Self {
        Self(0x555 * access as u16)
    }

    /// This, with another access to one location.
    #[must_use]
    pub const fn with(self, location: Location, access: Access) -> Self {
        let shift = 2 * location as u16;
        Self(self.0 & !(3 << shift) | (access as u16) << shift)
    }

    /// The access to one location.
    pub fn at(self, location: Location) -> Access {
        Access::from_bits(self.0 >> (2 * location as u16))
    }

    /// The accesses to all locations together.
    pub fn anywhere(self) -> Access {
        Location::NAMED
            .iter()
            .fold(self.at(Location::Other), |all, &(location, _)| all.union(self.at(location)))
    }

    /// What both allow.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// What either allows.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The strongest promise that this implies and an LLVM version can spell.
    pub(crate) fn weakened(mut self, llvm: u32) -> Self {
        let mut other = self.at(Location::Other);
        if llvm >= 22 {
            return self;
        }
        // Target state counted as inaccessible memory before it had a name.
        for target in [self.at(Location::Target0), self.at(Location::Target1)] {
            if other.union(target) != other {
                let inaccessible = self.at(Location::Inaccessible).union(target);
                self = self.with(Location::Inaccessible, inaccessible);
            }
        }
        if llvm < 21 {
            other = other.union(self.at(Location::Errno));
            self = self.with(Location::Other, other).with(Location::Errno, other);
        }
        self.with(Location::Target0, other).with(Location::Target1, other)
    }

    pub(crate) fn encoding(self, llvm: u32) -> u64 {
        let bits = u64::from(self.weakened(llvm).0);
        match llvm {
            22.. => bits,
            21 => bits & 0xFF,
            _ => bits & 0x3F,
        }
    }
}

/// The value of `captures(…)`: what of a pointer may escape through the result, and otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    pub(crate) other: u8,
    pub(crate) result: u8,
}

impl Captures {
    /// `captures(none)`
    pub const NONE: Self = Self { other: 0, result: 0 };

    /// Each component includes the one before it.
    pub(crate) const COMPONENTS: [(u8, &'static str); 4] =
        [(1, "address_is_null"), (3, "address"), (4, "read_provenance"), (12, "provenance")];

    /// Whether the whole pointer may be returned.
    pub fn may_return(self) -> bool {
        self.result == 15
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { other: self.other & other.other, result: self.result & other.result }
    }
}
