//! Finds the project's `conflict` rules that no function could ever break.

use attrgen_runtime::function::__compiler::Pattern;
use attrgen_runtime::function::Slot;

use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::function as lint;
use crate::model::function::{OwnAttribute, Place, Tables};

pub(super) fn check(tables: &Tables, diagnostics: &mut Diagnostics) {
    // The rules of one statement differ only in the choices of a list.
    for rules in tables.conflicts.chunk_by(|one, other| one.statement == other.statement) {
        let conflict = &rules[0];
        let [one, other] = &conflict.sides;
        let can_meet_on = |slot: Slot| {
            let mut own = conflict.sides.iter().filter_map(|side| own(side, tables));
            one.can_share(other, slot) && own.all(|each| each.places.contains(&Place::of(slot)))
        };
        if Slot::all(1).any(can_meet_on) {
            continue;
        }
        let [one, other] = [one, other].map(|side| match own(side, tables) {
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

fn own<'a>(side: &Pattern, tables: &'a Tables) -> Option<&'a OwnAttribute> {
    let key = side.string_key()?;
    tables.own.iter().find(|own| own.keys().iter().any(|each| each == key))
}
