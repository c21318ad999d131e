//! Reads MLIR's ODS records into the model.

mod attribute_defaults;
mod choices;
mod conditions;
mod cpp;
mod defaults;
mod definitions;
mod enums;
mod expressions;
pub(crate) mod format;
mod interfaces;
mod nesting;
mod operations;
mod parameters;
mod places;
pub(crate) mod prelude;
mod rules;
mod scope;
mod select;
mod shape;
mod subjects;
mod traits;
mod types;
mod undefined;
mod upstream;
mod view;

use std::cell::Cell;

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::eval::Evaluated;
use attrgen_tablegen::preprocess::Unit;
use attrgen_tablegen::source::{FileId, Sources, Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use self::places::Places;
use self::scope::Scope;
use self::select::Namespaces;
pub(crate) use self::select::defined_dialects;
pub use self::select::report_unchosen;
use self::view::Def;
use crate::model::{DefinitionId, Dialect, DialectId, Dialects, EnumId, InterfaceId, Item};
use crate::options::Options;

/// The dialects that `options` asks for, or else those of the `own` files. The first is the root.
pub(crate) fn lower(
    (unit, evaluated): (&Unit, &Evaluated),
    diagnostics: &mut Diagnostics,
    sources: &Sources,
    options: &Options,
    own: &[FileId],
) -> Dialects {
    let found = select::Found::new(&evaluated.records);
    let selected = found.select(options, own, diagnostics);
    let no_hooks = options.no_hooks || !options.hooks_for.is_empty();
    let scope = Scope::new(&found);
    let mut lowering = Lowering {
        places: Places { unit, sources },
        failed_classes: scope::failed_classes(evaluated),
        options,
        diagnostics,
        unbounded: nesting::unbounded(&found.definitions, &scope),
        scope,
        model: Dialects { no_hooks, is_in_macro: options.is_in_macro, ..Dialects::default() },
        no_hooks,
        tests_by_name: false,
        chosen_types: Vec::new(),
        used_mappings: vec![Cell::new(false); options.type_map.len()],
        namespaces: Namespaces::of(&found.dialects),
        dialects: FxHashMap::default(),
        definitions: FxHashMap::default(),
        queue: Vec::new(),
        enums: FxHashMap::default(),
        distinct_enums: FxHashMap::default(),
        interfaces: FxHashMap::default(),
        enum_namespaces: Vec::new(),
        interface_namespaces: Vec::new(),
    };
    selected.dialects.iter().for_each(|&def| _ = lowering.dialect_id(def));
    lowering.model.dialects.iter_mut().for_each(|dialect| dialect.is_borrowed = false);
    selected.definitions.iter().for_each(|&def| _ = lowering.definition_id(def));
    selected.enums.iter().for_each(|&def| _ = lowering.enum_id(def));
    selected.interfaces.iter().for_each(|&def| _ = lowering.interface_id(def));
    // A parameter may bring in a definition of another dialect, so the queue grows.
    while let Some(&def) = lowering.queue.get(lowering.model.definitions.len()) {
        let definition = lowering.definition(def);
        lowering.model.definitions.push(definition);
    }
    lowering.operations(&selected.operations, &found.operations);
    lowering.report_undefined_classes(&selected.operations);
    lowering.tell_namesakes_apart();
    lowering.report_idle_options(&found, Span::new(own[0], 0..0));
    lowering.model
}

/// The model so far, and which record gave which part of it.
struct Lowering<'a> {
    places: Places<'a>,
    /// The names of records that had an error, and of their C++ classes.
    failed_classes: FxHashSet<&'a str>,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    scope: Scope<'a>,
    /// The records of the definitions that can nest without bound.
    unbounded: FxHashSet<&'a str>,
    model: Dialects,
    /// Whether the definition that is being read goes without hooks.
    no_hooks: bool,
    /// Whether a constraint tests for a definition by its name, and not by its Rust type. An
    /// operation meets values that any module has parsed, or that none knows.
    tests_by_name: bool,
    /// The `chosen_types` of the definition that is being read.
    chosen_types: Vec<(String, String)>,
    /// For each entry of the type map, whether a type has matched it.
    used_mappings: Vec<Cell<bool>>,
    namespaces: Namespaces<'a>,
    dialects: FxHashMap<Def<'a>, DialectId>,
    definitions: FxHashMap<Def<'a>, DefinitionId>,
    /// The records of all definitions, by id.
    queue: Vec<Def<'a>>,
    enums: FxHashMap<Def<'a>, EnumId>,
    /// By their qualified C++ names and their cases.
    distinct_enums: FxHashMap<String, EnumId>,
    /// By their qualified C++ names.
    interfaces: FxHashMap<String, InterfaceId>,
    enum_namespaces: Vec<&'a str>,
    interface_namespaces: Vec<&'a str>,
}

