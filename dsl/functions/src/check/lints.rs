//! The lints that need a definition's own types. The runtime has those that need only LLVM's.

use attrgen_runtime_function::{Access, Declaration, Kind, LlvmType, Location, Memory, Slot, Type};
use attrgen_tablegen::diagnostic::catalog::function as lint;

use super::case::Case;
use super::verdict::Verdict;
use crate::model::Function;

/// `portable` has the function's own types, with nothing lowered.
pub(super) fn check(case: &mut Case<'_>, function: &Function, portable: &Declaration) {
    for (slot, ty) in function.signature.types() {
        let attributes = portable.attributes(slot);
        let is_stated =
            [Kind::SignExt, Kind::ZeroExt, Kind::NoExt].iter().any(|&kind| attributes.has(kind));
        match (ty, attributes.get(Kind::NoExt)) {
            (Type::Llvm(LlvmType::Integer(bits @ ..=32)), _)
                if function.policy.is_openmp && !is_stated && slot != Slot::Result =>
            {
                let message = format!(
                    "this `i{bits}` has no sign, so it cannot be declared where the sign decides its extension"
                );
                let help = format!(
                    "give it one, as with `extend {}({}: [signext]);`",
                    function.name.value,
                    slot.position() - 2
                );
                case.finding(Verdict::Lint(lint::MISSING_EXTENSION), slot, message, &[]).help =
                    Some(help.into());
            }
            (_, Some(unextended)) if ty.is_signed().is_some() => {
                let message = format!("`{unextended}` stands on `{ty}`, which some targets extend");
                case.finding(
                    Verdict::Lint(lint::OPPOSITE_HINTS),
                    slot,
                    message,
                    &[(slot, unextended)],
                );
            }
            _ => {}
        }
    }
    argmem_without_pointer(case, function, portable);
}

fn argmem_without_pointer(case: &mut Case<'_>, function: &Function, portable: &Declaration) {
    let attributes = portable.attributes(Slot::Function);
    let Some(promise) = attributes.get(Kind::Memory) else { return };
    let (memory, nothing) = (attributes.memory(), Memory::everywhere(Access::None));
    let is_only_argmem =
        memory != nothing && memory.with(Location::Arguments, Access::None) == nothing;
    // Lowering accounts for the pointers in a `struct`. LLVM ignores those in its own aggregates.
    let is_pointer = |part: &Type| matches!(part.to_llvm(64), ty @ (LlvmType::Pointer(_) | LlvmType::Vector(..)) if ty.holds_pointer());
    let holds_pointer = |ty: &Type| ty.holds(&is_pointer);

    // LLVM treats its intrinsics by their names.
    let is_exempt = function.signature.is_variadic || function.is_intrinsic();
    if is_only_argmem && !is_exempt && !function.signature.parameters.iter().any(holds_pointer) {
        let message = format!("with `{promise}` and no pointer parameter, it may access nothing");
        let verdict = Verdict::Lint(lint::ARGMEM_WITHOUT_POINTER);
        case.finding(verdict, Slot::Function, message, &[(Slot::Function, promise)]).help = Some(
            "an address in an integer or in `llvm({ … })` does not count; take a `ptr`, or leave `argmem:` out".into(),
        );
    }
}
