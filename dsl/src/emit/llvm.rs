//! A module of LLVM IR that declares each function and variable.

use attrgen_core::check::Checked;
use attrgen_functions::check::declaration;
use attrgen_functions::model::Row;
use attrgen_runtime::function::__compiler::{Fault, Quoted, Symbol};
use attrgen_runtime::function::Target;

pub(crate) fn module(checked: &Checked, profiles: u64, target: &Target) -> String {
    let mut text = heading(checked, profiles, target);
    for (row, slots) in checked.functions().present(profiles) {
        text += &(declaration(row, slots, target).unwrap_or_else(|fault| left_out(&row, &fault))
            + "\n");
    }
    text
}

/// The comment that stands for a row which the target cannot have. The checker has warned of it.
pub(super) fn left_out(row: &Row, fault: &Fault) -> String {
    format!("; {} is left out: {}", Symbol(&row.symbol.value), fault.message)
}

/// A comment that says what the module was made from and for.
pub(super) fn heading(checked: &Checked, profiles: u64, target: &Target) -> String {
    let mut text = format!(
        "; {}\n; For {} and LLVM {}",
        super::banner(checked),
        Quoted(target.triple()),
        target.llvm()
    );
    for (_, profile) in checked.functions().tables().profiles_in(profiles) {
        text += &format!(", under {}", Quoted(profile));
    }
    text + ".\n\n"
}
