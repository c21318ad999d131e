//! Finds the definitions whose typed fields can nest without bound, as those of a linked list do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cpp;
use super::scope::{Named, Scope};
use super::view::Def;

/// The names of the records of such definitions. Only the records decide this, so the answer is the
/// same in each crate and for all options.
pub(super) fn unbounded<'a>(definitions: &[Def<'a>], scope: &Scope<'a>) -> FxHashSet<&'a str> {
    let mut holders: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    // For each definition, how many of its fields are not yet known to be bounded.
    let mut open: FxHashMap<&str, usize> = definitions.iter().map(|def| (def.name(), 0)).collect();
    for &def in definitions {
        let types = def.dag("parameters").into_iter().filter_map(|(each, _)| each.cpp_type());
        for class in types.flat_map(|ty| ty.split(['<', '>', ','])).map(cpp::unqualified) {
            let named = scope.find(class, def.namespace()).or_else(|| scope.find_anywhere(class));
            if let Some(Named::Definition(held)) = named {
                holders.entry(held.name()).or_default().push(def.name());
                *open.entry(def.name()).or_default() += 1;
            }
        }
    }
    let mut bounded: Vec<&str> =
        definitions.iter().map(|def| def.name()).filter(|it| open[it] == 0).collect();
    while let Some(name) = bounded.pop() {
        open.remove(name);
        for holder in holders.remove(name).unwrap_or_default() {
            let count = open.entry(holder).or_default();
            *count -= 1;
            bounded.extend((*count == 0).then_some(holder));
        }
    }
    open.into_keys().collect()
}
