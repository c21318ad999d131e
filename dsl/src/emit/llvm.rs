//! A module of LLVM IR that declares each function and variable.

use attrgen_core::check::Checked;
use attrgen_functions::check::{declaration, global};
use attrgen_runtime::function::__compiler::Quoted;
use attrgen_runtime::function::Target;

pub(crate) fn module(checked: &Checked, profiles: u64, target: &Target) -> String {
    let mut text = heading(checked, profiles, target);
    for (row, slots) in checked.functions().present(profiles) {
        text += &match row.is_variable {
            true => global(row, slots, target).to_string(),
            false => declaration(row, slots, target).to_string(),
        };
        text.push('\n');
    }
    text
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
