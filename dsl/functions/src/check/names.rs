//! Finds symbols that are declared twice, and names that Rust would spell alike.

use std::collections::hash_map::Entry;

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::source::Spanned;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Member, OwnAttribute, OwnValue, Runtime, Tables};

/// The items of the trait `Runtime` that every user needs, so that no accessor or profile may hide
/// them.
const TAKEN: &[&str] = &[
    "ALL",
    "COUNT",
    "TABLE",
    "index",
    "name",
    "from_name",
    "signature",
    "attributes",
    "declaration",
    "append",
];

/// The other methods of `Runtime`, which an accessor may hide with a warning.
const HIDEABLE: &[&str] =
    &["is_present", "is_pure", "parameter_name", "profile", "signature_on", "speculatability"];

/// The types that generated code names without a path.
const PRIMITIVES: &[&str] = &[
    "bool", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64",
    "u128", "usize",
];

type Name = Spanned<String>;

/// One of Rust's namespaces.
#[derive(Clone, Default)]
struct Namespace(FxHashMap<String, Name>);

impl Namespace {
    /// Whether the spelling was free.
    fn claim(
        &mut self,
        what: &str,
        name: &Name,
        spelling: &str,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let first = match self.0.entry(spelling.to_owned()) {
            Entry::Vacant(free) => {
                free.insert(name.clone());
                return true;
            }
            Entry::Occupied(first) => first.into_mut(),
        };
        let message = if first.value == name.value {
            format!("the {what} `{}` is declared twice", name.value)
        } else {
            format!("`{}` and `{}` are both `{spelling}` in Rust", first.value, name.value)
        };
        diagnostics
            .error(code::DUPLICATE, name.span, message)
            .label(first.span, "first declared here");
        false
    }
}

#[derive(Default)]
struct Symbols {
    all: Namespace,
    /// The symbols whose first row has a `when`.
    conditional: Namespace,
}

impl Symbols {
    /// Claims a row's symbol, and its variant among `members`. Whether two conditions exclude each
    /// other is found later.
    fn claim(&mut self, row: Member<'_>, members: &mut Namespace, diagnostics: &mut Diagnostics) {
        let symbol = &row.symbol;
        if symbol.value.is_empty() || symbol.value.contains('\0') {
            let message = "a symbol cannot be empty or hold a NUL";
            diagnostics.error(code::INVALID_SYMBOL, symbol.span, message);
        }
        let may_share = row.when.is_some() && self.conditional.0.contains_key(&symbol.value);
        // An intrinsic that was refused has not got its suffixes.
        let is_unfinished = row.is_broken && symbol.value.starts_with("llvm.");
        let is_new = may_share
            || is_unfinished
            || self.all.claim("symbol", symbol, &symbol.value, diagnostics);
        if is_new && row.when.is_some() {
            self.conditional.0.insert(symbol.value.clone(), symbol.clone());
        }
        let is_repeated = !is_new && members.0.contains_key(&row.variant);
        if !is_repeated && row.shares.is_none() {
            members.claim(row.noun(), &row.name, &row.variant, diagnostics);
        }
    }
}

