//! Reads the declarations of a `.ll` file as one runtime, named after the file.

mod entities;
mod module;

use std::ops::Range;
use std::path::Path;

use attrgen_runtime::function::{Signature, Type};
use rustc_hash::FxHashSet;

pub use self::module::{Declared, Found, Module, name_in};
use crate::diagnostic::Diagnostics;
use crate::model::function::{Function, Item, Listed, Runtime, Tables};
use crate::model::names;
use crate::source::{FileId, Sources, Span, Spanned};

pub fn recognises(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ll"))
}

pub(super) fn read(file: FileId, sources: &Sources, diagnostics: &mut Diagnostics) -> Tables {
    let module = Module::new(sources.text(file), file, diagnostics);
    let mut names = Names::default();
    let mut functions = Vec::new();
    for found in module.functions.iter().filter(|each| !each.is_definition) {
        if let Some(declared) = module.read(found, diagnostics) {
            functions.push(function(&declared, Span::new(file, found.range.clone()), &mut names));
        }
    }
    let stem = Path::new(sources.name(file)).file_stem().unwrap_or_default().to_string_lossy();
    let span = Span::new(file, 0..0);
    let name = Spanned { value: names::upper_camel(&stem), span };
    let runtime = Runtime { statement: span, name, docs: String::new(), functions };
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
