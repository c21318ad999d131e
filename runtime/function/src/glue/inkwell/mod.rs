//! The glue for inkwell.
//!
//! Kind numbers and encodings differ between LLVM versions, and the C API cannot make every
//! attribute. So types and attributes travel as text, through a scratch module: LLVM prints those
//! that a function has and parses those that it is to get. The context owns them, so they can be
//! copied from module to module.

mod backend;
mod body;
mod calls;
mod change;
mod functions;
mod macros;
mod module;
mod packing;
mod plan;
mod seen;
mod variables;

use alloc::rc::Rc;
use core::fmt;

pub use self::backend::{Form, Llvm, Sort, with_list};
pub use self::body::Body;
pub use self::calls::Called;
use self::functions::KnownFunction;
use self::module::{Handle, Module};
use self::packing::Shape;
use self::variables::KnownVariable;
use super::memo::Memo;
use crate::ir::{Error, Type};
use crate::table::{Profiles, View};
use crate::targets::Target;

/// Declares, calls and defines functions in one module.
// Without `L: 'module`, a user's struct that holds one would have to say `'ctx: 'module` itself.
pub struct Glue<'module, L: Llvm + 'module> {
    module: Module<'module, L>,
    view: View,
    /// A clone is for the same module, so it shares these.
    known: Rc<Known<L>>,
}

struct Known<L: Llvm> {
    functions: Memo<KnownFunction<L>>,
    /// The types that were called through a pointer.
    pointers: Memo<Shape<L>>,
    variables: Memo<KnownVariable<L>>,
}

impl<'module, L: Llvm> Glue<'module, L> {
    /// Takes the target from the module's triple and the linked LLVM.
    ///
    /// # Errors
    ///
    /// If the triple is not set or not known, or the LLVM version is not supported.
    pub fn new(module: &'module L::Module, profiles: Profiles) -> Result<Self, Error> {
        Self::of(Handle::Borrowed(module), profiles)
    }

    /// As `new`, with a module that it keeps, or an `Rc` of one that it shares. It borrows
    /// nothing, so it can be a field of the struct that owns the module.
    ///
    /// # Errors
    ///
    /// As for `new`.
    pub fn owning(module: impl Into<Rc<L::Module>>, profiles: Profiles) -> Result<Self, Error> {
        Self::of(Handle::Owned(module.into()), profiles)
    }

    fn of(module: Handle<'module, L::Module>, profiles: Profiles) -> Result<Self, Error> {
        let (triple, llvm) = L::target(&module);
        let view = View::new(profiles, Target::new(&triple, llvm)?);
        let known = Known { functions: Memo::new(), pointers: Memo::new(), variables: Memo::new() };
        Ok(Self { module: Module::new(module), view, known: Rc::new(known) })
    }

    /// The module.
    pub fn module(&self) -> &L::Module {
        &self.module.handle
    }

    /// The module's triple and the linked LLVM's version.
    pub fn target(&self) -> &Target {
        self.view.target()
    }

    /// The type of the values that stand for one of the table's types.
    ///
    /// # Errors
    ///
    /// If the target lacks the type, or no `BasicValueEnum` has it, as for `void`.
    pub fn value_type(&self, ty: &Type) -> Result<L::BasicType, Error> {
        self.module.basic_type(&ty.llvm_type(self.target())?).map(L::as_basic_type)
    }
}

impl<L: Llvm> Clone for Glue<'_, L> {
    fn clone(&self) -> Self {
        let module = Module::new(self.module.handle.clone());
        Self { module, view: self.view.clone(), known: Rc::clone(&self.known) }
    }
}

impl<L: Llvm> fmt::Debug for Glue<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glue").field("view", &self.view).finish_non_exhaustive()
    }
}