pub(super) fn check(tables: &Tables, of_dialects: &[Name], diagnostics: &mut Diagnostics) {
    let mut members = Namespace::default();
    let profiles = tables
        .profiles
        .iter()
        .map(|each| ("profile", &each.name, names::screaming_snake(&each.name.value)));
    let accessors =
        tables.own.iter().map(|each| ("attribute", &each.name, names::snake(&each.name.value)));
    for (what, name, spelling) in profiles.chain(accessors) {
        if TAKEN.contains(&&*spelling) {
            let message = format!("the {what} `{}` would hide `Runtime::{spelling}`", name.value);
            diagnostics.error(code::DUPLICATE, name.span, message);
        } else if members.0.get(&spelling).is_none_or(|first| first.value != name.value) {
            members.claim(what, name, &spelling, diagnostics);
        }
    }
    for own in &tables.own {
        let method = names::snake(&own.name.value);
        if HIDEABLE.contains(&&*method) {
            let message = format!("the attribute `{}` hides `Runtime::{method}`", own.name.value);
            diagnostics
                .lint(code::HIDDEN_METHOD, own.name.span, message)
                .help(format!("`function.{method}(…)` would ask for this attribute; rename it"))
                .within(own.statement);
        }
        if own.choices().is_empty() {
            continue;
        }
        let mut variants = Namespace::default();
        for choice in own.choices() {
            let spelling = names::upper_camel(&choice.value);
            if spelling == "ALL" && matches!(own.value, OwnValue::Choices(_)) {
                let message = format!("the choice `{}` would hide the list's `ALL`", choice.value);
                diagnostics.error(code::DUPLICATE, choice.span, message);
            }
            variants.claim("choice", choice, &spelling, diagnostics);
        }
    }
    types(tables, of_dialects, diagnostics);
    let mut symbols = Symbols::default();
    for runtime in &tables.runtimes {
        let (mut functions, mut variables) = (members.clone(), Namespace::default());
        runtime
            .functions
            .iter()
            .for_each(|row| symbols.claim(Member::Function(row), &mut functions, diagnostics));
        for row in &runtime.variables {
            symbols.claim(Member::Variable(row), &mut variables, diagnostics);
            // An `extend` could not tell the two apart.
            let function = functions.0.get(&row.variant).filter(|it| it.value == row.name.value);
            if function.is_some() && symbols.all.0[&row.symbol.value].span == row.symbol.span {
                functions.claim("name", &row.name, &row.variant, diagnostics);
            }
        }
    }
    for aggregate in &tables.aggregates {
        let mut fields = Namespace::default();
        for field in &aggregate.fields {
            fields.claim("field", &field.name, &names::field_name(&field.name.value), diagnostics);
        }
    }
    for function in tables.runtimes.iter().flat_map(|runtime| &runtime.functions) {
        if let Some(other) = function.thunk().and_then(|thunk| symbols.all.0.get(&thunk)) {
            let message = format!(
                "`{}` is the symbol of the thunk of `{}`",
                other.value, function.name.value
            );
            diagnostics
                .error(code::DUPLICATE, other.span, message)
                .label(function.name.span, "this passes a struct");
        }
    }
}

/// The types that the generated module declares, beside those of its dialects.
fn types(tables: &Tables, of_dialects: &[Name], diagnostics: &mut Diagnostics) {
    let of_dialect = |it: &Name| Spanned { value: format!("def {}", it.value), span: it.span };
    let mut types =
        Namespace(of_dialects.iter().map(|it| (it.value.clone(), of_dialect(it))).collect());
    let mut claim = |what: &str, name: &Name, spelling: &str| {
        if PRIMITIVES.contains(&spelling) {
            let message = format!("the {what} `{}` would hide Rust's `{spelling}`", name.value);
            diagnostics.error(code::DUPLICATE, name.span, message);
            return false;
        }
        types.claim(what, name, spelling, diagnostics)
    };
    // Two attributes with one accessor have had their error.
    let mut accessors = FxHashSet::default();
    let own = tables.own.iter().filter(|own| accessors.insert(names::snake(&own.name.value)));
    let with_choices: Vec<_> = own.filter(|own| !own.choices().is_empty()).collect();
    let mut runtimes = Vec::new();
    for runtime in &tables.runtimes {
        if claim("runtime", &runtime.name, &names::type_name(&runtime.name.value)) {
            runtimes.push(runtime);
        }
    }
    for Runtime { name: runtime, variables, .. } in runtimes {
        for OwnAttribute { name: own, .. } in &with_choices {
            let name =
                Spanned { value: format!("{}.{}", runtime.value, own.value), span: own.span };
            claim("attribute", &name, &names::choice_type(&runtime.value, &own.value));
        }
        if let Some(first) = variables.first().map(|it| &it.name) {
            let name = Spanned { value: format!("static {}", first.value), span: first.span };
            claim("runtime", &name, &names::variable_type(&runtime.value));
        }
    }
    for aggregate in &tables.aggregates {
        claim("Rust type", &aggregate.name, &names::type_name(&aggregate.name.value));
    }
}
