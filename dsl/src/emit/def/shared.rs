//! Finds the attribute lists that a module repeats, and names them for what they say.

use attrgen_runtime::function::{Access, Attribute, Attributes, Kind, Location, Slot, Value};
use attrgen_rust::names;
use rustc_hash::FxHashMap;

type List<'a> = Vec<&'a Attribute>;

/// A name's part for each kind, the most telling first.
const TELLING: &[(Kind, &str)] = &[
    (Kind::NoReturn, "NoReturn"),
    (Kind::Speculatable, "Speculatable"),
    (Kind::Convergent, "Convergent"),
    (Kind::Cold, "Cold"),
    (Kind::ReadOnly, "ReadOnly"),
    (Kind::WriteOnly, "WriteOnly"),
    (Kind::ReadNone, "Unread"),
    (Kind::NoAlias, "Unique"),
    (Kind::Captures, "Borrowed"),
    (Kind::NonNull, "NonNull"),
    (Kind::NoUnwind, "NoUnwind"),
    (Kind::WillReturn, "Returning"),
    (Kind::NoSync, "NoSync"),
    (Kind::NoFree, "NoFree"),
];

#[derive(Default)]
pub(super) struct Shared<'a> {
    sets: Vec<(String, List<'a>)>,
    positions: FxHashMap<List<'a>, usize>,
}

/// A slot's attributes as the parts that may be shared, and the rest. String attributes are a part
/// of their own, since clang gives every function the same ones.
fn parts(attributes: &Attributes) -> [List<'_>; 3] {
    let mut parts: [List<'_>; 3] = Default::default();
    for attribute in attributes {
        let part = match attribute.kind() {
            Kind::AllocSize | Kind::Dereferenceable | Kind::Range | Kind::Returned => 2,
            kind if kind.is_abi() => 2,
            Kind::String if attribute.key().1 != "alloc-family" => 1,
            _ => 0,
        };
        parts[part].push(attribute);
    }
    parts
}

impl<'a> Shared<'a> {
    /// It takes the attributes of each slot of each function.
    pub(super) fn find(functions: &'a [Vec<Attributes>]) -> Self {
        let mut shared = Self::default();
        let mut seen: FxHashMap<List<'a>, usize> = FxHashMap::default();
        let mut uses_of_name: FxHashMap<String, usize> = FxHashMap::default();
        for slots in functions {
            for (slot, attributes) in Slot::all(slots.len()).zip(slots) {
                for list in parts(attributes).into_iter().take(2).filter(|list| list.len() > 1) {
                    let count = seen.entry(list.clone()).or_default();
                    *count += 1;
                    if *count == 2 {
                        let names = names(slot, attributes, &list);
                        let unused = names.iter().find(|name| !uses_of_name.contains_key(*name));
                        let name = unused.unwrap_or(&names[0]).clone();

                        let uses = uses_of_name.entry(name.clone()).or_default();
                        *uses += 1;
                        shared.positions.insert(list.clone(), shared.sets.len());
                        shared
                            .sets
                            .push((if *uses == 1 { name } else { format!("{name}{uses}") }, list));
                    }
                }
            }
        }
        shared
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = (&str, &List<'a>)> {
        self.sets.iter().map(|(name, list)| (name.as_str(), list))
    }

    /// The names of the sets that a slot has, and its other attributes.
    pub(super) fn spell(
        &self,
        attributes: &'a Attributes,
        spell: impl Fn(&Attribute) -> String,
    ) -> Vec<String> {
        let each = |list: List<'a>| match self.positions.get(&list) {
            Some(&position) => vec![self.sets[position].0.clone()],
            None => list.into_iter().map(&spell).collect(),
        };
        parts(attributes).into_iter().flat_map(each).collect()
    }
}

/// The names that a list could have, from the shortest up.
fn names(slot: Slot, attributes: &Attributes, list: &[&Attribute]) -> Vec<String> {
    if list[0].kind() == Kind::String {
        return vec!["Settings".to_owned()];
    }
    let memory = attributes.memory();
    let role = match attributes.get(Kind::AllocKind).map(Attribute::value) {
        Some(Value::AllocKind(kind)) if kind.has("free") => Some("Deallocator"),
        Some(_) => Some("Allocator"),
        None if memory.anywhere() == Access::None => Some("NoMemory"),
        None if memory.anywhere() == Access::Read => Some("Reader"),
        None if memory.at(Location::Other) == Access::None => Some("Confined"),
        None => None,
    };
    let part =
        |&(kind, part): &(Kind, &'static str)| match attributes.get(kind)?.to_string().as_str() {
            "captures(address)" => Some("Compared"),
            "captures(address_is_null)" => Some("NullTested"),
            _ => Some(part),
        };
    let mut parts: Vec<String> =
        role.into_iter().chain(TELLING.iter().filter_map(part)).map(String::from).collect();
    if parts.is_empty() {
        parts.push(names::upper_camel(list[0].kind().name()));
    }
    let ending = if slot == Slot::Function { "Fn" } else { "Value" };
    (parts.len().min(2)..=parts.len()).map(|count| parts[..count].concat() + ending).collect()
}
