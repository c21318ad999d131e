//! The words of runtimes: attributes, sets, types, profiles and rows.

use attrgen_functions::model::prototype::prototype;
use attrgen_functions::model::{Item, Leaf, OwnAttribute, Place, Runtime, Tables};
use attrgen_runtime::function::__compiler::{FACT_KEYS, VARIABLE_KINDS, fits, words_and_kinds};
use attrgen_runtime::function::{Kind, LlvmType, Slot, Type};
use gen_lsp_types::CompletionItemKind as Sort;
use rustc_hash::FxHashSet;

use super::Offer;
use crate::lsp::meanings;
use crate::lsp::place::Holder;

/// What a list of attributes stands on.
enum Site {
    Any,
    Variable,
    /// It has the slot's type, if that is known.
    Slot(Slot, Option<LlvmType>),
}

impl Site {
    fn new(tables: &Tables, holder: Holder<'_>) -> Self {
        let ty = |name: &str| {
            let alias = tables
                .aliases
                .iter()
                .find(|alias| alias.name.value == name)
                .map(|it| it.ty.clone());
            let aggregate = tables.aggregates.iter().find(|it| it.name.value == name);
            let aggregate = aggregate.map(|it| Type::Aggregate(it.definition.clone()));
            // The width of a pointer makes no difference to which attributes suit.
            Type::named(name).or(alias).or(aggregate).map(|ty| ty.to_llvm(64))
        };
        let mut variables = tables.runtimes.iter().flat_map(|runtime| &runtime.variables);
        match holder {
            Holder::Any => Self::Any,
            Holder::Variable => Self::Variable,
            Holder::Extended(name) if variables.any(|it| it.name.value == name) => Self::Variable,
            Holder::Function | Holder::Extended(_) => Self::Slot(Slot::Function, None),
            Holder::Parameter(name) => Self::Slot(Slot::Parameter(0), ty(name)),
            Holder::Result(name) => Self::Slot(Slot::Result, ty(name)),
        }
    }

    fn takes(&self, kind: Kind) -> bool {
        match self {
            Self::Any => {
                [Slot::Function, Slot::Parameter(0)].iter().any(|&slot| fits(kind, slot, None))
            }
            Self::Variable => VARIABLE_KINDS.iter().any(|kinds| kinds.contains(&kind)),
            Self::Slot(..) if matches!(kind, Kind::Constant | Kind::ThreadLocal) => false,
            Self::Slot(slot, ty) => fits(kind, *slot, ty.as_ref()),
        }
    }

    fn takes_own(&self, own: &OwnAttribute) -> bool {
        match self {
            Self::Any => true,
            Self::Variable => false,
            Self::Slot(slot, _) => own.places.contains(&Place::of(*slot)),
        }
    }

    /// Whether all that a list may bring can stand here.
    fn takes_all(&self, tables: &Tables, items: &[Item]) -> bool {
        let (mut waiting, mut seen): (Vec<&Item>, _) =
            (items.iter().collect(), FxHashSet::default());
        while let Some(item) = waiting.pop() {
            match item {
                Item::Leaf(leaf) if !self.takes_leaf(tables, &leaf.value) => return false,
                Item::Set(set) if seen.insert(set.value) => {
                    waiting.extend(&tables.sets[set.value.0].items)
                }
                Item::If(_, then, otherwise) => waiting.extend(then.iter().chain(otherwise)),
                _ => {}
            }
        }
        true
    }

    fn takes_leaf(&self, tables: &Tables, leaf: &Leaf) -> bool {
        match leaf {
            Leaf::Llvm(attribute) => self.takes(attribute.kind()),
            Leaf::Own(own, _) => self.takes_own(&tables.own[*own]),

            Leaf::AllocSize(_) => self.takes(Kind::AllocSize),
        }
    }
}

pub(super) fn attributes<'a>(tables: &'a Tables, holder: Holder<'_>) -> Vec<Offer<'a>> {
    let site = Site::new(tables, holder);
    let sets = tables.sets.iter().filter(|set| site.takes_all(tables, &set.items));
    let mut offers: Vec<Offer<'a>> =
        sets.map(|set| Offer::new(&set.name.value, Sort::Constant)).collect();
    let own = tables.own.iter().filter(|own| site.takes_own(own));
    offers.extend(own.map(|own| Offer::new(&own.name.value, Sort::Property).with(&own.docs)));
    let words = words_and_kinds().filter(|&(_, kind)| site.takes(kind)).map(|(word, _)| word);
    offers.extend(
        words.map(|word| {
            Offer::new(word, Sort::Property).with(meanings::of(word).unwrap_or_default())
        }),
    );
    offers.extend(Offer::keywords(&["if"]));
    offers
}

pub(super) fn arguments<'a>(tables: &'a Tables, attribute: &str) -> Vec<Offer<'a>> {
    if let Some(own) = tables.own.iter().find(|own| own.name.value == attribute) {
        return own.choices().iter().map(|it| Offer::new(&it.value, Sort::EnumMember)).collect();
    }
    match attribute {
        "memory" => Offer::keywords(&[
            "none",
            "read",
            "write",
            "readwrite",
            "argmem",
            "inaccessiblemem",
            "errnomem",
        ]),
        "captures" => Offer::keywords(&[
            "none",
            "address",
            "address_is_null",
            "provenance",
            "read_provenance",
            "ret",
        ]),
        "thread_local" => Offer::keywords(&["localdynamic", "initialexec", "localexec"]),
        "dereferenceable" | "dereferenceable_or_null" => Offer::keywords(&["size_of"]),
        "size_of" | "align_of" => types(tables),
        "llvm" | "byval" | "byref" | "sret" | "inalloca" | "preallocated" => {
            declared_types(tables).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn conditions(tables: &Tables) -> Vec<Offer<'_>> {
    let profiles =
        tables.profiles.iter().map(|it| Offer::new(&it.name.value, Sort::Constant).with(&it.docs));
    profiles.chain(Offer::keywords(&FACT_KEYS)).collect()
}

pub(super) fn types(tables: &Tables) -> Vec<Offer<'_>> {
    let built_in = Type::NAMED.iter().map(|row| row.1).chain(["complex", "fn", "llvm"]);
    declared_types(tables).chain(built_in.map(|name| Offer::new(name, Sort::Keyword))).collect()
}

fn declared_types(tables: &Tables) -> impl Iterator<Item = Offer<'_>> {
    let aliases = tables
        .aliases
        .iter()
        .map(|it| Offer::new(&it.name.value, Sort::TypeParameter).with(it.ty.to_string()));
    tables
        .aggregates
        .iter()
        .map(|it| Offer::new(&it.name.value, Sort::Struct).with(&it.docs))
        .chain(aliases)
}

pub(super) fn rows(tables: &Tables) -> Vec<Offer<'_>> {
    let rows = tables.runtimes.iter().flat_map(Runtime::members).map(|row| {
        let sort = if row.function().is_none() { Sort::Variable } else { Sort::Function };
        Offer::new(&row.row().name.value, sort).with(prototype(row, &row.name.value))
    });
    rows.chain(tables.runtimes.iter().map(|it| Offer::new(&it.name.value, Sort::Module))).collect()
}
