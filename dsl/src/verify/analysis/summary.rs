//! What a caller needs to know of a function: where it puts pointers, how it can end, and its
//! effects.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::fixed_point::Summary;
use super::origin::{ByOrigin, Certainty, Origins};
use crate::module::ValueId;
use crate::verify::program::FunctionId;

/// A function as it is called in one way. It is an index into the nodes of the call graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(super) usize);

/// Where a function puts pointers.
#[derive(Clone, Debug, Default)]
pub(super) struct Flows {
    pub(super) returned: Origins,
    /// What it stores in each piece of memory that outlives the call.
    pub(super) stored: ByOrigin,
}

impl Summary for Flows {
    fn absorb(&mut self, other: Self) -> bool {
        let mut is_new = self.returned.add(other.returned);
        for (into, origins) in other.stored {
            is_new |= self.stored.entry(into).or_default().add(origins);
        }
        is_new
    }
}

bitflags::bitflags! {
    /// The ways in which a call can end. With none of them, it aborts or runs for ever.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Exits: u8 {
        const RETURN = 1;
        /// It can return without the help of unknown code, which might never come back.
        const KNOWN_RETURN = 2;
        const THROW = 4;
        const UNWIND = 8;

        const RETURNS = Self::RETURN.bits() | Self::KNOWN_RETURN.bits();
        const UNWINDS = Self::THROW.bits() | Self::UNWIND.bits();
    }
}

impl Summary for Exits {
    fn absorb(&mut self, other: Self) -> bool {
        let is_new = !self.contains(other);
        *self |= other;
        is_new
    }
}

/// How a call ends after it has had an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Exit {
    Return,
    /// It unwinds from a throw that is in the modules.
    Throw,
    /// It unwinds if unknown code throws.
    Unwind,
    /// It aborts, or runs for ever.
    Never,
}

impl Exits {
    pub(super) fn each(self) -> impl Iterator<Item = Exit> {
        let all = [
            (self.contains(Self::RETURN), Exit::Return),
            (self.contains(Self::THROW), Exit::Throw),
            (self.contains(Self::UNWIND), Exit::Unwind),
            (self.is_empty(), Exit::Never),
        ];
        all.into_iter().filter_map(|(is_possible, exit)| is_possible.then_some(exit))
    }
}

/// Whose memory an effect is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    /// What an argument points to, or at a greater depth what the pointers there do.
    Argument {
        index: u32,
        depth: u8,
    },
    /// A variable that the table declares.
    Declared,
    /// The runtime's own globals, what they point to, and what it allocates.
    Own,
    /// What the call has allocated and hands out.
    Made,
    Constant,
    Errno,
    /// Memory that may be the runtime's or its caller's.
    Elsewhere,
}

/// What a function may return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Returned {
    /// This argument, unchanged.
    Argument(u32),
    /// Something that is none of its arguments.
    Other,
    /// Null.
    Null,
    /// Null, if this argument is.
    NullLike(u32),
}

/// Where several are equally certain, a witness shows the first in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Effect {
    Write(Place),
    Read(Place),
    Free(Place),
    /// It stores a pointer to `value`, which is an argument or lies behind one.
    Keep {
        value: Place,
        into: Place,
    },
    /// It returns a pointer to memory that is not new.
    Give(Place),
    /// It acts on an address as a number, by comparing it or by using it as an index.
    Observe(Place),
    /// It only tests whether an address is null.
    TestNull(Place),
    Synchronise,
    Unwind,
    /// It may not come back.
    Stall,
    /// It reaches a `ret`.
    Return,
    Returns(Returned),
    /// It calls the watched function with this number.
    Reach(usize),
    /// That function may have been inlined here, and no debug information would show it.
    MayHaveInlined(usize),
    /// It calls this function, from a cycle that the function is on.
    Reenter(FunctionId),
    /// It runs unknown code, which may call any function.
    CallBack,
}

impl Effect {
    /// The memory that it is on, or the pointer that it is about.
    pub(crate) fn place(self) -> Option<Place> {
        match self {
            Self::Write(place) | Self::Read(place) | Self::Free(place) | Self::Give(place) => {
                Some(place)
            }
            Self::Observe(place) | Self::TestNull(place) | Self::Keep { value: place, .. } => {
                Some(place)
            }
            _ => None,
        }
    }
}

/// An effect, and how the call ends after it.
pub(crate) type Fact = (Effect, Exit);

/// Why a function has an effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evidence {
    pub(crate) certainty: Certainty,
    /// The instruction, unless the function has no body.
    pub(crate) at: Option<ValueId>,
    /// If that is a call, the callee and its own fact.
    pub(crate) inside: Option<(NodeId, Fact)>,
}

/// All the effects of a function, each with the best evidence for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects(IndexMap<Fact, Evidence, FxBuildHasher>);

impl Effects {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Fact, &Evidence)> + Clone {
        self.0.iter().map(|(&fact, evidence)| (fact, evidence))
    }

    pub(crate) fn evidence(&self, fact: Fact) -> Option<&Evidence> {
        self.0.get(&fact)
    }

    /// Evidence is only replaced by better, so following it never leads in a circle.
    pub(super) fn insert(&mut self, fact: Fact, evidence: Evidence) -> bool {
        let is_better = self.0.get(&fact).is_none_or(|old| old.certainty < evidence.certainty);
        if is_better {
            self.0.insert(fact, evidence);
        }
        is_better
    }

    /// Adds an effect once for each way in which the call can end after it.
    pub(super) fn record(&mut self, effect: Effect, exits: Exits, evidence: Evidence) {
        for exit in exits.each() {
            // An exception that is caught is no effect.
            if effect != Effect::Unwind || matches!(exit, Exit::Throw | Exit::Unwind) {
                let most = if exit == Exit::Return { Certainty::Always } else { Certainty::Sure };
                let certainty = evidence.certainty.clamp(Certainty::Maybe, most);
                self.insert((effect, exit), Evidence { certainty, ..evidence });
            }
        }
    }
}

impl Summary for Effects {
    fn absorb(&mut self, other: Self) -> bool {
        other.0.into_iter().fold(false, |is_new, (fact, it)| self.insert(fact, it) | is_new)
    }
}
