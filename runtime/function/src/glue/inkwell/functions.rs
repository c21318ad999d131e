//! Declares a function, or holds the module's against the table.

use alloc::rc::Rc;

use super::Glue;
use super::backend::{Llvm, Sort};
use super::change::{Change, Locality, needs_body};
use super::module::c_name;
use super::packing::Shape;
use super::plan::Plan;
use super::seen::Seen;
use crate::declare::{Calls, loadable_types};
use crate::glue::callee::{Callee, Source};
use crate::ir::{Declaration, Error, Kind, Slot};

/// The result of checking a function. It is valid for as long as the function does not change.
pub(super) struct KnownFunction<L: Llvm> {
    seen: Seen<L>,
    /// The glue can declare some functions that it cannot call.
    shape: Result<Shape<L>, Error>,
}

impl<L: Llvm> KnownFunction<L> {
    #[inline]
    pub(super) fn shape(&self) -> Result<&Shape<L>, Error> {
        self.shape.as_ref().map_err(Error::clone)
    }
}

/// The module's function, and what is known of it.
type Declared<L> = (<L as Llvm>::Value, Rc<KnownFunction<L>>);

impl<L: Llvm> Glue<'_, L> {
    /// Declares a function, or appends its attributes to the module's declaration. A definition is
    /// checked and left alone.
    ///
    /// # Errors
    ///
    /// On a conflict, other types or another convention. The module stays as it was.
    pub fn declare<F: Callee>(&self, function: F) -> Result<L::Function, Error> {
        Ok(L::as_function(self.declared(function.__source()?)?.0))
    }

    #[inline]
    pub(super) fn declared(&self, source: Source<'_>) -> Result<Declared<L>, Error> {
        if let Some(known) = self.known.functions.get(source)
            && let Some(unchanged) = known.seen.find(Sort::Function, self.module())
        {
            return Ok((unchanged, known));
        }
        self.hold_function(source)
    }

    #[cold]
    fn hold_function(&self, source: Source<'_>) -> Result<Declared<L>, Error> {
        let (wanted, sort) = (source.on(&self.view)?, Sort::Function);
        let symbol = c_name(&wanted.symbol);
        let existing = L::find(self.module(), sort, &symbol);
        let apply = |change: Change| {
            let function = match existing {
                Some(existing) if change.is_present => existing,
                _ => self.module.apply(sort, &symbol, existing, &change.added)?,
            };
            let locality = Locality::of(change.result.attributes(Slot::Function));
            Ok::<_, Error>((function, locality, Ok(change.result)))
        };
        let (function, locality, spelt) = match existing {
            None => apply(Change::new(&wanted)?)?,
            Some(existing) => {
                let found: Declaration = self.module.print(sort, &symbol, existing).parse()?;
                if L::is_defined(existing) || needs_body(&found) {
                    wanted.check_definition(&found)?;
                    let spelt = loadable_types(&found, &wanted.declaration, self.target());
                    (existing, Locality::Any, spelt)
                } else {
                    let calls = if L::has_uses(existing) { Calls::Some } else { Calls::None };
                    apply(Change::of(found, &wanted, calls, &|| L::print_value(existing))?)?
                }
            }
        };
        let plan = spelt.and_then(|spelt| Plan::new(&wanted, &spelt));
        let shape = plan.and_then(|plan| Shape::new(&self.module, plan, function));
        let known = KnownFunction { seen: Seen::new(sort, symbol, function, locality), shape };
        Ok((function, self.known.functions.set(source, known)))
    }

    /// The shape of a call through a pointer. It leaves no declaration in the module.
    pub(super) fn pointer_shape(&self, source: Source<'_>) -> Result<Rc<Shape<L>>, Error> {
        if let Some(known) = self.known.pointers.get(source) {
            return Ok(known);
        }
        let wanted = source.on(&self.view)?;
        if wanted.declaration.is_intrinsic() {
            let reason = "an intrinsic has no address";
            return Err(Error::invalid(&wanted.symbol, Slot::Function, reason));
        }
        let plan = Plan::new(&wanted, &wanted.declaration)?;
        let line = Change::new(&wanted)?.added;
        let scratch = self.module.parse(Sort::Function, &wanted.symbol, &line)?;
        let mut shape = Shape::new(&self.module, plan, scratch.global)?;
        // These attributes limit what the optimiser may do to the caller. An indirect call has no
        // callee to carry them, so the call must.
        for kind in [Kind::ReturnsTwice, Kind::Convergent, Kind::NoDuplicate] {
            if line.attributes(Slot::Function).has(kind) {
                shape.attributes.push((Slot::Function, L::flag(self.module(), kind.name())));
            }
        }
        Ok(self.known.pointers.set(source, shape))
    }
}
