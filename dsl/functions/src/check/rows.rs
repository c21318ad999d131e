//! Finds rows of one variant or one symbol whose conditions can hold together.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use rustc_hash::FxHashMap;

use super::limits::{MOST_PROFILES, MOST_WORK};
use super::report::circumstances;
use super::resolved::Resolved;
use super::sets::Sets;
use crate::model::{Member, variants};

type Row<'a> = (Member<'a>, &'a Resolved);

/// `resolved` is for each row of each runtime.
pub(super) fn check(
    resolved: &[Vec<Resolved>],
    sets: &mut Sets<'_>,
    diagnostics: &mut Diagnostics,
) {
    let mut groups: Vec<Vec<Row<'_>>> = Vec::new();
    let mut symbols: FxHashMap<&str, usize> = FxHashMap::default();
    let mut by_symbol: Vec<Vec<Row<'_>>> = Vec::new();
    for (runtime, resolved) in sets.tables.runtimes.iter().zip(resolved) {
        let (of_functions, of_variables) = resolved.split_at(runtime.functions.len());
        let members: Vec<Member<'_>> = runtime.members().collect();
        let (functions, variables) = members.split_at(runtime.functions.len());
        for (rows, resolved) in [(functions, of_functions), (variables, of_variables)] {
            if rows.iter().any(|row| row.shares.is_some()) {
                let group = |positions: &Vec<usize>| {
                    positions.iter().map(|&at| (rows[at], &resolved[at])).collect()
                };
                groups.extend(variants(rows).iter().map(group));
            }
            for row in rows.iter().copied().zip(resolved).filter(|row| row.0.when.is_some()) {
                let at = *symbols.entry(&row.0.row().symbol.value).or_insert(by_symbol.len());
                by_symbol.resize(by_symbol.len().max(at + 1), Vec::new());
                by_symbol[at].push(row);
            }
        }
    }
    // Most rows of one symbol share a variant too, and one error is enough for them.
    let (errors, mut work) = (diagnostics.error_count(), 0);
    for groups in [groups, by_symbol] {
        for group in groups.iter().filter(|group| group.len() > 1) {
            if exclude(group, &mut work, sets, diagnostics).is_none() {
                return;
            }
        }
        if diagnostics.error_count() > errors {
            return;
        }
    }
}

/// `None` once the work of all groups is past the limit.
fn exclude(
    rows: &[Row<'_>],
    work: &mut usize,
    sets: &mut Sets<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let (tables, name) = (sets.tables, &rows[0].0.name);
    let mentioned = rows.iter().fold(0, |mask, row| mask | row.1.mentioned);
    let profiles = (mentioned & !tables.tests.mask()).count_ones();
    if profiles > MOST_PROFILES {
        let excess = format!("depend on {profiles} profiles, and the limit is {MOST_PROFILES}");
        diagnostics.error(
            language::LIMIT,
            name.span,
            format!("the rows of `{}` {excess}", name.value),
        );
        return Some(());
    }
    let all = sets.possible(mentioned);
    *work += all.len() * rows.len();
    if *work > MOST_WORK {
        let message =
            format!("with `{}`, there are more than 8 million cases to check", name.value);
        diagnostics.error(language::LIMIT, name.span, message);
        return None;
    }
    let overlap = all.iter().find_map(|&holding| {
        let mut present = rows.iter().filter(|row| row.1.under(holding).is_some());
        present.next().zip(present.next())
    });
    if let Some((first, second)) = overlap {
        let mut under = all.clone();
        under.retain(|&holding| first.1.under(holding).and(second.1.under(holding)).is_some());
        let when = circumstances(tables, mentioned, &all, &under);
        let is_one_name = first.0.name.value == second.0.name.value;
        let [first, second] =
            [first, second].map(|row| if is_one_name { &row.0.name } else { &row.0.symbol });
        diagnostics
            .error(code::DUPLICATE, second.span, format!("`{}` has two rows{when}", second.value))
            .label(first.span, "the first row")
            .help("rows of one name or symbol need conditions that never hold together");
    }
    Some(())
}
