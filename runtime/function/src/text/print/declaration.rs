//! Prints the lines that declare a function and a variable.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::Symbol;
use crate::ir::{Declaration, Global, Kind, LlvmType, Slot, VARIABLE_KINDS};

impl Declaration {
    /// Its `declare` line, with other text for the type on each slot.
    #[doc(hidden)]
    pub fn spelt_with(&self, ty: &dyn Fn(Slot) -> String) -> String {
        let mut line = String::new();
        self.write(&mut line, &|f, slot, _| f.write_str(&ty(slot)))
            .expect("a string takes any text");
        line
    }

    fn write(&self, f: &mut dyn fmt::Write, write_type: WriteType<'_>) -> fmt::Result {
        let spaced = |f: &mut dyn fmt::Write, slot: Slot, keep: &dyn Fn(Kind) -> bool| {
            let mut kept = self.attributes(slot).iter().filter(|each| keep(each.kind));
            kept.try_for_each(|attribute| write!(f, " {attribute}"))
        };
        f.write_str("declare")?;
        spaced(f, Slot::Function, &|kind| kind <= Kind::Convention)?;
        spaced(f, Slot::Result, &|_| true)?;
        f.write_str(" ")?;
        write_type(f, Slot::Result, self.result())?;
        write!(f, " @{}(", Symbol(self.symbol()))?;
        for (index, ty) in self.parameters().iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            write_type(f, Slot::Parameter(index), ty)?;
            spaced(f, Slot::Parameter(index), &|_| true)?;
        }
        f.write_str(match (self.is_variadic(), self.parameters().is_empty()) {
            (true, true) => "...)",
            (true, false) => ", ...)",
            (false, _) => ")",
        })?;
        spaced(f, Slot::Function, &|kind| kind > Kind::Convention)
    }
}

type WriteType<'a> = &'a dyn Fn(&mut dyn fmt::Write, Slot, &LlvmType) -> fmt::Result;

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &|f, _, ty| write!(f, "{ty}"))
    }
}

impl Global {
    /// The words between `=` and the type.
    #[doc(hidden)]
    pub fn head(&self) -> String {
        let words = VARIABLE_KINDS[0].iter().filter_map(|&kind| self.get(kind));
        let words: String = words.map(|attribute| format!(" {attribute}")).collect();
        let linkage = if self.attributes().has(Kind::Linkage) { "" } else { "external" };
        let last = if self.is_constant() { "" } else { " global" };
        format!("{linkage}{words}{last}").trim_start().into()
    }
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{} = {} {}", Symbol(self.symbol()), self.head(), self.ty())?;
        let mut last = VARIABLE_KINDS[1].iter().filter_map(|&kind| self.get(kind));
        last.try_for_each(|attribute| write!(f, ", {attribute}"))
    }
}
