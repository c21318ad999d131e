//! The user's module, and the scratch modules that carry text into its context and out of it.

use alloc::ffi::CString;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ffi::CStr;
use core::fmt::Display;
use core::ops::Deref;

use super::backend::{Form, Llvm, Sort};
use super::plan::require_basic;
use crate::ir::{Error, LlvmType, Slot};

pub(super) enum Handle<'module, M> {
    Borrowed(&'module M),
    Owned(Rc<M>),
}

impl<M> Clone for Handle<'_, M> {
    fn clone(&self) -> Self {
        match self {
            Self::Borrowed(module) => Self::Borrowed(module),
            Self::Owned(module) => Self::Owned(Rc::clone(module)),
        }
    }
}

impl<M> Deref for Handle<'_, M> {
    type Target = M;

    fn deref(&self) -> &M {
        match self {
            Self::Borrowed(module) => module,
            Self::Owned(module) => module,
        }
    }
}

pub(super) struct Module<'module, L: Llvm> {
    pub(super) handle: Handle<'module, L::Module>,
    /// Each type is parsed once.
    types: RefCell<Vec<(LlvmType, L::Type)>>,
}

/// A global that was parsed into a module of its own.
pub(super) struct Scratch<L: Llvm> {
    pub(super) global: L::Value,
    _module: L::Module,
}

impl<'module, L: Llvm> Module<'module, L> {
    pub(super) fn new(handle: Handle<'module, L::Module>) -> Self {
        Self { handle, types: RefCell::default() }
    }

    /// `line` declares a global that is named `f`. An error names `symbol`.
    pub(super) fn parse(
        &self,
        sort: Sort,
        symbol: &str,
        line: &dyn Display,
    ) -> Result<Scratch<L>, Error> {
        let module = L::parse(&self.handle, &format!("{line}\n\0"))
            .map_err(|error| Error::invalid(symbol, Slot::Function, error))?;
        let global = L::find(&module, sort, c"f").expect("the line declares it");
        Ok(Scratch { global, _module: module })
    }

    /// The text of a module with only a declaration like this global. It lacks `dso_local`.
    pub(super) fn print(&self, sort: Sort, symbol: &CStr, global: L::Value) -> String {
        let scratch = L::parse(&self.handle, "\0").expect("no text is a module");
        let copy = L::add(&scratch, sort, symbol, global).expect("the module is empty");
        copy_global::<L>(sort, global, copy);
        L::print_module(&scratch)
    }

    /// Gives a global the header and the attributes of a line as `parse` takes it. Where the module
    /// has none, one is added.
    pub(super) fn apply(
        &self,
        sort: Sort,
        symbol: &CStr,
        existing: Option<L::Value>,
        line: &dyn Display,
    ) -> Result<L::Value, Error> {
        let name = symbol.to_string_lossy();
        let parsed = self.parse(sort, &name, line)?;
        let Some(global) = existing.or_else(|| L::add(&self.handle, sort, symbol, parsed.global))
        else {
            let noun = if sort == Sort::Function { "function" } else { "variable" };
            let reason = format!("the module has a global of this name that is no {noun}");
            return Err(Error::invalid(&name, Slot::Function, reason));
        };
        copy_global::<L>(sort, parsed.global, global);
        Ok(global)
    }

    pub(super) fn basic_type(&self, ty: &LlvmType) -> Result<L::Type, Error> {
        if let Some(&(_, known)) = self.types.borrow().iter().find(|each| each.0 == *ty) {
            return Ok(known);
        }
        require_basic(ty).map_err(Error::Unsupported)?;
        let scratch = self.parse(Sort::Function, "type", &format_args!("declare {ty} @f()"))?;
        let parsed = L::inner_types(L::type_of_global(scratch.global))[0];
        self.types.borrow_mut().push((ty.clone(), parsed));
        Ok(parsed)
    }

    /// Under LLVM's default layout, the optimiser would put a struct's fields at other offsets.
    pub(super) fn require_layout(
        &self,
        symbol: &str,
        slot: Slot,
        ty: &dyn Display,
    ) -> Result<(), Error> {
        if L::has_data_layout(&self.handle) {
            return Ok(());
        }
        let reason = format!("to pass `{ty}`, set the module's data layout first");
        Err(Error::invalid(symbol, slot, reason))
    }
}

/// Replaces the header of one global with another's, and adds that one's attributes.
fn copy_global<L: Llvm>(sort: Sort, from: L::Value, to: L::Value) {
    L::copy_header(sort, from, to);
    if sort == Sort::Function {
        for (slot, attributes) in attributes_of::<L>(from) {
            attributes.into_iter().for_each(|each| L::add_attribute(to, slot, each));
        }
    }
}

/// Each slot of a function, and its attributes.
pub(super) type Slots<L> = Vec<(Slot, Vec<<L as Llvm>::Attribute>)>;

pub(super) fn attributes_of<L: Llvm>(function: L::Value) -> Slots<L> {
    let slots = Slot::all(L::parameters(function).len());
    slots.map(|slot| (slot, L::attributes(function, slot, <[_]>::to_vec))).collect()
}

/// Whether two types are the same but for the names of structs.
pub(super) fn is_alike<L: Llvm>(one: L::Type, other: L::Type) -> bool {
    let form = L::form(one);
    if one == other || matches!(form, Form::Pointer | Form::Other) || form != L::form(other) {
        return one == other;
    }
    let (ones, others) = (L::inner_types(one), L::inner_types(other));
    ones.len() == others.len() && ones.into_iter().zip(others).all(|(a, b)| is_alike::<L>(a, b))
}

pub(super) fn placed<L: Llvm>(symbol: &str, builder: &L::Builder) -> Result<L::Block, Error> {
    let unplaced = || Error::invalid(symbol, Slot::Function, "the builder has no position");
    L::block(builder).ok_or_else(unplaced)
}

/// A name as the C API takes it, which ends at its first NUL.
pub(super) fn c_name(name: &str) -> CString {
    CString::new(name.split('\0').next().unwrap_or(name)).unwrap_or_default()
}
