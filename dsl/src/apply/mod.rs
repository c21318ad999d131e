//! Appends a table's attributes to the declarations of a module, holds its definitions and its
//! calls against the table, and leaves every other byte alone.

mod arguments;
mod coverage;
mod edits;
mod original;
mod row;
mod variables;

use std::path::Path;

use attrgen_core::driver;
use attrgen_functions::check::{CheckedTables, Merger, appended};
use attrgen_functions::front::ll::Module;
use attrgen_functions::model::Tables;
use attrgen_runtime::function::__compiler::{Side, symbol_on, verify_variant, zeroed_variant};
use attrgen_runtime::function::{Declaration, Kind, Slot, Value};
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::diagnostic::{Diagnostics, Error};
use attrgen_tablegen::source::Sources;
use rustc_hash::FxHashMap;

use self::arguments::Headers;
use self::edits::Change;
use self::original::Original;
use self::row::Row;
use crate::conditions::tests_on;
use crate::module::{Site, Uses};
use crate::request::Request;

/// The rows that the module has a use for, by their symbols.
type Rows<'a> = FxHashMap<&'a str, Row<'a>>;

/// The new module, unless `diagnostics` gets an error.
pub(crate) fn apply(
    checked: &CheckedTables,
    profiles: u64,
    request: Request<'_>,
    path: &Path,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<u8>, Error> {
    let (file, bytes) = driver::load_with_bytes(sources, path)?;
    let module = Module::new(sources.text(file), file, diagnostics);
    let errors = diagnostics.error_count();
    let target = request.target_of(&module, diagnostics)?;
    if diagnostics.error_count() > errors {
        return Ok(bytes);
    }
    let (tables, profiles) = (checked.tables(), profiles | tests_on(checked.tables(), &target)?);
    coverage::check(checked, profiles, &module, &target, diagnostics);
    let present: Vec<_> = checked
        .present(profiles)
        .map(|each| (symbol_on(&each.0.row().symbol.value, &target), each))
        .collect();
    let members: FxHashMap<&str, _> =
        present.iter().map(|(symbol, each)| (&**symbol, *each)).collect();
    let uses = Uses::of(&module, &|symbol| members.contains_key(symbol), diagnostics);
    let by_symbol =
        module.functions.iter().filter_map(|each| Some((each.symbol.as_deref()?, each))).collect();
    let headers = Headers { module: &module, target: &target, by_symbol };
    let mut rows: Rows<'_> = (present.iter())
        .filter(|(symbol, _)| {
            uses.named.contains(&**symbol) || headers.by_symbol.contains_key(&**symbol)
        })
        .filter_map(|(symbol, (member, slots))| {
            Some((&**symbol, Row::new((member.function()?, slots), &target, diagnostics)?))
        })
        .collect();

    let mut edits = variables::apply(&module, &members, &uses, &target, diagnostics);
    let (sites, mergers) = check_headers(&module, tables, &uses, &mut rows, diagnostics);
    check_calls(&headers, tables, &uses, &rows, diagnostics);
    let results = appended(tables, &mergers, profiles, diagnostics);
    check_variants(&headers, &sites, &results, diagnostics);

    let original = Original::new(module.text, &bytes);
    // After an error in merging, spelling for the target would only find it again.
    let is_sound = diagnostics.error_count() == 0;
    for (site, after) in sites.iter().zip(&results) {
        check_address_space(site, after, &uses, diagnostics);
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

/// Checks each header. It gives the declarations to append to, each with the merged function that
/// the checker is to judge.
///
/// If the module has an unrelated function of a row's symbol, that row is removed from `rows`,
/// since the calls are not for it.
fn check_headers(
    module: &Module<'_>,
    tables: &Tables,
    uses: &Uses,
    rows: &mut Rows<'_>,
    diagnostics: &mut Diagnostics,
) -> (Vec<Site>, Vec<Merger>) {
    let (mut sites, mut mergers) = (Vec::new(), Vec::new());
    for found in &module.functions {
        let symbol = found.symbol.as_deref().unwrap_or_default();
        let Some(row) = rows.get(symbol) else { continue };
        let Some(declared) = module.read(found, diagnostics) else { continue };
        let side = if found.is_definition { Side::Definition } else { Side::Declaration };
        let site = Site::new(side, module.file, declared);
        let is_the_rows = if found.is_definition {
            !row.is_namesake(&site) && row.check(&site, &tables.conflicts, diagnostics).is_some()
        } else if let Some(merger) = row.merger(&site, uses.escaping.contains(symbol), diagnostics)
        {
            sites.push(site);
            mergers.push(merger);
            true
        } else {
            false
        };
        if !is_the_rows {
            rows.remove(symbol);
        }
    }
    (sites, mergers)
}

fn check_calls(
    headers: &Headers<'_>,
    tables: &Tables,
    uses: &Uses,
    rows: &Rows<'_>,
    diagnostics: &mut Diagnostics,
) {
    let module = headers.module;
    for call in &uses.calls {
        let Some(row) = rows.get(&*call.symbol) else { continue };
        let call = call.read(module);
        let has_no_prototype = row.lowered.is_variadic() && row.lowered.parameters().is_empty();
        let call = call.map(|call| if has_no_prototype { call.without_prototype() } else { call });
        match call.and_then(|call| Ok((module.with_groups(call.header)?, call.arguments))) {
            Ok((declared, arguments)) => {
                let site = Site::new(Side::Call, module.file, declared);
                if let Some(table) = row.check(&site, &tables.conflicts, diagnostics) {
                    headers.check_arguments(row, &table, &arguments, diagnostics);
                }
            }
            Err(error) => module.report(error, diagnostics),
        }
    }
}

/// LLVM holds an allocator against its zeroed variant, if the module has that too.
fn check_variants(
    headers: &Headers<'_>,
    sites: &[Site],
    results: &[Declaration],
    diagnostics: &mut Diagnostics,
) {
    let (merged, llvm): (FxHashMap<&str, &Declaration>, _) =
        (results.iter().map(|it| (it.symbol(), it)).collect(), headers.target.llvm());
    for (site, result) in sites.iter().zip(results) {
        let Some(symbol) = zeroed_variant(result.attributes(Slot::Function)) else { continue };
        let variant = merged
            .get(symbol)
            .map(|&it| it.clone())
            .or_else(|| Some(headers.site(symbol, diagnostics)?.header));

        if let Some(fault) = variant.and_then(|variant| verify_variant(result, &variant, llvm)) {
            diagnostics.error(code::UNMET_NEED, site.symbol_span(), fault.message);
        }
    }
}

/// A function's address space is a part of the type that each use of it has.
fn check_address_space(
    site: &Site,
    after: &Declaration,
    uses: &Uses,
    diagnostics: &mut Diagnostics,
) {
    if let Some(space) = after.attributes(Slot::Function).get(Kind::AddrSpace)
        && *space.value() != Value::Integer(0)
        && !site.header.attributes(Slot::Function).has(Kind::AddrSpace)
        && uses.named.contains(after.symbol())
    {
        let message =
            format!("`{}` is used without `{space}`, which the table has", after.symbol());
        diagnostics.error(code::MISMATCH, site.symbol_span(), message);
    }
}
