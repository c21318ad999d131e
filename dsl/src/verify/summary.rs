//! A report as text. With suggestions, the summary is a comment, so all can be appended to the
//! table.

use std::fmt;

use attrgen_runtime::function::Slot;

use super::report::{Promise, Report, Suggestion, Verdict};

/// The summary names this many obstacles to proofs, and this many promises for each.
const MOST_OBSTACLES: usize = 8;
const MOST_EXAMPLES: usize = 2;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for of_row in self.suggestions.chunk_by(|one, other| one.row == other.row) {
            writeln!(f, "{}", extension(of_row))?;
        }
        let start = if self.is_for_table { "// " } else { "" };
        // A name from a module may have any character in it.
        let printable = |line: &String| line.replace(char::is_control, "\u{FFFD}");
        self.summary().iter().try_for_each(|line| writeln!(f, "{start}{}", printable(line)))
    }
}

impl Report {
    fn summary(&self) -> Vec<String> {
        let verdicts =
            [Verdict::Proved, Verdict::ProvedOnReturn, Verdict::Broken, Verdict::Unknown];
        let counts = verdicts.map(|verdict| format!("{} {verdict}", self.count(verdict)));
        let (promises, functions) =
            (counted(self.promises.len(), "promise"), counted(self.bodies, "function"));
        let mut lines = vec![format!("{promises} of {functions}: {}", counts.join(", "))];
        if !self.missing.is_empty() {
            lines.push(format!("no body: {}", some_of(self.missing.iter().cloned())));
        }
        if !self.trusted.is_empty() {
            lines.push(format!("trusted: {}", self.trusted.join(", ")));
        }
        let obstacles = self.obstacles();
        for (obstacle, promises) in obstacles.iter().take(MOST_OBSTACLES) {
            let named = promises.iter().map(|it| it.title());
            lines.extend([format!("unknown: {}", some_of(named)), format!("  {obstacle}")]);
        }
        let rest = obstacles.iter().skip(MOST_OBSTACLES).map(|it| it.1.len()).sum::<usize>();
        if rest > 0 {
            lines.push(format!("unknown: {rest} more; `--deny unproved-promise` shows each one"));
        }
        lines
    }

    /// The unknown promises by what blocks them, with the largest group first.
    fn obstacles(&self) -> Vec<(String, Vec<&Promise>)> {
        let mut groups = std::collections::BTreeMap::<String, Vec<&Promise>>::new();
        for promise in self.promises.iter().filter(|it| it.verdict == Verdict::Unknown) {
            groups.entry(promise.explanation()).or_default().push(promise);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, promises)| std::cmp::Reverse(promises.len()));
        groups
    }
}

impl Promise {
    /// Such as `` `readonly` on parameter 0 of rt_length ``.
    fn title(&self) -> String {
        let place = match self.slot {
            Slot::Function => String::new(),
            Slot::Result => "the result of ".to_owned(),
            Slot::Parameter(index) => format!("parameter {index} of "),
        };
        format!("`{}` on {place}{}", self.attribute, self.symbol)
    }

    /// The reason as a sentence, with the last step as its subject.
    pub(super) fn explanation(&self) -> String {
        let reason = self.reason.as_deref().unwrap_or_default();
        self.witness.last().map_or_else(|| reason.to_owned(), |step| format!("{step} {reason}"))
    }
}

/// The `extend` statement that gives one row its suggestions, which are in the order of their
/// slots.
pub(super) fn extension(suggestions: &[Suggestion]) -> String {
    let (mut parameters, mut result, mut function) = (Vec::new(), String::new(), String::new());
    for on_slot in suggestions.chunk_by(|one, other| one.slot == other.slot) {
        let list = on_slot.iter().map(|it| &*it.attribute).collect::<Vec<_>>().join(", ");
        match on_slot[0].slot {
            Slot::Function => function = format!(" with {list}"),
            Slot::Result => result = format!(" -> [{list}]"),
            Slot::Parameter(_) => parameters.push(format!("{}: [{list}]", on_slot[0].parameter)),
        }
    }
    let parameters = match &parameters[..] {
        [] => String::new(),
        all => format!("({})", all.join(", ")),
    };
    format!("extend {}{parameters}{result}{function};", suggestions[0].row)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn some_of(all: impl ExactSizeIterator<Item = String>) -> String {
    let rest = all.len().saturating_sub(MOST_EXAMPLES);
    let first = all.take(MOST_EXAMPLES).collect::<Vec<_>>().join(", ");
    if rest == 0 { first } else { format!("{first} and {rest} more") }
}
