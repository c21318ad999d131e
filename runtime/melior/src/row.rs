//! An operation's row of the table, unpacked, with what MLIR is told of its traits and effects.

use std::sync::Arc;

use attrgen_runtime::dialect::{Argument, Count, EffectKind, EffectTarget, Operation, Rule};

use crate::Ignored;
use crate::ffi::{self, Handle, Target, View};
use crate::groups::Groups;
use crate::load::Hook;
use crate::values::Values;

/// The traits and interfaces that the table itself answers for, or that ask nothing of an
/// operation.
const IN_THE_TABLE: &[&str] = &[
    "AlwaysSpeculatableImplTrait",
    "ConditionallySpeculatable",
    "FirstAttrDerivedResultType",
    "HasParent",
    "NoMemoryEffect",
    "OpAsmOpInterface",
    "RecursivelySpeculatableImplTrait",
    "RegionKindInterface",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "SingleBlockImplicitTerminator",
];

pub(crate) struct Row {
    pub(crate) operation: &'static Operation,
    pub(crate) operands: Groups,
    pub(crate) results: Groups,
    pub(crate) regions: Groups,
    pub(crate) successors: Groups,
    pub(crate) attributes: Vec<Argument>,
    /// The names of `attributes`, and then those of the segment sizes.
    pub(crate) attribute_names: Vec<&'static str>,
    pub(crate) told_traits: Vec<&'static str>,
    pub(crate) hook: Option<Hook>,
    pub(crate) values: Arc<Values>,
}

impl Row {
    pub(crate) fn new(
        operation: &'static Operation,
        hook: Option<Hook>,
        values: Arc<Values>,
    ) -> Self {
        let attributes: Vec<_> = operation.attributes().collect();
        let mut names: Vec<_> = attributes.iter().map(Argument::name).collect();
        let mut sizes = |sizing_trait, name| {
            has_trait(operation, sizing_trait).then(|| {
                if !names.contains(&name) {
                    names.push(name);
                }
                names.iter().take_while(|&&other| other != name).count()
            })
        };
        let operand_sizes = sizes("AttrSizedOperandSegments", "operandSegmentSizes");
        let result_sizes = sizes("AttrSizedResultSegments", "resultSegmentSizes");
        Self {
            operation,
            operands: Groups::new("operand", operation.operands(), operand_sizes),
            results: Groups::new("result", operation.results(), result_sizes),
            regions: Groups::new("region", operation.regions(), None),
            successors: Groups::new("successor", operation.successors(), None),
            attributes,
            attribute_names: names,
            told_traits: traits(operation).filter(|name| can_tell(operation, name)).collect(),
            hook,
            values,
        }
    }

    /// One for each attribute. There is none if MLIR cannot read it, as when it lacks its dialect.
    pub(crate) fn defaults(&self) -> Vec<Handle> {
        let parse = |text| {
            let printed = ffi::Printed { array: format!("[{text}]"), ..Default::default() };
            self.values.mlir.parse(&printed, false).ok()
        };
        let texts = self.attributes.iter().map(Argument::default_text);
        texts.map(|text| text.and_then(parse).unwrap_or(Handle::NONE)).collect()
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.told_traits.contains(&"ConstantLike")
    }

    /// Gives each effect of one operation. Any resource but the stack counts as the default one,
    /// which can only make MLIR more careful.
    pub(crate) fn effects(&self, view: &View<'_>, mut add: impl FnMut(ffi::Effect)) {
        for (effect, target) in self.operation.targeted_effects() {
            let group = |groups: &Groups, total: usize, index: usize, target| {
                Some((target, groups.divide(total, self, view).ok()?.swap_remove(index)))
            };
            let values = match target {
                EffectTarget::Operand(index) => {
                    group(&self.operands, view.operand_types.items().len(), index, Target::Operand)
                }
                EffectTarget::Result(index) => {
                    group(&self.results, view.result_types.items().len(), index, Target::Result)
                }
                _ => None,
            };
            let (target, indices) = values.unwrap_or((Target::Anything, 0..1));
            let kind = match effect.kind() {
                EffectKind::Allocate => ffi::EffectKind::Allocate,
                EffectKind::Free => ffi::EffectKind::Free,
                EffectKind::Read => ffi::EffectKind::Read,
                _ => ffi::EffectKind::Write,
            };
            let is_on_stack = effect.resource() == "AutomaticAllocationScopeResource";
            indices.for_each(|index| add(ffi::Effect { kind, target, is_on_stack, index }));
        }
    }
}

