//! What one row or set comes to, for an editor to show while the file has mistakes elsewhere.

use attrgen_runtime_function::Target;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::source::Spanned;

use super::limits;
use super::resolved::Resolved;
use super::sets::Sets;
use crate::model::{Leaf, Member, Runtime, Set, Tables};

/// The attributes of a row, unless it has a mistake.
pub fn row(
    tables: &Tables,
    runtime: &Runtime,
    row: Member<'_>,
    target: &Target,
) -> Option<Resolved> {
    let mut sets = Sets::new(tables, &mut Diagnostics::default());
    let mut diagnostics = Diagnostics::default();
    if row.is_broken || limits::admit([row].into_iter(), &mut sets, &mut diagnostics)? != [true] {
        return None;
    }
    let target = (target, tables.tests.holding_on(target));
    let resolved = super::check(runtime, row, &mut sets, Some(target), &mut diagnostics);
    (diagnostics.error_count() == 0).then_some(resolved)
}

/// The attributes that a set brings.
pub struct Expansion<'a> {
    /// The profiles and the tests of the target that it depends on.
    pub mentioned: u64,
    /// Each combination of those that can hold, and the attributes under it.
    pub cases: Vec<(u64, Vec<&'a Spanned<Leaf>>)>,
}

/// `None` if the set depends on more profiles than a row may.
pub fn set<'a>(tables: &'a Tables, set: &'a Set) -> Option<Expansion<'a>> {
    let mut sets = Sets::new(tables, &mut Diagnostics::default());
    let mentioned = sets.mentioned(&set.items);
    if (mentioned & !tables.tests.mask()).count_ones() > limits::MOST_PROFILES {
        return None;
    }
    let mut cases = Vec::new();
    for holding in sets.possible(mentioned) {
        let mut reached = Vec::new();
        sets.expand(&set.items, holding, &mut reached);
        cases.push((holding, reached.iter().map(|each| each.leaf).collect()));
    }
    Some(Expansion { mentioned, cases })
}
