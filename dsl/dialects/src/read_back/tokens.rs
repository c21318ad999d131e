//! The tokens that the parts of a format start with.

use attrgen_tablegen::source::Span;

use crate::model::{
    Builtin, Definition, Dialects, Element, EnumId, Group, Kind, Member, Notation, Parameter,
    Piece, Syntax, ValueType, is_keyword,
};

/// The words that start a builtin attribute or type, but for those like `i32`.
const BUILTIN_WORDS: &str = "affine_map affine_set array complex dense dense_resource distinct \
    false index loc memref none sparse strided tensor token true tuple unit vector";

/// What stands before the width in the name of an integer or a float type.
const SCALAR_PREFIXES: [&str; 6] = ["i", "si", "ui", "f", "bf", "tf"];

/// A definition is analysed again for each of its uses, so one with more parameters is not looked
/// into.
const MOST_NESTED_PARAMETERS: usize = 64;

/// A token that some text may start with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Exactly(&'a str),
    /// A keyword of this enum.
    Case(EnumId),
    /// A keyword that starts a builtin attribute or type.
    BuiltinWord,
    Number,
    String,
    /// `#`, `!` or `@`.
    Sigil(char),
    /// The comma before a further key of a `struct`.
    NextKey,
    /// Any token but a comma or a closing bracket.
    Text,
    /// Whatever the user's code prints.
    Foreign,
    /// The end of the definition's text.
    End,
}

impl Token<'_> {
    /// Whether it is a closing bracket or the end, which no parameter reads past.
    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::Exactly(">" | ")" | "]" | "}") | Self::End)
    }

    pub(super) fn is_comma(self) -> bool {
        matches!(self, Self::Exactly(",") | Self::NextKey)
    }

    pub(super) fn is_delimiter(self) -> bool {
        self.is_closer() || self.is_comma()
    }

    pub(super) fn may_be_word(self) -> bool {
        matches!(self, Self::Exactly(text) if is_keyword(text))
            || matches!(self, Self::Case(_) | Self::BuiltinWord | Self::Text)
    }

    /// Whether one piece of text could be either of the two.
    pub(super) fn overlaps(self, other: Self, model: &Dialects) -> bool {
        self == other || self.includes(other, model) || other.includes(self, model)
    }

    fn includes(self, other: Self, model: &Dialects) -> bool {
        match (self, other) {
            (_, Self::Foreign) => false,
            (Self::Text, _) => !other.is_delimiter(),
            (Self::NextKey, _) => other.is_comma(),
            (Self::BuiltinWord, Self::Exactly(word)) => is_builtin_word(word),
            (Self::Case(id), Self::Exactly(_) | Self::BuiltinWord | Self::Case(_)) => {
                let mut keywords = model[id].cases.iter().map(|case| Token::Exactly(&case.keyword));
                matches!(other, Self::Case(_)) || keywords.any(|it| it.overlaps(other, model))
            }
            _ => false,
        }
    }
}

fn is_builtin_word(word: &str) -> bool {
    let mut widths = SCALAR_PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
    widths.any(|width| width.starts_with(|first: char| first.is_ascii_digit()))
        || BUILTIN_WORDS.split(' ').any(|each| each == word)
}

/// The tokens that may come next, each once, and where each comes from.
#[derive(Clone, Default)]
pub(super) struct Next<'a>(Vec<(Token<'a>, Span)>);

impl<'a> Next<'a> {
    pub(super) fn of(token: Token<'a>, span: Span) -> Self {
        Self(vec![(token, span)])
    }

    pub(super) fn add(&mut self, token: Token<'a>, span: Span) {
        if self.find(|each| each == token).is_none() {
            self.0.push((token, span));
        }
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        // The other list may be long, and has no token twice, so it is not searched.
        let is_new = |(token, _): &&(Token, Span)| self.find(|each| each == *token).is_none();
        let new: Vec<_> = other.0.iter().filter(is_new).copied().collect();
        self.0.extend(new);
        self
    }

