//! Tells whether a global has changed since it was checked.
//!
//! Holding a function against its table takes as long as building hundreds of calls, so the
//! glue does it once. But users and passes edit and delete functions, and LLVM tells nobody. So the
//! glue keeps no handle: each use finds the symbol again, and compares all that the check had read.

use alloc::ffi::CString;
use alloc::vec::Vec;

use super::backend::{Llvm, Sort};
use super::change::Locality;
use super::module::{Slots, attributes_of};

/// How a global looked when it agreed with its table.
pub(super) struct Seen<L: Llvm> {
    symbol: CString,
    header: Vec<usize>,
    /// Attributes are unique in their context and last as long, so their handles compare.
    slots: Slots<L>,
    locality: Locality,
}

impl<L: Llvm> Seen<L> {
    /// It also sets `dso_local`, if that is the locality.
    pub(super) fn new(sort: Sort, symbol: CString, global: L::Value, locality: Locality) -> Self {
        if locality == Locality::Local {
            L::set_dso_local(global);
        }
        let mut header = Vec::new();
        L::read_header(sort, global, &mut |word| header.push(word));
        let slots = if sort == Sort::Function { attributes_of::<L>(global) } else { Vec::new() };
        Self { symbol, header, slots, locality }
    }

    /// The module's global, if it is as it was.
    #[inline(always)]
    pub(super) fn find(&self, sort: Sort, module: &L::Module) -> Option<L::Value> {
        let global = L::find(module, sort, &self.symbol)?;
        // The C API cannot read `dso_local`. So it is set again, or else all is checked again.
        let mut is_same = self.locality != Locality::Preemptable;
        let mut header = self.header.iter();
        L::read_header(sort, global, &mut |word| is_same &= header.next() == Some(&word));
        for (slot, before) in &self.slots {
            is_same &= L::attributes(global, *slot, |now| now == before);
        }
        if is_same && self.locality == Locality::Local {
            L::set_dso_local(global);
        }
        is_same.then_some(global)
    }
}
