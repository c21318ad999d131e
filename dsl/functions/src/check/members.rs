//! Asks the runtime's rules about a function or a variable.

use attrgen_runtime_function::__compiler::{
    DEFAULT_LLVM, Lint, Rule, contradictions, verify_variable,
};
use attrgen_runtime_function::{Attributes, Declaration, Global, LlvmType, Slot, Target};

use super::case::Case;
use super::{lints, suggestion};
use crate::model::{Function, Member, Variable};

/// This target has every type, so it stands in where none is chosen.
const USUAL_TARGET: &str = "x86_64-unknown-linux-gnu";

/// The attributes of each slot. What is wrong with them goes to the case's findings.
pub(super) fn check(case: &mut Case<'_>, target: Option<&Target>) -> Vec<Attributes> {
    match case.member {
        Member::Function(it) => function(case, it, target),
        Member::Variable(it) => variable(case, it, target),
    }
}

fn function(case: &mut Case<'_>, function: &Function, target: Option<&Target>) -> Vec<Attributes> {
    let (slots, mut faults) = case.merged();
    let prototype = function.prototype(&slots);
    let (portable, on_every_target) = prototype.portable();
    faults.extend(on_every_target);
    let target = target.filter(|target| faults.is_empty() && prototype.may_fail_on(target));
    case.faults(faults);
    match target.and_then(|target| prototype.declaration(target).err()) {
        // Only that row is refused, and `lints` has a warning for it.
        Some(fault) if fault.rule == Rule::Lint(Lint::MissingExtension) => {}
        Some(fault) if fault.rule == Rule::Lint(Lint::LlvmAggregate) => {
            let help = function
                .signature
                .ty(fault.slot)
                .map(|ty| suggestion::struct_for(function, fault.slot, ty));
            case.fault(fault).help = help.map(Into::into);
        }
        fault => case.faults(fault.into_iter().collect()),
    }
    case.conflicts(&portable);
    lints::check(case, function, &portable);
    case.faults(contradictions(&portable));
    slots
}

fn variable(case: &mut Case<'_>, variable: &Variable, target: Option<&Target>) -> Vec<Attributes> {
    let (slots, mut faults) = case.merged();
    let target = target
        .cloned()
        .unwrap_or_else(|| Target::new(USUAL_TARGET, DEFAULT_LLVM).expect("it is known"));
    let (symbol, header) = (&variable.symbol.value, &slots[Slot::Function.position()]);
    match Global::on_target(symbol, &variable.ty.value, header, &target) {
        Ok(global) => faults.extend(verify_variable(global.ty(), header)),
        Err(fault) => faults.push(fault),
    }
    case.faults(faults);
    case.conflicts(
        &Declaration::new(symbol, Vec::new(), LlvmType::Void, false).with_slots(slots.clone()),
    );
    slots
}