    pub(super) fn find(&self, test: impl Fn(Token<'a>) -> bool) -> Option<Span> {
        self.0.iter().find(|(token, _)| test(*token)).map(|(_, span)| *span)
    }
}

/// Knows what the parts of one definition's format start with.
#[derive(Clone, Copy)]
pub(super) struct Starts<'a> {
    pub(super) model: &'a Dialects,
    pub(super) definition: &'a Definition,
    /// Whether the format stands for a parameter of another.
    pub(super) is_nested: bool,
    /// A parameter that is present whenever the part in question is printed.
    pub(super) sure: Option<usize>,
}

impl<'a> Starts<'a> {
    pub(super) fn new(model: &'a Dialects, definition: &'a Definition) -> Self {
        Self { model, definition, is_nested: false, sure: None }
    }

    /// Whether the format of a parameter's definition is followed.
    pub(super) fn looks_into(self, definition: &Definition) -> bool {
        !self.is_nested && definition.parameters.len() <= MOST_NESTED_PARAMETERS
    }

    pub(super) fn inside(self, definition: &'a Definition) -> Self {
        Self { is_nested: true, ..Self::new(self.model, definition) }
    }

    pub(super) fn parameter(self, member: &Member) -> &'a Parameter {
        &self.definition.parameters[member.parameter]
    }

    pub(super) fn may_be_absent(self, member: &Member) -> bool {
        self.parameter(member).is_optional() && self.sure != Some(member.parameter)
    }

    /// Whether it may print nothing: as its default, as `None`, or as an empty list.
    pub(super) fn may_be_empty(self, member: &Member) -> bool {
        let parameter = self.parameter(member);
        self.may_be_absent(member) || !parameter.is_optional() && parameter.looks_first()
    }

    /// The state for each branch of a group. The anchor is sure to be present in its own branch.
    pub(super) fn branches(self, group: &Group) -> [Self; 2] {
        let sure = group.anchor.first().copied().filter(|_| group.anchor.len() == 1);
        let anchored = Self { sure, ..self };
        if group.inverted { [self, anchored] } else { [anchored, self] }
    }

    pub(super) fn of_sequence(self, elements: &'a [Element], next: &Next<'a>) -> Next<'a> {
        let is_literal = |element: &Element| matches!(element.value, Piece::Literal(_));
        let end = elements.iter().position(is_literal).map_or(elements.len(), |at| at + 1);
        elements[..end].iter().rfold(next.clone(), |next, each| self.of_element(each, next))
    }

    pub(super) fn of_element(self, element: &'a Element, next: Next<'a>) -> Next<'a> {
        match &element.value {
            Piece::Space | Piece::NoSpace | Piece::Newline => next,
            Piece::Literal(text) => Next::of(Token::Exactly(text), element.span),
            Piece::Custom(_) => Next::of(Token::Foreign, element.span),
            Piece::Parameter(member) => self.of_member(member, next),
            Piece::Params(members) => members.iter().rfold(next, |next, member| {
                let is_bare_comma = self.may_be_empty(member) && !self.may_be_absent(member);
                let mut starts = self.of_member(member, next);
                if is_bare_comma && members.len() > 1 {
                    starts.add(Token::Exactly(","), member.span);
                }
                starts
            }),
            Piece::Struct(members) => members.iter().rfold(next, |mut next, member| {
                if !self.may_be_absent(member) {
                    next = Next::default();
                }
                next.add(Token::Exactly(&self.parameter(member).item.name), member.span);
                next
            }),
            Piece::Group(group) => {
                let [then, otherwise] = self.branches(group);
                then.of_sequence(&group.then, &next)
                    .or(&otherwise.of_sequence(&group.otherwise, &next))
            }
        }
    }

    pub(super) fn of_member(self, member: &Member, next: Next<'a>) -> Next<'a> {
        let mut starts = if self.may_be_empty(member) { next } else { Next::default() };
        self.of_value(member).into_iter().for_each(|token| starts.add(token, member.span));
        starts
    }

    /// What the value starts with, unless it prints nothing.
    pub(super) fn of_value(self, member: &Member) -> Vec<Token<'a>> {
        let parameter = self.parameter(member);
        if parameter.notation == Notation::Hook {
            return vec![Token::Foreign];
        }
        let ty = parameter.apparent_ty().leaf();
        let mut tokens = match ty {
            ValueType::Definition(id) if !member.qualified => self.of_body(&self.model[*id]),
            _ => of_type(ty),
        };
        // Any attribute or type may be written as an alias.
        tokens.extend(self.model.kind_of(ty).map(|kind| Token::Sigil(kind.sigil())));
        // The type of a derive's field is only a guess.
        tokens.extend(matches!(parameter.ty.leaf(), ValueType::Rust(_)).then_some(Token::Foreign));
        tokens
    }

    fn of_body(self, definition: &'a Definition) -> Vec<Token<'a>> {
        match &definition.syntax {
            _ if definition.is_bracketed() => vec![Token::Exactly("<")],
            Syntax::Bare => Vec::new(),
            Syntax::Format(format) if self.looks_into(definition) => {
                let starts =
                    self.inside(definition).of_sequence(&format.elements, &Next::default());
                starts.0.into_iter().map(|(token, _)| token).collect()
            }
            Syntax::Hook => vec![Token::Foreign],
            _ if definition.item.home.is_some() => vec![Token::Foreign],
            _ => vec![Token::Text],
        }
    }

    /// The tokens that make the parser of an `Option` or a list expect a value.
    pub(super) fn probed(self, ty: &ValueType) -> Vec<Token<'a>> {
        use Token::{Exactly, Number, Sigil};
        match ty {
            ValueType::Bool | ValueType::Integer(_) | ValueType::WideInteger => {
                vec![Number, Exactly("-"), Exactly("true"), Exactly("false")]
            }
            ValueType::Float | ValueType::String => of_type(ty),
            ValueType::Enum(id) => vec![Token::Case(*id), Token::String],
            ValueType::Definition(id) if self.model[*id].is_bracketed() => {
                vec![Exactly("<"), Sigil(self.model[*id].kind.sigil())]
            }
            ValueType::Definition(_) => vec![Token::Text],
            _ => self.model.kind_of(ty).map_or(vec![Token::Text], of_any),
        }
    }
}

