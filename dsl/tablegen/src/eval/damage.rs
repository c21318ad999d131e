//! After errors, finds the records that cannot be trusted because they refer to a broken one.

use rustc_hash::FxHashMap;

use crate::records::store::{Id, Kind, Store};

/// Marks each definition as broken that holds a broken one, at any depth. A later pass can then
/// leave those out, and still report the mistakes in all others.
pub(super) fn spread(store: &mut Store) {
    let mut known = FxHashMap::default();
    // A definition can only hold those that were completed before it, and itself.
    for position in 0..store.defs.len() {
        let id = store.defs[position];
        let slots = &store.record(id).slots;
        let is_damaged = slots.iter().any(|slot| holds_broken(store, slot.value, &mut known));
        store.record_mut(id).is_broken |= is_damaged;
    }
}

fn holds_broken(store: &Store, value: Id, known: &mut FxHashMap<Id, bool>) -> bool {
    if let Some(def) = store.values.as_def(value) {
        return store.record(def).is_broken;
    } else if !matches!(store.values.kind(value), Kind::List | Kind::Dag) {
        return false;
    } else if let Some(&answer) = known.get(&value) {
        return answer;
    }
    let answer = store.values.operands(value).iter().any(|&part| holds_broken(store, part, known));
    known.insert(value, answer);
    answer
}
