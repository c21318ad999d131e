//! Reads the declarations of a `.ll` file as one runtime, named after the file.

mod entities;
mod module;

use std::ops::Range;
use std::path::Path;

use attrgen_runtime_function::__compiler::{SyntaxErrorKind, WrittenGlobal, can_be_global, verify};
use attrgen_runtime_function::{Declaration, Signature, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::source::{FileId, Sources, Span, Spanned};
use rustc_hash::FxHashSet;

pub use self::module::{Declared, Found, Module, name_in};
use crate::model::function::{Function, Item, Leaf, Listed, Runtime, Tables};

pub fn recognises(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ll"))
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
    let span = Span::new(file, 0..0);
    let name = Spanned { value: names::upper_camel(&stem), span };
    let runtime = Runtime { statement: span, name, docs: String::new(), functions, variables };
    Tables { runtimes: vec![runtime], is_lowered: true, ..Tables::default() }
}

fn function(declared: &Declared, statement: Span, names: &mut Names) -> Function {
    let written = &declared.written;
    let span = |range: &Range<usize>| Span::new(statement.file, range.clone());
    let types = [&written.result].into_iter().chain(&written.parameters).map(|ty| &ty.range);
    let mut slots: Vec<Listed> = [&written.symbol_range]
        .into_iter()
        .chain(types)
        .map(|range| Listed { span: span(range), items: Vec::new() })
        .collect();
    for each in declared.attributes() {
        slots[each.slot.position()]
            .items
            .push(Item::attribute(each.attribute.clone(), span(&each.range)));
    }
    let parameters = written.parameters.iter().map(|each| Type::from(each.ty.clone())).collect();
    let is_name = |name: &String| *name == names::word(name);
    let (name, variant) = names.unique(&written.symbol);
    Function {
        statements: vec![statement],
        extensions: Vec::new(),
        name: Spanned { value: name, span: slots[0].span },
        symbol: Spanned { value: written.symbol.clone(), span: slots[0].span },
        variant,
        docs: String::new(),
        signature: Signature::new(
            parameters,
            written.result.ty.clone().into(),
            written.is_variadic,
        ),
        parameter_names: written
            .parameters
            .iter()
            .map(|each| each.name.clone().filter(is_name))
            .collect(),
        slots,
        when: None,
        shares: None,
        is_variable: false,
        is_broken: false,
    }
}

fn fits_a_table(written: &WrittenGlobal) -> bool {
    let (global, symbol) = (written.global(), &written.symbol);
    let signature = Signature::new(Vec::new(), global.ty().clone().into(), false);
    let slots = vec![global.header().clone(), Default::default()];
    // A number is no name, and neither is the empty text.
    !symbol.bytes().all(|byte| byte.is_ascii_digit())
        && !symbol.contains('\0')
        && can_be_global(global.ty())
        && global.header().iter().count() == written.attributes.len()
        && verify(&Declaration::portable(symbol, &signature, slots, &mut Vec::new())).is_empty()
}

fn variable(written: &WrittenGlobal, statement: Span, names: &mut Names) -> Function {
    let span = |range: &Range<usize>| Span::new(statement.file, range.clone());
    let items = written.attributes.iter().map(|each| {
        let leaf = if each.attribute.private().is_some() { Leaf::Storage } else { Leaf::Llvm };
        Item::Leaf(Spanned { value: leaf(each.attribute.clone()), span: span(&each.range) })
    });
    let header = Listed { span: span(&written.symbol_range), items: items.collect() };
    let (name, variant) = names.unique(&written.symbol);
    Function {
        statements: vec![statement],
        extensions: Vec::new(),
        name: Spanned { value: name, span: header.span },
        symbol: Spanned { value: written.symbol.clone(), span: header.span },
        variant,
        docs: String::new(),
        signature: Signature::new(Vec::new(), written.ty.ty.clone().into(), false),
        parameter_names: Vec::new(),
        slots: vec![header, Listed { span: span(&written.ty.range), items: Vec::new() }],
        when: None,
        shares: None,
        is_variable: true,
        is_broken: false,
    }
}

/// A module cannot rename `exit` and `_exit`, so the later one gets a number.
#[derive(Default)]
struct Names {
    variants: FxHashSet<String>,
    next: rustc_hash::FxHashMap<String, usize>,
}

impl Names {
    fn unique(&mut self, symbol: &str) -> (String, String) {
        let (stem, first) = (names::word(symbol), names::upper_camel(symbol));
        let (mut name, mut variant) = (stem.clone(), first.clone());
        while !self.variants.insert(variant.clone()) {
            let number = self.next.entry(first.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
            variant = names::upper_camel(&name);
        }
        (name, variant)
    }
}