/// Its traits and interfaces by their names in ODS, where C++'s `IsTerminator` is `Terminator`.
fn traits(operation: &Operation) -> impl Iterator<Item = &'static str> {
    let renamed = operation.rules().iter().filter_map(|rule| match rule {
        Rule::Trait { native, .. } => Some(native),
        _ => None,
    });
    let is_renamed = |name: &&&str| {
        let mut rules = operation.rules().iter();
        rules.any(|rule| matches!(rule, Rule::Trait { written, .. } if written == *name))
    };
    let listed = operation.traits().iter().filter(move |name| !is_renamed(name));
    listed.chain(renamed).chain(operation.interfaces()).map(|&name| {
        let name = name.split('<').next().unwrap_or(name);
        let short = name.strip_prefix("Is").or(name.strip_prefix("Has"));
        short.filter(|short| ffi::knows_trait(short)).unwrap_or(name)
    })
}

pub(crate) fn has_trait(operation: &Operation, name: &str) -> bool {
    traits(operation).any(|each| each == name)
}

/// Whether MLIR has the trait, and the operation is such that MLIR's code for it is right.
fn can_tell(operation: &Operation, name: &str) -> bool {
    fn counts(arguments: impl Iterator<Item = Argument>) -> Vec<Count> {
        arguments.map(|argument| argument.count()).collect()
    }
    let operands = || counts(operation.operands());
    let has_one_result = || counts(operation.results()) == [Count::One];
    let keeps_its_type = || has_one_result() && has_trait(operation, "SameOperandsAndResultType");
    match name {
        // MLIR takes the attribute for the result's value.
        "ConstantLike" => {
            has_one_result()
                && operands().is_empty()
                && counts(operation.attributes()) == [Count::One]
        }
        "Involution" => keeps_its_type() && operands() == [Count::One],
        "Idempotent" => {
            keeps_its_type() && matches!(operands()[..], [Count::One] | [Count::One, Count::One])
        }
        // With this trait, MLIR assumes that an operation has no effect that it was not told of.
        "RecursiveMemoryEffects" => operation.effects().is_some(),
        _ => ffi::knows_trait(name),
    }
}

/// What is neither verified nor told to MLIR. Without it, MLIR accepts more and optimises less.
pub(crate) fn ignored(operation: &'static Operation) -> Vec<Ignored> {
    let is_known = |name: &str| match name {
        "MemoryEffectOpInterface" => operation.effects().is_some(),
        _ => IN_THE_TABLE.contains(&name) || can_tell(operation, name),
    };
    let unknown = traits(operation).filter(|name| !is_known(name)).map(|name| {
        let noun = if operation.has_interface(name) { "interface" } else { "trait" };
        format!("the {noun} `{name}`")
    });
    let arguments = (operation.operands().chain(operation.results()))
        .chain(operation.attributes().chain(operation.regions()).chain(operation.successors()));
    let inexact = arguments.filter(|argument| !argument.constraint().is_exact()).map(|argument| {
        format!("the constraint \"{}\" of `{}`", argument.constraint().summary(), argument.name())
    });
    let untested = operation.rules().iter().filter_map(|rule| match rule {
        Rule::Untested(summary) => Some((*summary).to_owned()),
        _ => None,
    });
    let parts = unknown.chain(inexact).chain(untested);
    parts.map(|part| Ignored { operation: operation.name(), part }).collect()
}
