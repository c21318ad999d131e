//! Where the printer of `mlir-tblgen` puts spaces.

use super::format::is_keyword;

/// The state that decides whether a space comes next. It depends only on the format, never on the
/// text that a value prints.
#[derive(Clone, Copy)]
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    pub const AFTER_WORD: Self = Self { wants_space: true, after_punctuation: false };
    pub const TIGHT: Self = Self { wants_space: false, after_punctuation: true };

    pub fn before_value(self) -> &'static str {
        if self.wants_space || !self.after_punctuation { " " } else { "" }
    }

    pub fn before_literal(self, text: &str) -> &'static str {
        let attached = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let attaches = text.len() == 1 && attached.contains(text);
        if self.wants_space && !attaches { " " } else { "" }
    }

    pub fn after_literal(text: &str) -> Self {
        Self {
            wants_space: !["<", "(", "{", "["].contains(&text),
            after_punctuation: !is_keyword(text),
        }
    }

    pub fn after_space(self) -> Self {
        Self { wants_space: false, ..self }
    }
}
