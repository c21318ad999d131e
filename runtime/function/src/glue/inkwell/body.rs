//! The other side of a call: the start of a function's body, and its returns.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::fmt;

use super::Glue;
use super::backend::Llvm;
use super::functions::KnownFunction;
use super::module::placed;
use super::packing::at;
use crate::glue::callee::{Callee, Source};
use crate::glue::refusals::wrong_return;
use crate::ir::{Error, Slot, Type};

/// A function that is being defined.
pub struct Body<L: Llvm> {
    /// The function, whose own parameters are those of the target's ABI.
    pub function: L::Function,
    /// The parameters as the table has them. A struct is a value of its `value_type`.
    pub parameters: Vec<L::BasicValue>,
    operands: Vec<Option<L::Value>>,
    known: Rc<KnownFunction<L>>,
}

impl<L: Llvm> Glue<'_, L> {
    /// Declares a function and starts its body. The builder moves to the end of the new entry
    /// block, where the parameters have been unpacked.
    ///
    /// # Errors
    ///
    /// As for `declare`, and if the function has a body or is an intrinsic.
    pub fn define<F: Callee>(&self, builder: &L::Builder, function: F) -> Result<Body<L>, Error> {
        self.begin_body(builder, function.__source()?)
    }

    fn begin_body(&self, builder: &L::Builder, source: Source<'_>) -> Result<Body<L>, Error> {
        let (function, known) = self.declared(source)?;
        let shape = known.shape()?;
        let refuse = |reason| Err(Error::invalid(&shape.plan.symbol, Slot::Function, reason));
        if L::is_defined(function) {
            return refuse("it has a body already");
        }
        if shape.plan.symbol.starts_with("llvm.") {
            return refuse("an intrinsic cannot have a body");
        }
        shape.check_layout(&self.module)?;
        L::begin_body(builder, function);
        let parameters = L::parameters(function).into_iter().map(Some);
        let operands: Vec<_> = [None].into_iter().chain(parameters).collect();
        let unpack = |((slot, _), way)| shape.unpack(builder, (slot, way), &operands, c"");
        let parameters = shape.plan.ways().skip(1).filter_map(unpack);
        let parameters = parameters.map(L::as_basic_value).collect();
        Ok(Body { function: L::as_function(function), parameters, operands, known })
    }

    /// Packs a result and returns it from a body. A struct is given as a value or by its address.
    ///
    /// # Errors
    ///
    /// If the value does not fit or the builder is not placed. Then nothing is built.
    pub fn build_return(
        &self,
        builder: &L::Builder,
        body: &Body<L>,
        value: Option<L::BasicValue>,
    ) -> Result<(), Error> {
        let shape = body.known.shape()?;
        let (plan, mut operands) = (&shape.plan, body.operands.clone());
        placed::<L>(&plan.symbol, builder)?;
        if value.is_some() == (plan.signature.result == Type::Void) {
            return Err(wrong_return(&plan.symbol, &plan.signature.result));
        }
        if let Some(value) = value.map(L::value) {
            shape.check_value(Slot::Result, &plan.result, value)?;
            shape.pack(builder, &plan.result, value, &mut operands);
        }
        L::build_return(builder, operands[at(Slot::Result)]);
        Ok(())
    }
}

impl<L: Llvm<BasicValue: fmt::Debug>> fmt::Debug for Body<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").field("parameters", &self.parameters).finish_non_exhaustive()
    }
}
