//! Renders a diagnostic for a person, with excerpts as rustc does.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Label, Severity};
use crate::sort::sort_by_key;
use crate::source::{Sources, Span};

/// The line where a label starts, cut short if it is very long, and the label's bytes in it.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    text: String,
    marked: Range<usize>,
    /// Shown if it is all that parts this line from another label's.
    next_line: String,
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
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        let mut files: Vec<&str> = Vec::new();
        for label in &self.labels {
            if !files.contains(&label.file()) {
                files.push(&label.file);
            }
        }
        for file in files {
            group = group.element(self.snippet(file));
        }
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(notes).elements(help)])
    }

    /// The labels in one file, over a text that has only their lines and blank ones between.
    fn snippet<'a>(&'a self, file: &'a str) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        let mut labels: Vec<(usize, &Label)> =
            self.labels.iter().enumerate().filter(|(_, label)| label.file == file).collect();
        sort_by_key(&mut labels, |(_, label)| label.line);
        let first_line = labels[0].1.line;
        let (mut text, mut line, mut line_start) = (String::new(), first_line, 0);
        let (mut annotations, mut between) = (Vec::new(), "");
        for (index, label) in labels {
            if label.line == line + 2 {
                text.extend(["\n", between]);
                line += 1;
            }
            between = &label.excerpt.next_line;
            if label.line > line {
                text.extend(std::iter::repeat_n('\n', label.line - line));
                (line, line_start) = (label.line, text.len());
            }
            if text.len() == line_start {
                text.push_str(&label.excerpt.text);
            }
            if text[line_start..] != label.excerpt.text {
                continue;
            }
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let marked = &label.excerpt.marked;
            let message = Some(label.message()).filter(|message| !message.is_empty());
            annotations
                .push(kind.span(line_start + marked.start..line_start + marked.end).label(message));
        }
        text.push('\n');
        Snippet::source(text).path(file).line_start(first_line).annotations(annotations)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
