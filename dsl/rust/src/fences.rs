//! Follows the fenced code blocks of a Markdown text, line by line.

#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Prose,
    /// An opening fence, and the language after it.
    Opens(&'a str, &'a str),
    /// A line in a block, or its closing fence.
    Code,
}

#[derive(Default)]
pub struct Fences<'a> {
    open: Option<&'a str>,
}

impl<'a> Fences<'a> {
    pub fn read(&mut self, line: &'a str) -> Line<'a> {
        let line = line.trim();
        let rest = line.trim_start_matches(if line.starts_with('~') { '~' } else { '`' });
        let fence = &line[..line.len() - rest.len()];
        if let Some(open) = self.open {
            if fence.starts_with(open) && rest.is_empty() {
                self.open = None;
            }
            Line::Code
        } else if fence.len() >= 3 && !rest.contains('`') {
            self.open = Some(fence);
            Line::Opens(fence, rest.trim())
        } else {
            Line::Prose
        }
    }

    /// The fence that would close the block that is open.
    pub fn open(&self) -> Option<&'a str> {
        self.open
    }
}
