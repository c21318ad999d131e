//! The syntax tree of a file: flat, in preorder, with its comments and its broken statements.
//!
//! Only [`ast`](super::ast) reads a node's children by position.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::grammar::Rule;
use super::token;
use crate::source::{Comments, FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) rule: Rule,
    pub(super) first_token: u8,
    /// An index into [`Tree::parts`].
    pub(super) part: u16,
    pub(super) start: u32,
    /// If the node ends in another part than it starts in, this is the end of its first token.
    pub(super) end: u32,
    /// The number of entries in the subtree, this one included.
    pub(super) size: u32,
}

#[derive(Debug)]
pub struct Tree {
    entries: Vec<Entry>,
    /// The file, and then each fragment that it includes in the middle of a statement.
    parts: Vec<Comments>,
    /// The stretches of entries that lie in one part. Offsets ascend within each.
    runs: OnceLock<Vec<(FileId, Range<usize>)>>,
}

impl Tree {
    pub(super) fn new(mut entries: Vec<Entry>, parts: Vec<Comments>) -> Self {
        entries.shrink_to_fit();
        Self { entries, parts, runs: OnceLock::new() }
    }

    /// The comments of the file, and of each of its fragments.
    pub fn comments(&self) -> &[Comments] {
        &self.parts
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn roots(&self) -> Children<'_> {
        Children { tree: self, next: 0, end: self.entries.len() as u32 }
    }

    /// The nodes that start within a span, outer ones before inner ones.
    pub fn nodes_from(&self, span: Span) -> impl Iterator<Item = Node<'_>> {
        let runs = self.runs().iter().filter(move |(file, _)| *file == span.file);
        let indices = runs.flat_map(move |(_, run)| {
            let first_from = |offset: u32| {
                run.start + self.entries[run.clone()].partition_point(|it| it.start < offset)
            };
            first_from(span.start)..first_from(span.end)
        });
        indices.map(|index| Node { tree: self, index: index as u32 })
    }

    fn runs(&self) -> &[(FileId, Range<usize>)] {
        self.runs.get_or_init(|| {
            let (mut runs, mut start) = (Vec::new(), 0);
            for run in self.entries.chunk_by(|one, next| one.part == next.part) {
                runs.push((self.parts[usize::from(run[0].part)].file(), start..start + run.len()));
                start += run.len();
            }
            runs
        })
    }
}

