//! TableGen's own words: classes, fields, values and operators.

use attrgen_tablegen::eval::{Meaning, Reference};
use attrgen_tablegen::records::store::{OPERATORS, RecordId, Type};
use attrgen_tablegen::source::Span;
use gen_lsp_types::CompletionItemKind as Kind;

use super::Offer;
use crate::lsp::analysis::Analysis;
use crate::lsp::place::Block;

pub(super) fn operators() -> Vec<Offer<'static>> {
    OPERATORS.iter().map(|operator| Offer::new(operator.name, Kind::Operator)).collect()
}

/// The names that can be seen from a cursor.
pub(super) struct Scope<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) cursor: Span,
    /// Those of the class or the definition around the cursor.
    pub(super) parents: Vec<&'a str>,
}

impl<'a> Scope<'a> {
    fn declarations(&self) -> impl Iterator<Item = &'a Reference> + use<'a> {
        self.analysis.index().references.iter().filter(|name| name.at == name.declaration)
    }

    fn offer(&self, name: &Reference, kind: Kind) -> Offer<'a> {
        Offer::new(self.analysis.sources.slice(name.at), kind)
    }

    pub(super) fn classes(&self) -> Vec<Offer<'a>> {
        let store = self.analysis.store();
        store.classes.iter().map(|&class| self.template(class)).collect()
    }

    pub(super) fn multiclasses(&self, or_class: bool) -> Vec<Offer<'a>> {
        let multiclasses = self.declarations().filter_map(|name| match name.meaning {
            Meaning::Multiclass(id) => Some(self.template(id)),
            _ => None,
        });
        multiclasses.chain(if or_class { self.classes() } else { Vec::new() }).collect()
    }

    fn template(&self, id: RecordId) -> Offer<'a> {
        let store = self.analysis.store();
        let parameters = store.record(id).parameters().iter();
        let parameters: Vec<String> = parameters
            .map(|it| format!("{} {}", store.show_type(it.ty), store.values.text(it.name)))
            .collect();
        let offer = Offer::new(store.name(id), Kind::Class);
        if parameters.is_empty() {
            offer
        } else {
            offer.with(format!("<{}>", parameters.join(", ")))
        }
    }

    pub(super) fn types(&self) -> Vec<Offer<'a>> {
        let mut offers = Offer::keywords(&["bit", "bits", "code", "dag", "int", "list", "string"]);
        let aliases = self.declarations().filter(|name| matches!(name.meaning, Meaning::Alias(_)));
        offers.extend(
            aliases.map(|name| self.offer(name, Kind::TypeParameter)).chain(self.classes()),
        );
        offers
    }

    /// The parameters, fields and variables that the statements around the cursor declare before
    /// it, with their types, innermost first.
    fn locals(&self) -> Vec<(&'a Reference, Type)> {
        let Self { analysis, cursor, .. } = *self;
        let earlier =
            self.declarations().filter(|it| it.at.file == cursor.file && it.at.end < cursor.start);
        let typed = earlier.filter_map(|name| match name.meaning {
            Meaning::Field(ty) | Meaning::Parameter(ty) => Some((name, ty)),
            Meaning::Variable(value) => Some((name, analysis.store().values.ty(value))),
            _ => None,
        });
        let scope = |name: &Reference| analysis.scope(analysis.statement(name.at)?);
        // A block that lacks its `}` ends at its last token, which may be before the cursor.
        let reaches = |scope: Span| {
            let between = Span { start: scope.end, ..cursor };
            scope.contains(cursor)
                || !analysis.sources.slice(scope).ends_with(['}', ';'])
                    && analysis.sources.slice(between).trim().is_empty()
        };
        let mut locals: Vec<_> =
            typed.filter(|(name, _)| scope(name).is_some_and(reaches)).collect();
        locals.reverse();
        locals
    }

    fn fields(&self, records: impl IntoIterator<Item = RecordId>) -> Vec<Offer<'a>> {
        let store = self.analysis.store();
        let fields = records.into_iter().flat_map(|id| store.record(id).layout.fields());
        fields
            .map(|it| {
                Offer::new(store.values.text(it.name), Kind::Field).with(store.show_type(it.ty))
            })
            .collect()
    }

    fn parents(&self) -> impl Iterator<Item = RecordId> {
        self.parents.iter().filter_map(|name| self.analysis.store().symbol_named(name).class)
    }

    /// In a record, its fields. A `let … in` may set those of any class.
    pub(super) fn settable_fields(&self, block: Block) -> Vec<Offer<'a>> {
        if block != Block::Record {
            let declared =
                self.declarations().filter(|name| matches!(name.meaning, Meaning::Field(_)));
            return declared.map(|name| self.offer(name, Kind::Field)).collect();
        }
        let own =
            self.locals().into_iter().filter(|(name, _)| matches!(name.meaning, Meaning::Field(_)));
        own.map(|(name, _)| self.offer(name, Kind::Field))
            .chain(self.fields(self.parents()))
            .collect()
    }

    /// The fields of the record that a name stands for.
    pub(super) fn fields_of(&self, value: &str) -> Vec<Offer<'a>> {
        let (store, sources) = (self.analysis.store(), &self.analysis.sources);
        let local = self.locals().into_iter().find(|(name, _)| sources.slice(name.at) == value);
        let mut inherited = self.parents().flat_map(|id| store.record(id).layout.fields());
        let field = inherited.find(|field| store.values.text(field.name) == value);
        let symbol = store.symbol_named(value);
        let global = symbol.variable.map(|value| store.values.ty(value));
        match local.map(|(_, ty)| ty).or(field.map(|field| field.ty)).or(global) {
            Some(ty) => self.fields(store.types.classes(ty).iter().copied()),
            None => self.fields(symbol.def),
        }
    }

    pub(super) fn values(&self) -> Vec<Offer<'a>> {
        let store = self.analysis.store();
        let local = |(name, ty)| self.offer(name, Kind::Variable).with(store.show_type(ty));
        let mut offers: Vec<Offer<'a>> = self.locals().into_iter().map(local).collect();
        offers.extend(self.fields(self.parents()));
        offers.extend(Offer::keywords(&["true", "false"]));
        let globals = store.symbols().filter(|(_, symbol)| symbol.variable.is_some());
        offers.extend(globals.map(|(name, _)| Offer::new(name, Kind::Variable)));
        offers.extend(self.classes());
        let named = store.defs.iter().filter(|&&def| !store.record(def).is_anonymous);
        offers.extend(named.map(|&def| Offer::new(store.name(def), Kind::Constant)));
        offers
    }
}
