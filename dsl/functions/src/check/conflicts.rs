//! Finds the project's `conflict` rules that no function could ever break.

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::Slot;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as lint;
use rustc_hash::FxHashMap;

use crate::model::{OwnAttribute, Place, Tables};

pub(super) fn check(tables: &Tables, diagnostics: &mut Diagnostics) {
    let mut by_key: FxHashMap<String, &OwnAttribute> = FxHashMap::default();
    for own in &tables.own {
        by_key.extend(own.keys().into_iter().map(|key| (key, own)));
    }
    let own = |side: &Pattern| {
        let (kind, key) = side.key();
        by_key.get(key).filter(|own| own.kind() == kind)
    };
    // The rules of one statement differ only in the choices of a list.
    for rules in tables.conflicts.all().chunk_by(|one, other| one.statement == other.statement) {
        let conflict = &rules[0];
        let [one, other] = &conflict.sides;
        let can_meet_on = |slot: Slot| {
            let mut own = conflict.sides.iter().filter_map(own);
            one.can_share(other, slot) && own.all(|each| each.places.contains(&Place::of(slot)))
        };
        if Slot::all(1).any(can_meet_on) {
            continue;
        }
        let [one, other] = [one, other].map(|side| match own(side) {
            Some(own) => own.name.value.clone(),
            None => side.to_string(),
        });
        let message = format!("this rule can never fire: `{one}` and `{other}` never share a slot");
        diagnostics
            .lint(lint::DEAD_CONFLICT, conflict.statement, message)
            .help("a rule holds on one slot at a time: the function, its result or one parameter")
            .within(conflict.statement);
    }
}
