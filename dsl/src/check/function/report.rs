//! Words a finding: where it is, under which profiles, and how each side got there.

use attrgen_runtime::function::Slot;

use super::case::{Finding, Verdict};
use super::sets::Sets;
use crate::diagnostic::{Diagnostics, Report};
use crate::model::function::{Function, Tables};
use crate::source::Span;

/// The condition that holds for just these combinations of the profiles mentioned, unless that
/// is all of them.
pub(crate) fn condition(tables: &Tables, mentioned: u64, under: &[u64]) -> Option<String> {
    let is_indifferent = |bit: u64| {
        under
            .iter()
            .all(|profiles| under.contains(&(profiles ^ bit)))
    };
    let deciding: Vec<(u64, &str)> = tables
        .profiles_in(mentioned)
        .filter(|&(bit, _)| !is_indifferent(bit))
        .collect();
    let conjunction = |profiles: &u64| {
        let literal = |(bit, name): &(u64, &str)| {
            format!("{}{name}", if profiles & bit == 0 { "!" } else { "" })
        };
        deciding
            .iter()
            .map(literal)
            .collect::<Vec<_>>()
            .join(" && ")
    };
    let mut alternatives: Vec<String> = under.iter().map(conjunction).collect();
    alternatives.sort();
    alternatives.dedup();
    (!deciding.is_empty()).then(|| alternatives.join(" || "))
}

fn place(function: &Function, slot: Slot) -> String {
    let name = &function.name.value;
    match slot {
        Slot::Function => format!("`{name}`"),
        Slot::Result => format!("the result of `{name}`"),
        Slot::Parameter(index) => match &function.parameter_names[index] {
            Some(parameter) => format!("parameter `{parameter}` of `{name}`"),
            None => format!("parameter {index} of `{name}`"),
        },
    }
}

pub(super) fn report<'a, 'd>(
    finding: &Finding<'a>,
    function: &Function,
    profiles: u64,
    when: Option<&str>,
    sets: &mut Sets<'a>,
    diagnostics: &'d mut Diagnostics,
) -> &'d mut Report {
    let mut labels = Vec::new();
    let mut statements = function.statements.clone();
    for side in &finding.sides {
        let spelling = &side.spelling;
        for mention in sets.chain(side.reached, profiles) {
            let set = &sets.tables.sets[mention.value.0];
            labels.push((
                mention.span,
                format!("`{}` brings in `{spelling}`", set.name.value),
            ));
            statements.push(set.statement);
        }
        labels.push((
            side.reached.leaf.span,
            format!("`{spelling}` is written here"),
        ));
    }
    let is_involved = |statement: &&Span| labels.iter().any(|(span, _)| statement.contains(*span));
    statements.extend(function.extensions.iter().filter(is_involved));
    if finding.sides.len() == 1 && labels.len() == 1 {
        labels[0].1.clear();
    }
    let mut labels = labels.into_iter();
    let (span, here) = labels
        .next()
        .unwrap_or((function.slots[finding.slot.position()].span, String::new()));
    let when = when
        .map(|when| format!(" under `{when}`"))
        .unwrap_or_default();
    let message = format!(
        "{}, on {}{when}",
        finding.message,
        place(function, finding.slot)
    );
    let report = match finding.verdict {
        Verdict::Error(code) => diagnostics.error(code, span, message),
        Verdict::Lint(lint) => diagnostics.lint(lint, span, message),
    };
    report.here(here);
    labels.for_each(|(span, message)| _ = report.label(span, message));
    finding
        .label
        .iter()
        .for_each(|&(span, message)| _ = report.label(span, message));
    finding.help.iter().for_each(|help| _ = report.help(help));
    statements
        .into_iter()
        .for_each(|statement| _ = report.within(statement));
    report
}
