//! Finds two tokens that are printed with no space between them, and are read as one.

use attrgen_tablegen::source::Span;

use super::tokens::{Next, Starts, Token};
use super::{Cause, Finding};
use crate::model::{
    Definition, Dialects, Element, Format, Member, Piece, Spacing, ValueType, is_keyword,
};

/// What the text so far may end with.
#[derive(Clone, Copy, Default)]
struct Ending {
    word: bool,
    number: bool,
    /// A value that may end in anything, such as the name in `!dialect.name`.
    value: bool,
    minus: bool,
}

impl Ending {
    fn or(self, other: Self) -> Self {
        let (word, value) = (self.word || other.word, self.value || other.value);
        Self { word, value, number: self.number || other.number, minus: self.minus || other.minus }
    }
}

pub(super) fn check<'a>(
    model: &'a Dialects,
    definition: &'a Definition,
    format: &'a Format,
) -> Vec<Finding<'a>> {
    let starts = Starts::new(model, definition);
    let mut checker = Checker { starts, spacing: Spacing::AFTER_WORD, findings: Vec::new() };
    let ending = checker.sequence(&format.elements, Ending::default());
    // The text may be put between angle brackets.
    checker.meet(ending, "", &Next::of(Token::Exactly(">"), format.text.span));
    checker.findings
}

struct Checker<'a> {
    starts: Starts<'a>,
    spacing: Spacing,
    findings: Vec<Finding<'a>>,
}

impl<'a> Checker<'a> {
    fn sequence(&mut self, elements: &'a [Element], ending: Ending) -> Ending {
        elements.iter().fold(ending, |ending, element| self.element(element, ending))
    }

    fn element(&mut self, element: &'a Element, ending: Ending) -> Ending {
        let (starts, spacing) = (self.starts, self.spacing);
        let members = match &element.value {
            Piece::NoSpace => {
                self.spacing = Spacing::TIGHT;
                return ending;
            }
            Piece::Space | Piece::Newline => {
                self.spacing = spacing.after_space();
                return Ending::default();
            }
            Piece::Literal(text) => {
                let literal = Next::of(Token::Exactly(text), element.span);
                self.meet(ending, spacing.before_literal(text), &literal);
                self.spacing = Spacing::after_literal(text);
                return Ending { word: is_keyword(text), minus: text == "-", ..Ending::default() };
            }
            Piece::Group(group) => {
                let [then, otherwise] = starts.branches(group);
                self.starts = then;
                let first = self.sequence(&group.then, ending);
                (self.starts, self.spacing) = (otherwise, spacing);
                let second = self.sequence(&group.otherwise, ending);
                self.starts = starts;
                return first.or(second);
            }
            Piece::Parameter(member) => std::slice::from_ref(member),
            Piece::Params(members) | Piece::Struct(members) => members,
            Piece::Custom(_) => &[],
        };
        self.meet(ending, spacing.before_value(), &starts.of_element(element, Next::default()));
        self.spacing = Spacing::AFTER_WORD;
        let may_be_empty = members.iter().all(|member| starts.may_be_empty(member));
        let before = if may_be_empty { ending } else { Ending::default() };
        members.iter().fold(before, |ending, member| ending.or(self.ending_of(member)))
    }

    fn ending_of(&self, member: &Member) -> Ending {
        match self.starts.parameter(member).apparent_ty().leaf() {
            ValueType::String | ValueType::AffineMap => Ending::default(),
            ValueType::Bool | ValueType::Enum(_) => Ending { word: true, ..Ending::default() },
            ValueType::Integer(_) | ValueType::WideInteger | ValueType::Float => {
                Ending { number: true, ..Ending::default() }
            }
            _ => Ending { value: true, ..Ending::default() },
        }
    }

    fn meet(&mut self, ending: Ending, space: &str, next: &Next<'a>) {
        if !space.is_empty() {
            return;
        }
        let is_word = |token: Token| token.may_be_word() || token == Token::Number;
        let ends_openly = ending.word || ending.number || ending.value;
        let joins =
            |token| ending.word && is_word(token) || ending.number && token == Token::Number;
        let joins_otherwise = |token: Token| match token {
            Token::Exactly(">") => ending.minus,
            Token::Exactly("...") => ends_openly,
            Token::Exactly("<" | "-" | "->") => ending.value,
            _ => ends_openly && is_word(token),
        };
        let mut report = |cause, span: Option<Span>| {
            self.findings.extend(span.map(|span| Finding { cause, span, other: None }));
        };
        report(Cause::JoinedWords, next.find(joins));
        report(Cause::Unproved, next.find(joins_otherwise));
        report(Cause::Foreign, next.find(|token| ends_openly && token == Token::Foreign));
    }
}
