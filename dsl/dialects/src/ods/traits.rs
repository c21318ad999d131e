//! Flattens the nested lists of traits that operations, attributes and types have.

use rustc_hash::FxHashSet;

use super::view::Def;

/// Traits with lists replaced by their members, each once.
pub(super) fn flatten(traits: Vec<Def<'_>>) -> Vec<Def<'_>> {
    let mut flat = Vec::new();
    traits.into_iter().for_each(|each| expand(each, false, &mut FxHashSet::default(), &mut flat));
    flat
}

/// Adds a trait, or the members of a list, to `flat`. The bases of an interface come before it.
pub(super) fn expand<'a>(
    def: Def<'a>,
    with_bases: bool,
    seen: &mut FxHashSet<&'a str>,
    flat: &mut Vec<Def<'a>>,
) {
    if !seen.insert(def.name()) {
        return;
    }
    let is_list = def.is_a("TraitList");
    if is_list || with_bases {
        for each in def.defs(if is_list { "traits" } else { "baseInterfaces" }) {
            expand(each, with_bases, seen, flat);
        }
    }
    if !is_list {
        flat.push(def);
    }
}

/// The name that the operation table lists, which is empty for a mere condition.
pub(super) fn trait_name(def: Def<'_>) -> &str {
    if def.is_a("Interface") {
        def.text("cppInterfaceName")
    } else if def.is_a("PredTrait") || def.is_anonymous() && def.is_a("SideEffectsTraitBase") {
        ""
    } else if def.is_anonymous() {
        let name = def.text("trait");
        name.strip_suffix("::Impl").unwrap_or(name)
    } else {
        def.name()
    }
}
