//! Appends a table's attributes to the declarations of a module, and leaves every other byte alone.

mod edits;

use std::path::Path;

use attrgen_runtime::function::__compiler::same_prototype;
use attrgen_runtime::function::{
    self as llvm, Attribute, Declaration, Kind, Signature, Slot, Target, Type,
};
use rustc_hash::FxHashMap;

use attrgen_core::check::function::{Checked, Resolved, appended};
use attrgen_core::diagnostic::Diagnostics;
use attrgen_core::diagnostic::Error;
use attrgen_core::diagnostic::catalog::function as code;
use attrgen_core::diagnostic::catalog::types::NO_RULE;
use attrgen_core::driver;
use attrgen_core::front::ll::{Declared, Module};
use attrgen_core::model::function::{Function, Item};
use attrgen_core::source::{FileId, Sources, Span};

/// The new module, unless `diagnostics` gets an error. `target` gets the module's triple.
pub(crate) fn apply(
    checked: &Checked,
    profiles: u64,
    target: impl FnOnce(Option<&str>) -> Result<Target, Error>,
    path: &Path,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<u8>, Error> {
    let (file, bytes) = driver::load_with_bytes(sources, path)?;
    let text = sources.text(file);
    let module = Module::new(text, file, diagnostics);
    let target = target(module.triple.as_deref())?;
    let table: FxHashMap<&str, _> =
        checked.functions().map(|each| (&*each.0.symbol.value, each)).collect();
    let (mut declarations, mut functions) = (Vec::new(), Vec::new());
    for range in &module.declarations {
        if let Some(&entry) = module.symbol(range).and_then(|symbol| table.get(&*symbol))
            && let Some(declared) = module.read(range, diagnostics)
            && let Some(function) = combined(entry, profiles, &target, &declared, file, diagnostics)
        {
            declarations.push(declared);
            functions.push(function);
        }
    }
    let results = appended(checked.tables(), &functions, profiles, diagnostics);
    let mut edits = Vec::new();
    for (declared, result) in declarations.iter().zip(results) {
        match edits::between(declared, &result, target.llvm(), text) {
            Ok(more) => edits.extend(more),
            Err(message) => {
                let span = Span::new(file, declared.written.symbol_range.clone());
                diagnostics.error(code::UNSUPPORTED, span, message);
            }
        }
    }
    Ok(edits::perform(&edits, text, &bytes))
}

/// The table's function on this target, with the module's attributes after its own.
fn combined(
    (function, resolved): (&Function, &Resolved),
    profiles: u64,
    target: &Target,
    declared: &Declared,
    file: FileId,
    diagnostics: &mut Diagnostics,
) -> Option<Function> {
    let slots = resolved.under(profiles);
    let expected =
        Declaration::on_target(&function.symbol.value, &function.signature, slots.to_vec(), target)
            .map_err(|fault| _ = diagnostics.error(NO_RULE, function.name.span, fault.message))
            .ok()?;
    let mut existing = declared.written.bare();
    let convention = declared.attributes().find(|each| each.attribute.kind() == Kind::Convention);
    let mut span = declared.written.symbol_range.clone();
    // A convention that the module's own signature refuses is found with the other conflicts.
    if convention.is_none_or(|each| existing.add(Slot::Function, each.attribute.clone()).is_ok())
        && let Err(error) = same_prototype(&existing, &expected)
    {
        let message = match error {
            llvm::Error::Conflict(conflict) => {
                span = convention.map_or(span, |each| each.range.clone());
                let (symbol, old, new) = (&conflict.function, &conflict.existing, &conflict.added);
                format!("`{symbol}` has the calling convention `{old}`, but the table has `{new}`")
            }
            error => error.to_string(),
        };
        diagnostics
            .error(code::MISMATCH, Span::new(file, span), message)
            .label(function.name.span, "in the table");
        return None;
    }
    let mut combined = function.clone();
    let parameters = expected.parameters().iter().cloned().map(Type::from).collect();
    combined.signature =
        Signature::new(parameters, expected.result().clone().into(), expected.is_variadic());
    for (((slot, attributes), listed), own) in expected.slots().zip(&mut combined.slots).zip(slots)
    {
        let is_from_type = |each: &&Attribute| !own.has(each.kind());
        listed.items.extend(
            attributes
                .iter()
                .filter(is_from_type)
                .map(|each| Item::attribute(each.clone(), listed.span)),
        );
        let written = declared.attributes().filter(|each| each.slot == slot);
        listed.items.extend(written.map(|each| {
            Item::attribute(each.attribute.clone(), Span::new(file, each.range.clone()))
        }));
    }
    Some(combined)
}