fn of_any(kind: Kind) -> Vec<Token<'static>> {
    use Token::{BuiltinWord, Exactly, Number, Sigil};
    let mut tokens = vec![Exactly("("), Sigil('!'), BuiltinWord];
    if kind == Kind::Attribute {
        tokens.extend(["[", "{", "-"].map(Exactly));
        tokens.extend([Number, Token::String, Sigil('#'), Sigil('@')]);
    }
    tokens
}

fn of_type(ty: &ValueType) -> Vec<Token<'static>> {
    use Builtin::*;
    use Token::{Exactly, Number};
    let (truths, numbers) = ([Exactly("true"), Exactly("false")], [Number, Exactly("-")]);
    match ty {
        ValueType::Bool | ValueType::Builtin(IntegerAttr) => [truths, numbers].concat(),
        ValueType::Builtin(BoolAttr) => truths.into(),
        ValueType::Integer(_)
        | ValueType::WideInteger
        | ValueType::Float
        | ValueType::Builtin(FloatAttr) => numbers.into(),
        ValueType::String | ValueType::Builtin(StringAttr) => vec![Token::String],
        ValueType::AffineMap | ValueType::Builtin(FunctionType) => vec![Exactly("(")],
        ValueType::Builtin(TypeAttr) => of_any(Kind::Type),
        ValueType::Any(kind) => of_any(*kind),
        ValueType::Implementing(_) => of_any(Kind::Attribute),
        ValueType::Builtin(DictionaryAttr) => vec![Exactly("{")],
        ValueType::Builtin(ArrayAttr) => vec![Exactly("[")],
        ValueType::Builtin(builtin) if builtin.is_dense_array_view() => {
            vec![Exactly("["), Token::BuiltinWord]
        }
        ValueType::Builtin(SymbolRefAttr | FlatSymbolRefAttr) => vec![Token::Sigil('@')],
        ValueType::Builtin(_) => vec![Token::BuiltinWord],
        ValueType::Enum(id) => vec![Token::Case(*id), Token::String],
        ValueType::Definition(_) => Vec::new(),
        ValueType::Opaque => vec![Token::Text],
        _ => vec![Token::Foreign],
    }
}