impl<'a> Lowering<'a> {
    fn item(&self, def: Def<'a>, name: &str, rust: String) -> Item {
        let statement = self.places.statement(def);
        let (home, docs) = (self.home_of(def), self.docs(def));
        Item { name: name.to_owned(), rust, home, docs, span: def.span(), statement }
    }

    /// The summary, the description and the `///` comment, as paragraphs.
    fn docs(&self, def: Def<'a>) -> String {
        // MLIR gives each enum a list of its cases, which the cases' own docs make needless.
        let description =
            Some(def.text("description")).filter(|text| !text.starts_with("Enum cases:"));
        let comment = self.places.docs(def);
        let summary = def.text("summary").split_whitespace().collect::<Vec<_>>().join(" ");
        let mut paragraphs = vec![summary, dedent(description.unwrap_or_default()), comment];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n")
    }

    fn string(&self, def: Def<'a>, field: &str) -> Option<Spanned<String>> {
        let value = def.string(field)?.to_owned();
        Some(Spanned { span: self.places.string(def, field, &value), value })
    }

    fn dialect_id(&mut self, def: Def<'a>) -> DialectId {
        if let Some(&id) = self.dialects.get(&def) {
            return id;
        }
        let id = DialectId(self.model.dialects.len());
        let name =
            self.string(def, "name").unwrap_or(Spanned { value: String::new(), span: def.span() });
        let (docs, home, operations) = (self.docs(def), self.home_of(def), Vec::new());
        self.model.dialects.push(Dialect {
            name,
            docs,
            operations,
            requirements: Vec::new(),
            is_borrowed: true,
            home,
        });
        self.dialects.insert(def, id);
        id
    }

    fn definition_id(&mut self, def: Def<'a>) -> DefinitionId {
        *self.definitions.entry(def).or_insert_with(|| {
            self.queue.push(def);
            DefinitionId(self.queue.len() - 1)
        })
    }

    /// C++ keeps classes of one name apart by their namespaces. In Rust they get it as a prefix.
    fn tell_namesakes_apart(&mut self) {
        let model = &mut self.model;
        let definitions = model.definitions.iter_mut().zip(&self.queue);
        let definitions = definitions.map(|(each, def)| (&mut each.item, def.namespace()));
        let enums = model
            .enums
            .iter_mut()
            .map(|each| &mut each.item)
            .zip(self.enum_namespaces.iter().copied());
        let interfaces =
            (model.interfaces.iter_mut().zip(self.interface_namespaces.iter().copied()))
                .filter(|(each, _)| each.origin == crate::model::Origin::Generated)
                .map(|(each, namespace)| (&mut each.item, namespace));
        let mut items: Vec<_> = definitions.chain(enums).chain(interfaces).collect();
        items.retain(|(item, _)| item.home.is_none());
        let mut namespaces: FxHashMap<String, FxHashSet<&str>> = FxHashMap::default();
        for (item, namespace) in &items {
            namespaces
                .entry(item.rust.clone())
                .or_default()
                .insert(namespace.trim_start_matches(':'));
        }
        for (item, namespace) in items {
            if namespaces[&item.rust].len() > 1 {
                item.rust =
                    names::upper_camel(&format!("{}_{}", cpp::last_segment(namespace), item.rust));
            }
        }
    }
}

fn dedent(text: &str) -> String {
    // The first line follows the `[{`, so its indentation says nothing.
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = rest.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let rest = rest.lines().map(|line| line.get(common..).unwrap_or_default());
    let lines: Vec<&str> = std::iter::once(first).chain(rest).collect();
    lines.join("\n").trim().to_owned()
}
