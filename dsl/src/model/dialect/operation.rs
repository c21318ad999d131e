//! What the operation table says of an operation.

use super::{Condition, Item};
use crate::sort::sort_by;
use crate::source::{Span, Spanned};

#[derive(Debug)]
pub(crate) struct Operation {
    /// Its Rust name is that of its speculation hook.
    pub(crate) item: Item,
    /// `arith.addi`
    pub(crate) name: String,
    /// Traits and interfaces in order, with lists flattened and bases added.
    pub(crate) traits: Vec<Trait>,
    /// `None` if the definition does not state them.
    pub(crate) effects: Option<Vec<Effect>>,
    /// Present if it is `ConstantLike` and has an attribute.
    pub(crate) constant: Option<Constant>,
}

#[derive(Debug)]
pub(crate) struct Trait {
    /// As a definition writes it: `Commutative`. Empty for a condition on operands.
    pub(crate) name: String,
    pub(crate) is_interface: bool,
    /// The entry of the operation's own list that brought it, such as `Pure`.
    pub(crate) through: Spanned<String>,
    /// The traits that it depends on and that don't come before it.
    pub(crate) lacks: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Effect {
    pub(crate) kind: EffectKind,
    pub(crate) resource: String,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speculation {
    NotSpeculatable,
    Speculatable,
    RecursivelySpeculatable,
    /// A hook answers.
    Conditional,
}

/// The attribute that a `ConstantLike` operation holds.
#[derive(Debug)]
pub(crate) struct Constant {
    pub(crate) span: Span,
    /// The argument's name.
    pub(crate) name: String,
    /// What the attribute and the result's type must be, as far as that is known without C++.
    pub(crate) holds: Condition,
    pub(crate) gives: Condition,
    /// Whether every such attribute has a type.
    pub(crate) is_typed: bool,
}

impl Trait {
    pub(crate) const ALWAYS_SPECULATABLE: &str = "AlwaysSpeculatableImplTrait";
    pub(crate) const RECURSIVELY_SPECULATABLE: &str = "RecursivelySpeculatableImplTrait";
    pub(crate) const NO_MEMORY_EFFECT: &str = "NoMemoryEffect";
}

impl Operation {
    pub(crate) fn find(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|each| each.name == name)
    }

    /// The names of its interfaces, or of its other traits.
    pub(crate) fn names(&self, interfaces: bool) -> Vec<&str> {
        let mut names = Vec::new();
        for each in self.traits.iter().filter(|each| each.is_interface == interfaces) {
            if !each.name.is_empty() && !names.contains(&each.name.as_str()) {
                names.push(each.name.as_str());
            }
        }
        names
    }

    pub(crate) fn speculation(&self) -> Speculation {
        [
            (Trait::ALWAYS_SPECULATABLE, Speculation::Speculatable),
            (Trait::RECURSIVELY_SPECULATABLE, Speculation::RecursivelySpeculatable),
            ("ConditionallySpeculatable", Speculation::Conditional),
        ]
        .into_iter()
        .find(|(name, _)| self.find(name).is_some())
        .map_or(Speculation::NotSpeculatable, |(_, answer)| answer)
    }

    /// Its own effects, sorted and each once.
    pub(crate) fn distinct_effects(&self) -> Option<Vec<(EffectKind, &str)>> {
        let mut effects: Vec<_> =
            self.effects.as_ref()?.iter().map(|each| (each.kind, each.resource.as_str())).collect();
        sort_by(&mut effects, Ord::cmp);
        effects.dedup();
        Some(effects)
    }

    /// Whether it has the effects of the operations in its regions too.
    pub(crate) fn has_recursive_effects(&self) -> bool {
        self.find("RecursiveMemoryEffects").is_some()
    }

    pub(crate) fn is_pure(&self) -> bool {
        self.speculation() == Speculation::Speculatable
            && !self.has_recursive_effects()
            && self.effects.as_ref().is_some_and(Vec::is_empty)
    }
}
