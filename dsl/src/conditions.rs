//! Settles a table's conditions for the target that a command was given, or for each target.

use attrgen_functions::check::{Resolved, condition};
use attrgen_functions::model::Tables;
use attrgen_functions::model::conditions::Condition;
use attrgen_runtime::function::{Attributes, Target};
use attrgen_tablegen::diagnostic::Error;

/// The tests that hold on a target. The table is checked only for the outcomes that real ones have.
pub(crate) fn tests_on(tables: &Tables, target: &Target) -> Result<u64, Error> {
    let holding = tables.tests.holding_on(target);
    if tables.tests.list.is_empty() || tables.tests.example(u64::MAX, holding).is_some() {
        return Ok(holding);
    }
    let [arch, os] = [0, 1].map(|key| target.facts().value(key).unwrap_or_default());
    Err(Error::Usage(format!(
        "the table has conditions on the target, and none that attrgen knows is like `{}`, \
         which is `{os}` on `{arch}`",
        target.triple()
    )))
}

/// What an output makes of a row on the targets that have it. Each distinct result comes with the
/// condition for it, unless it holds everywhere.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the outputs need it"))]
pub(crate) fn by_target<'a, T: PartialEq>(
    tables: &Tables,
    resolved: &'a Resolved,
    profiles: u64,
    mut make: impl FnMut(&'a [Attributes]) -> T,
) -> Vec<(Option<Condition>, T)> {
    let tests = resolved.mentioned & tables.tests.mask();
    let (all, mut groups) = (tables.tests.outcomes_of(tests), Vec::<(Vec<u64>, T)>::new());
    for &outcome in &all {
        let Some(made) = resolved.under(outcome | profiles).map(&mut make) else { continue };
        match groups.iter_mut().find(|group| group.1 == made) {
            Some(group) => group.0.push(outcome),
            None => groups.push((vec![outcome], made)),
        }
    }
    groups.into_iter().map(|(under, made)| (condition(tables, tests, &all, &under), made)).collect()
}
