//! A diagnostic as users get it. It owns its excerpts, so it outlives the sources.

use std::fmt;

use super::excerpt::Excerpt;
use crate::source::{Span, Spanned};

/// Whether a [`Diagnostic`] stops the output from being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// A mistake, or a denied lint.
    Error,
    /// A lint.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One mistake in the input. `Display` renders it with its source excerpts.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(super) severity: Severity,
    pub(super) code: &'static str,
    pub(super) message: String,
    pub(super) labels: Vec<Label>,
    pub(super) notes: Vec<String>,
    pub(super) help: Option<String>,
    pub(super) fix: Option<Spanned<String>>,
}

impl Diagnostic {
    /// Error or warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The error code, such as `E0100`, or the lint's name.
    pub fn code(&self) -> &str {
        self.code
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The places that are involved. There is at least one, and the first is the main one.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Further facts.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

/// A place in the input, and its part in a [`Diagnostic`].
#[derive(Clone, Debug)]
pub struct Label {
    pub(super) span: Span,
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) message: String,
    pub(super) excerpt: Excerpt,
}

impl Label {
    /// The file's name, as it was given or included.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What the place has to do with the mistake. It may be empty.
    pub fn message(&self) -> &str {
        &self.message
    }
}

// These are not methods, because the two types are part of the public API of `attrgen`.

/// The edit that mends a misspelt name.
pub fn fix_of(diagnostic: &Diagnostic) -> Option<&Spanned<String>> {
    diagnostic.fix.as_ref()
}

/// The bytes that a label is on.
pub fn span_of(label: &Label) -> Span {
    label.span
}

/// Whether any of the diagnostics stops the output from being written.
pub fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|each| each.severity == Severity::Error)
}
