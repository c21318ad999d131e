//! Mends what LLVM's own tables get wrong, so that they give right declarations as they are.

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Kind, LlvmType, Slot, Type};

use crate::model::{Function, Item, Tables};

/// The functions that have an integer without `SExt` or `ZExt`, and the extension that goes with
/// the sign of those integers in the prototypes of libomp and of the device runtime.
const SIGNS: &[(&str, Kind)] = &[
    ("__kmpc_distribute_for_static_loop_8", Kind::ZeroExt),
    ("__kmpc_distribute_for_static_loop_8u", Kind::ZeroExt),
    ("__kmpc_distribute_static_loop_8", Kind::ZeroExt),
    ("__kmpc_distribute_static_loop_8u", Kind::ZeroExt),
    ("__kmpc_for_static_loop_8", Kind::ZeroExt),
    ("__kmpc_for_static_loop_8u", Kind::ZeroExt),
    ("__kmpc_kernel_parallel", Kind::ZeroExt),
    ("__kmpc_parallel_60", Kind::SignExt),
    ("__kmpc_parallel_level", Kind::ZeroExt),
    ("__kmpc_push_num_teams_51", Kind::SignExt),
    ("__kmpc_taskloop_5", Kind::SignExt),
    ("__tgt_interop_init", Kind::SignExt),
];

/// Up to LLVM 18, this function has the attributes of a getter, although it fills an array.
const FALSE_GETTER: (&str, &str) = ("omp_get_partition_place_nums", "GetterAttrs");

/// Gives the integer on a slot the sign that an extension implies. It returns `false` if the slot
/// has no integer.
pub(super) fn give_sign(function: &mut Function, slot: Slot, extension: Kind) -> bool {
    let ty = match slot {
        Slot::Function => return false,
        Slot::Result => &mut function.signature.result,
        Slot::Parameter(index) => &mut function.signature.parameters[index],
    };
    let [signed, unsigned] = match ty {
        Type::Llvm(LlvmType::Integer(1)) => [Type::Bool, Type::Bool],
        Type::Llvm(LlvmType::Integer(8)) => [Type::I8, Type::U8],
        Type::Llvm(LlvmType::Integer(16)) => [Type::I16, Type::U16],
        Type::Llvm(LlvmType::Integer(32)) => [Type::I32, Type::U32],
        Type::I64 => [Type::I64, Type::U64],
        Type::Usize => [Type::Isize, Type::Usize],
        _ => return false,
    };
    *ty = if extension == Kind::SignExt { signed } else { unsigned };
    true
}

/// Gives a sign to each integer that has none, if the runtime's is known and no `extend` gives one.
pub(in crate::front) fn give_known_signs(function: &mut Function) {
    let Some(&(_, extension)) = SIGNS.iter().find(|row| row.0 == function.symbol.value) else {
        return;
    };
    let is_extension = |item: &Item| item.as_llvm().is_some_and(|it| it.kind().is_abi());
    for slot in Slot::all(function.parameter_names.len()) {
        let is_stated = function.slots[slot.position()].items.iter().any(is_extension);
        if !is_stated && matches!(function.signature.ty(slot), Some(Type::Llvm(_))) {
            give_sign(function, slot, extension);
        }
    }
}

/// Removes the promise about memory from a false getter, and keeps its other promises.
pub(super) fn drop_false_promise(function: &mut Function, tables: &Tables) {
    let items = &mut function.row.slots[Slot::Function.position()].items;
    if let (true, [Item::Set(set)]) = (function.row.symbol.value == FALSE_GETTER.0, &items[..])
        && let set = &tables.sets[set.value.0]
        && set.name.value == FALSE_GETTER.1
    {
        *items = without_memory(&set.items);
    }
}

fn without_memory(items: &[Item]) -> Vec<Item> {
    let kept = |item: &Item| match item {
        Item::If(condition, then, otherwise) => {
            Some(Item::If(condition.clone(), without_memory(then), without_memory(otherwise)))
        }
        _ if item
            .as_llvm()
            .is_some_and(|it| Pattern::Kind(Kind::Memory).names(Slot::Function, it)) =>
        {
            None
        }
        _ => Some(item.clone()),
    };
    items.iter().filter_map(kept).collect()
}
