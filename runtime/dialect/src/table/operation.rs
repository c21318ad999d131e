//! A row of the operation table: what may be asked of an operation without any IR.

use attrgen_speculatability::Speculatability;

use super::argument::{Arguments, List};
use crate::{Argument, Attribute, Constraint, Rule, Type};

/// What is known of one operation.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    name: &'static str,
    summary: &'static str,
    traits: &'static [&'static str],
    interfaces: &'static [&'static str],
    speculation: Speculation,
    effects: Option<&'static [Effect]>,
    /// Empty if each of `effects` is on [`EffectTarget::Anything`].
    targeted_effects: &'static [(Effect, EffectTarget)],
    recursive_effects: bool,
    arguments: Arguments,
    rules: &'static [Rule],
    pub(crate) constant: Option<ConstantRule>,
}

#[derive(Clone, Copy, Debug)]
enum Speculation {
    Fixed(Speculatability),
    Conditional(fn(&[Option<Attribute>]) -> Speculatability),
}

/// What a `ConstantLike` operation holds and gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstantRule {
    pub(crate) attribute: &'static str,
    /// What fails these tests breaks a constraint.
    pub(crate) necessary: Tests,
    /// What passes these meets every constraint.
    pub(crate) sufficient: Tests,
}

/// A test of the attribute, and one of the result's type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tests {
    pub(crate) holds: fn(&Attribute) -> bool,
    pub(crate) gives: fn(&Type) -> bool,
}

/// For generated code.
#[doc(hidden)]
impl Operation {
    /// An operation that is not speculatable and has unknown effects.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        traits: &'static [&'static str],
        interfaces: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            summary,
            traits,
            interfaces,
            speculation: Speculation::Fixed(Speculatability::NotSpeculatable),
            effects: None,
            targeted_effects: &[],
            recursive_effects: false,
            arguments: Arguments::NONE,
            rules: &[],
            constant: None,
        }
    }

    pub const fn with_speculatability(mut self, answer: Speculatability) -> Self {
        self.speculation = Speculation::Fixed(answer);
        self
    }

    pub const fn with_speculation_hook(
        mut self,
        hook: fn(&[Option<Attribute>]) -> Speculatability,
    ) -> Self {
        self.speculation = Speculation::Conditional(hook);
        self
    }

    /// For an operation whose speculation hook exists only in C++. It counts as not speculatable.
    pub const fn with_unknown_speculatability(self) -> Self {
        self.with_speculation_hook(|_| Speculatability::NotSpeculatable)
    }

    pub const fn with_effects(mut self, effects: &'static [Effect]) -> Self {
        self.effects = Some(effects);
        self
    }

    pub const fn with_targets(mut self, effects: &'static [(Effect, EffectTarget)]) -> Self {
        self.targeted_effects = effects;
        self
    }

    pub const fn with_arguments(
        mut self,
        names: &'static str,
        words: &'static [u32],
        constraints: &'static [Constraint],
    ) -> Self {
        self.arguments = Arguments { names, words, constraints };
        self
    }

    pub const fn with_rules(mut self, rules: &'static [Rule]) -> Self {
        self.rules = rules;
        self
    }

    pub const fn with_recursive_effects(mut self) -> Self {
        self.recursive_effects = true;
        self
    }

    /// Makes it `ConstantLike`. The arguments name its attribute, test that attribute, and test the
    /// type of its result.
    pub const fn with_constant(
        mut self,
        attribute: &'static str,
        holds: fn(&Attribute) -> bool,
        gives: fn(&Type) -> bool,
    ) -> Self {
        let tests = Tests { holds, gives };
        self.constant = Some(ConstantRule { attribute, necessary: tests, sufficient: tests });
        self
    }

    /// Adds stricter tests. A constant that passes these is surely valid. If it passes only those
    /// of `with_constant`, only C++ can judge it.
    pub const fn only_sure_of(
        mut self,
        holds: fn(&Attribute) -> bool,
        gives: fn(&Type) -> bool,
    ) -> Self {
        if let Some(rule) = &mut self.constant {
            rule.sufficient = Tests { holds, gives };
        }
        self
    }
}

impl Operation {
    /// The full name, such as `arith.addi`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The one-line description, which may be empty.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its groups of operands, in order.
    pub fn operands(&self) -> impl Iterator<Item = Argument> + use<> {
        self.arguments.of(List::Operands)
    }

