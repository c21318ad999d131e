//! The diagnostics of a run. Each points at the table, and at the runtime's source if that is
//! there.

use std::path::Path;

use attrgen_runtime::function::{Attribute, Slot};
use attrgen_tablegen::diagnostic::catalog::{Lint, verify as lint};
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::{Disk, Sources, Span};

use super::report::{Promise, Step};
use super::table::{Claim, Made, Named, Row, Table};

/// A diagnostic shows this many calls from each end of a long chain.
const CALLS_AT_EACH_END: usize = 6;

pub(super) struct Complaints<'a> {
    table: &'a Table<'a>,
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Complaints<'a> {
    pub(super) fn new(
        table: &'a Table<'a>,
        sources: &'a mut Sources,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self { table, sources, diagnostics }
    }

    /// `instead` is a weaker promise that holds.
    pub(super) fn false_promise(
        &mut self,
        row: &Row<'_>,
        made: &Made,
        promise: &Promise,
        instead: Option<Attribute>,
    ) {
        let (name, place) = (&row.function.name.value, row.place(made.slot));
        let is_from_set = self.table.spans(row, made).1.is_some();
        let (message, help) = match &made.claim {
            Claim::Lacks(watch) => {
                let (lacked, reason) =
                    (self.table.watches[*watch].name(), promise.reason.as_deref());
                let message =
                    format!("{place} lacks `{lacked}`, but it {}", reason.unwrap_or_default());
                (message, format!("add `{lacked}` to the row"))
            }
            Claim::Has(attribute) => {
                let mut help = match &instead {
                    Some(instead) => format!("write `{instead}` instead"),
                    None => format!("remove `{attribute}`"),
                };
                // A `without` takes a kind from every slot, so it is only safe for the function's.
                if is_from_set && made.slot == Slot::Function {
                    let kind = attribute.kind().name();
                    help +=
                        &format!("; `extend {name} without {kind};` takes it from this row alone");
                }
                (format!("`{attribute}` on {place} is false"), help)
            }
        };
        let report = self.witnessed(lint::FALSE_PROMISE, row, made, promise, message);
        if promise.is_always {
            report.note("every call that returns does this");
        }
        report.help(help);
    }

    pub(super) fn unproved(&mut self, row: &Row<'_>, made: &Made, promise: &Promise) {
        let message =
            format!("`{}` on {} cannot be proved", promise.attribute, row.place(made.slot));
        self.witnessed(lint::UNPROVED_PROMISE, row, made, promise, message);
    }

    /// `is_local` says that a module has a definition that it keeps to itself.
    pub(super) fn missing_body(&mut self, row: &Row<'_>, is_local: bool) {
        let message = format!("no module defines `{}`", row.symbol);
        let report = self.diagnostics.lint(lint::MISSING_BODY, row.function.name.span, message);
        report.help(match is_local {
            true => "a module has a function of this name, but does not export it",
            false => "give the module that has its body, or write `extern fn` if a library has it",
        });
        row.excuses(report);
    }

    pub(super) fn unmatched(&mut self, Named { name, statement }: &Named<'_>) {
        let message = format!("the modules have no function `{}`", name.value);
        let report = self.diagnostics.lint(lint::UNMATCHED_NAME, name.span, message);
        statement.iter().for_each(|&statement| _ = report.within(statement));
    }

    /// A diagnostic that shows a promise, and the way from there to its instruction.
    fn witnessed(
        &mut self,
        lint: &'static Lint,
        row: &Row<'_>,
        made: &Made,
        promise: &Promise,
        message: String,
    ) -> &mut Report {
        let (steps, reason) = (&promise.witness[..], promise.reason.as_deref().unwrap_or_default());
        // The last steps are often in a library whose source is not at hand.
        let in_source = (0..steps.len()).rev().find_map(|at| Some((at, self.line_of(&steps[at])?)));
        let (span, in_set) = self.table.spans(row, made);
        let report = self.diagnostics.lint(lint, span, message);
        row.excuses(report);
        in_set.into_iter().for_each(|span| _ = report.label(span, "the set has it here"));
        let Some(last) = steps.last() else { return report.note(reason) };
        match in_source {
            Some((at, span)) if at + 1 < steps.len() => {
                report.label(span, format!("this leads to `{}`, which {reason}", last.function))
            }
            _ => report.label(in_source.map_or(last.span, |it| it.1), format!("this {reason}")),
        };
        let calls = steps.len() - 1;
        let left_out = CALLS_AT_EACH_END..calls.saturating_sub(CALLS_AT_EACH_END);
        for (at, pair) in steps.windows(2).enumerate() {
            if left_out.len() < 2 || !left_out.contains(&at) {
                report.note(format!("{} calls `{}`", pair[0], pair[1].function));
            } else if at == left_out.start {
                report.note(format!(
                    "{} more calls follow, which `--emit json` lists",
                    left_out.len()
                ));
            }
        }
        report.note(format!("{last} has `{}`", last.instruction))
    }

    /// The line of a step in its source, from its column on.
    fn line_of(&mut self, step: &Step) -> Option<Span> {
        let (written, line) = (Path::new(step.file.as_ref()?), usize::try_from(step.line?).ok()?);
        let full = step.directory.join(written);
        // Reading a pipe or a device might never end.
        full.is_file().then_some(())?;
        let here = std::env::current_dir().unwrap_or_default();
        let file = self.sources.load(&Disk, full.strip_prefix(here).unwrap_or(&full)).ok()?;
        let range = self.sources.line_range(file, line);
        let text = self.sources.text(file)[range.clone()].trim_end();
        let column = step.column.and_then(|it| text.get(usize::try_from(it).ok()? - 1..));
        let marked = column.filter(|it| !it.is_empty()).unwrap_or(text.trim_start());
        let end = range.start + text.len();
        (!marked.is_empty()).then(|| Span::new(file, end - marked.len()..end))
    }
}
