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
    /// The diagnostic as `Display` gives it. With the feature `pretty`, it has ANSI colours on
    /// request.
    #[cfg_attr(not(feature = "pretty"), allow(unused_variables))]
    pub fn render(&self, colour: bool) -> String {
        #[cfg(feature = "pretty")]
        return self.annotated(colour);
        #[cfg(not(feature = "pretty"))]
        return self.plain();
    }

    /// An excerpt for each label. This spares the macros the build of `annotate-snippets`.
    #[cfg(not(feature = "pretty"))]
    fn plain(&self) -> String {
        let width = self.labels.iter().map(|label| label.line.to_string().len()).max().unwrap_or(0);
        let margin = " ".repeat(width);
        let mut text = format!("{}[{}]: {}", self.severity, self.code, self.message);
        for (index, label) in self.labels.iter().enumerate() {
            let super::Label { file, line, column, message, excerpt, .. } = label;
            let (arrow, mark) = if index == 0 { ("-->", "^") } else { (":::", "-") };
            // rustc refuses the marks that turn text around, even in a message.
            let is_unsafe = |it: char| {
                it.is_control() || matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            };
            let source = excerpt.text.replace(is_unsafe, " ");
            let indent = " ".repeat(excerpt.text[..excerpt.marked.start].chars().count());
            let marks = mark.repeat(excerpt.text[excerpt.marked.clone()].chars().count().max(1));
            text += &format!(
                "\n{margin}{arrow} {file}:{line}:{column}\n{margin} |\n{line:width$} | {source}"
            );
            text += format!("\n{margin} | {indent}{marks} {message}").trim_end();
        }
        let notes = self.notes.iter().map(|note| ("note", note));
        for (kind, remark) in notes.chain(self.help.iter().map(|help| ("help", help))) {
            text += &format!("\n{margin} = {kind}: {remark}");
        }
        text
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
