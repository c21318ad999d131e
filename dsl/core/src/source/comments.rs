//! Reads the comment lines above a statement, which the grammars skip.

use super::{Sources, Span};

impl Sources {
    /// The comment lines directly above a span that begins its line, nearest first.
    fn comments_above(&self, span: Span) -> impl Iterator<Item = &str> {
        let before = self.text(span.file).get(..span.start as usize).unwrap_or_default();
        let above = before.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or_default();
        above
            .rsplit('\n')
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .take_while(|line| line.starts_with("//") || line.starts_with(';'))
    }

    /// The text of the `///` lines above a statement; empty if it has none.
    pub(crate) fn docs_above(&self, statement: Span) -> String {
        let mut lines: Vec<&str> = self
            .comments_above(statement)
            .filter(|line| allowed_lints(line).is_none())
            .map_while(|line| line.strip_prefix("///").filter(|rest| !rest.starts_with('/')))
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect();
        lines.reverse();
        lines.join("\n").trim_matches('\n').to_owned()
    }

    /// Whether `// attrgen: allow(LINT)` stands above a statement.
    pub(crate) fn allows(&self, statement: Span, lint: &str) -> bool {
        self.comments_above(statement)
            .filter_map(allowed_lints)
            .flat_map(|names| names.split(','))
            .any(|name| name.trim() == lint || name.trim() == "all")
    }
}

fn allowed_lints(comment: &str) -> Option<&str> {
    let directive = comment.trim_start_matches(['/', ';', ' ', '\t']).strip_prefix("attrgen:")?;
    let names = directive.trim_start().strip_prefix("allow(")?;
    Some(names.split_once(')')?.0)
}
