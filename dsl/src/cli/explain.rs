//! `attrgen explain`.

use attrgen_tablegen::diagnostic::catalog::{self, Level, Lint};
use attrgen_tablegen::diagnostic::error::{self, Error};
use attrgen_tablegen::diagnostic::suggest;

use crate::output::Output;

pub(super) fn run(name: Option<&str>) -> Result<(), Error> {
    let codes = catalog::codes().map(|code| (code.id, "error", code.explanation));
    let lints = catalog::lints().map(|lint| (lint.name, level(lint), lint.explanation));
    let rows: Vec<(&str, &str, &str)> = codes.chain(lints).collect();
    let text = match name {
        Some(name) => {
            let unknown = || {
                error::unknown(
                    "error code or lint",
                    name,
                    suggest(name, rows.iter().map(|row| row.0)),
                )
            };
            let (name, sort, explanation) =
                rows.iter().find(|row| row.0.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
            format!("{name} ({sort})\n\n{explanation}\n")
        }
        None => {
            let summary = |explanation: &str| {
                explanation.split("\n\n").next().unwrap_or_default().replace('\n', " ")
            };
            rows.iter()
                .map(|(name, sort, explanation)| {
                    format!("{name} ({sort}): {}\n", summary(explanation))
                })
                .collect()
        }
    };
    Output::default().write(text.as_bytes())
}

fn level(lint: &Lint) -> &'static str {
    match lint.default {
        Level::Allow => "lint, allowed by default",
        Level::Warn => "lint, warns by default",
        Level::Deny => "lint, denied by default",
    }
}
