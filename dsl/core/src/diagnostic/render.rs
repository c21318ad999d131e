//! Renders a diagnostic for a person, with excerpts of the source.

use std::fmt;
use std::ops::Range;

use super::Diagnostic;
use crate::source::{Sources, Span};

/// The line where a label starts, cut short if it is very long, and the label's bytes in it.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) marked: Range<usize>,
    /// Shown if it is all that parts this line from another label's.
    pub(super) next_line: String,
}

impl Excerpt {
    pub(super) fn new(sources: &Sources, span: Span) -> Self {
        const REACH: usize = 300;
        let line = sources.line_range(span.file, sources.line(span));
        let text = &sources.text(span.file)[line.clone()];
        let start = floor_boundary(text, span.start as usize - line.start);
        let from = floor_boundary(text, start.saturating_sub(REACH));
        let to = floor_boundary(text, start + REACH);
        let end = floor_boundary(text, (span.end as usize).saturating_sub(line.start));
        let next = sources.text(span.file).get(line.end + 1..).unwrap_or_default();
        let next = next[..floor_boundary(next, REACH)].lines().next().unwrap_or_default();
        Self {
            next_line: next.to_owned(),
            text: text[from..to].to_owned(),
            marked: start - from..end.clamp(start, to) - from,
        }
    }
}

fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Messages quote the input, which may be huge or hold anything.
pub(super) fn one_line(message: &str) -> String {
    const LONGEST: usize = 600;
    let mut line = String::new();
    for character in message.chars().take(LONGEST) {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    if message.chars().nth(LONGEST).is_some() {
        line.push('…');
    }
    line
}

impl Diagnostic {
    /// The diagnostic as `Display` gives it, with ANSI colours on request.
    pub fn render(&self, colour: bool) -> String {
        self.annotated(colour)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
