//! Writes the table of a compiled runtime, as `attrgen import --definitions` does.
//!
//! The types come from debug information, and count only if they lower to the definition's own. The
//! promises are those that `verify` then proves.

mod promises;
mod rows;
mod scalars;
mod source_types;
mod wrappers;

use std::collections::BTreeMap;
use std::path::Path;

use attrgen_core::{Options, driver};
use attrgen_functions::front::ll::{self, Module};
use attrgen_functions::model::{Runtime, Tables, types};
use attrgen_runtime::function::{Aggregate, Target, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::function::BOUND_ROW;
use attrgen_tablegen::diagnostic::{Diagnostic, Diagnostics, Error};
use attrgen_tablegen::source::{Sources, Span, Spanned};
use rustc_hash::FxHashSet;

use self::rows::{Bound, Rows};
use crate::emit;
use crate::request::Request;

/// A table as text, and the warnings about it.
pub(crate) struct Imported {
    pub(crate) sources: Sources,
    pub(crate) definitions: String,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Only the symbols that start with one of `prefixes` get a row, or all if there is no prefix.
pub(crate) fn definitions(
    path: &Path,
    prefixes: &[String],
    request: Request<'_>,
    options: &Options,
) -> Result<Imported, Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let (file, _) = driver::load_with_bytes(&mut sources, path)?;
    let text = sources.text(file).clone();
    let module = Module::new(&text, file, &mut diagnostics);
    let target = request.target_of(&module, &mut diagnostics)?;

    let name = names::upper_camel(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut runtime = Runtime::of_file(name, "", Span::new(file, 0..0));
    let is_wanted =
        |symbol: &str| prefixes.is_empty() || prefixes.iter().any(|it| symbol.starts_with(it));
    let bound = Rows::new(&module, &target, &runtime.name.value).add_to(
        &mut runtime,
        &is_wanted,
        &mut diagnostics,
    );
    ll::check_bytes(&runtime, &sources, &mut diagnostics);
    let remarks = report(&bound, &target, &mut diagnostics);
    let warnings = driver::conclude(diagnostics, &sources, options)?;
    if runtime.rows().next().is_none() {
        let which = if prefixes.is_empty() { "" } else { " with that prefix" };
        return Err(Error::Usage(format!("{} exports no definition{which}", path.display())));
    }

    let mut tables =
        Tables { aggregates: aggregates(&runtime), runtimes: vec![runtime], ..Tables::default() };
    ll::bind(&mut tables, target.triple(), &|row| bound.contains_key(&row.symbol.value));
    let source = path.file_name().unwrap_or_default().to_string_lossy();
    promises::add(&mut tables, path, &target)?;
    Ok(Imported {
        definitions: emit::def::definitions(&tables, &source, &remarks),
        sources,
        warnings,
    })
}

/// Warns of the rows that are bound to the target, and gives the same as lines of comment.
fn report(
    bound: &BTreeMap<String, Bound>,
    target: &Target,
    diagnostics: &mut Diagnostics,
) -> String {
    let mut by_reason: BTreeMap<&str, (Span, Vec<String>)> = BTreeMap::new();
    for (symbol, Bound { reason, span }) in bound {
        by_reason.entry(reason).or_insert((*span, Vec::new())).1.push(format!("`{symbol}`"));
    }
    let mut remarks = "// Its promises are proved of this build, and `attrgen verify` holds later ones against them.\n".to_owned();
    for (reason, (span, symbols)) in by_reason {
        let verb = if symbols.len() == 1 { "is" } else { "are" };
        let message =
            format!("{} {verb} bound to {}: {reason}", symbols.join(", "), target.triple());
        remarks += &emit::def::comment(&format!("{message}."));
        diagnostics.lint(BOUND_ROW, span, message);
    }
    remarks
}

/// The structs and unions that the rows use, each after those that it holds.
fn aggregates(runtime: &Runtime) -> Vec<types::Aggregate> {
    let of_functions =
        runtime.functions.iter().flat_map(|it| it.signature.types().map(|(_, ty)| ty));
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for ty in runtime.variables.iter().map(|it| &it.ty.value).chain(of_functions) {
        collect(ty, &mut found, &mut seen);
    }
    let spanned = |name: &str| Spanned { value: name.to_owned(), span: runtime.statement };
    let declared = |definition: &Aggregate| types::Aggregate {
        name: spanned(definition.name()),
        docs: String::new(),
        fields: definition
            .fields()
            .iter()
            .map(|(name, _)| types::Field { name: spanned(name), docs: String::new() })
            .collect(),
        definition: definition.clone(),
    };
    found.into_iter().map(declared).collect()
}

fn collect<'a>(ty: &'a Type, found: &mut Vec<&'a Aggregate>, seen: &mut FxHashSet<&'a str>) {
    match ty {
        Type::Array(element, _) => collect(element, found, seen),
        Type::Callback(signature) => signature.types().for_each(|(_, ty)| collect(ty, found, seen)),
        Type::Aggregate(aggregate) if seen.insert(aggregate.name()) => {
            aggregate.fields().iter().for_each(|(_, ty)| collect(ty, found, seen));
            found.push(aggregate);
        }
        _ => {}
    }
}
