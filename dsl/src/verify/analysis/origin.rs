//! What a value may point to, or hold bits of the address of.

use smallvec::SmallVec;

use crate::module::ValueId;
use crate::verify::program::{FunctionId, VariableId};

/// How much can be said against a promise. Anything less than `Sure` only blocks a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// A value was computed from an address, or from a part of one.
    Trace,
    /// It cannot be ruled out.
    Maybe,
    /// Some path through the code has it.
    Sure,
    /// Every path that returns has it.
    Always,
}

/// How many loads away from a root an origin can be. This depth also stands for all beyond it.
pub(super) const DEEPEST: u8 = 2;

/// Some memory, as one call of a function sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    pub(super) root: Root,
    /// How many loads lead from the root to it. Only arguments and variables have a depth.
    pub(super) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    Argument(u32),
    /// The function's stack slot, or its copy of a `byval` argument.
    Local(ValueId),
    /// What one call in the function has allocated.
    Fresh(ValueId),
    /// In a summary, all that the function has allocated and handed out.
    Made,
    Variable(VariableId),
    /// Any constant that holds no address, such as a string.
    Literal,
    Function(FunctionId),
    Errno,
    Null,
    /// An integer that comes from no pointer.
    Number,
    /// Any memory that the function has not kept to itself.
    Unknown,
}

impl From<Root> for Origin {
    fn from(root: Root) -> Self {
        Self { root, depth: 0 }
    }
}

impl Origin {
    pub(super) fn argument(index: usize, depth: u8) -> Self {
        Self { root: Root::Argument(index as u32), depth }
    }

    /// What the pointers in this memory point to, if nothing else is known of them.
    pub(super) fn deeper(self) -> Self {
        match self.root {
            Root::Argument(_) | Root::Variable(_) => {
                Self { depth: DEEPEST.min(self.depth + 1), ..self }
            }
            Root::Made => self,
            _ => Root::Unknown.into(),
        }
    }

    /// Whether the memory comes into being during the call, so that all stores to it are known.
    pub(super) fn is_new(self) -> bool {
        matches!(self.root, Root::Local(_) | Root::Fresh(_))
    }
}

/// A set of origins, each with how certain it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Origins(SmallVec<[(Origin, Certainty); 2]>);

impl Origins {
    pub(super) fn of(origin: impl Into<Origin>, certainty: Certainty) -> Self {
        Self(smallvec::smallvec![(origin.into(), certainty)])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Origin, Certainty)> + Clone + '_ {
        self.0.iter().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, origin: Origin) -> bool {
        self.0.binary_search_by_key(&origin, |each| each.0).is_ok()
    }

    pub(super) fn certainty(&self, origin: Origin) -> Option<Certainty> {
        self.0.binary_search_by_key(&origin, |each| each.0).ok().map(|at| self.0[at].1)
    }

    /// Those that are not null.
    pub(super) fn objects(&self) -> impl Iterator<Item = (Origin, Certainty)> + Clone + '_ {
        self.iter().filter(|(origin, _)| origin.root != Root::Null)
    }

    /// Whether the set has changed.
    pub(super) fn insert(&mut self, origin: Origin, certainty: Certainty) -> bool {
        match self.0.binary_search_by_key(&origin, |each| each.0) {
            Ok(at) if self.0[at].1 >= certainty => return false,
            Ok(at) => self.0[at].1 = certainty,
            Err(at) => self.0.insert(at, (origin, certainty)),
        }
        true
    }

    /// Whether the set has changed.
    pub(super) fn add(&mut self, more: impl IntoIterator<Item = (Origin, Certainty)>) -> bool {
        more.into_iter().fold(false, |is_new, (origin, it)| self.insert(origin, it) | is_new)
    }

    /// The origins, none more certain than this.
    pub(super) fn at_most(&self, most: Certainty) -> impl Iterator<Item = (Origin, Certainty)> {
        self.iter().map(move |(origin, certainty)| (origin, certainty.min(most)))
    }
}

impl FromIterator<(Origin, Certainty)> for Origins {
    fn from_iter<T: IntoIterator<Item = (Origin, Certainty)>>(origins: T) -> Self {
        let mut set = Self::default();
        set.add(origins);
        set
    }
}

impl IntoIterator for Origins {
    type Item = (Origin, Certainty);
    type IntoIter = smallvec::IntoIter<[(Origin, Certainty); 2]>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
