//! Renders a diagnostic as rustc does, with the labels of a file in one excerpt.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Label, Severity};

impl Diagnostic {
    pub(super) fn annotated(&self, colour: bool) -> String {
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
        labels.sort_by_key(|(_, label)| label.line);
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
