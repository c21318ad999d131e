//! Finds the record that a C++ name stands for.

use attrgen_tablegen::eval::Evaluated;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cpp::last_segment;
use super::select::Found;
use super::view::Def;

#[derive(Clone, Copy)]
pub(super) enum Named<'a> {
    Definition(Def<'a>),
    Enum(Def<'a>),
    /// The `IntegerAttr` that `genSpecializedAttr` makes for an enum.
    EnumAsInteger(Def<'a>),
    Interface(Def<'a>),
}

pub(super) struct Scope<'a> {
    /// For each unqualified class name, the records of that name and their qualified names.
    classes: FxHashMap<&'a str, Vec<(String, Named<'a>)>>,
    /// The definitions that have a base class, by its unqualified name.
    heirs: FxHashMap<&'a str, Vec<Def<'a>>>,
    /// The same definitions, by the record of their dialect.
    dialect_heirs: FxHashMap<&'a str, Vec<Def<'a>>>,
}

pub(super) fn qualify(namespace: &str, name: &str) -> String {
    format!("{namespace}::{name}").trim_start_matches(':').to_owned()
}

/// The full names that C++ tries for a name in a namespace, in its order.
pub(super) fn readings<'t>(name: &'t str, namespace: &'t str) -> impl Iterator<Item = String> + 't {
    let innermost = if name.starts_with("::") { "" } else { namespace };
    let outer = |namespace: &&'t str| {
        (!namespace.is_empty()).then(|| namespace.rsplit_once("::").map_or("", |(outer, _)| outer))
    };
    std::iter::successors(Some(innermost), outer).map(move |namespace| qualify(namespace, name))
}

/// The C++ classes that may be unknown only because their records had an error.
pub(super) fn failed_classes(evaluated: &Evaluated) -> FxHashSet<&str> {
    // Of a statement that could not be read, only the name is known: `Toy_Width` or `Width`.
    let mut names: FxHashSet<&str> =
        evaluated.excuses.names().flat_map(|name| name.rsplit('_').take(1).chain([name])).collect();
    for class in ["AttrOrTypeDef", "Interface", "EnumInfo", "EnumAttrInfo"] {
        for def in Def::all(&evaluated.records, class).filter(|def| def.is_broken()) {
            let fields =
                ["cppClassName", "cppInterfaceName", "className", "specializedAttrClassName"];
            names.extend(fields.into_iter().filter_map(|field| def.string(field)));
        }
    }
    names
}

impl<'a> Scope<'a> {
    pub(super) fn new(found: &Found<'a>) -> Self {
        let mut classes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut add = |def: Def<'a>, field: &str, named| {
            let name = def.text(field);
            classes.entry(name).or_default().push((qualify(def.namespace(), name), named));
        };
        found.definitions.iter().for_each(|&def| add(def, "cppClassName", Named::Definition(def)));
        found
            .interfaces
            .iter()
            .for_each(|&def| add(def, "cppInterfaceName", Named::Interface(def)));
        for &def in &found.enums {
            add(def, "className", Named::Enum(def));
            if def.bit("genSpecializedAttr") {
                add(def, "specializedAttrClassName", Named::EnumAsInteger(def));
            }
        }
        let mut scope =
            Self { classes, heirs: Default::default(), dialect_heirs: Default::default() };
        for &def in &found.definitions {
            if let (Some(base), Some(dialect)) = (def.base_class(), def.dialect()) {
                scope.heirs.entry(last_segment(base)).or_default().push(def);
                scope.dialect_heirs.entry(dialect.name()).or_default().push(def);
            }
        }
        scope
    }

    /// A definition that has this C++ class as its base.
    pub(super) fn heir_of(&self, class: &str, namespace: &str) -> Option<Def<'a>> {
        let (name, written) = (last_segment(class), class.trim().trim_start_matches(':'));
        self.heirs.get(name)?.iter().copied().find(|def| match written.contains("::") {
            true => {
                def.base_class().is_some_and(|base| base.ends_with(written))
                    || qualify(def.namespace(), name).ends_with(written)
            }
            false => def.namespace() == namespace,
        })
    }

    /// The definitions of the same dialect as `heir` that have any base class.
    pub(super) fn heirs_beside(&self, heir: Def<'a>) -> &[Def<'a>] {
        heir.dialect().and_then(|it| self.dialect_heirs.get(it.name())).map_or(&[], Vec::as_slice)
    }

    /// Looks as C++ does: in `namespace`, and then in each one around it.
    pub(super) fn find(&self, name: &str, namespace: &str) -> Option<Named<'a>> {
        self.look_up(name, namespace).map(|(_, named)| *named)
    }

    fn look_up(&self, name: &str, namespace: &str) -> Option<&(String, Named<'a>)> {
        let candidates = self.classes.get(last_segment(name))?;
        readings(name, namespace).find_map(|wanted| candidates.iter().find(|it| it.0 == wanted))
    }

    /// The full name of a class. For a class without a record, it gives every full name that C++
    /// would try.
    pub(super) fn full_names(&self, name: &str, namespace: &str) -> Vec<String> {
        if let Some((full, _)) = self.look_up(name, namespace) {
            return vec![full.clone()];
        }
        let elsewhere =
            self.find_anywhere(name).map(|_| self.classes[last_segment(name)][0].0.clone());
        readings(name, namespace).chain(elsewhere).collect()
    }

    /// The only class of this name in any namespace, as a C++ header may have a `using` for it.
    pub(super) fn find_anywhere(&self, name: &str) -> Option<Named<'a>> {
        let (first, named) = self.classes.get(last_segment(name))?.first()?;
        let is_only = self.classes[last_segment(name)].iter().all(|(each, _)| each == first);
        is_only.then_some(*named)
    }

    pub(super) fn class_names(&self) -> impl Iterator<Item = &'a str> {
        self.classes.keys().copied()
    }
}
