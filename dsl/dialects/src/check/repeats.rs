//! Finds the items of a list that share a name or a value.

use rustc_hash::FxHashMap;

/// A pair for each item whose key was seen before: the first item with that key, and this one.
///
/// Keys are strings because each further type of key would compile another hash table into
/// every user's build.
pub(super) fn repeats<T>(items: &[T], key: impl Fn(&T) -> Option<String>) -> Vec<(&T, &T)> {
    let mut first_with = FxHashMap::<String, usize>::default();
    let mut repeats = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let first = key(item).map_or(index, |key| *first_with.entry(key).or_insert(index));
        if first != index {
            repeats.push((&items[first], item));
        }
    }
    repeats
}
