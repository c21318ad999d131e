//! Puts a finding into words: where it is, under which profiles, and how each side got there.

use attrgen_runtime_function::Slot;
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::Span;

use super::case::Finding;
use super::sets::Sets;
use crate::model::conditions::Condition;
use crate::model::{Member, Tables};

/// A condition that holds in the cases `under` and in no others of `all`. It is `None` if `under`
/// has them all.
pub fn condition(tables: &Tables, mentioned: u64, all: &[u64], under: &[u64]) -> Option<Condition> {
    let bits = |mask: u64| (0..u64::BITS).map(|at| 1 << at).filter(move |bit| mask & bit != 0);
    // Each case, less the profiles and the tests that make no difference to it.
    let mut alternatives: Vec<(u64, u64)> = Vec::new();
    for &holding in under {
        if alternatives.iter().any(|&(fixed, values)| holding & fixed == values) {
            continue;
        }
        // Tests that fail are dropped first, since one that holds tells the reader more.
        let (mut fixed, failing) = (mentioned, mentioned & tables.tests.mask() & !holding);
        for bit in bits(failing).chain(bits(mentioned & !failing)) {
            let fewer = fixed & !bit;
            let count =
                |cases: &[u64]| cases.iter().filter(|&it| (it ^ holding) & fewer == 0).count();
            if count(under) == count(all) {
                fixed = fewer;
            }
        }
        alternatives.push((fixed, holding & fixed));
    }
    let conjunction = |&(fixed, values): &(u64, u64)| {
        let literal = |bit: u64| match values & bit {
            0 => Condition::Not(Box::new(Condition::Bit(bit))),
            _ => Condition::Bit(bit),
        };
        Condition::All(bits(fixed).map(literal).collect())
    };
    let whole = Condition::Any(alternatives.iter().map(conjunction).collect());
    (whole.mentioned() != 0).then_some(whole)
}

/// For a message: the condition for some cases, and a target that shows the first. It may be empty.
pub(super) fn circumstances(tables: &Tables, mentioned: u64, all: &[u64], under: &[u64]) -> String {
    let Some(condition) = condition(tables, mentioned, all, under) else { return String::new() };
    let example = tables.tests.example(mentioned, under[0]).map(|it| format!(", as on {it}"));
    format!(", under `{}`{}", tables.spelt(&condition), example.unwrap_or_default())
}

/// A slot of a function, or a variable, in words.
pub fn place(member: Member<'_>, slot: Slot) -> String {
    let name = &member.name.value;
    match (member.function(), slot) {
        (None, _) | (_, Slot::Function) => format!("{} `{name}`", member.noun()),
        (_, Slot::Result) => format!("result of `{name}`"),
        (Some(function), Slot::Parameter(index)) => match &function.parameter_names[index] {
            Some(parameter) => format!("parameter `{parameter}` of `{name}`"),
            None => format!("parameter {index} of `{name}`"),
        },
    }
}

pub(super) fn report<'a, 'd>(
    finding: &Finding<'a>,
    member: Member<'_>,
    profiles: u64,
    when: &str,
    sets: &mut Sets<'a>,
    diagnostics: &'d mut Diagnostics,
) -> &'d mut Report {
    let mut labels = Vec::new();
    let mut statements = member.statements.clone();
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
    statements.extend(member.extensions.iter().filter(is_involved));
    if finding.sides.len() == 1 && labels.len() == 1 {
        labels[0].1.clear();
    }
    let mut labels = labels.into_iter();
    let (span, here) = labels.next().unwrap_or((member.span_of(finding.slot), String::new()));
    let message = format!("{} ({}{when})", finding.message, place(member, finding.slot));
    let report = finding.verdict.report(span, message, diagnostics);

    report.here(here);
    labels.for_each(|(span, message)| _ = report.label(span, message));
    finding.label.iter().for_each(|&(span, message)| _ = report.label(span, message));
    finding.help.iter().for_each(|help| _ = report.help(help.clone()));
    statements.into_iter().for_each(|statement| _ = report.within(statement));
    report
}
