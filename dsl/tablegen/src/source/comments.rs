//! What the comments above a statement mean: its docs, and the lints that it allows.

use std::ops::Range;
use std::sync::Arc;

use super::{FileId, LINE_ENDS, Span};

/// The comments that a lexer found in one file.
#[derive(Debug)]
pub struct Comments {
    file: FileId,
    text: Arc<String>,
    /// In the order of the text, with their markers.
    ranges: Vec<Range<u32>>,
}

impl Comments {
    pub fn new(file: FileId, text: Arc<String>) -> Self {
        Self { file, text, ranges: Vec::new() }
    }

    /// The same file, as if it had no comments.
    pub fn none(&self) -> Self {
        Self::new(self.file, self.text.clone())
    }

    /// Adds the next comment.
    pub fn push(&mut self, range: Range<usize>) {
        self.ranges.push(range.start as u32..range.end as u32);
    }

    #[inline]
    pub fn file(&self) -> FileId {
        self.file
    }

    /// The whole text of the file.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether text that is typed at `offset` goes into a comment.
    pub fn hold(&self, offset: u32) -> bool {
        let earlier = &self.ranges[..self.ranges.partition_point(|range| range.start < offset)];
        earlier.last().is_some_and(|last| {
            offset < last.end || offset == last.end && !self.slice(last).ends_with("*/")
        })
    }

    /// The comment that stands right above a statement, with any number of slashes. LLVM's files
    /// have their docs in that form.
    pub fn remarks_above(&self, offset: u32) -> String {
        let before = self.text[..offset as usize].lines().rev();
        let indented = usize::from(!self.text[..offset as usize].ends_with(LINE_ENDS));
        let adjacent = before.skip(indented).take_while(|line| !line.trim().is_empty());
        let lines = self.lines_above(offset).zip(adjacent).map(|(line, _)| line);
        let is_prose = |line: &&str| allowed_lints(line).is_none() && !line.starts_with("//===");
        let mut lines: Vec<&str> =
            lines.filter(is_prose).map(|it| it.trim_start_matches('/').trim()).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// The `///` lines above the statement that starts at `offset`, without their markers.
    pub fn docs_above(&self, offset: u32) -> String {
        let mut lines: Vec<&str> = self
            .lines_above(offset)
            .filter(|line| allowed_lints(line).is_none())
            .map_while(|line| line.strip_prefix("///").filter(|rest| !rest.starts_with('/')))
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect();
        lines.reverse();
        lines.join("\n").trim_matches('\n').to_owned()
    }

    /// Each lint in an `// attrgen: allow(…)`, with the start of the statement below that.
    pub fn allowances(&self) -> Vec<(Span, &str)> {
        let (mut found, mut next) = (Vec::new(), 0);
        while let Some(comment) = self.ranges.get(next) {
            next += 1;
            if allowed_lints(self.slice(comment)).is_none() {
                continue;
            }
            let mut statement = self.after_blanks(comment.end);
            while let Some(below) = self.ranges.get(next)
                && below.start == statement
                && is_line_comment(self.slice(below))
            {
                (statement, next) = (self.after_blanks(below.end), next + 1);
            }
            let start = Span { file: self.file, start: statement, end: statement };
            let lists = self.lines_above(statement).filter_map(allowed_lints);
            found.extend(lists.flat_map(|list| list.split(',')).map(|lint| (start, lint.trim())));
        }
        found
    }

    /// The comments that have a line to themselves above `offset`, nearest first. Blank lines may
    /// stand between them, and nothing else.
    fn lines_above(&self, mut offset: u32) -> impl Iterator<Item = &str> {
        let earlier = &self.ranges[..self.ranges.partition_point(|range| range.end <= offset)];
        earlier.iter().rev().map_while(move |range| {
            let before = self.text[..range.start as usize].trim_end_matches([' ', '\t']);
            let starts_line = before.is_empty() || before.ends_with(LINE_ENDS);
            let is_adjacent = self.after_blanks(range.end) == offset;
            offset = range.start;
            let line = self.slice(range).trim_end();
            (starts_line && is_adjacent && is_line_comment(line)).then_some(line)
        })
    }

    fn slice(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }

    fn after_blanks(&self, offset: u32) -> u32 {
        (self.text.len() - self.text[offset as usize..].trim_ascii_start().len()) as u32
    }
}

fn is_line_comment(comment: &str) -> bool {
    !comment.starts_with("/*")
}

/// What stands in the parentheses of `// attrgen: allow(…)`. LLVM IR writes `;` for `//`.
fn allowed_lints(comment: &str) -> Option<&str> {
    let directive = comment.trim_start_matches(['/', ';', ' ', '\t']).strip_prefix("attrgen:")?;
    let names = directive.trim_start().strip_prefix("allow(")?;
    Some(names.split_once(')')?.0)
}
