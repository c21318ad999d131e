//! Checks that the traits of an operation agree with each other.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;

use super::repeats::repeats;
use crate::model::{Dialect, EffectKind, Operation, Trait};

pub(super) fn check(dialect: &Dialect, diagnostics: &mut Diagnostics) {
    for (first, second) in repeats(&dialect.operations, |operation| Some(operation.name.clone())) {
        let message = format!("two operations are named `{}`", second.name);
        diagnostics
            .error(code::DUPLICATE, second.item.span, message)
            .label(first.item.span, "the first");
    }
    for operation in &dialect.operations {
        super::shape::check(operation, diagnostics);
        dependencies(operation, diagnostics);
        speculation(operation, diagnostics);
        effects(operation, diagnostics);
        constant(operation, diagnostics);
    }
}

fn dependencies(operation: &Operation, diagnostics: &mut Diagnostics) {
    for each in &operation.traits {
        let name = if each.name.is_empty() { &each.through.value } else { &each.name };
        for needed in &each.lacks {
            let message = format!(
                "`{name}` depends on `{needed}`, which `{}` does not list before it",
                operation.item.name
            );
            let report = diagnostics.error(code::MISSING_TRAIT, each.through.span, message);
            match operation.find(needed) {
                Some(later) => report.label(later.through.span, "this comes too late"),
                None => report.help(format!("add `{needed}` before `{}`", each.through.value)),
            };
        }
    }
}

fn speculation(operation: &Operation, diagnostics: &mut Diagnostics) {
    if let Some(always) = operation.find(Trait::ALWAYS_SPECULATABLE)
        && let Some(recursively) = operation.find(Trait::RECURSIVELY_SPECULATABLE)
    {
        let message = format!(
            "`{}` is both `AlwaysSpeculatable` and `RecursivelySpeculatable`",
            operation.item.name
        );
        diagnostics
            .error(code::SPECULATION, recursively.through.span, message)
            .here(format!("`{}` says that its regions decide", recursively.through.value))
            .label(
                always.through.span,
                format!("`{}` says that it always may be", always.through.value),
            );
    }
}

fn effects(operation: &Operation, diagnostics: &mut Diagnostics) {
    let Some(promise) = operation.find(Trait::NO_MEMORY_EFFECT) else {
        return;
    };
    let promise = &promise.through;
    for effect in operation.effects.iter().flatten() {
        let verb = match effect.kind {
            EffectKind::Allocate => "allocates",
            EffectKind::Free => "frees",
            EffectKind::Read => "reads",
            EffectKind::Write => "writes",
        };
        let message =
            format!("`{}` is `{}`, and {verb} memory", operation.item.name, promise.value);
        diagnostics
            .lint(code::CONTRADICTORY_EFFECTS, effect.span, message)
            .here(format!("it {verb} here"))
            .label(promise.span, "this says that it has no memory effect")
            .within(operation.item.statement);
    }
}

fn constant(operation: &Operation, diagnostics: &mut Diagnostics) {
    if let Some(constant) = &operation.constant
        && !constant.is_typed
    {
        let message = format!(
            "`{}` is `ConstantLike`, and its attribute `{}` has no type",
            operation.item.name, constant.name
        );
        diagnostics
            .lint(code::UNTYPED_CONSTANT, constant.span, message)
            .help("give the attribute `TypedAttrInterface`")
            .within(operation.item.statement);
    }
}
