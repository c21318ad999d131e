//! The one rule of LLVM's that ties two functions together: an allocator and the one that its
//! `"alloc-variant-zeroed"` names.

use attrgen_runtime_function::__compiler::{verify_variant, zeroed_variant};
use attrgen_runtime_function::{Attributes, Declaration, Slot};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use rustc_hash::FxHashMap;

use crate::model::{Function, Tables};

/// A function under one combination of the profiles that it mentions.
pub(super) struct Choice<'a> {
    pub(super) function: &'a Function,
    pub(super) mentioned: u64,
    pub(super) profiles: u64,
    pub(super) slots: &'a [Attributes],
}

impl Choice<'_> {
    fn variant(&self) -> Option<&str> {
        zeroed_variant(&self.slots[Slot::Function.position()])
    }

    fn declaration(&self) -> Declaration {
        self.function.prototype(self.slots).portable().0
    }
}

pub(super) fn check(
    tables: &Tables,
    choices: &[Choice<'_>],
    llvm: u32,
    diagnostics: &mut Diagnostics,
) {
    let mut named: FxHashMap<&str, Vec<(&Choice<'_>, Declaration)>> =
        choices.iter().filter_map(|each| Some((each.variant()?, Vec::new()))).collect();
    for choice in choices {
        if let Some(all) = named.get_mut(&*choice.function.symbol.value) {
            all.push((choice, choice.declaration()));
        }
    }
    for choice in choices {
        let Some(symbol) = choice.variant() else { continue };
        let (function, declaration) = (choice.function, choice.declaration());
        let broken = named[symbol].iter().find_map(|(other, variant)| {
            let differing = (choice.profiles ^ other.profiles) & choice.mentioned & other.mentioned;
            let tests = (choice.mentioned | other.mentioned) & tables.tests.mask();
            if tests != 0 {
                tables.tests.example(tests, choice.profiles | other.profiles)?;
            }
            Some((
                other.function,
                verify_variant(&declaration, variant, llvm).filter(|_| differing == 0)?,
            ))
        });
        if let Some((variant, fault)) = broken {
            diagnostics
                .error(code::UNMET_NEED, function.name.span, fault.message)
                .label(variant.name.span, "the variant");
        }
    }
}
