//! The text in declarations: written out, or made from TableGen values.

use crate::eval::declared::{Name, Token};
use crate::eval::expressions::Expressions;
use crate::eval::fault::{Located, Outcome};
use crate::records::store::{Id, Kind, Type};
use crate::source::{Span, Spanned};
use crate::syntax::ast::{
    self, Atom, Computed, ComputedKind, ItemKind, Items, List, Piece, SuffixKind, Word,
};

/// Which variables a word that stands alone may name. In a paste, a word may name any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lone {
    IsLiteral,
    /// As in the name of a `def`, a top-level `defvar` does not capture it.
    MayBeLocal,
    MayBeGlobal,
}

/// Turns the parts of one declaration into text and tokens.
pub(super) struct Speller<'a> {
    pub(super) exprs: &'a mut Expressions,
}

impl Speller<'_> {
    /// The name of something that is declared.
    pub(super) fn name(&mut self, written: Computed<'_>) -> Outcome<Name> {
        self.spell(written, Lone::MayBeLocal)
    }

    pub(super) fn names(&mut self, written: List<'_, Computed<'_>>) -> Outcome<Vec<Name>> {
        let mut names = Vec::new();
        for name in written {
            names.push(self.name(name)?);
        }
        Ok(names)
    }

    pub(super) fn spell(&mut self, written: Computed<'_>, lone: Lone) -> Outcome<Name> {
        let value = match written.kind() {
            ComputedKind::Word(word) => self.word(word, lone)?,
            ComputedKind::Pieces(pieces) => self.pieces(String::new(), pieces)?,
        };
        Ok(Spanned { value, span: written.span() })
    }

    /// Text in a place where a string is usual, so that a lone word must be a variable.
    pub(super) fn string(&mut self, written: Computed<'_>) -> Outcome<Name> {
        let ComputedKind::Word(word) = written.kind() else {
            return self.spell(written, Lone::MayBeGlobal);
        };
        let text = self.exprs.lookup(word).and_then(|value| self.text_of(value));
        Ok(Spanned { value: text.at(word)?, span: word.span() })
    }

    pub(super) fn strings(&mut self, written: List<'_, Computed<'_>>) -> Outcome<Vec<Name>> {
        written.map(|each| self.string(each)).collect()
    }

    /// A string, a number in decimal, or a record's name.
    fn text_of(&mut self, value: Id) -> Outcome<String> {
        let value = self.exprs.resolver.settle(value)?;
        let calc = &mut self.exprs.resolver.calc;
        let values = &calc.store.values;
        let text = match (values.as_text(value), values.number(value), values.as_def(value)) {
            (Some(text), ..) => text.to_owned(),
            (_, Some(number), _) => number.to_string(),
            (.., Some(def)) => calc.store.name(def).to_owned(),
            _ => return Err(calc.mismatch("a string or a number", value)),
        };
        calc.budget.record_bytes += text.len();
        calc.allow_bytes(text.len())?;
        Ok(text)
    }

    fn variable_named(&mut self, word: Word<'_>, lone: Lone) -> Option<Id> {
        if lone == Lone::IsLiteral {
            return None;
        }
        let name = self.exprs.store().values.find_string(word.text())?;
        match self.exprs.in_scope(name, word) {
            None if lone == Lone::MayBeGlobal => self.exprs.global_variable(name, word),
            local => local,
        }
    }

    /// The text of the variable that a word names, if it holds text or a number.
    fn text_of_variable(&mut self, word: Word<'_>, lone: Lone) -> Outcome<Option<String>> {
        match self.variable_named(word, lone) {
            Some(value)
                if !self.exprs.calc().is_list(value) && self.exprs.ty(value) != Type::DAG =>
            {
                self.text_of(value).map(Some).at(word)
            }
            _ => Ok(None),
        }
    }

    fn word(&mut self, word: Word<'_>, lone: Lone) -> Outcome<String> {
        Ok(self.text_of_variable(word, lone)?.unwrap_or_else(|| word.text().to_owned()))
    }

    /// Appends the text of each piece to `text`.
    fn pieces(&mut self, mut text: String, pieces: List<'_, Piece<'_>>) -> Outcome<String> {
        for piece in pieces {
            let span = piece.atom.span();
            text += &self.piece(piece, Lone::MayBeGlobal)?;
            self.exprs.resolver.calc.allow_bytes(text.len()).at(span)?;
        }
        Ok(text)
    }

    fn piece(&mut self, piece: Piece<'_>, lone: Lone) -> Outcome<String> {
        match piece.atom {
            Atom::Word(word) if piece.suffixes.is_empty() => self.word(word, lone),
            Atom::Number(number) => Ok(number.text().to_owned()),
            atom => self.value_of(piece).and_then(|value| self.text_of(value)).at(atom.span()),
        }
    }

    fn value_of(&mut self, mut piece: Piece<'_>) -> Outcome<Id> {
        let atom = match piece.atom {
            Atom::Word(word) | Atom::Number(word) => self.exprs.lookup(word)?,
            Atom::Value(value) => self.exprs.value(value, Type::UNKNOWN)?,
        };
        piece.suffixes.try_fold(atom, |value, suffix| self.exprs.with_suffix(value, suffix))
    }

    /// The name of a type. The grammar reads the `[i]` of `types[i]` as attributes, so where the
    /// type is a list, this takes `items` as the subscript.
    pub(super) fn type_name(
        &mut self,
        written: Computed<'_>,
        items: &mut Option<Items<'_>>,
    ) -> Outcome<String> {
        let mut value = match written.kind() {
            ComputedKind::Word(word) => match self.variable_named(word, Lone::MayBeGlobal) {
                Some(value) => value,
                None => return Ok(word.text().to_owned()),
            },
            ComputedKind::Pieces(pieces) => match only(pieces.clone()) {
                Some(piece) if !piece.suffixes.is_empty() => self.value_of(piece)?,
                _ => return self.pieces(String::new(), pieces),
            },
        };
        if let Some(element) = self.exprs.element_type(self.exprs.ty(value))
            && let Some(item) = items.clone().and_then(only)
            && let ItemKind::Word { name, arguments: None } = item.kind()
            && let ComputedKind::Word(index) = name.kind()
        {
            let index = self.exprs.lookup(index)?;
            (value, *items) = (self.exprs.operate(Kind::Element, element, &[value, index])?, None);
        }
        self.text_of(value).at(written)
    }

    /// `function` or `Runtime.function`. If the first word is a record with that field, the dot
    /// reads the field instead.
    pub(super) fn qualified_name(
        &mut self,
        written: Computed<'_>,
    ) -> Outcome<(Option<Name>, Name)> {
        if let ComputedKind::Pieces(mut pieces) = written.kind()
            && let Some(Piece { atom: Atom::Word(first), mut suffixes }) = pieces.next()
            && let Some(SuffixKind::Member(member)) = suffixes.next().map(ast::Suffix::kind)
            && !self.reads_field(first, member)
        {
            let runtime =
                Spanned { value: self.word(first, Lone::MayBeLocal)?, span: first.span() };
            let lone = if pieces.is_empty() { Lone::MayBeLocal } else { Lone::MayBeGlobal };
            let start = self.piece(Piece { atom: Atom::Word(member), suffixes }, lone)?;
            let whole = written.span();
            let span = Span { start: member.span().start.clamp(whole.start, whole.end), ..whole };
            return Ok((Some(runtime), Spanned { value: self.pieces(start, pieces)?, span }));
        }
        Ok((None, self.name(written)?))
    }

    fn reads_field(&mut self, record: Word<'_>, field: Word<'_>) -> bool {
        let (name, field) = (self.exprs.word(record), self.exprs.word(field));
        let value = self.exprs.find(name, record);
        value.is_some_and(|value| self.exprs.calc().field_type(value, field).is_some())
    }

    /// An attribute's arguments, or an LLVM type.
    pub(super) fn tokens(&mut self, written: List<'_, ast::Token<'_>>) -> Outcome<Vec<Token>> {
        let mut tokens = Vec::new();
        for token in written {
            let token = match token {
                ast::Token::Word(word) => Token::Word {
                    span: word.span(),
                    text: word.text().to_owned(),
                    value: self.text_of_variable(word, Lone::MayBeGlobal)?,
                },
                ast::Token::Plain(plain) => Token::Text(plain.text().to_owned()),
                ast::Token::Negative(number) => Token::Text(format!("-{}", number.text())),
                ast::Token::Group(inner) => {
                    tokens.push(Token::Text("(".to_owned()));
                    tokens.extend(self.tokens(inner)?);
                    Token::Text(")".to_owned())
                }
                ast::Token::Computed(computed) => {
                    let text = self.spell(computed, Lone::MayBeGlobal)?.value;
                    if computed.starts_with_string() {
                        Token::Quoted(text)
                    } else {
                        Token::Text(text)
                    }
                }
            };
            tokens.push(token);
        }
        Ok(tokens)
    }
}

pub(super) fn as_written(word: Word<'_>) -> Name {
    Spanned { value: word.text().to_owned(), span: word.span() }
}

/// The element of a list that has exactly one.
fn only<I: Iterator>(mut list: I) -> Option<I::Item> {
    list.next().filter(|_| list.next().is_none())
}
