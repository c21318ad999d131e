//! Keeps a function's promises true once its values travel as the ABI has them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::layout::Shape;
use crate::ir::{
    Access, Attribute, Attributes, Declaration, Kind, LlvmType, Location, Memory, Passing, Role,
    Slot, Value,
};

/// Its second and third parts are the positions of a format and of the first argument, from 1.
const MODULAR_FORMAT: &str = "modular-format";

/// The attributes of a value that also hold for what stands in for it. A promise is about the
/// value itself and so goes, but `noundef` stays if the stand-in has no padding in it.
pub(super) fn kept(attributes: &Attributes, is_defined: bool) -> Attributes {
    attributes
        .only(&|kind| kind.row().role != Role::Promise || (kind == Kind::NoUndef && is_defined))
}

/// Whether a struct holds a pointer that does not become a pointer parameter of its own under
/// `passing`. `argmem` would not cover such a pointer.
pub(super) fn hides_pointer(shape: &Shape, passing: &Passing) -> bool {
    let is_pointer = |ty: &LlvmType| matches!(ty, LlvmType::Pointer(_));
    match passing {
        Passing::Direct(_) => false,
        Passing::Memory(..) => shape.holds_pointer(),
        Passing::Pieces(_, pieces) => shape.scalars().into_iter().any(|(offset, ty)| {
            is_pointer(ty)
                && !pieces.iter().any(|piece| piece.offset == offset && is_pointer(&piece.ty))
        }),
    }
}

/// Lets a function do to all memory what it may do through its arguments.
pub(super) fn widen(function: &mut Attributes) {
    if function.has(Kind::Memory) {
        let memory = function.memory();
        function.set(memory.union(Memory::everywhere(memory.at(Location::Arguments))).into());
    }
}

/// Gives a lowered declaration the attributes of the function itself.
pub(super) fn follow(mut function: Attributes, lowered: &mut Declaration) {
    for passing in &lowered.lowering {
        let Passing::Memory(_, index) = passing else { continue };
        let attributes = lowered.attributes(Slot::Parameter(*index));
        let access = match (attributes.has(Kind::StructRet), attributes.has(Kind::ByVal)) {
            (true, _) => Access::Write,
            (_, true) => Access::Read,
            // The copy is the function's own, and C may assign to a parameter.
            _ => Access::ReadWrite,
        };
        function.remove(Kind::Speculatable);
        if function.has(Kind::Memory) {
            let gained = Memory::everywhere(Access::None).with(Location::Arguments, access);
            function.set(function.memory().union(gained).into());
        }
    }
    if !matches!(lowered.lowering[0], Passing::Direct(_)) {
        lowered.slots.iter_mut().for_each(|slot| slot.remove(Kind::Returned));
    }
    *lowered.attributes_mut(Slot::Function) = function;
}

/// Makes the attributes that name parameters follow them. One goes if `moved` has no place for a
/// parameter that it names.
pub(super) fn renumber(function: &mut Attributes, moved: &dyn Fn(usize) -> Option<usize>) {
    if let Some(&Value::AllocSize(size, count)) =
        function.get(Kind::AllocSize).map(Attribute::value)
    {
        let moved = |index: u32| Some(moved(index as usize)? as u32);
        function.remove(Kind::AllocSize);
        if let (Some(size), None | Some(Some(_))) = (moved(size), count.map(moved)) {
            function.set(Attribute::new(
                Kind::AllocSize,
                Value::AllocSize(size, count.and_then(moved)),
            ));
        }
    }
    if let Some(format) = function.string(MODULAR_FORMAT).map(|it| renumbered_format(it, moved)) {
        function.retain(|each| each.key() != (Kind::String, MODULAR_FORMAT));
        format
            .into_iter()
            .for_each(|format| function.set(Attribute::string(MODULAR_FORMAT, format)));
    }
}

fn renumbered_format(format: &str, moved: &dyn Fn(usize) -> Option<usize>) -> Option<String> {
    let mut parts: Vec<String> = format.split(',').map(String::from).collect();
    for part in parts.iter_mut().skip(1).take(2) {
        let Some(index) = part.parse::<usize>().ok()?.checked_sub(1) else { continue };
        // The first argument is that of `...`, which has no index, and follows the parameter before
        // it.
        let new = moved(index).or_else(|| Some(moved(index.checked_sub(1)?)? + 1))?;
        *part = (new + 1).to_string();
    }
    Some(parts.join(","))
}
