//! Renders a diagnostic for a person, in the layout that rustc uses.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::finished::{Diagnostic, Label, Severity};

// The ANSI styles of a diagnostic's parts.
const ERROR: &str = "\x1b[1;91m";
const WARNING: &str = "\x1b[1;33m";
const CONTEXT: &str = "\x1b[1;94m";
const BOLD: &str = "\x1b[1m";
const RESET: &str = "\x1b[0m";

const TAB: &str = "    ";

impl Diagnostic {
    /// The diagnostic as `Display` gives it, with ANSI colours on request.
    pub fn render(&self, colour: bool) -> String {
        let mut page = Page::new(self, colour);
        page.write(page.main_style(), &format!("{}[{}]", self.severity, self.code));
        page.write(BOLD, &format!(": {}", self.message));
        page.details(&self.labels.iter().collect::<Vec<_>>())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// What follows the first line: the excerpts of some labels, the notes and the help. A macro
/// chooses the labels that rustc cannot show.
pub fn details(diagnostic: &Diagnostic, labels: &[&Label]) -> String {
    Page::new(diagnostic, false).details(labels)
}

/// A label, at the columns of the terminal that it covers.
struct Mark<'a> {
    start: usize,
    end: usize,
    is_main: bool,
    message: &'a str,
}

struct Page<'a> {
    diagnostic: &'a Diagnostic,
    colour: bool,
    /// The width of the widest line number.
    margin: usize,
    text: String,
}

impl<'a> Page<'a> {
    fn new(diagnostic: &'a Diagnostic, colour: bool) -> Self {
        Self { diagnostic, colour, margin: 0, text: String::new() }
    }

    fn details(mut self, labels: &[&Label]) -> String {
        self.margin = labels.iter().map(|label| label.line.to_string().len()).max().unwrap_or(0);
        for (index, first) in labels.iter().enumerate() {
            if labels[..index].iter().all(|earlier| earlier.file != first.file) {
                let in_file = labels.iter().copied().filter(|label| label.file == first.file);
                self.file(in_file.collect(), index == 0);
            }
        }
        let Diagnostic { notes, help, .. } = self.diagnostic;
        if !labels.is_empty() && (!notes.is_empty() || help.is_some()) {
            self.gutter("");
        }
        notes.iter().for_each(|note| self.remark("note", note));
        help.iter().for_each(|help| self.remark("help", help));
        self.text
    }

    /// The excerpt of one file. Its heading names the main label, or else the topmost one.
    fn file(&mut self, mut labels: Vec<&Label>, is_first: bool) {
        let main = labels[0];
        labels.sort_by_key(|label| (label.line, label.column));
        if !is_first {
            self.gutter("");
        }
        let (arrow, Label { file, line, column, .. }) =
            if is_first { ("-->", main) } else { (":::", labels[0]) };
        self.new_line(self.margin);
        self.write(CONTEXT, arrow);
        self.write("", &format!(" {file}:{line}:{column}"));
        self.gutter("");
        // Labels far apart on a very long line have different excerpts of it.
        let shares_excerpt =
            |a: &&Label, b: &&Label| a.line == b.line && a.excerpt.text == b.excerpt.text;
        let mut above: Option<&Label> = None;
        for on_line in labels.chunk_by(shares_excerpt) {
            let label = on_line[0];
            match above.replace(label) {
                Some(above) if above.line + 2 == label.line => {
                    self.source(above.line + 1, &above.excerpt.next_line);
                }
                Some(above) if above.line + 2 < label.line => {
                    self.new_line(0);
                    self.write(CONTEXT, "...");
                }
                _ => {}
            }
            self.source(label.line, &label.excerpt.text);
            self.marks(on_line);
        }
    }

    /// Underlines the labels of one line. The message of the last follows the underlines, if it
    /// ends them. Each other message hangs below its label.
    fn marks(&mut self, labels: &[&Label]) {
        let mut marks: Vec<Mark> = labels.iter().map(|label| self.mark(label)).collect();
        let width = marks.iter().map(|mark| mark.end).max().unwrap_or(0);
        self.gutter("");
        self.write("", " ");
        let underline = |column| {
            let covering = marks.iter().filter(|mark| (mark.start..mark.end).contains(&column));
            covering.map(|mark| mark.is_main).max()
        };
        let underlines: Vec<Option<bool>> = (0..width).map(underline).collect();
        for run in underlines.chunk_by(|a, b| a == b) {
            let (style, stroke) = match run[0] {
                Some(true) => (self.main_style(), "^"),
                Some(false) => (CONTEXT, "-"),
                None => ("", " "),
            };
            self.write(style, &stroke.repeat(run.len()));
        }
        if let [others @ .., last] = &marks[..]
            && !last.message.is_empty()
            && others.iter().all(|other| other.end <= last.start)
        {
            self.write(self.style(last), &format!(" {}", last.message));
            marks.pop();
        }
        marks.retain(|mark| !mark.message.is_empty());
        if !marks.is_empty() {
            self.hang(&marks, "|");
        }
        while let Some(last) = marks.last() {
            self.hang(&marks, last.message);
            marks.pop();
        }
    }

