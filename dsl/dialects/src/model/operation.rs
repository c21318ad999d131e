//! An operation, as far as the operation table describes it.

use attrgen_tablegen::source::{Span, Spanned};

use super::condition::Bounds;
use super::item::Item;
use super::shape::{List, Rule, Variable};

#[derive(Debug)]
pub struct Operation {
    /// Its Rust name is the name of its speculation hook.
    pub item: Item,
    /// `arith.addi`
    pub name: String,
    /// Traits and interfaces in order, with lists flattened and bases added.
    pub traits: Vec<Trait>,
    /// `None` if the definition does not state them.
    pub effects: Option<Vec<Effect>>,
    /// Present if it is `ConstantLike` and has an attribute.
    pub constant: Option<Constant>,
    pub variables: Vec<Variable>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub struct Trait {
    /// As a definition writes it: `Commutative`. Empty for a condition on operands.
    pub name: String,
    pub is_interface: bool,
    /// The entry of the operation's own list that brought it, such as `Pure`.
    pub through: Spanned<String>,
    /// The traits that it depends on and that don't come before it.
    pub lacks: Vec<String>,
}

#[derive(Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub resource: String,
    pub target: EffectTarget,
    pub span: Span,
}

/// As the runtime's `EffectTarget`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectTarget {
    Anything,
    Operand(usize),
    Result(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speculation {
    NotSpeculatable,
    Speculatable,
    RecursivelySpeculatable,
    /// A hook answers.
    Conditional,
}

/// The attribute that a `ConstantLike` operation holds.
#[derive(Debug)]
pub struct Constant {
    pub span: Span,
    /// The argument's name.
    pub name: String,
    /// What the attribute and the result's type must be.
    pub holds: Bounds,
    pub gives: Bounds,
    /// Whether every such attribute has a type.
    pub is_typed: bool,
}

/// The names of the traits that have a meaning for attrgen.
impl Trait {
    pub const ALWAYS_SPECULATABLE: &str = "AlwaysSpeculatableImplTrait";
    pub const RECURSIVELY_SPECULATABLE: &str = "RecursivelySpeculatableImplTrait";
    pub const CONDITIONALLY_SPECULATABLE: &str = "ConditionallySpeculatable";
    pub const NO_MEMORY_EFFECT: &str = "NoMemoryEffect";
    pub const RECURSIVE_EFFECTS: &str = "RecursiveMemoryEffects";
    pub const MEMORY_INTERFACE: &str = "MemoryEffectOpInterface";
    pub const CONSTANT_LIKE: &str = "ConstantLike";
}

impl Operation {
    pub fn find(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|each| each.name == name)
    }

    pub fn list(&self, list: List) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(move |each| each.list == list)
    }

    /// The names of its interfaces, or of its other traits.
    pub fn names(&self, interfaces: bool) -> Vec<&str> {
        let mut names = Vec::new();
        for each in self.traits.iter().filter(|each| each.is_interface == interfaces) {
            if !each.name.is_empty() && !names.contains(&each.name.as_str()) {
                names.push(each.name.as_str());
            }
        }
        names
    }

    pub fn speculation(&self) -> Speculation {
        [
            (Trait::ALWAYS_SPECULATABLE, Speculation::Speculatable),
            (Trait::RECURSIVELY_SPECULATABLE, Speculation::RecursivelySpeculatable),
            (Trait::CONDITIONALLY_SPECULATABLE, Speculation::Conditional),
        ]
        .into_iter()
        .find(|(name, _)| self.find(name).is_some())
        .map_or(Speculation::NotSpeculatable, |(_, answer)| answer)
    }

    /// Its own effects, sorted and each once.
    pub fn distinct_effects(&self) -> Option<Vec<(EffectKind, &str)>> {
        let mut effects: Vec<_> =
            self.effects.as_ref()?.iter().map(|each| (each.kind, each.resource.as_str())).collect();
        effects.sort();
        effects.dedup();
        Some(effects)
    }

    /// Whether it has the effects of the operations in its regions too.
    pub fn has_recursive_effects(&self) -> bool {
        self.find(Trait::RECURSIVE_EFFECTS).is_some()
    }

    pub fn is_constant_like(&self) -> bool {
        self.find(Trait::CONSTANT_LIKE).is_some()
    }

    pub fn is_pure(&self) -> bool {
        self.speculation() == Speculation::Speculatable
            && !self.has_recursive_effects()
            && self.effects.as_ref().is_some_and(Vec::is_empty)
    }
}
