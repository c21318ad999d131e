//! Builds calls, the bodies on their other side, and stores. What fails builds nothing.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::backend::Builder;
use super::imports::{declare, import_global};
use super::lower::{Lowered, cannot, view};
use super::scalar::Scalar;
use crate::glue::refusals::{store_to_constant, wrong_count, wrong_return, wrong_type};
use crate::ir::{Error, Global, LlvmType, Slot};
use crate::table::{Profiles, Variable};

/// Declares a function, and builds a call.
///
/// # Errors
///
/// As for [`declare`], and if the arguments do not fit or the builder is not placed.
pub fn call<B: Builder>(
    builder: &mut B,
    function: &Lowered,
    arguments: &[B::Value],
) -> Result<Option<B::Value>, Error> {
    let id = declare(builder, function, B::IMPORT)?;
    around(builder, function, arguments, |builder, operands| builder.call(id, operands))
}

/// Builds a call through a pointer.
///
/// # Errors
///
/// If the module lacks a flag, a value does not fit or the builder is not placed.
pub fn call_indirect<B: Builder>(
    builder: &mut B,
    function: &Lowered,
    pointer: B::Value,
    arguments: &[B::Value],
) -> Result<Option<B::Value>, Error> {
    function.check_flags(builder)?;
    if let Some(ty) = Scalar::like(&LlvmType::Pointer(0), function.target.pointer_bits()) {
        check(builder, &function.symbol, Slot::Function, ty, pointer)?;
    }
    around(builder, function, arguments, |builder, operands| {
        builder.call_indirect(&function.signature(), pointer, operands)
    })
}

/// Packs the arguments, has `instruction` build the call, and unpacks the results that it gives.
fn around<B: Builder>(
    builder: &mut B,
    function: &Lowered,
    arguments: &[B::Value],
    instruction: impl FnOnce(&mut B, &[B::Value]) -> Vec<B::Value>,
) -> Result<Option<B::Value>, Error> {
    let Lowered { symbol, parameters, .. } = function;
    if arguments.len() != parameters.len() {
        return Err(wrong_count(symbol, parameters.len(), arguments.len()));
    }
    for (index, (way, &argument)) in parameters.iter().zip(arguments).enumerate() {
        check(builder, symbol, Slot::Parameter(index), way.ty, argument)?;
    }
    check_placed(builder, symbol)?;
    let room = function.result_in_memory().and_then(|way| Some(way.spill.as_ref()?.slot(builder)));
    let mut operands = Vec::from_iter(room);
    for (way, &argument) in parameters.iter().zip(arguments) {
        way.pack(builder, argument, &mut operands);
    }
    let results = &mut room.into_iter().chain(instruction(builder, &operands));
    Ok(function.result.as_ref().and_then(|way| way.unpack(builder, results)))
}

/// A function that is being defined.
pub struct Body<Id, Value> {
    /// What `Module::define_function` takes.
    pub id: Id,
    /// The parameters as the table has them. A struct is the address of the body's own copy.
    pub parameters: Vec<Value>,
    /// Where a result in memory goes.
    room: Option<Value>,
    function: Rc<Lowered>,
}

/// Declares a function, and starts its body in a builder that has none yet.
///
/// # Errors
///
/// As for [`declare`], and if the builder's function has a block.
pub fn define<B: Builder>(
    builder: &mut B,
    function: Rc<Lowered>,
    linkage: B::Linkage,
) -> Result<Body<B::Function, B::Value>, Error> {
    if builder.has_body() {
        let reason = "the builder's function has a block already";
        return Err(Error::invalid(&function.symbol, Slot::Function, reason));
    }
    let id = declare(builder, &function, linkage)?;
    let operands = &mut builder.begin_body(&function.signature_of_body()).into_iter();
    let room = function.result_in_memory().and_then(|_| operands.next());
    let parameters = function.parameters.iter().filter_map(|way| way.unpack(builder, operands));
    Ok(Body { id, parameters: parameters.collect(), room, function })
}

/// Packs a result and returns it from a body.
///
/// # Errors
///
/// If the value does not fit, or the builder is not placed.
pub fn build_return<Id, B: Builder>(
    builder: &mut B,
    body: &Body<Id, B::Value>,
    value: Option<B::Value>,
) -> Result<(), Error> {
    let (Lowered { symbol, result, result_type, .. }, mut results) = (&*body.function, Vec::new());
    check_placed(builder, symbol)?;
    if value.is_some() != result.is_some() {
        return Err(wrong_return(symbol, result_type));
    }
    if let Some((way, value)) = result.as_ref().zip(value) {
        check(builder, symbol, Slot::Result, way.ty, value)?;
        match way.spill.as_ref().zip(body.room) {
            Some((spill, room)) => spill.write(builder, value, room),
            None => way.pack(builder, value, &mut results),
        }
    }
    builder.build_return(&results);
    Ok(())
}

/// Imports a variable, and gives its address.
///
/// # Errors
///
/// As for importing it, and if the builder is not placed.
pub fn address<B: Builder, V: Variable>(
    builder: &mut B,
    variable: V,
    profiles: Profiles,
) -> Result<B::Value, Error> {
    address_of(builder, &view(&builder.triple(), profiles)?.variable(variable)?.declaration()?)
}

fn address_of<B: Builder>(builder: &mut B, global: &Global) -> Result<B::Value, Error> {
    check_placed(builder, global.symbol())?;
    let id = import_global(builder, global)?;
    Ok(builder.address(id, global.is_thread_local()))
}

/// Imports a variable, and stores to it.
///
/// # Errors
///
/// As for [`address`], and if it is `constant` or the value does not fit.
pub fn store<B: Builder, V: Variable>(
    builder: &mut B,
    variable: V,
    profiles: Profiles,
    value: B::Value,
) -> Result<(), Error> {
    let view = view(&builder.triple(), profiles)?;
    let (row, target) = (view.variable(variable)?, view.target());
    let (global, symbol, ty) = (row.declaration()?, row.name(), row.ty());
    if global.is_constant() {
        return Err(store_to_constant(symbol));
    }
    let copied = ty.layout(target).ok().filter(|_| global.ty().is_aggregate());
    let given = if copied.is_some() { &LlvmType::Pointer(0) } else { global.ty() };
    let given = Scalar::like(given, target.pointer_bits());
    let lacking = || cannot(symbol, Slot::Function, &format_args!("the type `{}`", global.ty()));
    check(builder, symbol, Slot::Function, given.ok_or_else(lacking)?, value)?;
    let to = address_of(builder, &global)?;
    match copied {
        Some(layout) => builder.copy(value, to, layout.size),
        None => builder.store(value, to, 0),
    }
    Ok(())
}

fn check<B: Builder>(
    builder: &B,
    symbol: &str,
    slot: Slot,
    expected: Scalar,
    value: B::Value,
) -> Result<(), Error> {
    let (expected, found) = (B::ty(expected), builder.type_of(value));
    if expected == found { Ok(()) } else { Err(wrong_type(symbol, slot, &expected, &found)) }
}

/// Cranelift would panic at the next instruction.
fn check_placed(builder: &impl Builder, symbol: &str) -> Result<(), Error> {
    if builder.is_placed() {
        return Ok(());
    }
    Err(Error::invalid(symbol, Slot::Function, "the builder has no block, or that has its end"))
}
