//! What a value may point to, or hold bits of the address of.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::module::ValueId;
use crate::verify::program::{FunctionId, VariableId};

/// How strong the evidence against a promise is. Anything less than `Sure` only blocks a proof.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) root: Root,
    /// How many loads lead from the root to it. Only arguments and variables have a depth.
    pub(super) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Any constant table of functions.
    Vtable,
    Function(FunctionId),
    Errno,
    Null,
    /// An integer that comes from no pointer.
    Number,
    /// Any memory but what is private to this call.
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

/// An origin and its certainty in one word. Comparing these is most of the analysis's work.
///
/// From the top, it has the sort of root, the root's index, the depth and the certainty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Member(u64);

impl Member {
    fn new(Origin { root, depth }: Origin, certainty: Certainty) -> Self {
        let (sort, index): (u64, u32) = match root {
            Root::Argument(index) => (0, index),
            Root::Local(ValueId(index)) => (1, index),
            Root::Fresh(ValueId(index)) => (2, index),
            Root::Made => (3, 0),
            Root::Variable(VariableId(index)) => (4, index),
            Root::Literal => (5, 0),
            Root::Function(FunctionId(index)) => (6, index),
            Root::Errno => (7, 0),
            Root::Null => (8, 0),
            Root::Number => (9, 0),
            Root::Vtable => (10, 0),
            Root::Unknown => (11, 0),
        };
        Self(sort << 48 | u64::from(index) << 16 | u64::from(depth) << 8 | certainty as u64)
    }

    /// The bits that identify the origin, without the certainty.
    fn key(self) -> u64 {
        self.0 >> 8
    }

    fn unpack(self) -> (Origin, Certainty) {
        use Certainty::{Always, Maybe, Sure, Trace};
        let index = (self.0 >> 16) as u32;
        let root = match self.0 >> 48 {
            0 => Root::Argument(index),
            1 => Root::Local(ValueId(index)),
            2 => Root::Fresh(ValueId(index)),
            3 => Root::Made,
            4 => Root::Variable(VariableId(index)),
            5 => Root::Literal,
            6 => Root::Function(FunctionId(index)),
            7 => Root::Errno,
            8 => Root::Null,
            9 => Root::Number,
            10 => Root::Vtable,
            _ => Root::Unknown,
        };
        (
            Origin { root, depth: self.key() as u8 },
            [Trace, Maybe, Sure, Always][self.0 as usize & 3],
        )
    }
}

/// A set of origins for each of some pieces of memory.
pub(super) type ByOrigin = IndexMap<Origin, Origins, FxBuildHasher>;

/// A set of origins, each with how certain it is.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Origins(SmallVec<[Member; 4]>);

impl Clone for Origins {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Origins {
    pub(super) fn of(origin: impl Into<Origin>, certainty: Certainty) -> Self {
        Self(SmallVec::from_slice(&[Member::new(origin.into(), certainty)]))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Origin, Certainty)> + Clone + '_ {
        self.0.iter().map(|member| member.unpack())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn certainty(&self, origin: Origin) -> Option<Certainty> {
        let at = self.find(Member::new(origin, Certainty::Trace)).ok()?;
        Some(self.0[at].unpack().1)
    }

    /// Those that are not null.
    pub(super) fn objects(&self) -> impl Iterator<Item = (Origin, Certainty)> + Clone + '_ {
        self.iter().filter(|(origin, _)| origin.root != Root::Null)
    }

    /// Whether the set has changed.
    pub(super) fn insert(&mut self, origin: Origin, certainty: Certainty) -> bool {
        let member = Member::new(origin, certainty);
        match self.find(member) {
            Ok(at) if self.0[at] >= member => return false,
            Ok(at) => self.0[at] = member,
            Err(at) if at == self.0.len() => self.0.push(member),
            Err(at) => self.0.insert(at, member),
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

    /// Members mostly come in order, from another set.
    fn find(&self, member: Member) -> Result<usize, usize> {
        match self.0.last() {
            Some(last) if last.key() >= member.key() => {
                self.0.binary_search_by_key(&member.key(), |each| each.key())
            }
            _ => Err(self.0.len()),
        }
    }
}

impl IntoIterator for Origins {
    type Item = (Origin, Certainty);
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(self.0.into_iter())
    }
}

pub(super) struct IntoIter(smallvec::IntoIter<[Member; 4]>);

impl Iterator for IntoIter {
    type Item = (Origin, Certainty);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(Member::unpack)
    }
}

impl FromIterator<(Origin, Certainty)> for Origins {
    fn from_iter<T: IntoIterator<Item = (Origin, Certainty)>>(origins: T) -> Self {
        let mut set = Self::default();
        set.add(origins);
        set
    }
}
