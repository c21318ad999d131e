//! Single tokens: words, numbers, strings and code blocks.

use std::borrow::Cow;

use super::list::{Element, Siblings};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::token;
use crate::syntax::tree::Node;

node_type! {
    /// A name, a keyword, a number or a mark, taken as it is written.
    Word
}

impl<'a> Word<'a> {
    #[inline]
    pub fn text(self) -> &'a str {
        self.0.text()
    }

    /// The node as a word, if it is a name, or a label such as `$width`.
    pub fn cast(node: Node<'a>) -> Option<Self> {
        let is_word = match node.rule() {
            Rule::leaf | Rule::skipped => token::is_name(node.first_token()),
            rule => {
                use Rule::*;
                matches!(rule, name | word | type_word | label | lone_label)
            }
        };
        is_word.then_some(Self(node))
    }
}

node_type! {
    /// A string in quotes, or a code block in `[{` and `}]`.
    Literal
}

impl<'a> Literal<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        let is_token = matches!(node.rule(), Rule::leaf | Rule::string | Rule::include);
        let is_text =
            matches!(node.first_token(), token::STRING | token::CODE_BLOCK | token::INCLUDED);
        (is_token && is_text).then_some(Self(node))
    }

    #[inline]
    pub fn is_code(self) -> bool {
        self.0.first_token() == token::CODE_BLOCK
    }

    /// What stands between the delimiters, as it is written.
    #[inline]
    pub fn written(self) -> &'a str {
        let (text, delimiter) = (self.0.text(), self.delimiter_length());
        &text[delimiter..text.len() - delimiter]
    }

    /// The span of [`written`](Self::written).
    pub fn inner_span(self) -> Span {
        let delimiter = self.delimiter_length();
        self.span().part(delimiter..delimiter + self.written().len())
    }

    #[inline]
    fn delimiter_length(self) -> usize {
        if self.is_code() { "[{".len() } else { 1 }
    }

    /// The text that the literal stands for. Lines in a code block end with `\n`, however the file
    /// was saved.
    pub fn value(self) -> Cow<'a, str> {
        let written = self.written();
        match self.is_code() {
            false => unescape(written),
            true if written.contains('\r') => {
                written.replace("\r\n", "\n").replace('\r', "\n").into()
            }
            true => written.into(),
        }
    }
}

/// The text that the inside of a valid string literal stands for.
pub fn unescape(written: &str) -> Cow<'_, str> {
    if !written.contains('\\') {
        return Cow::Borrowed(written);
    }
    let mut text = String::with_capacity(written.len());
    let mut characters = written.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                other => other.unwrap_or('\\'),
            },
            _ => character,
        });
    }
    Cow::Owned(text)
}
