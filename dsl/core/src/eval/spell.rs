//! The text in the six statements: written out, or made from TableGen values.

use super::Evaluator;
use super::fault::{Located, Outcome};
use crate::eval::declared::{Name, Token};
use crate::records::store::{Id, Kind, Type};
use crate::source::{Span, Spanned};
use crate::syntax::{Children, Node, Rule};

/// What a word means that stands alone. In a paste, each word may be any variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lone {
    IsLiteral,
    /// As in the name of a `def`, a top-level `defvar` does not capture it.
    MayBeLocal,
    MayBeGlobal,
}

impl Evaluator<'_> {
    /// The value as it must be now, since nothing later can change a declaration.
    pub(super) fn settle(&mut self, value: Id) -> Outcome<Id> {
        let value =
            self.resolve(value, &self.substitution(self.bindings.len(), None).made_final())?;
        match self.store.values.node(value).is_concrete {
            true => Ok(value),
            false => Err(self.unresolved("this", value)),
        }
    }

    pub(super) fn known_value(&mut self, node: Node<'_>) -> Outcome<Id> {
        self.spend(node.size() * 4)?;
        let value = self.value(node, Type::UNKNOWN)?;
        self.settle(value).at(node)
    }

    /// A string, a number in decimal, or a record's name.
    fn text_of(&mut self, value: Id) -> Outcome<String> {
        let value = self.settle(value)?;
        let values = &self.store.values;
        let text = match (values.as_text(value), values.number(value), values.as_def(value)) {
            (Some(text), ..) => text.to_owned(),
            (_, Some(number), _) => number.to_string(),
            (.., Some(def)) => self.store.name(def).to_owned(),
            _ => return Err(self.mismatch("a string or a number", value)),
        };
        self.budget.record_bytes += text.len();
        self.allow_bytes(text.len())?;
        Ok(text)
    }

    fn variable_named(&mut self, word: &str, lone: Lone) -> Option<Id> {
        if lone == Lone::IsLiteral {
            return None;
        }
        let name = self.store.values.find_string(word)?;
        let global = self.store.symbol(name).variable.filter(|_| lone == Lone::MayBeGlobal);
        self.in_scope(name).or(global)
    }

    /// The text of the variable that a word names, if it holds text or a number.
    fn text_of_variable(&mut self, word: Node<'_>, lone: Lone) -> Outcome<Option<String>> {
        match self.variable_named(word.text(), lone) {
            Some(value) if !self.is_list(value) && self.store.values.ty(value) != Type::DAG => {
                self.text_of(value).map(Some).at(word)
            }
            _ => Ok(None),
        }
    }

    fn spell_word(&mut self, word: Node<'_>, lone: Lone) -> Outcome<String> {
        Ok(self.text_of_variable(word, lone)?.unwrap_or_else(|| word.text().to_owned()))
    }

    /// A word, or pieces with `#` between them.
    pub(super) fn spell(&mut self, node: Node<'_>, lone: Lone) -> Outcome<Name> {
        let value = match node.rule() {
            Rule::word => self.spell_word(node, lone)?,
            _ => self.spell_pieces(String::new(), node.children())?,
        };
        Ok(Spanned { value, span: node.span() })
    }

    /// As [`spell`](Self::spell), where a string is usual: a lone word must be a variable.
    pub(super) fn spell_string(&mut self, node: Node<'_>) -> Outcome<Name> {
        if node.rule() != Rule::word {
            return self.spell(node, Lone::MayBeGlobal);
        }
        let name = self.word(node);
        let text = self.lookup(name).and_then(|value| self.text_of(value));
        Ok(Spanned { value: text.at(node)?, span: node.span() })
    }

    fn spell_pieces(&mut self, mut text: String, mut parts: Children<'_>) -> Outcome<String> {
        while let Some(atom) = parts.next() {
            let has_suffix = parts.clone().next().is_some_and(is_suffix);
            text += &match atom.rule() {
                Rule::word if !has_suffix => self.spell_word(atom, Lone::MayBeGlobal)?,
                Rule::number if !has_suffix => atom.text().to_owned(),
                _ => {
                    let value = self.piece(atom, &mut parts)?;
                    self.text_of(value).at(atom)?
                }
            };
            self.allow_bytes(text.len()).at(atom)?;
        }
        Ok(text)
    }

    /// The value of an atom with the suffixes that follow it.
    fn piece(&mut self, atom: Node<'_>, parts: &mut Children<'_>) -> Outcome<Id> {
        let mut value = if matches!(atom.rule(), Rule::word | Rule::member) {
            let name = self.word(atom);
            self.lookup(name).at(atom)?
        } else {
            self.value(atom, Type::UNKNOWN)?
        };
        while let Some(suffix) =
            parts.optional(Rule::member).or_else(|| parts.optional(Rule::slice))
        {
            value = self.suffix(value, suffix)?;
        }
        Ok(value)
    }

    /// The name of a type. The grammar reads the `[i]` of `types[i]` as attributes, so where the
    /// type is a list, this takes `items` as the subscript.
    pub(super) fn spell_type(
        &mut self,
        node: Node<'_>,
        items: &mut Option<Node<'_>>,
    ) -> Outcome<String> {
        let mut parts = node.children();
        let value = match parts.next() {
            None => self.variable_named(node.text(), Lone::MayBeGlobal),
            Some(atom) if !parts.is_empty() && parts.clone().all(is_suffix) => {
                Some(self.piece(atom, &mut parts)?)
            }
            Some(_) => return self.spell_pieces(String::new(), node.children()),
        };
        let Some(mut value) = value else {
            return Ok(node.text().to_owned());
        };
        if let Some(element) = self.store.types.element(self.store.values.ty(value))
            && let Some(index) = items.take_if(|items| items.token_texts().count() == 1)
        {
            let name = self.word(index);
            let index = self.lookup(name).at(index)?;
            value = self.operate(Kind::Element, element, &[value, index])?;
        }
        self.text_of(value).at(node)
    }

    /// `function` or `Runtime.function`. If the first word is a record with that field, the dot
    /// reads the field instead.
    pub(super) fn spell_qualified(&mut self, node: Node<'_>) -> Outcome<(Option<Name>, Name)> {
        let mut parts = node.children();
        if let (Some(first), Some(member)) =
            (parts.optional(Rule::word), parts.optional(Rule::member))
        {
            let (name, field) = (self.word(first), self.word(member));
            let value = self.in_scope(name).or_else(|| self.global(name));
            if value.and_then(|value| self.field_type(value, field)).is_none() {
                let runtime = self.spell(first, Lone::MayBeLocal)?;
                let whole = node.span();
                let span =
                    Span { start: member.last_span().start.clamp(whole.start, whole.end), ..whole };
                let value = match parts.clone().next() {
                    Some(next) if is_suffix(next) => {
                        let value = self.piece(member, &mut parts)?;
                        self.text_of(value).at(member)?
                    }
                    Some(_) => self.spell_word(member, Lone::MayBeGlobal)?,
                    None => self.spell_word(member, Lone::MayBeLocal)?,
                };
                return Ok((
                    Some(runtime),
                    Spanned { value: self.spell_pieces(value, parts)?, span },
                ));
            }
        }
        Ok((None, self.spell(node, Lone::MayBeLocal)?))
    }

    /// An attribute's arguments, or an LLVM type.
    pub(super) fn tokens(&mut self, parts: Children<'_>) -> Outcome<Vec<Token>> {
        let mut tokens = Vec::new();
        for part in parts {
            let token = match part.rule() {
                Rule::word => Token::Word {
                    text: part.text().to_owned(),
                    value: self.text_of_variable(part, Lone::MayBeGlobal)?,
                },
                Rule::number | Rule::punctuation => Token::Text(part.text().to_owned()),
                Rule::negative => Token::Text(format!("-{}", part.text())),
                Rule::group => {
                    tokens.push(Token::Text("(".to_owned()));
                    tokens.extend(self.tokens(part.children())?);
                    Token::Text(")".to_owned())
                }
                _ => {
                    let text = self.spell_pieces(String::new(), part.children())?;
                    let is_quoted = part.first_child().rule() == Rule::text;
                    if is_quoted { Token::Quoted(text) } else { Token::Text(text) }
                }
            };
            tokens.push(token);
        }
        Ok(tokens)
    }
}

fn is_suffix(node: Node<'_>) -> bool {
    matches!(node.rule(), Rule::member | Rule::slice)
}
