//! Keeps a function's promises true once its values travel as the ABI has them.

use super::Passing;
use crate::kind::Role;
use crate::{Access, Attribute, Attributes, Declaration, Kind, Location, Memory, Slot, Value};

/// The attributes of a value that also hold for what stands in for it. A promise is about the
/// value itself and so goes, but `noundef` stays if the stand-in has no padding in it.
pub(super) fn kept(attributes: &Attributes, is_defined: bool) -> Attributes {
    attributes
        .only(&|kind| kind.row().role != Role::Promise || (kind == Kind::NoUndef && is_defined))
}

/// Gives a lowered declaration the attributes of the function itself.
pub(super) fn follow(source: &Attributes, lowered: &mut Declaration) {
    let mut gained = Memory::everywhere(Access::None);
    for passing in &lowered.lowering {
        let Passing::Memory(_, index) = passing else { continue };
        let attributes = lowered.attributes(Slot::Parameter(*index));
        let access = match (attributes.has(Kind::StructRet), attributes.has(Kind::ByVal)) {
            (true, _) => Access::Write,
            (_, true) => Access::Read,
            // The copy is the function's own, and C may assign to a parameter.
            _ => Access::ReadWrite,
        };
        gained = gained.union(Memory::everywhere(Access::None).with(Location::Arguments, access));
    }
    let is_in_memory = gained.anywhere() != Access::None;
    let mut function = source
        .only(&|kind| kind != Kind::AllocSize && !(kind == Kind::Speculatable && is_in_memory));
    if source.has(Kind::Memory) {
        function.set(source.memory().union(gained).into());
    }
    if let Some(moved) = source.get(Kind::AllocSize).and_then(|each| alloc_size(each, lowered)) {
        function.set(moved);
    }
    if !matches!(lowered.lowering[0], Passing::Direct(_)) {
        lowered.slots.iter_mut().for_each(|slot| *slot = slot.only(&|kind| kind != Kind::Returned));
    }
    lowered.slots[Slot::Function.position()] = function;
}

/// `None` if a size no longer is a parameter.
fn alloc_size(attribute: &Attribute, lowered: &Declaration) -> Option<Attribute> {
    let Value::AllocSize(size, count) = attribute.value else { return None };
    let moved = |index: u32| match lowered.passing(Slot::Parameter(index as usize))? {
        Passing::Direct(Slot::Parameter(index)) => Some(index as u32),
        _ => None,
    };
    let count = match count {
        Some(count) => Some(moved(count)?),
        None => None,
    };
    Some(Attribute { kind: Kind::AllocSize, value: Value::AllocSize(moved(size)?, count) })
}
