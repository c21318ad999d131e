//! Finds the items of a list that share a name or a value.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A pair for each item whose key was seen before: the first item with that key, and this one.
pub(super) fn repeats<T: Copy, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> Option<K>,
) -> Vec<(T, T)> {
    let mut seen = FxHashMap::default();
    let mut repeats = Vec::new();
    for item in items {
        match key(item).map(|key| seen.entry(key)) {
            Some(Entry::Occupied(first)) => repeats.push((*first.get(), item)),
            Some(Entry::Vacant(slot)) => _ = slot.insert(item),
            None => {}
        }
    }
    repeats
}
