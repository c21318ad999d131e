//! Finds where a definition wrote something. Values carry no place, so this looks among the nodes
//! of the definition's syntax, and falls back on its name.

use std::ops::Range;

use attrgen_tablegen::preprocess::Unit;
use attrgen_tablegen::source::{Sources, Span};
use attrgen_tablegen::syntax::Node;
use attrgen_tablegen::syntax::ast::{Literal, Parent, Statement, Word};
use rustc_hash::FxHashMap;

use super::view::Def;

#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    pub(super) unit: &'a Unit,
    pub(super) sources: &'a Sources,
}

impl<'a> Places<'a> {
    /// The `def` statement of a record, or the `Class<…>` of one that is written as a value.
    fn syntax_of(self, def: Def<'_>) -> Option<Node<'a>> {
        let innermost = self.unit.nodes_from(def.span().part(0..1)).last()?;
        let defines =
            |&node: &Node<'a>| Statement::cast(node).is_some() || Parent::cast(node).is_some();
        innermost.ancestors().find(defines)
    }

    pub(super) fn definition(self, def: Def<'_>) -> Span {
        self.syntax_of(def).map_or(def.span(), Node::span)
    }

    /// The definition, from the first word of its line on. The comments above that line are the
    /// definition's, even if a `let … in` comes first.
    pub(super) fn statement(self, def: Def<'_>) -> Span {
        let name = def.span();
        let line = self.sources.line_range(name.file, self.sources.line(name));
        let indented = &self.sources.text(name.file)[line.clone()];
        let start = (line.end - indented.trim_ascii_start().len()) as u32;
        Span { start, end: self.definition(def).end, ..name }
    }

    /// The `///` lines above a definition that has a name.
    pub(super) fn docs(self, def: Def<'_>) -> String {
        let syntax = self.syntax_of(def).filter(|_| !def.is_anonymous());
        syntax.map(|node| node.comments().docs_above(self.statement(def).start)).unwrap_or_default()
    }

    /// Each name or `$label` in `within` that reads `word`.
    pub(super) fn words(self, within: Span, word: &str) -> impl Iterator<Item = Span> {
        let words = self.unit.nodes_from(within).filter_map(Word::cast);
        words.filter(move |each| each.text() == word).map(Word::span)
    }

    fn literals(self, within: Span) -> impl Iterator<Item = Literal<'a>> {
        self.unit.nodes_from(within).filter_map(Literal::cast)
    }

    /// Where each string first stands in `within`.
    pub(super) fn by_value(self, within: Span) -> FxHashMap<String, Span> {
        let mut places = FxHashMap::default();
        for literal in self.literals(within) {
            places.entry(literal.value().to_string()).or_insert(literal.span());
        }
        places
    }

    /// The first string or code block in `within` that stands for `value`.
    fn literal(self, within: Span, value: &str) -> Option<Literal<'a>> {
        self.literals(within).find(|literal| literal.value() == value)
    }

    /// The span of the value that sets a field, in the definition or in a class of the same file.
    /// If there is none, it is the span of the definition.
    pub(super) fn field(self, def: Def<'_>, field: &str) -> Span {
        let own = def.field_span(field).filter(|span| span.file == def.span().file);
        own.unwrap_or_else(|| self.definition(def))
    }

    /// The text of a string field, where it is written out.
    pub(super) fn string(self, def: Def<'_>, field: &str, value: &str) -> Span {
        let written = (self.literal(self.field(def, field), value))
            .or_else(|| self.literal(self.definition(def), value));
        written.map_or(def.span(), Literal::inner_span)
    }

    /// A range of the `text` of a string field, which [`string`](Self::string) found at `whole`.
    /// If it is not written there byte for byte, the range is looked for among the strings in
    /// `within`.
    pub(super) fn in_string(
        self,
        whole: Span,
        within: Span,
        text: &str,
        range: Range<usize>,
    ) -> Span {
        if self.sources.slice(whole) == text {
            return whole.part(range);
        }
        let piece = &text[range.clone()];
        let earlier = occurrences(&text[..range.start], piece).count();
        let mut found = self.literals(within).flat_map(|literal| {
            occurrences(literal.written(), piece).map(move |at| literal.inner_span().part(at))
        });
        found.nth(earlier).unwrap_or(whole)
    }
}

/// Where `piece` stands in `text`, other than as a part of a longer word.
fn occurrences(text: &str, piece: &str) -> impl Iterator<Item = Range<usize>> {
    let is_word = |each: char| each.is_ascii_alphanumeric() || each == '_';
    text.match_indices(piece).map(|(at, piece)| at..at + piece.len()).filter(move |found| {
        let joins_before = piece.starts_with(is_word) && text[..found.start].ends_with(is_word);
        let joins_after = piece.ends_with(is_word) && text[found.end..].starts_with(is_word);
        !joins_before && !joins_after && !found.is_empty()
    })
}
