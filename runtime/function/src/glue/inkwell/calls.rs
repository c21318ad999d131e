//! Checks the arguments of a call, and builds it.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::Glue;
use super::backend::{Llvm, with_list};
use super::module::{c_name, placed};
use super::packing::{Shape, at, room};
use super::plan::Way;
use crate::glue::callee::{Callee, CalleeType, Source};
use crate::glue::refusals::wrong_type;
use crate::ir::{Error, Slot, Type};

/// A call or an `invoke`, and what it gives.
#[derive(Clone, Copy, Debug)]
pub struct Called<Site, Value> {
    /// The instruction, whose operands are those of the target's ABI.
    pub site: Site,
    /// The result as the table has it, unless there is none.
    pub value: Option<Value>,
}

type Built<L> = Result<Called<<L as Llvm>::Site, <L as Llvm>::BasicValue>, Error>;

/// What the user gives for one call.
struct Request<'a, L: Llvm> {
    builder: &'a L::Builder,
    arguments: &'a [L::BasicValue],
    rest: &'a [(Type, L::BasicValue)],
    catch: Option<L::Block>,
    name: &'a str,
}

impl<L: Llvm> Glue<'_, L> {
    /// Declares a function, and builds a call with its convention and ABI attributes. A struct is
    /// given as a value or by its address.
    ///
    /// # Errors
    ///
    /// As for `declare`, and if the arguments do not fit or the builder is not placed. A result
    /// that must be unpacked needs `call_value`.
    #[inline]
    pub fn call<F: Callee>(
        &self,
        builder: &L::Builder,
        function: F,
        arguments: &[L::BasicValue],
        name: &str,
    ) -> Result<L::Site, Error> {
        self.call_variadic(builder, function, arguments, &[], name)
    }

    /// As `call`, with `rest` in place of `...`. The types say what is extended.
    ///
    /// # Errors
    ///
    /// As for `call`, and for a type that C would promote, such as `u8` or `f32`.
    #[inline]
    pub fn call_variadic<F: Callee>(
        &self,
        builder: &L::Builder,
        function: F,
        arguments: &[L::BasicValue],
        rest: &[(Type, L::BasicValue)],
        name: &str,
    ) -> Result<L::Site, Error> {
        let request = Request { builder, arguments, rest, catch: None, name };
        self.site(function.__source()?, &request)
    }

    /// As `call_variadic`, and it gives the result as a value, a struct too.
    ///
    /// # Errors
    ///
    /// As for `call_variadic`.
    pub fn call_value<F: Callee>(
        &self,
        builder: &L::Builder,
        function: F,
        arguments: &[L::BasicValue],
        rest: &[(Type, L::BasicValue)],
        name: &str,
    ) -> Built<L> {
        let (function, known) = self.declared(function.__source()?)?;
        let request = Request { builder, arguments, rest, catch: None, name };
        self.build(known.shape()?, function, &request)
    }

    /// As `call_value`, with an `invoke` that unwinds to `catch`. That ends the builder's block, so
    /// the builder moves to a new one, which has the result.
    ///
    /// # Errors
    ///
    /// As for `call_value`, and if the builder's block has a terminator.
    pub fn invoke<F: Callee>(
        &self,
        builder: &L::Builder,
        function: F,
        arguments: &[L::BasicValue],
        rest: &[(Type, L::BasicValue)],
        catch: L::Block,
        name: &str,
    ) -> Built<L> {
        let (function, known) = self.declared(function.__source()?)?;
        let request = Request { builder, arguments, rest, catch: Some(catch), name };
        self.build(known.shape()?, function, &request)
    }

    /// As `call_value`, through a pointer to a function of this type. Nothing is declared.
    ///
    /// # Errors
    ///
    /// If the target has no rule for the type, the arguments do not fit or the builder is not
    /// placed.
    pub fn call_indirect<F: CalleeType>(
        &self,
        builder: &L::Builder,
        (pointer, ty): (L::Pointer, F),
        arguments: &[L::BasicValue],
        rest: &[(Type, L::BasicValue)],
        name: &str,
    ) -> Built<L> {
        let request = Request { builder, arguments, rest, catch: None, name };
        self.build(&*self.pointer_shape(ty.__source()?)?, L::value(pointer.into()), &request)
    }

    /// As `invoke`, through a pointer to a function of this type.
    ///
    /// # Errors
    ///
    /// As for `call_indirect`, and if the builder's block has a terminator.
    pub fn invoke_indirect<F: CalleeType>(
        &self,
        builder: &L::Builder,
        (pointer, ty): (L::Pointer, F),
        arguments: &[L::BasicValue],
        rest: &[(Type, L::BasicValue)],
        catch: L::Block,
        name: &str,
    ) -> Built<L> {
        let request = Request { builder, arguments, rest, catch: Some(catch), name };
        self.build(&*self.pointer_shape(ty.__source()?)?, L::value(pointer.into()), &request)
    }

    /// Most calls have arguments that are right and are their own operands. Those allocate nothing.
    #[inline]
    fn site(&self, source: Source<'_>, request: &Request<'_, L>) -> Result<L::Site, Error> {
        let (function, known) = self.declared(source)?;
        let (shape, arguments) = (known.shape()?, request.arguments);
        let fits = |(&ty, &argument)| ty == L::type_of(L::value(argument));
        if shape.is_direct
            && request.rest.is_empty()
            && arguments.len() == shape.plan.parameters.len()
            && shape.values[1..].iter().zip(arguments).all(fits)
            && L::block(request.builder).is_some()
        {
            return Ok(with_list(arguments.len(), function, |operands| {
                operands.iter_mut().zip(arguments).for_each(|(to, &from)| *to = L::value(from));
                L::as_site(instruction(shape, function, operands, request))
            }));
        }
        shape.plan.require_direct_result()?;
        Ok(self.build(shape, function, request)?.site)
    }

    fn build(&self, shape: &Shape<L>, callee: L::Value, request: &Request<'_, L>) -> Built<L> {
        let extensions = self.check(shape, request)?;
        let (plan, builder) = (&shape.plan, request.builder);
        let mut operands = alloc::vec![None; shape.operands.len()];
        if let Way::Memory(buffer, slot, _) = &plan.result {
            operands[at(*slot)] = Some(room::<L>(builder, buffer));
        }
        for (way, &argument) in plan.parameters.iter().zip(request.arguments) {
            shape.pack(builder, way, L::value(argument), &mut operands);
        }
        let rest = request.rest.iter().map(|&(_, value)| L::value(value));
        let list: Vec<_> = operands.iter().flatten().copied().chain(rest).collect();
        let call = instruction(shape, callee, &list, request);
        for (slot, extension) in extensions {
            L::add_call_attribute(call, slot, extension);
        }
        operands[at(Slot::Result)] = plan.returns.then_some(call);
        let name = c_name(request.name);
        let value = shape.unpack(builder, (Slot::Result, &plan.result), &operands, &name);
        Ok(Called { site: L::as_site(call), value: value.map(L::as_basic_value) })
    }

    /// Checks all that could fail, and gives the extensions of the arguments in place of `...`.
    fn check(
        &self,
        shape: &Shape<L>,
        request: &Request<'_, L>,
    ) -> Result<Vec<(Slot, L::Attribute)>, Error> {
        let plan = &shape.plan;
        plan.check_count(request.arguments.len(), request.rest.len())?;
        shape.check_layout(&self.module)?;
        for (((slot, _), way), &argument) in plan.ways().skip(1).zip(request.arguments) {
            shape.check_value(slot, way, L::value(argument))?;
        }
        let mut extensions = Vec::new();
        for (index, (ty, value)) in request.rest.iter().enumerate() {
            let slot = Slot::Parameter(plan.parameters.len() + index);
            let (expected, extension) = plan.variadic(slot, ty, self.target())?;
            let found = L::type_of(L::value(*value));
            if found != self.module.basic_type(&expected)? {
                return Err(wrong_type(&plan.symbol, slot, &expected, &L::print_type(found)));
            }
            let operand = Slot::Parameter(shape.operands.len() - 1 + index);
            extensions.extend(extension.map(|kind| (operand, L::flag(self.module(), kind.name()))));
        }
        let block = placed::<L>(&plan.symbol, request.builder)?;
        if request.catch.is_some() && L::has_terminator(block) {
            let reason = "an `invoke` ends its block, and this one has its end already";
            return Err(Error::invalid(&plan.symbol, Slot::Function, reason));
        }
        Ok(extensions)
    }
}

/// Builds the call or the `invoke`, with the convention and the ABI attributes.
#[inline]
fn instruction<L: Llvm>(
    shape: &Shape<L>,
    callee: L::Value,
    operands: &[L::Value],
    request: &Request<'_, L>,
) -> L::Value {
    let is_result = shape.plan.returns && shape.plan.result.buffer().is_none();
    let name = (is_result && !request.name.is_empty()).then(|| c_name(request.name));
    let name: &CStr = name.as_deref().unwrap_or(c"");
    let call = L::call(request.builder, shape.ty, callee, operands, request.catch, name);
    if shape.plan.convention != 0 {
        L::set_call_convention(call, shape.plan.convention);
    }
    for &(slot, attribute) in &shape.attributes {
        L::add_call_attribute(call, slot, attribute);
    }
    call
}
