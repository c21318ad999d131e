//! Gives the rows the promises that `verify` proves of their bodies.

use std::path::Path;

use attrgen_core::driver::Input;
use attrgen_functions::model::{Item, Tables};
use attrgen_runtime::function::{Slot, Target, Type};
use attrgen_tablegen::diagnostic::{Error, has_error};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::emit;
use crate::verify::{Suggestion, Verifier};

pub(super) fn add(tables: &mut Tables, module: &Path, target: &Target) -> Result<(), Error> {
    let draft = emit::def::definitions(tables, "", "");
    let verifier =
        Verifier { llvm: Some(target.llvm()), ..Verifier::new().target(target.triple()).suggest() };
    let report = verifier.run(
        Input::Inline(Path::new("imported.def"), &draft),
        &[module.to_owned()],
        &|_| {},
    )?;
    if has_error(&report.diagnostics) {
        return Err(Error::Input(report.diagnostics));
    }
    // A function that frees nothing frees none of its parameters.
    let is_nofree = |it: &Suggestion| it.attribute == "nofree";
    let freeing_nothing: FxHashSet<&str> = report
        .suggestions
        .iter()
        .filter(|it| it.slot == Slot::Function && is_nofree(it))
        .map(|it| &*it.symbol)
        .collect();
    let is_implied = |it: &Suggestion| {
        it.slot != Slot::Function && is_nofree(it) && freeing_nothing.contains(&*it.symbol)
    };

    let functions = tables.runtimes.iter_mut().flat_map(|runtime| &mut runtime.functions);
    let mut rows: FxHashMap<String, _> =
        functions.map(|it| (it.symbol.value.clone(), it)).collect();
    for suggestion in report.suggestions.iter().filter(|it| !is_implied(it)) {
        let function = rows.get_mut(&suggestion.symbol).expect("a suggestion is for a row");
        // Promises on a callback are left out, since no optimiser gains from knowing that code is
        // not read.
        if let Some(Type::Callback(_)) = function.signature.ty(suggestion.slot) {
            continue;
        }
        let listed = &mut function.slots[suggestion.slot.position()];

        let attribute = suggestion.attribute.parse().expect("a suggestion is an attribute");
        listed.items.push(Item::attribute(attribute, listed.span));
    }
    Ok(())
}
