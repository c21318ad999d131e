//! Makes declarations of text, whose attributes are merged as a definition's are.

use alloc::vec::Vec;
use core::str::FromStr;

use crate::ir::{Attribute, Declaration, Error, Global, Slot};
use crate::rules::merge;
use crate::text::{WrittenGlobal, read_global, read_module};

impl FromStr for Declaration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (bare, written) = read_module(text)?;
        let merged = |slot: Slot| {
            let on_slot = written.iter().filter(|each| each.0 == slot).map(|each| &each.1);
            let (attributes, faults) = merge(slot, &on_slot.collect::<Vec<_>>());
            faults.into_iter().next().map_or(Ok(attributes), |fault| Err(fault.into_error(&bare)))
        };
        let slots = Slot::all(bare.parameters().len()).map(merged).collect::<Result<_, _>>()?;
        Ok(bare.with_slots(slots))
    }
}

/// Reads the first variable of a module as LLVM prints it.
impl FromStr for Global {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_global(text)?.global())
    }
}

impl WrittenGlobal {
    /// The variable, with its attributes as far as they can stand together.
    pub fn global(&self) -> Global {
        let written: Vec<&Attribute> = self.attributes.iter().map(|each| &each.attribute).collect();
        Global::new(&self.symbol, self.ty.ty.clone(), merge(Slot::Function, &written).0)
    }
}
