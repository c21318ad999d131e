//! The syntax tree of one statement, flat and in preorder. The grammar says what children a rule has.

use super::Rule;
use super::token::Tokens;
use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) rule: Rule,
    pub(super) first_token: u32,
    pub(super) end_token: u32,
    /// The index of the entry after the last descendant.
    pub(super) end: u32,
}

pub(super) struct Tree<'a> {
    pub(super) sources: &'a Sources,
    pub(super) tokens: &'a Tokens,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    #[inline(always)]
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index as usize]
    }

    #[inline(always)]
    pub(crate) fn rule(self) -> Rule {
        self.entry().rule
    }

    #[inline]
    pub(crate) fn children(self) -> Children<'a> {
        Children { tree: self.tree, next: self.index + 1, end: self.entry().end }
    }

    /// For a rule that always has a child.
    #[inline]
    pub(crate) fn first_child(self) -> Self {
        Self { index: self.index + 1, ..self }
    }

    /// The kind of the first token.
    #[inline]
    pub(crate) fn token_kind(self) -> u8 {
        self.tree.tokens.kinds.as_bytes()[self.entry().first_token as usize]
    }

    #[inline]
    pub(crate) fn first_span(self) -> Span {
        self.tree.tokens.spans[self.entry().first_token as usize]
    }

    pub(crate) fn last_span(self) -> Span {
        self.tree.tokens.spans[self.entry().end_token as usize - 1]
    }

    /// From the first token to the last; only the first, if an include parts them.
    pub(crate) fn span(self) -> Span {
        let (first, last) = (self.first_span(), self.last_span());
        if first.file == last.file && first.start < last.end {
            Span { end: last.end, ..first }
        } else {
            first
        }
    }

    /// The text of the last token, which in most rules that are asked is the only one.
    #[inline]
    pub(crate) fn text(self) -> &'a str {
        self.tree.sources.slice(self.last_span())
    }

    pub(crate) fn token_texts(self) -> impl Iterator<Item = &'a str> {
        let Entry { first_token, end_token, .. } = *self.entry();
        let spans = &self.tree.tokens.spans[first_token as usize..end_token as usize];
        spans.iter().map(move |&span| self.tree.sources.slice(span))
    }

    /// The number of nodes in it, itself included.
    pub(crate) fn size(self) -> usize {
        (self.entry().end - self.index) as usize
    }

    /// Whether this node or one below it has a wanted rule.
    pub(crate) fn holds(self, is_wanted: fn(Rule) -> bool) -> bool {
        let entries = &self.tree.entries[self.index as usize..self.entry().end as usize];
        entries.iter().any(|entry| is_wanted(entry.rule))
    }

    /// The words that a statement with an error would have defined, going by its tokens alone, and
    /// whether each is only the start of the names.
    pub(crate) fn defined_words(self) -> Vec<(&'a str, bool)> {
        let words: Vec<&str> = self.token_texts().collect();
        let word = |at: usize| words.get(at).copied().unwrap_or_default();
        let mut defined = Vec::new();
        for (at, &keyword) in words.iter().enumerate() {
            let name = match keyword {
                "def" | "defm" | "class" | "multiclass" | "defvar" | "deftype" | "profile"
                | "attrs" | "attribute" | "runtime" | "fn" => at + 1,
                "defset" => (at..at + 16).find(|&each| word(each + 1) == "=").unwrap_or(at),
                _ => continue,
            };
            let text = word(name).trim_matches('"');
            let is_word = text.starts_with(|it: char| it.is_alphanumeric() || it == '_');
            if is_word {
                defined.push((text, keyword == "defm" || word(name + 1) == "#"));
            }
        }
        defined
    }
}

#[derive(Clone)]
pub(crate) struct Children<'a> {
    tree: &'a Tree<'a>,
    next: u32,
    end: u32,
}

impl<'a> Children<'a> {
    /// The next child, which the grammar says is there.
    #[inline]
    pub(crate) fn required(&mut self) -> Node<'a> {
        let node = Node { tree: self.tree, index: self.next };
        debug_assert!(self.next < self.end);
        self.next = node.entry().end;
        node
    }

    /// The next child, if it has this rule.
    #[inline]
    pub(crate) fn optional(&mut self, rule: Rule) -> Option<Node<'a>> {
        if self.next < self.end && self.tree.entries[self.next as usize].rule == rule {
            Some(self.required())
        } else {
            None
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.next == self.end
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        if self.next < self.end { Some(self.required()) } else { None }
    }
}
