//! Words a finding: where it is, under which profiles, and how each side got there.

use attrgen_runtime::function::Slot;

use super::case::{Finding, Verdict};
use super::sets::Sets;
use crate::diagnostic::{Diagnostics, Report};
use crate::model::function::{Function, Tables};
use crate::source::Span;

/// The condition that holds for just these combinations of the profiles mentioned, unless that
/// is all of them.
pub fn condition(tables: &Tables, mentioned: u64, under: &[u64]) -> Option<String> {
    // Each combination, less the profiles that make no difference to it.
    let mut alternatives: Vec<(u64, u64)> = Vec::new();
    for &profiles in under {
        if alternatives.iter().any(|&(fixed, values)| profiles & fixed == values) {
            continue;
        }
        let mut fixed = mentioned;
        for (bit, _) in tables.profiles_in(mentioned) {
            let fewer = fixed & !bit;
            let covered = under.iter().filter(|&other| other & fewer == profiles & fewer).count();
            if covered == 1 << (mentioned & !fewer).count_ones() {
                fixed = fewer;
            }
        }
        alternatives.push((fixed, profiles & fixed));
    }
    let conjunction = |&(fixed, values): &(u64, u64)| {
        let literal = |(bit, name): (u64, &str)| {
            format!("{}{name}", if values & bit == 0 { "!" } else { "" })
        };
        tables.profiles_in(fixed).map(literal).collect::<Vec<_>>().join(" && ")
    };
    let text = alternatives.iter().map(conjunction).collect::<Vec<_>>().join(" || ");
    (!text.is_empty()).then_some(text)
}

/// A slot of a function, in words.
pub fn place(function: &Function, slot: Slot) -> String {
    let name = &function.name.value;
    match slot {
        Slot::Function => format!("function `{name}`"),
        Slot::Result => format!("result of `{name}`"),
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
            labels.push((mention.span, format!("`{}` brings in `{spelling}`", set.name.value)));
            statements.push(set.statement);
        }
        labels.push((side.reached.leaf.span, format!("`{spelling}` is written here")));
    }
    let is_involved = |statement: &&Span| labels.iter().any(|(span, _)| statement.contains(*span));
    statements.extend(function.extensions.iter().filter(is_involved));
    if finding.sides.len() == 1 && labels.len() == 1 {
        labels[0].1.clear();
    }
    let mut labels = labels.into_iter();
    let (span, here) =
        labels.next().unwrap_or((function.slots[finding.slot.position()].span, String::new()));
    let when = when.map(|when| format!(", under `{when}`")).unwrap_or_default();
    let message = format!("{} ({}{when})", finding.message, place(function, finding.slot));
    let report = match finding.verdict {
        Verdict::Error(code) => diagnostics.error(code, span, message),
        Verdict::Lint(lint) => diagnostics.lint(lint, span, message),
    };
    report.here(here);
    labels.for_each(|(span, message)| _ = report.label(span, message));
    finding.label.iter().for_each(|&(span, message)| _ = report.label(span, message));
    finding.help.iter().for_each(|help| _ = report.help(help));
    statements.into_iter().for_each(|statement| _ = report.within(statement));
    report
}