    /// A row with `text` below the last mark, and a line that leads down from each earlier one.
    fn hang(&mut self, marks: &[Mark], text: &str) {
        self.gutter("");
        self.write("", " ");
        let mut column = 0;
        for (index, mark) in marks.iter().enumerate() {
            let next = marks.get(index + 1);
            if next.is_none_or(|next| next.start > mark.start) {
                self.write("", &" ".repeat(mark.start.saturating_sub(column)));
                self.write(self.style(mark), if next.is_some() { "|" } else { text });
                column = mark.start + 1;
            }
        }
    }

    fn mark<'l>(&self, label: &'l Label) -> Mark<'l> {
        let (text, marked) = (&label.excerpt.text, &label.excerpt.marked);
        let column = |byte: usize| printable(&text[..byte]).width();
        let start = column(marked.start);
        Mark {
            start,
            end: column(marked.end).max(start + 1),
            is_main: std::ptr::eq(label, &self.diagnostic.labels[0]),
            message: &label.message,
        }
    }

    fn source(&mut self, line: usize, text: &str) {
        self.gutter(&line.to_string());
        self.write("", format!(" {text}").trim_end());
    }

    fn remark(&mut self, kind: &str, text: &str) {
        self.new_line(0);
        if self.margin > 0 {
            self.write(CONTEXT, &format!("{:1$} = ", "", self.margin));
        }
        self.write(BOLD, kind);
        self.write("", &format!(": {text}"));
    }

    fn gutter(&mut self, number: &str) {
        self.new_line(0);
        self.write(CONTEXT, &format!("{number:>0$} |", self.margin));
    }

    fn new_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.text += &" ".repeat(indent);
    }

    fn write(&mut self, style: &str, text: &str) {
        let (on, off) = if self.colour && !style.is_empty() { (style, RESET) } else { ("", "") };
        self.text += &[on, &printable(text), off].concat();
    }

    fn main_style(&self) -> &'static str {
        match self.diagnostic.severity {
            Severity::Error => ERROR,
            Severity::Warning => WARNING,
        }
    }

    fn style(&self, mark: &Mark) -> &'static str {
        if mark.is_main { self.main_style() } else { CONTEXT }
    }
}

/// Expands tabs, and replaces the characters that would steer a terminal or reverse the text.
fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => printable += TAB,
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                printable.push(char::REPLACEMENT_CHARACTER)
            }
            _ if character.is_control() => printable.push(char::REPLACEMENT_CHARACTER),
            _ => printable.push(character),
        }
    }
    printable
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use crate::diagnostic::catalog::language::LIMIT;
    use crate::diagnostic::{Diagnostic, Diagnostics, Levels};
    use crate::source::{Sources, Span};

    fn diagnostic(text: &str, labels: &[(Range<usize>, &str)]) -> Diagnostic {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let file = sources.add("a.def", text);
        let report = diagnostics.error(LIMIT, Span::new(file, labels[0].0.clone()), "wrong");
        report.here(labels[0].1);
        for (range, message) in &labels[1..] {
            report.label(Span::new(file, range.clone()), *message);
        }
        diagnostics.finish(&sources, &Levels::default()).remove(0)
    }

    /// The lines below the heading.
    fn excerpt(text: &str, labels: &[(Range<usize>, &str)]) -> Vec<String> {
        diagnostic(text, labels).to_string().lines().skip(3).map(str::to_owned).collect()
    }

    #[test]
    fn underlines_follow_tabs_and_wide_characters() {
        let lines = excerpt("\t漢字 \x1bé", &[(9..11, "here"), (1..7, "")]);
        assert_eq!(lines, ["1 |     漢字 \u{FFFD}é", "  |     ----  ^ here"]);
    }

    #[test]
    fn overlapping_labels_keep_every_message() {
        let lines = excerpt("f(a, b)", &[(2..3, "inner"), (0..7, "outer"), (2..3, "again")]);
        let expected = ["  | --^----", "  | | |", "  | | again", "  | | inner", "  | outer"];
        assert_eq!(lines[1..], expected);
    }

    #[test]
    fn a_long_line_is_cut_around_each_label() {
        let text = format!("{0}A{0}B{0}", "é".repeat(500));
        let lines = excerpt(&text, &[(1000..1001, "first"), (2001..2002, "second")]);
        for (pair, letter) in lines.chunks(2).zip(['A', 'B']) {
            let under = pair[1].find(['^', '-']).unwrap();
            assert_eq!(pair[0].chars().nth(under), Some(letter));
            assert!(pair[0].starts_with("1 | ...é") && pair[0].ends_with("é..."));
        }
        assert_eq!(lines.len(), 4);
    }

    #[test]
    fn colour_adds_only_escape_sequences() {
        let diagnostic = diagnostic("def A;", &[(4..5, "here"), (0..3, "there")]);
        let coloured = diagnostic.render(true);
        let parts = coloured.split('\x1b').skip(1).map(|part| part.split_once('m').unwrap().1);
        assert_eq!(parts.collect::<String>(), diagnostic.render(false));
    }
}
