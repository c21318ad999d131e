//! Reads the declarations of a `.ll` file as one runtime, named after the file.

mod binding;
mod entities;
mod module;

use std::ops::Range;
use std::path::Path;

use attrgen_runtime_function::__compiler::{
    SyntaxErrorKind, WrittenGlobal, can_be_global, verify_variable,
};
use attrgen_runtime_function::{Signature, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::source::{FileId, Sources, Span, Spanned};
use rustc_hash::FxHashSet;

pub use self::binding::bind;
pub use self::module::{Declared, Found, Module, name_in};
use crate::model::{Function, Item, Listed, Row, Runtime, Tables, Variable};

/// Bitcode counts too, so that its error can say what to do.
pub fn recognises(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["ll", "bc"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

pub fn read(file: FileId, sources: &Sources, diagnostics: &mut Diagnostics) -> Tables {
    let module = Module::new(sources.text(file), file, diagnostics);
    let mut names = Names::default();
    let mut functions = Vec::new();
    for found in module.functions.iter().filter(|each| !each.is_definition) {
        if let Some(declared) = module.read(found, diagnostics) {
            functions.push(function(&declared, Span::new(file, found.range.clone()), &mut names));
        }
    }
    let mut variables = Vec::new();
    let mut symbols: FxHashSet<String> =
        functions.iter().map(|it| it.symbol.value.clone()).collect();
    // One that no table can hold is passed over, and `import` says so.
    for found in module.globals.iter().filter(|each| !each.is_definition) {
        match module.read_variable(found) {
            Ok(written) if fits_a_table(&written) && symbols.insert(written.symbol.clone()) => {
                let statement = Span::new(file, found.range.clone());
                variables.push(variable(&written, statement, &mut names));
            }
            Err(error) if matches!(error.kind, SyntaxErrorKind::Limit) => {
                module.report(error, diagnostics);
            }
            _ => {}
        }
    }
    let stem = Path::new(sources.name(file)).file_stem().unwrap_or_default().to_string_lossy();
    let runtime = Runtime::of_file(names::upper_camel(&stem), "", Span::new(file, 0..0));
    let runtime = Runtime { functions, variables, ..runtime };
    check_bytes(&runtime, sources, diagnostics);
    let mut tables = Tables { runtimes: vec![runtime], ..Tables::default() };
    module.triple.iter().for_each(|triple| bind(&mut tables, triple, &|_| true));
    tables
}

/// Reports each symbol and attribute of a module's rows that held invalid bytes.
pub fn check_bytes(runtime: &Runtime, sources: &Sources, diagnostics: &mut Diagnostics) {
    let text = sources.decoded(runtime.statement.file);
    let span_of = |item: &Item| if let Item::Leaf(leaf) = item { Some(leaf.span) } else { None };
    for row in runtime.rows() {
        let attributes = row.slots.iter().flat_map(|slot| &slot.items).filter_map(span_of);
        for span in attributes.chain([row.symbol.span]) {
            diagnostics.check_bytes(&text.string[span.range()], span, text.violated_encoding);
        }
    }
}

/// A row with the types and the attributes of a header.
pub fn function(declared: &Declared, statement: Span, names: &mut Names) -> Function {
    let written = &declared.written;
    let span = |range: &Range<usize>| Span::new(statement.file, range.clone());
    let types = [&written.result].into_iter().chain(&written.parameters).map(|ty| &ty.range);
    let mut slots: Vec<Listed> = [&written.symbol_range]
        .into_iter()
        .chain(types)
        .map(|range| Listed::empty(span(range)))
        .collect();
    for each in declared.attributes() {
        slots[each.slot.position()]
            .items
            .push(Item::attribute(each.attribute.clone(), span(&each.range)));
    }
    let parameters = written.parameters.iter().map(|each| Type::from(each.ty.clone()));
    let signature =
        Signature::new(parameters, written.result.ty.clone().into()).variadic(written.is_variadic);
    let mut function = Function::new(names.row(&written.symbol, statement, slots), signature);
    let is_name = |name: &String| *name == names::word(name);
    function.parameter_names =
        written.parameters.iter().map(|each| each.name.clone().filter(is_name)).collect();
    // A module has the types that its author lowered to.
    function.policy.allows_llvm_aggregate = true;
    function
}

fn fits_a_table(written: &WrittenGlobal) -> bool {
    let (global, symbol) = (written.global(), &written.symbol);
    // A number is no name, and neither is the empty text.
    !symbol.bytes().all(|byte| byte.is_ascii_digit())
        && !symbol.contains('\0')
        && can_be_global(global.ty())
        && global.attributes().iter().count() == written.attributes.len()
        && verify_variable(global.ty(), global.attributes()).is_empty()
}

pub fn variable(written: &WrittenGlobal, statement: Span, names: &mut Names) -> Variable {
    let span = |range: &Range<usize>| Span::new(statement.file, range.clone());
    let items = written
        .attributes
        .iter()
        .map(|each| Item::attribute(each.attribute.clone(), span(&each.range)));
    let header = Listed { span: span(&written.symbol_range), items: items.collect() };
    let ty = Spanned { value: written.ty.ty.clone().into(), span: span(&written.ty.range) };
    Variable { row: names.row(&written.symbol, statement, vec![header]), ty }
}

/// A module cannot rename `exit` and `_exit`, so the later one gets a number.
#[derive(Default)]
pub struct Names {
    variants: FxHashSet<String>,
    next: rustc_hash::FxHashMap<String, usize>,
}

impl Names {
    fn row(&mut self, symbol: &str, statement: Span, slots: Vec<Listed>) -> Row {
        let (stem, first) = (names::word(symbol), names::upper_camel(symbol));
        let (mut name, mut variant) = (stem.clone(), first.clone());
        while !self.variants.insert(variant.clone()) {
            let number = self.next.entry(first.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
            variant = names::upper_camel(&name);
        }
        let [name, symbol] =
            [name, symbol.to_owned()].map(|value| Spanned { value, span: slots[0].span });
        Row { statements: vec![statement], variant, ..Row::new(name, symbol, slots) }
    }
}
