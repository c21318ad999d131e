//! Runtime functions, with every name resolved and every attribute's value read.

use std::sync::Arc;

use attrgen_runtime_function::__compiler::{PRIVATE, Pattern};
use attrgen_runtime_function::{Attribute, Signature, Slot, Type};
use attrgen_tablegen::source::{Span, Spanned};

use super::conditions::{Condition, Tests};
use super::types::{Aggregate, Alias};

#[derive(Debug, Default)]
pub struct Tables {
    /// In the order of their names, so that moving a statement changes no bit.
    pub profiles: Vec<Profile>,
    pub tests: Tests,
    pub own: Vec<OwnAttribute>,
    pub sets: Vec<Set>,
    pub conflicts: Vec<Conflict>,
    pub withouts: Vec<Without>,
    pub aliases: Vec<Alias>,
    /// Each comes after those that it holds.
    pub aggregates: Vec<Aggregate>,
    pub runtimes: Vec<Runtime>,
    /// Whether it was read from a module, whose types are already those of one target's ABI.
    pub is_lowered: bool,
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

/// An attribute that the project itself declares. LLVM sees a string attribute, unless it is private.
#[derive(Debug)]
pub struct OwnAttribute {
    pub statement: Span,
    pub name: Spanned<String>,
    pub docs: String,
    pub is_private: bool,
    pub value: OwnValue,
    pub places: Vec<Place>,
}

impl OwnAttribute {
    /// The key of the string attribute that stands for it. Each choice of a list has its own.
    pub fn key(&self, choice: Option<&str>) -> String {
        let start = if self.is_private { PRIVATE.to_string() } else { String::new() };
        start + &self.name.value + &choice.map(|choice| format!("({choice})")).unwrap_or_default()
    }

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

/// An index into [`Tables::sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(pub usize);

#[derive(Debug)]
pub struct Set {
    pub statement: Span,
    pub name: Spanned<String>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Leaf(Spanned<Leaf>),
    Set(Spanned<SetId>),
    If(Condition, Vec<Item>, Vec<Item>),
    /// Takes kinds away from the items before it on a slot. Each is an index into [`Tables::withouts`].
    Without(Vec<usize>),
}

impl Item {
    pub fn attribute(attribute: Attribute, span: Span) -> Self {
        Self::Leaf(Spanned { value: Leaf::Llvm(attribute), span })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaf {
    Llvm(Attribute),
    /// An index into [`Tables::own`], and the string attribute that stands for this value.
    Own(usize, Attribute),
    /// `thread_local` or `constant`.
    Storage(Attribute),
    /// `allocsize` with words for arguments, which only a function can resolve. Each is a
    /// parameter's name or else the index that goes with it.
    AllocSize(Vec<(String, Option<String>)>),
}

#[derive(Debug)]
pub struct Conflict {
    pub statement: Span,
    pub sides: [Pattern; 2],
}

/// One word after the `without` of an `extend`.
#[derive(Debug)]
pub struct Without {
    pub statement: Span,
    pub span: Span,
    /// It stands for all that match any of these.
    pub patterns: Arc<[Pattern]>,
}

#[derive(Debug)]
pub struct Runtime {
    pub statement: Span,
    pub name: Spanned<String>,
    pub docs: String,
    pub functions: Vec<Function>,
    /// Each is a row without parameters, whose result is the variable's type.
    pub variables: Vec<Function>,
}

impl Runtime {
    /// The functions, and then the variables.
    pub fn rows(&self) -> impl Iterator<Item = &Function> + Clone {
        self.functions.iter().chain(&self.variables)
    }
}

/// For each variant of the enum that lists some rows, the positions of its own.
pub fn variants(rows: &[Function]) -> Vec<Vec<usize>> {
    let mut variants = vec![Vec::new(); rows.len()];
    for (position, row) in rows.iter().enumerate() {
        variants[row.shares.unwrap_or(position)].push(position);
    }
    variants.retain(|positions| !positions.is_empty());
    variants
}

#[derive(Clone, Debug)]
pub struct Function {
    /// The statements whose `allow` comments count for it: its own, then those around it.
    pub statements: Vec<Span>,
    /// The `extend` statements that add to it.
    pub extensions: Vec<Span>,
    pub name: Spanned<String>,
    pub symbol: Spanned<String>,
    /// Its name in the Rust enum.
    pub variant: String,
    pub docs: String,
    pub signature: Signature,
    pub parameter_names: Vec<Option<String>>,
    /// In the order of `Slot::all`.
    pub slots: Vec<Listed>,
    pub when: Option<Spanned<Condition>>,
    /// The position of an earlier row, if this one has the same variant.
    pub shares: Option<usize>,
    pub is_variable: bool,
    /// A type or a condition could not be read, so nothing more is reported about it.
    pub is_broken: bool,
}

impl Function {
    pub fn slots(&self) -> impl Iterator<Item = (Slot, &Listed)> {
        Slot::all(self.parameter_names.len()).zip(&self.slots)
    }

    /// The symbol of its thunk, if it passes a struct or a union and has no `...`.
    pub fn thunk(&self) -> Option<String> {
        let has_aggregate = self.signature.types().any(|(_, ty)| matches!(ty, Type::Aggregate(_)));
        let is_wrapped =
            has_aggregate && !self.signature.is_variadic && !self.symbol.value.starts_with("llvm.");
        is_wrapped.then(|| format!("{}.thunk", self.symbol.value))
    }

    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.parameter_names.iter().position(|each| each.as_deref() == Some(name))
    }
}

/// What is written for one slot.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The slot's type, or the function's name.
    pub span: Span,
    pub items: Vec<Item>,
}
