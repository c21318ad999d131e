//! The text in declarations, which is written out or pasted together from TableGen values.

use super::list::{Element, List, Siblings};
use super::literals::Word;
use super::values::{Expr, Suffix};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::token;
use crate::syntax::tree::Node;

node_type! {
    /// A word, or pieces with `#` between them: `rt_get # cell.Bits`.
    Computed
}

pub enum ComputedKind<'a> {
    Word(Word<'a>),
    Pieces(List<'a, Piece<'a>>),
}

impl<'a> Computed<'a> {
    pub fn kind(self) -> ComputedKind<'a> {
        match self.0.rule() {
            Rule::word => ComputedKind::Word(Word(self.0)),
            _ => ComputedKind::Pieces(List::new(self.0.children())),
        }
    }

    pub fn starts_with_string(self) -> bool {
        self.0.first_token() == token::STRING
    }
}

/// An atom with the `.field`s and `[index]`es that follow it.
pub struct Piece<'a> {
    pub atom: Atom<'a>,
    pub suffixes: List<'a, Suffix<'a>>,
}

impl<'a> Element<'a> for Piece<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        let node = from.0.required();
        let suffixes = List::new(from.0.run_of(|rule| matches!(rule, Rule::member | Rule::slice)));
        let atom = match node.rule() {
            Rule::word => Atom::Word(Word(node)),
            Rule::number if suffixes.is_empty() => Atom::Number(Word(node)),
            _ => Atom::Value(Expr(node)),
        };
        Self { atom, suffixes }
    }
}

#[derive(Clone, Copy)]
pub enum Atom<'a> {
    /// Any word, reserved or not.
    Word(Word<'a>),
    Number(Word<'a>),
    /// A string, an `!operator` or a `Class<…>`.
    Value(Expr<'a>),
}

impl Atom<'_> {
    pub fn span(self) -> Span {
        match self {
            Self::Word(word) | Self::Number(word) => word.span(),
            Self::Value(value) => value.span(),
        }
    }
}

/// A piece of an attribute's arguments, or of an LLVM type.
pub enum Token<'a> {
    Word(Word<'a>),
    /// A number or a mark.
    Plain(Word<'a>),
    /// A number after a `-` that stands apart from it.
    Negative(Word<'a>),
    /// Tokens in parentheses.
    Group(List<'a, Token<'a>>),
    Computed(Computed<'a>),
}

impl<'a> Element<'a> for Token<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        let node = from.0.required();
        match node.rule() {
            Rule::word => Self::Word(Word(node)),
            Rule::number | Rule::punctuation => Self::Plain(Word(node)),
            Rule::negative => Self::Negative(Word(node.first_child())),
            Rule::group => Self::Group(List::new(node.children())),
            _ => Self::Computed(Computed(node)),
        }
    }
}
