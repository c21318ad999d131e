//! Appends a table's attributes to the declarations of a module, holds its definitions and its calls
//! against the table, and leaves every other byte alone.

mod calls;
mod edits;
mod original;
mod row;
mod variables;

use std::path::Path;

use attrgen_core::driver;
use attrgen_functions::check::{CheckedTables, appended};
use attrgen_functions::front::ll::Module;
use attrgen_functions::model::function::{Function, Tables};
use attrgen_runtime::function::__compiler::{symbol_on, verify_variant, zeroed_variant};
use attrgen_runtime::function::{Declaration, Kind, Slot, Target, Value};
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::diagnostic::{Diagnostics, Error};
use attrgen_tablegen::source::Sources;
use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::Mention;
use self::edits::Change;
use self::original::Original;
use self::row::{Row, Site};
use crate::conditions::tests_on;

/// The rows that the module has a use for, by their symbols.
type Rows<'a> = FxHashMap<&'a str, Row<'a>>;

/// The new module, unless `diagnostics` gets an error. `target` gets the module's triple.
pub(crate) fn apply(
    checked: &CheckedTables,
    profiles: u64,
    target: impl FnOnce(Option<&str>) -> Result<Target, Error>,
    path: &Path,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<u8>, Error> {
    let (file, bytes) = driver::load_with_bytes(sources, path)?;
    let module = Module::new(sources.text(file), file, diagnostics);
    let target = target(module.triple.as_deref())?;
    let profiles = profiles | tests_on(checked.tables(), &target)?;
    let (variables, functions): (Vec<_>, Vec<_>) =
        checked.present(profiles).partition(|each| each.0.is_variable);
    let symbols: Vec<_> =
        functions.iter().map(|it| symbol_on(&it.0.symbol.value, &target)).collect();
    let known: FxHashSet<&str> = symbols.iter().map(|symbol| &**symbol).collect();
    let mentions = calls::mentions(module.text, |symbol| known.contains(symbol));
    let headers = module.functions.iter().filter_map(|each| each.symbol.as_deref());
    let used: FxHashSet<&str> = headers.chain(mentions.iter().map(|each| &*each.symbol)).collect();
    let mut rows: Rows<'_> = (symbols.iter().map(|symbol| &**symbol).zip(functions))
        .filter(|(symbol, _)| used.contains(symbol))
        .filter_map(|(symbol, each)| Some((symbol, Row::new(each, &target, diagnostics)?)))
        .collect();
    let variables = variables.into_iter().map(|each| (&*each.0.symbol.value, each)).collect();
    let mut edits = variables::apply(&module, &variables, &target, diagnostics);

    let (sites, functions) = check_headers(&module, checked.tables(), &mut rows, diagnostics);
    check_calls(&module, checked.tables(), &mentions, &rows, diagnostics);
    let results = appended(checked.tables(), &functions, profiles, diagnostics);
    check_variants(&module, &sites, &results, target.llvm(), diagnostics);

    let original = Original::new(module.text, &bytes);
    // After an error in merging, spelling for the target would only find it again.
    let is_sound = diagnostics.error_count() == 0;
    for (site, after) in sites.iter().zip(&results) {
        check_address_space(site, after, &mentions, diagnostics);
        match after.clone().spelt_for(&target) {
            Ok(spelt) => {
                let change =
                    Change { declared: &site.declared, before: &site.header, after, spelt: &spelt };
                edits.extend(change.edits(module.text, &original));
            }
            Err(fault) if is_sound => {
                diagnostics.error(code::UNSUPPORTED, site.symbol_span(), fault.message);
            }
            Err(_) => {}
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    Ok(original.edited(&edits))
}

/// The declarations to append to, and for each the function that the checker is to merge. A row
/// whose header is of another function is taken out, since the calls are that function's.
fn check_headers(
    module: &Module<'_>,
    tables: &Tables,
    rows: &mut Rows<'_>,
    diagnostics: &mut Diagnostics,
) -> (Vec<Site>, Vec<Function>) {
    let (mut sites, mut functions) = (Vec::new(), Vec::new());
    for found in &module.functions {
        let symbol = found.symbol.as_deref().unwrap_or_default();
        let Some(row) = rows.get(symbol) else { continue };
        let Some(declared) = module.read(found, diagnostics) else { continue };
        let what = if found.is_definition { "definition" } else { "declaration" };
        let site = Site::new(what, module.file, declared);
        let is_the_rows = if found.is_definition {
            !row.is_namesake(&site) && row.check(&site, &tables.conflicts, diagnostics)
        } else if let Some(function) = row.combined(&site, diagnostics) {
            sites.push(site);
            functions.push(function);
            true
        } else {
            false
        };
        if !is_the_rows {
            rows.remove(symbol);
        }
    }
    (sites, functions)
}

fn check_calls(
    module: &Module<'_>,
    tables: &Tables,
    mentions: &[Mention],
    rows: &Rows<'_>,
    diagnostics: &mut Diagnostics,
) {
    for mention in mentions {
        let Some(row) = rows.get(&*mention.symbol) else { continue };
        match mention.read_call(module).map(|written| module.with_groups(written?)) {
            Some(Ok(declared)) => {
                row.check(
                    &Site::new("call", module.file, declared),
                    &tables.conflicts,
                    diagnostics,
                );
            }
            Some(Err(error)) => module.report(error, diagnostics),
            None => {}
        }
    }
}

/// LLVM holds an allocator against its zeroed variant, if the module has that too.
fn check_variants(
    module: &Module<'_>,
    sites: &[Site],
    results: &[Declaration],
    llvm: u32,
    diagnostics: &mut Diagnostics,
) {
    for (site, result) in sites.iter().zip(results) {
        let Some(symbol) = zeroed_variant(result.attributes(Slot::Function)) else { continue };
        let variant = results.iter().find(|each| each.symbol() == symbol).cloned().or_else(|| {
            let found =
                module.functions.iter().find(|each| each.symbol.as_deref() == Some(symbol))?;
            Some(Site::new("variant", module.file, module.read(found, diagnostics)?).header)
        });
        if let Some(fault) = variant.and_then(|variant| verify_variant(result, &variant, llvm)) {
            diagnostics.error(code::UNMET_NEED, site.symbol_span(), fault.message);
        }
    }
}

/// A function's address space is a part of the type that each use of it has.
fn check_address_space(
    site: &Site,
    after: &Declaration,
    mentions: &[Mention],
    diagnostics: &mut Diagnostics,
) {
    if let Some(space) = after.attributes(Slot::Function).get(Kind::AddrSpace)
        && *space.value() != Value::Integer(0)
        && !site.header.attributes(Slot::Function).has(Kind::AddrSpace)
        && mentions.iter().any(|each| each.symbol == after.symbol())
    {
        let message =
            format!("`{}` is used without `{space}`, which the table has", after.symbol());
        diagnostics.error(code::MISMATCH, site.symbol_span(), message);
    }
}
