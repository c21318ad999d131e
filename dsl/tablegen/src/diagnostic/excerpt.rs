//! Cuts the text of a diagnostic down to a size that a person can read.

use std::ops::Range;

use crate::source::{Sources, Span};

/// A line of up to this many bytes is shown whole. Of a longer one, this much is shown.
const LONGEST_LINE: usize = 200;
/// How many of those bytes come before the label.
const LEAD: usize = 60;

/// The line where a label starts, and the label's bytes in it.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) marked: Range<usize>,
    /// The line below, which is shown if the next label is just below that.
    pub(super) next_line: String,
}

impl Excerpt {
    pub(super) fn new(sources: &Sources, span: Span) -> Self {
        let number = sources.line(span);
        let line = sources.line_range(span.file, number);
        let whole = &sources.text(span.file)[line.clone()];
        let start = floor_boundary(whole, span.start as usize - line.start);
        let from = if whole.len() <= LONGEST_LINE {
            0
        } else {
            floor_boundary(whole, start.saturating_sub(LEAD))
        };
        let to = floor_boundary(whole, from + LONGEST_LINE);
        let end = floor_boundary(whole, (span.end as usize).saturating_sub(line.start));
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let (before, after) = (ellipsis(from > 0), ellipsis(to < whole.len()));
        let offset = |at: usize| before.len() + at - from;
        let next = &sources.text(span.file)[sources.line_range(span.file, number + 1)];
        Self {
            text: [before, &whole[from..to], after].concat(),
            marked: offset(start)..offset(end.clamp(start, to)),
            next_line: next[..floor_boundary(next, LONGEST_LINE)].to_owned(),
        }
    }
}

fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Shortens a message and escapes its control characters, because it may quote any input.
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