    /// Its groups of results, in order.
    pub fn results(&self) -> impl Iterator<Item = Argument> + use<> {
        self.arguments.of(List::Results)
    }

    /// Its attributes and properties, in the order of its definition.
    pub fn attributes(&self) -> impl Iterator<Item = Argument> + use<> {
        self.arguments.of(List::Attributes)
    }

    /// Its groups of regions, in order.
    pub fn regions(&self) -> impl Iterator<Item = Argument> + use<> {
        self.arguments.of(List::Regions)
    }

    /// Its groups of successors, in order.
    pub fn successors(&self) -> impl Iterator<Item = Argument> + use<> {
        self.arguments.of(List::Successors)
    }

    /// What its traits ask beyond the constraint of each argument.
    pub const fn rules(&self) -> &'static [Rule] {
        self.rules
    }

    /// The names of its traits, with trait lists flattened.
    pub const fn traits(&self) -> &'static [&'static str] {
        self.traits
    }

    /// The names of its interfaces and of their bases.
    pub const fn interfaces(&self) -> &'static [&'static str] {
        self.interfaces
    }

    /// Whether it has the trait of this name.
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }

    /// Whether it has the interface of this name.
    pub fn has_interface(&self, name: &str) -> bool {
        self.interfaces.contains(&name)
    }

    /// Whether it may be speculated. `operands` has each operand's constant value, or `None` where
    /// that is unknown.
    pub fn speculatability(&self, operands: &[Option<Attribute>]) -> Speculatability {
        match self.speculation {
            Speculation::Fixed(answer) => answer,
            Speculation::Conditional(hook) => hook(operands),
        }
    }

    /// The answer that holds for all operands, or `None` if a hook decides.
    pub const fn fixed_speculatability(&self) -> Option<Speculatability> {
        match self.speculation {
            Speculation::Fixed(answer) => Some(answer),
            Speculation::Conditional(_) => None,
        }
    }

    /// Its own memory effects. `None` means that they are unknown, so it may have any.
    pub const fn effects(&self) -> Option<&'static [Effect]> {
        self.effects
    }

    /// Each known effect, with what it acts on. One effect may come with several targets.
    pub fn targeted_effects(&self) -> impl Iterator<Item = (Effect, EffectTarget)> + use<> {
        let untargeted = self.effects.filter(|_| self.targeted_effects.is_empty());
        let untargeted = untargeted.into_iter().flatten().map(|&it| (it, EffectTarget::Anything));
        self.targeted_effects.iter().copied().chain(untargeted)
    }

    /// Whether it also has the effects of the operations in its regions.
    pub const fn has_recursive_effects(&self) -> bool {
        self.recursive_effects
    }

    /// Whether it is known to have no memory effect, whatever its regions hold.
    pub const fn is_memory_effect_free(&self) -> bool {
        matches!(self.effects, Some([])) && !self.recursive_effects
    }

    /// Whether it is always speculatable and has no memory effect.
    pub const fn is_pure(&self) -> bool {
        matches!(self.speculation, Speculation::Fixed(Speculatability::Speculatable))
            && self.is_memory_effect_free()
    }

    /// Whether it is `ConstantLike`.
    pub fn is_constant_like(&self) -> bool {
        self.constant.is_some() || self.has_trait("ConstantLike")
    }

    /// The name of the attribute that a `ConstantLike` operation holds.
    pub fn constant_attribute(&self) -> Option<&'static str> {
        self.constant.map(|rule| rule.attribute)
    }
}

/// One effect on memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    kind: EffectKind,
    resource: &'static str,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// `MemAlloc`
    Allocate,
    /// `MemFree`
    Free,
    /// `MemRead`
    Read,
    /// `MemWrite`
    Write,
}

/// The memory that an [`Effect`] acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectTarget {
    /// Any part of its resource.
    Anything,
    /// What the group with this index among [`Operation::operands`] refers to.
    Operand(usize),
    /// What the group with this index among [`Operation::results`] refers to.
    Result(usize),
}

impl Effect {
    #[doc(hidden)]
    pub const fn new(kind: EffectKind, resource: &'static str) -> Self {
        Self { kind, resource }
    }

    /// What it does.
    pub const fn kind(&self) -> EffectKind {
        self.kind
    }

    /// The name of the resource that it acts on, such as `DefaultResource`.
    pub const fn resource(&self) -> &'static str {
        self.resource
    }
}
