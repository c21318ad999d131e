//! How to mend a mistake: in words and, for a misspelt name, as an edit.

use crate::source::{Sources, Span, Spanned};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Help {
    pub(super) text: String,
    /// What was written, and what was most likely meant.
    near_miss: Option<(String, String)>,
}

impl Help {
    pub fn near_miss(written: &str, meant: &str) -> Self {
        let near_miss = Some((written.to_owned(), meant.to_owned()));
        Self { text: format!("did you mean `{meant}`?"), near_miss }
    }

    /// The text to put in the place of the misspelt name, if that is written out in `within`.
    pub(super) fn fix(&self, sources: &Sources, within: Span) -> Option<Spanned<String>> {
        let (written, meant) = self.near_miss.as_ref()?;
        // The place may start with more, as in `effects(free)` or `$degree`.
        let start = sources.slice(within).rfind(written.as_str())?;
        Some(Spanned { value: meant.clone(), span: within.part(start..start + written.len()) })
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self { text: text.into(), near_miss: None }
    }
}
