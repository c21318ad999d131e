//! Runtime functions, with every name resolved and every attribute's value read.

use attrgen_runtime::function::{Attribute, Signature, Slot};

use crate::source::{Span, Spanned};

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// In the order of their names, so that moving a statement changes no bit.
    pub(crate) profiles: Vec<Profile>,
    pub(crate) own: Vec<OwnAttribute>,
    pub(crate) sets: Vec<Set>,
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) runtimes: Vec<Runtime>,
}

impl Tables {
    /// The bit that stands for a profile.
    pub(crate) fn profile(&self, name: &str) -> Option<u64> {
        self.profiles.iter().position(|profile| profile.name.value == name).map(|bit| 1 << bit)
    }

    /// The names of the profiles in a mask, with their bits.
    pub(crate) fn profiles_in(&self, mask: u64) -> impl Iterator<Item = (u64, &str)> {
        let named =
            self.profiles.iter().enumerate().map(|(bit, each)| (1 << bit, &*each.name.value));
        named.filter(move |(bit, _)| mask & bit != 0)
    }
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub(crate) name: Spanned<String>,
    pub(crate) docs: String,
}

/// An attribute that the project itself declares. LLVM sees a string attribute.
#[derive(Debug)]
pub(crate) struct OwnAttribute {
    pub(crate) name: Spanned<String>,
    pub(crate) docs: String,
    pub(crate) value: OwnValue,
    pub(crate) places: Vec<Place>,
}

#[derive(Debug)]
pub(crate) enum OwnValue {
    Flag,
    Int,
    Choice(Vec<Spanned<String>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Function,
    Parameter,
    Result,
}

impl Place {
    pub(crate) const ALL: [Self; 3] = [Self::Function, Self::Parameter, Self::Result];

    pub(crate) fn of(slot: Slot) -> Self {
        match slot {
            Slot::Function => Self::Function,
            Slot::Result => Self::Result,
            Slot::Parameter(_) => Self::Parameter,
        }
    }

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Function => "fn",
            Self::Parameter => "param",
            Self::Result => "ret",
        }
    }
}

/// An index into [`Tables::sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetId(pub(crate) usize);

#[derive(Debug)]
pub(crate) struct Set {
    pub(crate) statement: Span,
    pub(crate) name: Spanned<String>,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Leaf(Spanned<Leaf>),
    Set(Spanned<SetId>),
    If(Condition, Vec<Item>, Vec<Item>),
}

impl Item {
    pub(crate) fn attribute(attribute: Attribute, span: Span) -> Self {
        Self::Leaf(Spanned { value: Leaf::Llvm(attribute), span })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leaf {
    Llvm(Attribute),
    /// An index into [`Tables::own`], and the string attribute that stands for this value.
    Own(usize, Attribute),
    /// `allocsize` with words for arguments, which only a function can resolve. Each is a
    /// parameter's name or else the index that goes with it.
    AllocSize(Vec<(String, Option<String>)>),
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// A profile's bit; 0 for one that is unknown.
    Profile(u64),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(crate) fn holds(&self, profiles: u64) -> bool {
        match self {
            Self::Profile(bit) => profiles & bit != 0,
            Self::Not(inner) => !inner.holds(profiles),
            Self::All(parts) => parts.iter().all(|part| part.holds(profiles)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(profiles)),
        }
    }

    pub(crate) fn mentioned(&self) -> u64 {
        match self {
            Self::Profile(bit) => *bit,
            Self::Not(inner) => inner.mentioned(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().fold(0, |mask, part| mask | part.mentioned())
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Conflict {
    pub(crate) statement: Span,
    pub(crate) sides: [attrgen_runtime::function::__compiler::Pattern; 2],
}

#[derive(Debug)]
pub(crate) struct Runtime {
    pub(crate) statement: Span,
    pub(crate) name: Spanned<String>,
    pub(crate) docs: String,
    pub(crate) functions: Vec<Function>,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The statements whose `allow` comments count for it: its own, then those around it.
    pub(crate) statements: Vec<Span>,
    /// The `extend` statements that add to it.
    pub(crate) extensions: Vec<Span>,
    pub(crate) name: Spanned<String>,
    pub(crate) symbol: Spanned<String>,
    /// Its name in the Rust enum.
    pub(crate) variant: String,
    pub(crate) docs: String,
    pub(crate) signature: Signature,
    pub(crate) parameter_names: Vec<Option<String>>,
    /// In the order of `Slot::all`.
    pub(crate) slots: Vec<Listed>,
    /// A type could not be read, so nothing more is reported about it.
    pub(crate) is_broken: bool,
}

impl Function {
    pub(crate) fn slots(&self) -> impl Iterator<Item = (Slot, &Listed)> {
        Slot::all(self.parameter_names.len()).zip(&self.slots)
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<usize> {
        self.parameter_names.iter().position(|each| each.as_deref() == Some(name))
    }
}

/// What is written for one slot.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// The slot's type, or the function's name.
    pub(crate) span: Span,
    pub(crate) items: Vec<Item>,
}
