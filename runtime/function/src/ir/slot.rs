//! The places of a function that attributes stand on.

/// What an attribute stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// The function itself.
    Function,
    /// Its result.
    Result,
    /// A parameter, counted from 0.
    Parameter(usize),
}

impl Slot {
    /// The slots of a function with this many parameters.
    pub fn all(parameters: usize) -> impl Iterator<Item = Self> + Clone {
        [Self::Function, Self::Result].into_iter().chain((0..parameters).map(Self::Parameter))
    }

    /// Its position in [`all`](Self::all).
    pub const fn position(self) -> usize {
        match self {
            Self::Function => 0,
            Self::Result => 1,
            Self::Parameter(index) => index.saturating_add(2),
        }
    }
}
