//! Respells a declaration for an LLVM version. A promise may get weaker; nothing else may change.

use alloc::format;

use super::strings::{denormals, verify_format};
use crate::ir::{
    Attribute, Attributes, Captures, DEFAULT_LLVM, Declaration, FIRST_WITH_DEAD_BYTES, Fault, Kind,
    LlvmType, Role, Rule, Slot, Value, convention,
};

/// Respells a declaration for an LLVM version, or says what that version cannot go without.
pub(crate) fn weaken(declaration: &mut Declaration, llvm: u32) -> Result<(), Fault> {
    denormals::respell(&mut declaration.slots[Slot::Function.position()], llvm);
    if llvm >= 23 {
        verify_format(declaration).map_or(Ok(()), Err)?;
    }
    for slot in Slot::all(declaration.parameters().len()) {
        let (mut kept, all) = (Attributes::default(), declaration.attributes(slot));
        if llvm >= DEFAULT_LLVM && !all.are_past_default() {
            continue;
        }
        for attribute in all {
            let since = since(attribute, slot, declaration.ty(slot), all);
            match attribute.value {
                Value::Memory(memory) => kept.set(memory.weakened(llvm).into()),
                _ if since <= llvm => kept.set(attribute.clone()),
                Value::Captures(Captures::NONE) => kept.set(Attribute::flag(Kind::NoCapture)),
                _ if attribute.kind.row().role == Role::Promise
                    && attribute.kind != Kind::Align => {}
                _ => {
                    let message =
                        format!("`{attribute}` needs LLVM {since}, and this is for {llvm}");
                    return Err(Fault::new(Rule::Version, slot, attribute, message));
                }
            }
        }
        declaration.slots[slot.position()] = kept;
    }
    Ok(())
}

impl Attributes {
    /// Whether one of them came after the default version, which then cannot spell them as they
    /// are.
    pub(crate) fn are_past_default(&self) -> bool {
        self.iter().any(|each| since(each, Slot::Function, None, self) > DEFAULT_LLVM)
    }
}

/// The first version that takes the attribute with this value and in this place.
fn since(attribute: &Attribute, slot: Slot, ty: Option<&LlvmType>, beside: &Attributes) -> u32 {
    let is_struct = matches!(ty, Some(LlvmType::Struct(_) | LlvmType::PackedStruct(_)));
    match (attribute.kind, &attribute.value) {
        (_, Value::Convention(number)) => convention::find(*number).map_or(16, |row| row.2),
        (_, Value::Range(range)) if range.start == range.end => 20,
        (Kind::DeadOnReturn, Value::Integer(_)) => FIRST_WITH_DEAD_BYTES,
        (Kind::NoFpClass, _) if is_struct => 20,
        (Kind::AlignStack, _) if slot == Slot::Result => 21,
        (Kind::Align, &Value::Integer(16385..)) if beside.has(Kind::ByVal) => 19,
        (_, Value::String(key, value)) if key == "frame-pointer" => match value.as_str() {
            "reserved" => 19,
            "non-leaf-no-reserve" => 22,
            _ => 16,
        },
        (kind, _) => kind.row().since,
    }
}
