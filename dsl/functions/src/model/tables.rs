//! All that a file says of its runtimes, with every name resolved and every attribute's value read.

use std::sync::Arc;

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Attribute, Kind, Slot};
use attrgen_tablegen::source::{FileId, Span, Spanned};

use super::Conflicts;
use super::conditions::{Condition, Tests};
use super::items::Item;
use super::rows::Runtime;
use super::types::{Aggregate, Alias};

#[derive(Debug, Default)]
pub struct Tables {
    /// In the order of their names, so that moving a statement changes no bit.
    pub profiles: Vec<Profile>,
    pub tests: Tests,
    pub own: Vec<OwnAttribute>,
    pub sets: Vec<Set>,
    pub conflicts: Conflicts,
    pub withouts: Vec<Without>,
    pub aliases: Vec<Alias>,
    /// Each comes after those that it holds.
    pub aggregates: Vec<Aggregate>,
    pub runtimes: Vec<Runtime>,
    /// The functions whose calls `verify` takes to have no effect.
    pub trusted: Vec<Spanned<String>>,
}

impl Tables {
    /// The bit that stands for a profile.
    pub fn profile(&self, name: &str) -> Option<u64> {
        self.profiles.iter().position(|profile| profile.name.value == name).map(|bit| 1 << bit)
    }

    /// The names of the profiles in a mask, with their bits.
    pub fn profiles_in(&self, mask: u64) -> impl Iterator<Item = (u64, &str)> {
        let named =
            self.profiles.iter().enumerate().map(|(bit, each)| (1 << bit, &*each.name.value));
        named.filter(move |(bit, _)| mask & bit != 0)
    }

    /// A condition as a definition spells it.
    pub fn spelt(&self, condition: &Condition) -> String {
        condition.spelt(&|bit| match self.tests.list.iter().find(|test| test.bit == bit) {
            Some(test) => format!("{} = \"{}\"", test.key, test.value),
            None => self.profiles_in(bit).map(|(_, name)| name).collect(),
        })
    }
}

#[derive(Debug)]
pub struct Profile {
    pub name: Spanned<String>,
    pub docs: String,
}

/// An attribute that the project itself declares. LLVM sees a string attribute, unless it is
/// private.
#[derive(Debug)]
pub struct OwnAttribute {
    pub statement: Span,
    pub name: Spanned<String>,
    pub docs: String,
    pub is_private: bool,
    pub value: OwnValue,
    pub places: Vec<Place>,
    /// The functions that a row without this attribute promises not to reach.
    pub reaches: Vec<Spanned<String>>,
}

impl OwnAttribute {
    /// The kind of the attributes that stand for it.
    pub fn kind(&self) -> Kind {
        if self.is_private { Kind::Private } else { Kind::String }
    }

    /// The attribute that stands for it with a value, which is empty for a flag.
    pub fn attribute(&self, value: &str) -> Attribute {
        let (key, value) = match self.value {
            OwnValue::Choices(_) => (self.key(Some(value)), ""),
            _ => (self.key(None), value),
        };
        if self.is_private { Attribute::private(key, value) } else { Attribute::string(key, value) }
    }

    /// What matches it with any value.
    pub fn patterns(&self) -> Vec<Pattern> {
        self.keys().into_iter().map(|key| Pattern::Key(self.kind(), key)).collect()
    }

    /// Each choice of a list has a key of its own.
    fn key(&self, choice: Option<&str>) -> String {
        self.name.value.clone() + &choice.map(|choice| format!("({choice})")).unwrap_or_default()
    }

    /// The keys of the attributes that stand for it.
    pub fn keys(&self) -> Vec<String> {
        match &self.value {
            OwnValue::Choices(choices) => {
                choices.iter().map(|choice| self.key(Some(&choice.value))).collect()
            }
            _ => vec![self.key(None)],
        }
    }

    pub fn choices(&self) -> &[Spanned<String>] {
        match &self.value {
            OwnValue::Choice(choices) | OwnValue::Choices(choices) => choices,
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub enum OwnValue {
    Flag,
    Int,
    String,
    /// One of these.
    Choice(Vec<Spanned<String>>),
    /// Any number of these.
    Choices(Vec<Spanned<String>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Function,
    Parameter,
    Result,
}

impl Place {
    pub const ALL: [Self; 3] = [Self::Function, Self::Parameter, Self::Result];

    pub fn of(slot: Slot) -> Self {
        match slot {
            Slot::Function => Self::Function,
            Slot::Result => Self::Result,
            Slot::Parameter(_) => Self::Parameter,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Function => "fn",
            Self::Parameter => "param",
            Self::Result => "ret",
        }
    }
}

#[derive(Debug)]
pub struct Set {
    pub statement: Span,
    pub name: Spanned<String>,
    pub items: Vec<Item>,
}

/// One word after the `without` of an `extend`.
#[derive(Debug)]
pub struct Without {
    pub statement: Span,
    pub span: Span,
    /// It stands for all that match any of these.
    pub patterns: Arc<[Pattern]>,
    /// The files whose `extend`s it takes nothing from: its own, and those that include that.
    pub spared: Arc<[FileId]>,
}
