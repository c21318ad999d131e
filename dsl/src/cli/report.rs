//! Prints diagnostics, and works out the exit status.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use attrgen_tablegen::diagnostic::{Diagnostic, Error, Severity};
use serde_json::json;

/// The exit status for mistakes in the input, and for a stale output.
const MISTAKES: u8 = 1;
/// The exit status for wrong usage, and for a file that cannot be read or written.
const FAILURE: u8 = 2;

/// No one reads more excerpts than this. The other formats list everything.
const MOST_HUMAN_BYTES: usize = 40 << 10;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum MessageFormat {
    /// With source excerpts
    #[default]
    Human,
    /// One line for each diagnostic
    Short,
    /// One JSON object on each line
    Json,
}

pub(super) struct Reporter {
    format: MessageFormat,
    colour: bool,
    bytes: usize,
    left_out: usize,
    status: u8,
}

impl Reporter {
    pub(super) fn new(format: MessageFormat) -> Self {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Self { format, colour, bytes: 0, left_out: 0, status: 0 }
    }

    pub(super) fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        let mut ordered: Vec<&Diagnostic> = diagnostics.iter().collect();
        if self.format == MessageFormat::Human {
            // Errors come first, so that the limit on the output drops warnings before errors.
            ordered.sort_by_key(|diagnostic| diagnostic.severity() != Severity::Error);
        }
        let mut text = String::new();
        for diagnostic in ordered {
            match self.format {
                MessageFormat::Human if self.bytes + text.len() > MOST_HUMAN_BYTES => {
                    self.left_out += 1;
                }
                MessageFormat::Human => text += &(diagnostic.render(self.colour) + "\n\n"),
                MessageFormat::Short => text += &short(diagnostic),
                MessageFormat::Json => text += &format!("{}\n", as_json(diagnostic)),
            }
        }
        self.bytes += text.len();
        say(&text);
    }

    pub(super) fn error(&mut self, error: &Error) {
        if let Error::Input(diagnostics) = error {
            self.diagnostics(diagnostics);
            self.status = self.status.max(MISTAKES);
        } else {
            self.placeless(&error.to_string(), FAILURE);
        }
    }

    /// An output that `--check` found to be out of date.
    pub(super) fn stale(&mut self, output: &Path) {
        let message = format!("{} is out of date; run again without --check", output.display());
        self.placeless(&message, MISTAKES);
    }

    /// The editor has left without a `shutdown`, for which the protocol asks for the status 1.
    pub(super) fn abandoned(&mut self) {
        self.status = self.status.max(MISTAKES);
    }

    fn placeless(&mut self, message: &str, status: u8) {
        self.status = self.status.max(status);
        if self.format == MessageFormat::Json {
            let object = json!({
                "severity": "error", "code": null, "message": message, "labels": [], "notes": [],
                "help": null, "rendered": format!("error: {message}"),
            });
            say(&format!("{object}\n"));
        } else {
            say(&format!("error: {message}\n"));
        }
    }

    pub(super) fn finish(self) -> ExitCode {
        if self.left_out > 0 {
            say(&format!("… and {} more; `--message-format short` lists all\n", self.left_out));
        }
        ExitCode::from(self.status)
    }
}

fn say(text: &str) {
    // With standard error gone, the exit status is all that is left to tell.
    let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
}

fn short(diagnostic: &Diagnostic) -> String {
    let at = &diagnostic.labels()[0];
    let (severity, code, message) =
        (diagnostic.severity(), diagnostic.code(), diagnostic.message());
    format!("{}:{}:{}: {severity}[{code}]: {message}\n", at.file(), at.line(), at.column())
}

fn as_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let labels = diagnostic.labels().iter().map(|label| {
        json!({
            "file": label.file(), "line": label.line(), "column": label.column(),
            "message": label.message(),
        })
    });
    json!({
        "severity": diagnostic.severity().to_string(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "labels": labels.collect::<Vec<_>>(),
        "notes": diagnostic.notes(),
        "help": diagnostic.help(),
        "rendered": diagnostic.render(false),
    })
}
