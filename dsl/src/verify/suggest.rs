//! The proved promises that a table lacks, as far as `check` would take them.
//!
//! A true promise can still break a rule of the project's, or bring on a lint. So the `extend`
//! lines are tried on the table, and those that add a diagnostic are left out.

use std::path::Path;

use attrgen_core::Options;
use attrgen_core::driver::{self, Input};
use attrgen_functions::front::{ll, omp};
use attrgen_runtime::function::{Slot, Target};
use attrgen_tablegen::diagnostic::{Error, Levels, span_of};
use attrgen_tablegen::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::earned::earned;
use super::report::Suggestion;
use super::summary::extension;
use super::table::Table;
use super::verdicts::{Examined, Verdicts};

pub(super) fn suggestions(
    table: &Table<'_>,
    verdicts: &Verdicts<'_>,
    trial: &Trial<'_>,
) -> Result<Vec<Suggestion>, Error> {
    let of_row = |(position, name): (usize, Option<String>)| {
        let examined = verdicts.examined(position).zip(name);
        examined.map(|(examined, name)| candidates(&examined, &name)).unwrap_or_default()
    };
    let mut kept: Vec<_> = table.names_to_extend().into_iter().enumerate().map(of_row).collect();
    let before = trial.findings(table, &[])?;
    let refused = |kept: &[Vec<Suggestion>]| -> Result<FxHashSet<usize>, Error> {
        Ok(trial.findings(table, kept)?.difference(&before).map(|finding| finding.0).collect())
    };
    // If a row's suggestions are refused together, they are tried one at a time. Each trial covers
    // all such rows.
    let doubted = refused(&kept)?.into_iter();
    let mut waiting: Vec<_> =
        doubted.map(|row| (row, std::mem::take(&mut kept[row]).into_iter())).collect();
    loop {
        waiting.retain_mut(|(row, rest)| rest.next().map(|next| kept[*row].push(next)).is_some());
        if waiting.is_empty() {
            return Ok(kept.concat());
        }
        let refused = refused(&kept)?;
        waiting.iter().filter(|it| refused.contains(&it.0)).for_each(|it| _ = kept[it.0].pop());
    }
}

/// The proved promises that a body's row lacks, in the order of the slots.
fn candidates(examined: &Examined<'_>, name: &str) -> Vec<Suggestion> {
    let Examined { row, body, .. } = examined;
    let subject = examined.subject(&row.never_null());
    let slots = Slot::all(row.function.parameter_names.len());
    let slots = slots.filter(|&slot| slot == Slot::Function || body.is_pointer(slot));
    let mut all = Vec::new();
    for (slot, on) in slots.filter_map(|slot| Some((slot, body.on(slot)?))) {
        let parameter = match slot {
            Slot::Parameter(at) => {
                row.function.parameter_names[at].clone().unwrap_or(at.to_string())
            }
            Slot::Function | Slot::Result => String::new(),
        };
        let new = earned(subject, on)
            .into_iter()
            .filter(|it| row.attributes(slot).all(|had| it.adds_to(had)));
        all.extend(new.map(|earned| Suggestion {
            symbol: row.symbol.clone(),
            slot,
            attribute: earned.attribute.to_string(),
            row: name.to_owned(),
            parameter: parameter.clone(),
        }));
    }
    all
}

/// Checks a table with `extend` lines after it.
pub(super) struct Trial<'a> {
    path: &'a Path,
    /// Definitions that mean what the table does.
    text: String,
    options: Options,
    target: &'a Target,
}

impl<'a> Trial<'a> {
    pub(super) fn new(path: &'a Path, text: &str, options: &Options, target: &'a Target) -> Self {
        let text = match path.file_name() {
            Some(name) if ll::recognises(path) || omp::recognises(text) => {
                format!("include {:?}\n", name.to_string_lossy())
            }
            _ => format!("{text}\n"),
        };
        Self {
            path,
            text,
            options: Options { lints: Levels::default(), ..options.clone() },
            target,
        }
    }

    /// The code and the message of each diagnostic, after the position of a row that it is about.
    fn findings(
        &self,
        table: &Table<'_>,
        suggestions: &[Vec<Suggestion>],
    ) -> Result<FxHashSet<(usize, String)>, Error> {
        let (mut text, mut lines) = (self.text.clone(), Vec::new());
        for (row, of_row) in suggestions.iter().enumerate().filter(|it| !it.1.is_empty()) {
            lines.push((text.len(), row));
            text += &(extension(of_row) + "\n");
        }
        let diagnosed =
            driver::diagnose(Input::Inline(self.path, &text), &self.options, Some(self.target))?;
        let line_at = |span: Span| {
            let before = lines.partition_point(|line| line.0 <= span.start as usize);
            lines[..before].last().filter(|_| span.file == diagnosed.root).map(|line| line.1)
        };
        let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
        for (position, row) in table.rows.iter().enumerate() {
            by_name.entry(&row.function.name.value).or_default().push(position);
        }
        // A diagnostic may only point at a set that the row has, but it always names the row.
        let findings = diagnosed.findings.diagnostics.iter().flat_map(|diagnostic| {
            let quoted = diagnostic.message().split('`').skip(1).step_by(2);
            let named = quoted.filter_map(|word| by_name.get(word)).flatten().copied();
            let rows =
                diagnostic.labels().iter().filter_map(|it| line_at(span_of(it))).chain(named);
            rows.map(|row| (row, format!("{} {}", diagnostic.code(), diagnostic.message())))
        });
        Ok(findings.collect())
    }
}
