//! The values of `memory(…)` and `captures(…)`.

use core::fmt;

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
    pub(super) const ALL: [(Self, &'static str); 4] = [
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
    pub(super) const NAMED: [(Self, &'static str); 5] = [
        (Self::Arguments, "argmem"),
        (Self::Inaccessible, "inaccessiblemem"),
        (Self::Errno, "errnomem"),
        (Self::Target0, "target_mem0"),
        (Self::Target1, "target_mem1"),
    ];
}

/// The value of `memory(…)`: an [`Access`] for each [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory(u16);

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
    pub(super) fn weakened(mut self, llvm: u32) -> Self {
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

    pub(super) fn encoding(self, llvm: u32) -> u64 {
        let bits = u64::from(self.weakened(llvm).0);
        match llvm {
            22.. => bits,
            21 => bits & 0xFF,
            _ => bits & 0x3F,
        }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |access: Access| Access::ALL[access as usize].1;
        let other = self.at(Location::Other);
        let mut separator = "";
        if other != Access::None || self.0 == 0 {
            f.write_str(name(other))?;
            separator = ", ";
        }
        for (location, word) in Location::NAMED {
            if self.at(location) != other {
                write!(f, "{separator}{word}: {}", name(self.at(location)))?;
                separator = ", ";
            }
        }
        Ok(())
    }
}

/// The value of `captures(…)`: what of a pointer may escape through the result, and otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    pub(super) other: u8,
    pub(super) result: u8,
}

impl Captures {
    /// `captures(none)`
    pub const NONE: Self = Self { other: 0, result: 0 };

    /// Each component includes the one before it.
    pub(super) const COMPONENTS: [(u8, &'static str); 4] =
        [(1, "address_is_null"), (3, "address"), (4, "read_provenance"), (12, "provenance")];

    /// Whether the whole pointer may be returned.
    pub fn may_return(self) -> bool {
        self.result == 15
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self { other: self.other & other.other, result: self.result & other.result }
    }
}

impl fmt::Display for Captures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let components = |f: &mut fmt::Formatter<'_>, bits: u8| {
            let name =
                |bits: u8| Self::COMPONENTS.iter().find(|row| row.0 == bits).map(|row| row.1);
            match (name(bits & 3), name(bits & 12)) {
                (Some(address), Some(provenance)) => write!(f, "{address}, {provenance}"),
                (address, provenance) => f.write_str(address.or(provenance).unwrap_or("none")),
            }
        };
        if self.other != 0 || self.other == self.result {
            components(f, self.other)?;
        }
        if self.other != self.result {
            f.write_str(if self.other == 0 { "ret: " } else { ", ret: " })?;
            components(f, self.result)?;
        }
        Ok(())
    }
}
