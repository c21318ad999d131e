//! Declares, reads and writes variables.

use alloc::format;
use alloc::rc::Rc;

use super::Glue;
use super::backend::{Form, Llvm, Sort};
use super::change::Locality;
use super::module::{c_name, is_alike, placed};
use super::seen::Seen;
use crate::glue::callee::{Key, Source};
use crate::glue::refusals::{store_to_constant, wrong_type};
use crate::ir::{Error, Global, Kind, LlvmType, Signature, Slot, Type};
use crate::table::{Variable, VariableRow};

/// The result of checking a variable. It is valid for as long as the variable does not change.
pub(super) struct KnownVariable<L: Llvm> {
    seen: Seen<L>,
    ty: Type,
    /// As the table has it.
    wanted: Global,
    /// As the module has it, or 0 for that of its type.
    align: u32,
}

/// The module's variable, and what is known of it.
type Declared<L> = (<L as Llvm>::Value, Rc<KnownVariable<L>>);

impl<L: Llvm> Glue<'_, L> {
    /// Declares a variable, or adds what the table says to the module's declaration. A definition
    /// is checked and left alone.
    ///
    /// # Errors
    ///
    /// If the module has it with another type, or differs on `thread_local`. The module stays as it
    /// was.
    pub fn declare_variable<V: Variable>(&self, variable: V) -> Result<L::Variable, Error> {
        Ok(L::as_variable(self.declared_variable(variable)?.0))
    }

    /// Declares a variable, and builds a load of its value. A `bool` comes as an `i1`.
    ///
    /// # Errors
    ///
    /// As for `declare_variable`, and if the builder is not placed.
    pub fn load<V: Variable>(
        &self,
        builder: &L::Builder,
        variable: V,
        name: &str,
    ) -> Result<L::BasicValue, Error> {
        let (global, known) = self.declared_variable(variable)?;
        let stored = self.stored_type(builder, &known)?;
        let address = self.address(builder, global, &known.wanted)?;
        let value = L::load(builder, stored, address, known.align, &c_name(name));
        Ok(L::as_basic_value(match known.ty {
            Type::Bool => L::resize(builder, value, 1),
            _ => value,
        }))
    }

    /// Declares a variable, and builds a store. A `bool` is given as an `i1`, and a struct as a
    /// value or by its address.
    ///
    /// # Errors
    ///
    /// As for `load`, and if the variable is `constant` or the value does not fit.
    pub fn store<V: Variable>(
        &self,
        builder: &L::Builder,
        variable: V,
        value: L::BasicValue,
    ) -> Result<(), Error> {
        let (global, known) = self.declared_variable(variable)?;
        let (symbol, value) = (known.wanted.symbol(), L::value(value));
        if known.wanted.is_constant() {
            return Err(store_to_constant(symbol));
        }
        self.stored_type(builder, &known)?;
        let (expected, found) = (known.ty.llvm_type(self.target())?, L::type_of(value));
        let is_address = expected.is_aggregate() && L::form(found) == Form::Pointer;
        let copied = known.ty.layout(self.target()).ok().filter(|_| is_address);
        if copied.is_none() && !is_alike::<L>(self.module.basic_type(&expected)?, found) {
            return Err(wrong_type(symbol, Slot::Function, &expected, &L::print_type(found)));
        }
        let to = self.address(builder, global, &known.wanted)?;
        match (copied, &known.ty) {
            (Some(layout), _) => {
                L::copy(builder, value, to, layout.size, known.align.min(layout.align as u32));
            }
            (_, Type::Bool) => L::store(builder, L::resize(builder, value, 8), to, known.align),
            _ => L::store(builder, value, to, known.align),
        }
        Ok(())
    }

    fn declared_variable<V: Variable>(&self, variable: V) -> Result<Declared<L>, Error> {
        let key = Key::of::<V>(variable.index());
        if let Some(known) = self.known.variables.row(key)
            && let Some(unchanged) = known.seen.find(Sort::Variable, self.module())
        {
            return Ok((unchanged, known));
        }
        let (global, known) = self.hold_variable(self.view.variable(variable)?)?;
        Ok((global, self.known.variables.set_row(key, known)))
    }

    fn hold_variable(&self, row: VariableRow<'_>) -> Result<(L::Value, KnownVariable<L>), Error> {
        let (wanted, symbol, sort) = (row.declaration()?, c_name(row.name()), Sort::Variable);
        let existing = L::find(self.module(), sort, &symbol);
        let defined = existing.filter(|&global| L::is_defined(global));
        let held = match existing {
            Some(existing) => {
                let found = self.module.print(sort, &symbol, existing).parse()?;
                wanted.appended_to(&found, defined.is_some(), self.target())?
            }
            None => wanted.clone(),
        };
        let (global, locality) = match defined {
            Some(global) => (global, Locality::Any),
            None => {
                let line = Global::new("f", held.ty().clone(), held.attributes().clone());
                (
                    self.module.apply(sort, &symbol, existing, &line)?,
                    Locality::of(held.attributes()),
                )
            }
        };
        // A definition that is spelt as plain bytes has only the alignment that it states.
        let unstated = u64::from(held.ty() != wanted.ty());
        let align = held.attributes().integer(Kind::Align).unwrap_or(unstated) as u32;
        let seen = Seen::new(sort, symbol, global, locality);
        Ok((global, KnownVariable { seen, ty: row.ty(), wanted, align }))
    }

    /// The type in memory, if the builder can load and store the variable.
    fn stored_type(
        &self,
        builder: &L::Builder,
        known: &KnownVariable<L>,
    ) -> Result<L::Type, Error> {
        let (symbol, ty) = (known.wanted.symbol(), known.wanted.ty());
        placed::<L>(symbol, builder)?;
        if ty.is_aggregate() {
            self.module.require_layout(symbol, Slot::Function, &known.ty)?;
        }
        self.module.basic_type(ty).map_err(|error| Error::invalid(symbol, Slot::Function, error))
    }

    /// A coroutine may go on in another thread, so a thread's own address is taken at each use.
    fn address(
        &self,
        builder: &L::Builder,
        global: L::Value,
        wanted: &Global,
    ) -> Result<L::Value, Error> {
        if !wanted.is_thread_local() {
            return Ok(global);
        }
        let space = wanted.attributes().integer(Kind::AddrSpace).unwrap_or(0) as u32;
        let pointer = Type::from(LlvmType::Pointer(space));
        let symbol = format!("llvm.threadlocal.address.p{space}");
        let signature = Signature::new([pointer.clone()], pointer);
        let (getter, _) = self.declared(Source::Made(&symbol, &signature))?;
        Ok(L::call(builder, L::type_of_global(getter), getter, &[global], None, c""))
    }
}
