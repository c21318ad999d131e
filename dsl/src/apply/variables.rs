//! Holds a module's variables against the table, and adds to their declarations.

use attrgen_functions::front::ll::Module;
use attrgen_functions::model::function::Function;
use attrgen_runtime::function::__compiler::{VARIABLE_KINDS, WrittenGlobal};
use attrgen_runtime::function::{Attributes, Error, Global, Slot, Target};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, types};
use attrgen_tablegen::source::Span;
use rustc_hash::FxHashMap;

use super::original::Edit;

/// `rows` has the variables that are present, by their symbols.
pub(super) fn apply(
    module: &Module<'_>,
    rows: &FxHashMap<&str, (&Function, &[Attributes])>,
    target: &Target,
    diagnostics: &mut Diagnostics,
) -> Vec<Edit> {
    let row = |symbol: &Option<String>| rows.get(symbol.as_deref()?);
    for found in &module.functions {
        if let Some((variable, _)) = row(&found.symbol) {
            let message = format!("`{}` is a variable in the table", variable.symbol.value);
            let span = Span::new(module.file, found.range.clone());
            diagnostics.error(code::MISMATCH, span, message).label(variable.name.span, "here");
        }
    }
    let mut edits = Vec::new();
    for found in &module.globals {
        let Some(&(variable, slots)) = row(&found.symbol) else { continue };
        let written = match module.read_variable(found) {
            Ok(written) => written,
            // An alias has no storage of its own to compare.
            Err(error) if &module.text[error.range.clone()] == "alias" => continue,
            Err(error) => {
                module.report(error, diagnostics);
                continue;
            }
        };
        let (ty, header) = (&variable.signature.result, &slots[Slot::Function.position()]);
        let table = match Global::on_target(&written.symbol, ty, header, target) {
            Ok(table) => table,
            Err(fault) => {
                let span = variable.slots[fault.slot.position()].span;
                diagnostics.error(types::NO_RULE, span, fault.message);
                continue;
            }
        };
        let before = written.global();
        match table.appended_to(&before, written.is_definition, target) {
            Ok(after) => edits.extend(changes(&written, &before, &after)),
            Err(error) => {
                let code =
                    if let Error::Conflict(_) = error { code::CONFLICT } else { code::MISMATCH };
                let span = Span::new(module.file, written.symbol_range);
                let message = error.to_string().replace("the function", "the variable");
                diagnostics.error(code, span, message).label(variable.name.span, "in the table");
            }
        }
    }
    edits
}

fn changes(written: &WrittenGlobal, before: &Global, after: &Global) -> Vec<Edit> {
    let mut edits = Vec::new();
    if before.head() != after.head() {
        edits.push((written.head.clone(), after.head().into()));
    }
    for &kind in VARIABLE_KINDS[2] {
        let Some(new) = after.get(kind).filter(|&new| before.get(kind) != Some(new)) else {
            continue;
        };
        let end = written.ty.range.end;
        edits.push(match written.attributes.iter().rfind(|old| old.attribute.kind() == kind) {
            Some(old) => (old.range.clone(), new.to_string().into()),
            None => (end..end, format!(", {new}").into()),
        });
    }
    edits
}