/// A node of any kind. The types in [`ast`](super::ast) say what it holds.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline(always)]
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index as usize]
    }

    /// The comments of the file in which the node starts.
    #[inline(always)]
    pub fn comments(self) -> &'a Comments {
        &self.tree.parts[usize::from(self.entry().part)]
    }

    #[inline(always)]
    pub(super) fn rule(self) -> Rule {
        self.entry().rule
    }

    #[inline(always)]
    pub(super) fn first_token(self) -> u8 {
        self.entry().first_token
    }

    #[inline]
    pub fn span(self) -> Span {
        let Entry { start, end, .. } = *self.entry();
        Span { file: self.comments().file(), start, end }
    }

    #[inline]
    pub fn text(self) -> &'a str {
        let Entry { start, end, .. } = *self.entry();
        &self.comments().text()[start as usize..end as usize]
    }

    /// The span of the first token.
    pub fn first_span(self) -> Span {
        let span = self.span();
        let (file, text) = (span.file, self.comments().text());
        match self.first_token() {
            token::STRING | token::CODE_BLOCK | token::INTEGER | token::LABEL | token::INVALID => {
                // Each of these tokens is a node of its own.
                self.descendants().find(|it| it.size() == 1).map_or(span, Self::span)
            }
            kind if kind.is_ascii_alphabetic() => {
                let mut cursor = Cursor { file, text, at: span.start as usize };
                cursor.skip_word();
                cursor.span_from(span.start as usize)
            }
            _ => span.part(0..1),
        }
    }

    /// The number of nodes in the subtree, this one included.
    pub fn size(self) -> usize {
        self.entry().size as usize
    }

    /// This node, and then all that it holds, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.index + self.entry().size).map(move |index| Self { index, ..self })
    }

    /// Whether a node of an earlier run is the same, and so is the text of its files up to its end.
    /// `unchanged` keeps the length of the text that each file has in common with its earlier self.
    pub fn is_unchanged(self, earlier: Node<'_>, unchanged: &mut FxHashMap<FileId, usize>) -> bool {
        let [new, old] =
            [self, earlier].map(|node| &node.tree.entries[node.index as usize..][..node.size()]);
        let is_text_unchanged = |entries: &[Entry]| {
            let [new, old] =
                [self, earlier].map(|node| &node.tree.parts[usize::from(entries[0].part)]);
            if new.file() != old.file() {
                return false;
            }
            let common = *unchanged
                .entry(new.file())
                .or_insert_with(|| common_length(new.text(), old.text()));
            entries.iter().all(|entry| entry.end as usize <= common)
        };
        new == old && new.chunk_by(|one, next| one.part == next.part).all(is_text_unchanged)
    }

    /// This node, and then each one around it. Each step searches backwards, so stop early.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let earlier = (0..=self.index).rev().map(move |index| Self { index, ..self });
        earlier.filter(move |it| it.index + it.entry().size > self.index)
    }

    #[inline]
    pub(super) fn children(self) -> Children<'a> {
        Children { tree: self.tree, next: self.index + 1, end: self.index + self.entry().size }
    }

    /// For a rule that always has a child.
    #[inline]
    pub(super) fn first_child(self) -> Self {
        debug_assert!(self.size() > 1);
        Self { index: self.index + 1, ..self }
    }
}

/// A stretch of siblings.
#[derive(Clone, Copy)]
pub(super) struct Children<'a> {
    tree: &'a Tree,
    next: u32,
    end: u32,
}

impl<'a> Children<'a> {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.next == self.end
    }

    /// Takes the next node, which the grammar says is there.
    #[inline]
    pub(super) fn required(&mut self) -> Node<'a> {
        debug_assert!(!self.is_empty());
        let node = Node { tree: self.tree, index: self.next };
        self.next += node.entry().size;
        node
    }

    /// Takes the next node, if there is one.
    #[inline]
    pub(super) fn any(&mut self) -> Option<Node<'a>> {
        if self.is_empty() { None } else { Some(self.required()) }
    }

    /// Takes the next node, if it is of this rule.
    #[inline]
    pub(super) fn optional(&mut self, rule: Rule) -> Option<Node<'a>> {
        if self.next_rule() == Some(rule) { Some(self.required()) } else { None }
    }

    /// Takes the nodes up to the first one whose rule is not wanted.
    #[inline]
    pub(super) fn run_of(&mut self, is_wanted: fn(Rule) -> bool) -> Self {
        let first = self.next;
        while self.next_rule().is_some_and(is_wanted) {
            self.required();
        }
        Self { tree: self.tree, next: first, end: self.next }
    }

    /// Takes all nodes but the last.
    pub(super) fn all_but_last(&mut self) -> Self {
        let (first, mut ahead) = (self.next, *self);
        while let Some(node) = ahead.any() {
            self.next = node.index;
        }
        Self { tree: self.tree, next: first, end: self.next }
    }

    /// Takes the next node if it is of this rule, and gives its children. Else there are none.
    #[inline]
    pub(super) fn inside(&mut self, rule: Rule) -> Self {
        self.optional(rule).map_or(Self { next: self.end, ..*self }, Node::children)
    }

    #[inline]
    pub(super) fn next_rule(&self) -> Option<Rule> {
        if self.is_empty() { None } else { Some(self.tree.entries[self.next as usize].rule) }
    }
}

/// The number of bytes at the start of two texts that are the same.
fn common_length(one: &str, other: &str) -> usize {
    // Most files have not changed at all, and `==` tells that much faster.
    if one == other {
        return one.len();
    }
    one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count()
}
