//! Turns a value into the operands that carry it, and back. A call packs its arguments and unpacks
//! its result, and a body does the opposite.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::backend::{Form, Llvm};
use super::module::{Module, attributes_of, is_alike};
use super::plan::{Part, Plan, Way};
use crate::glue::refusals::wrong_type;
use crate::ir::{Buffer, Error, Kind, Slot};

/// A plan with the types and the attributes of one context.
pub(super) struct Shape<L: Llvm> {
    pub(super) plan: Plan,
    pub(super) ty: L::Type,
    /// The types of the function's result and parameters.
    pub(super) operands: Vec<L::Type>,
    /// The types that the user has for the callee's result and parameters.
    pub(super) values: Vec<L::Type>,
    /// Those that a call must have.
    pub(super) attributes: Vec<(Slot, L::Attribute)>,
    /// Whether each value is its own operand.
    pub(super) is_direct: bool,
}

/// The result and the parameters of a function, as far as they are known.
pub(super) type Operands<L> = [Option<<L as Llvm>::Value>];

/// Where a result or a parameter stands in a list that starts with the result.
pub(super) fn at(slot: Slot) -> usize {
    slot.position() - 1
}

impl<L: Llvm> Shape<L> {
    pub(super) fn new(
        module: &Module<'_, L>,
        plan: Plan,
        function: L::Value,
    ) -> Result<Self, Error> {
        let ty = L::type_of_global(function);
        let operands = L::inner_types(ty);
        let value = |(_, way): (_, &Way)| match way {
            Way::Direct(slot) => Ok(operands[at(*slot)]),
            Way::Pieces(buffer, _) | Way::Memory(buffer, ..) => module.basic_type(&buffer.ty),
        };
        let values = plan.ways().map(value).collect::<Result<_, _>>()?;
        let mut attributes = repeated_attributes::<L>(function);
        let zeroext = || L::flag(&module.handle, Kind::ZeroExt.name());
        attributes.extend(plan.widened.iter().map(|&slot| (slot, zeroext())));
        let is_direct = plan.ways().all(|(_, way)| way.buffer().is_none());
        Ok(Self { is_direct, plan, ty, operands, values, attributes })
    }

    pub(super) fn check_layout(&self, module: &Module<'_, L>) -> Result<(), Error> {
        let aggregate = self.plan.ways().find(|(_, way)| way.is_aggregate());
        aggregate
            .map_or(Ok(()), |((slot, ty), _)| module.require_layout(&self.plan.symbol, slot, ty))
    }

    /// A struct may have any name, or be given by its address.
    pub(super) fn check_value(&self, slot: Slot, way: &Way, value: L::Value) -> Result<(), Error> {
        let (expected, found) = (self.values[at(slot)], L::type_of(value));
        let stands_in = || L::form(found) == Form::Pointer || is_alike::<L>(expected, found);
        if expected == found || (way.is_aggregate() && stands_in()) {
            return Ok(());
        }
        Err(wrong_type(&self.plan.symbol, slot, &L::print_type(expected), &L::print_type(found)))
    }

    /// Sets the operands of a value. One that goes in memory gets a new buffer, unless its operand
    /// is set already.
    pub(super) fn pack(
        &self,
        builder: &L::Builder,
        way: &Way,
        value: L::Value,
        operands: &mut Operands<L>,
    ) {
        match way {
            Way::Direct(slot) => operands[at(*slot)] = Some(value),
            Way::Memory(buffer, slot, align) => {
                let to = operands[at(*slot)].get_or_insert_with(|| room::<L>(builder, buffer));
                write::<L>(builder, value, *to, buffer.size, *align);
            }
            Way::Pieces(buffer, parts) => {
                let copy = room::<L>(builder, buffer);
                write::<L>(builder, value, copy, buffer.size, buffer.align as u32);
                for part in parts {
                    let (ty, operand) =
                        (self.operands[at(part.slot)], &mut operands[at(part.slot)]);
                    let loaded = self.load_part(builder, copy, part);
                    *operand = Some(part.field.map_or(loaded, |index| {
                        L::insert(builder, operand.unwrap_or_else(|| L::poison(ty)), index, loaded)
                    }));
                }
            }
        }
    }

    fn load_part(&self, builder: &L::Builder, buffer: L::Value, part: &Part) -> L::Value {
        let whole = self.operands[at(part.slot)];
        let ty = match part.field {
            _ if part.is_bool => L::integer_type(buffer, 8),
            Some(index) => L::inner_types(whole)[index as usize],
            None => whole,
        };
        let loaded = L::load(builder, ty, address::<L>(builder, buffer, part), part.align, c"");
        if part.is_bool { L::resize(builder, loaded, 1) } else { loaded }
    }

    /// The value on a slot of the callee's, unless that is a `void` result.
    pub(super) fn unpack(
        &self,
        builder: &L::Builder,
        (source, way): (Slot, &Way),
        operands: &Operands<L>,
        name: &CStr,
    ) -> Option<L::Value> {
        let (from, align) = match way {
            Way::Direct(slot) => return operands[at(*slot)],
            Way::Memory(_, slot, align) => (operands[at(*slot)]?, *align),
            Way::Pieces(buffer, parts) => {
                let copy = room::<L>(builder, buffer);
                for part in parts {
                    let whole = operands[at(part.slot)]?;
                    let value = part.field.map_or(whole, |index| L::extract(builder, whole, index));
                    let value = if part.is_bool { L::resize(builder, value, 8) } else { value };
                    L::store(builder, value, address::<L>(builder, copy, part), part.align);
                }
                (copy, buffer.align as u32)
            }
        };
        Some(L::load(builder, self.values[at(source)], from, align, name))
    }
}

/// A new buffer on the stack.
pub(super) fn room<L: Llvm>(builder: &L::Builder, buffer: &Buffer) -> L::Value {
    let block = L::block(builder).expect("the builder was found to be placed");
    L::alloca(block, buffer.buffer_size as u32, buffer.buffer_align as u32)
}

/// Writes a value that is no pointer, or the aggregate that a pointer stands for.
fn write<L: Llvm>(builder: &L::Builder, value: L::Value, to: L::Value, bytes: u64, align: u32) {
    match L::form(L::type_of(value)) {
        Form::Pointer => L::copy(builder, value, to, bytes, align),
        _ => L::store(builder, value, to, align),
    }
}

fn address<L: Llvm>(builder: &L::Builder, buffer: L::Value, part: &Part) -> L::Value {
    if part.offset == 0 { buffer } else { L::offset(builder, buffer, part.offset) }
}

/// Those attributes of a function's result and parameters that decide how a value travels.
fn repeated_attributes<L: Llvm>(function: L::Value) -> Vec<(Slot, L::Attribute)> {
    let number = |kind: &Kind| Some(L::kind_number(kind.name()));
    let abi: Vec<_> = Kind::ALL.iter().filter(|kind| kind.is_abi()).map(number).collect();
    let (copies, align) = ([Kind::ByVal, Kind::ByRef].each_ref().map(number), number(&Kind::Align));
    let mut repeated = Vec::new();
    for (slot, all) in attributes_of::<L>(function).into_iter().skip(1) {
        // The `align` of a copy is a part of the ABI.
        let is_copied = all.iter().any(|&each| copies.contains(&L::kind_of(each)));
        let is_needed = |kind| abi.contains(&kind) || (is_copied && kind == align);
        let needed = all.into_iter().filter(|&each| is_needed(L::kind_of(each)));
        repeated.extend(needed.map(|each| (slot, each)));
    }
    repeated
}
