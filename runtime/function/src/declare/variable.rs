//! Declares a variable for a target, and holds a module's against it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::function::complete;
use crate::ir::{
    Attribute, Attributes, Declaration, Error, Fault, Global, Kind, LlvmType, Rule, Slot, Type,
    Value,
};
use crate::rules;
use crate::targets::{DataModel, Target};

impl Global {
    /// A table's variable on a target. Without an `align` of its own, it gets that of its C type.
    #[doc(hidden)]
    pub fn on_target(
        symbol: &str,
        ty: &Type,
        attributes: &Attributes,
        target: &Target,
    ) -> Result<Self, Fault> {
        let mut faults = Vec::new();
        let mut attributes =
            complete(Slot::Function, attributes, &DataModel::of(target), &mut faults);
        faults.into_iter().next().map_or(Ok(()), Err)?;
        if let (Ok(layout), false) = (ty.layout(target), attributes.has(Kind::Align)) {
            attributes.set(Attribute::new(Kind::Align, Value::Integer(layout.align)));
        }
        match if *ty == Type::Bool { &Type::U8 } else { ty }.llvm_type(target) {
            Ok(ty) => Ok(Self::new(symbol, ty, attributes)),
            Err(error) => Err(Fault::at(Rule::Lowering, Slot::Result, error.to_string())),
        }
    }

    /// Holds a module's variable against this one of a table. A declaration comes back with what
    /// the table adds to it, and a definition as it is.
    #[doc(hidden)]
    pub fn appended_to(
        &self,
        existing: &Self,
        is_definition: bool,
        target: &Target,
    ) -> Result<Self, Error> {
        if let Some(reason) = self.difference(existing, is_definition, target) {
            return Err(Error::invalid(self.symbol(), Slot::Function, reason));
        }
        if is_definition {
            return Ok(existing.clone());
        }
        // Any model of `thread_local` reaches the variable, so the module keeps its own.
        let added = self.attributes.iter().filter(|each| each.kind != Kind::ThreadLocal);
        let written: Vec<&Attribute> = existing.attributes.iter().chain(added).collect();
        let (merged, faults) = rules::merge(Slot::Function, &written);
        match faults.into_iter().chain(rules::verify_header(&merged)).next() {
            None => Ok(Self::new(existing.symbol(), existing.ty().clone(), merged)),
            Some(fault) => {
                let header = Declaration::new(self.symbol(), Vec::new(), LlvmType::Void, false);
                Err(fault.into_error(&header.with_slots(alloc::vec![existing.attributes.clone()])))
            }
        }
    }

    /// Why code that follows the table would not reach the module's variable.
    fn difference(&self, found: &Self, is_definition: bool, target: &Target) -> Option<String> {
        let size = |ty: &LlvmType| {
            let pointer = u64::from(target.pointer_bits() / 8);
            Some(ty.layout_on(pointer, target.platform.widest_align()?)?.0)
        };
        let (own, other) = (self.ty(), found.ty());
        // Compilers give a definition the type of its initialiser, which may be plain bytes.
        let is_alike = size(own).is_some()
            && size(own) == size(other)
            && (own.is_aggregate() || other.is_aggregate());
        let numbers =
            |kind: Kind| [self, found].map(|each| each.attributes.integer(kind).unwrap_or(0));
        let ([space, other_space], [align, other_align]) =
            (numbers(Kind::AddrSpace), numbers(Kind::Align));
        Some(if own != other && !is_alike {
            format!("the module has the type `{other}`, but the table has `{own}`")
        } else if self.is_thread_local() != found.is_thread_local() {
            let side = if self.is_thread_local() { "table" } else { "module" };
            format!("it is `thread_local` only in the {side}")
        } else if space != other_space {
            format!("the module has `addrspace({other_space})`, but the table `addrspace({space})`")
        } else if found.is_constant() && !self.is_constant() {
            "it is `constant` in the module, but the table lets it change".into()
        } else if is_definition && (1..align).contains(&other_align) {
            format!("it is defined with `align {other_align}`, but the table has `align {align}`")
        } else {
            return None;
        })
    }
}
