//! Finds formats that print some value as text that does not parse back to it.
//!
//! The parser decides on one token, so each of its decisions is checked against every token that
//! may come next.

use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::Span;

use crate::model::{
    Builtin, Definition, Dialects, Element, Format, Group, Kind, Member, Notation, Parameter,
    Piece, Syntax, ValueType, is_keyword,
};

/// A token that some text may start with.
#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Exactly(&'a str),
    /// A keyword that the definition does not spell out.
    SomeKeyword,
    Number,
    String,
    /// `#`, `!` or `@`.
    Sigil(char),
}

impl Token<'_> {
    fn is_keyword(self) -> bool {
        matches!(self, Token::Exactly(text) if is_keyword(text)) || self == Token::SomeKeyword
    }
}

/// The tokens that may come next, and where each comes from.
type Next<'a> = Vec<(Token<'a>, Span)>;

/// Definitions may hold each other, so the search for their first token has to stop.
const DEEPEST: usize = 2;

pub(super) fn check(
    model: &Dialects,
    definition: &Definition,
    format: &Format,
    diagnostics: &mut Diagnostics,
) {
    let starts = Starts { model, definition, depth: 0, sure: None };
    let mut checker = Checker { starts, definition, diagnostics };
    checker.sequence(&format.elements, Next::new());
    checker.glued_words(&format.elements, true);
}

/// Knows what the parts of one definition's format start with.
#[derive(Clone, Copy)]
struct Starts<'a> {
    model: &'a Dialects,
    definition: &'a Definition,
    depth: usize,
    /// A parameter that is present whenever the part in question is printed.
    sure: Option<usize>,
}

impl<'a> Starts<'a> {
    fn parameter(self, member: &Member) -> &'a Parameter {
        &self.definition.parameters[member.parameter]
    }

    fn may_be_absent(self, member: &Member) -> bool {
        self.parameter(member).is_optional() && self.sure != Some(member.parameter)
    }

    /// The state for each branch of a group. The anchor is sure to be present in its own branch.
    fn branches(self, group: &Group) -> [Self; 2] {
        let sure = group.anchor.first().copied().filter(|_| group.anchor.len() == 1);
        let anchored = Self { sure, ..self };
        if group.inverted { [self, anchored] } else { [anchored, self] }
    }

    fn of_sequence(self, elements: &'a [Element], next: Next<'a>) -> Next<'a> {
        elements.iter().rev().fold(next, |next, element| self.of_element(element, next))
    }

    fn of_element(self, element: &'a Element, mut next: Next<'a>) -> Next<'a> {
        match &element.value {
            Piece::Space | Piece::NoSpace | Piece::Newline => next,
            Piece::Literal(text) => vec![(Token::Exactly(text), element.span)],
            Piece::Custom(_) => Next::new(),
            Piece::Parameter(member) => self.of_members(std::slice::from_ref(member), next),
            Piece::Params(members) => self.of_members(members, next),
            Piece::Struct(members) => {
                let required = members.iter().position(|member| !self.may_be_absent(member));
                if required.is_some() {
                    next.clear();
                }
                let first = members.iter().take(required.map_or(members.len(), |at| at + 1));
                next.extend(
                    first.map(|each| (Token::Exactly(&self.parameter(each).item.name), each.span)),
                );
                next
            }
            Piece::Group(group) => {
                let [then, otherwise] = self.branches(group);
                let mut starts = then.of_sequence(&group.then, Next::new());
                starts.extend(otherwise.of_sequence(&group.otherwise, next));
                starts
            }
        }
    }

    fn of_members(self, members: &'a [Member], next: Next<'a>) -> Next<'a> {
        let mut starts = Next::new();
        for member in members {
            starts.extend(self.of_member(member).into_iter().map(|token| (token, member.span)));
            if !self.may_be_absent(member) {
                return starts;
            }
        }
        starts.extend(next);
        starts
    }

    fn of_member(self, member: &Member) -> Vec<Token<'a>> {
        use Token::{Exactly, Number, Sigil, SomeKeyword};
        let parameter = self.parameter(member);
        if parameter.notation == Notation::Hook {
            return Vec::new();
        }
        match parameter.apparent_ty().leaf() {
            ValueType::Bool | ValueType::Builtin(Builtin::BoolAttr) => {
                vec![Exactly("true"), Exactly("false")]
            }
            ValueType::Integer(_)
            | ValueType::WideInteger
            | ValueType::Float
            | ValueType::Builtin(Builtin::IntegerAttr | Builtin::FloatAttr) => vec![Number],
            ValueType::String | ValueType::Builtin(Builtin::StringAttr) => vec![Token::String],
            ValueType::AffineMap => vec![Exactly("(")],
            ValueType::Any(Kind::Type) | ValueType::Builtin(Builtin::TypeAttr) => {
                vec![Exactly("("), Sigil('!'), SomeKeyword]
            }
            ValueType::Any(Kind::Attribute) => {
                let brackets = ["(", "[", "{", "true", "false"].map(Exactly);
                let others =
                    [Number, Token::String, Sigil('#'), Sigil('!'), Sigil('@'), SomeKeyword];
                [&brackets[..], &others].concat()
            }
            ValueType::Builtin(Builtin::DictionaryAttr) => vec![Exactly("{")],
            ValueType::Builtin(Builtin::FunctionType) => vec![Exactly("(")],
            ValueType::Builtin(Builtin::ArrayAttr | Builtin::DenseArrayAttr) => vec![Exactly("[")],
            ValueType::Builtin(builtin) if builtin.is_dense_array_view() => vec![Exactly("[")],
            ValueType::Builtin(Builtin::SymbolRefAttr | Builtin::FlatSymbolRefAttr) => {
                vec![Sigil('@')]
            }
            ValueType::Builtin(..) => vec![SomeKeyword],
            ValueType::Implementing(id) => vec![Sigil(self.model[*id].kind.sigil())],
            ValueType::Enum(id) => {
                self.model[*id].cases.iter().map(|case| Exactly(&case.keyword)).collect()
            }
            ValueType::Definition(id) => {
                let definition = &self.model[*id];
                match &definition.syntax {
                    Syntax::Format(format) if !member.qualified && self.depth < DEEPEST => {
                        let inner = Self { definition, depth: self.depth + 1, sure: None, ..self };
                        let starts = inner.of_sequence(&format.elements, Next::new());
                        starts.into_iter().map(|(token, _)| token).collect()
                    }
                    _ => vec![Sigil(definition.kind.sigil())],
                }
            }
            _ => Vec::new(),
        }
    }

    /// Whether the parameter may be printed without a `: type` that its parser looks for.
    fn takes_type(self, member: &Member) -> bool {
        match self.parameter(member).apparent_ty().leaf() {
            ValueType::Any(Kind::Attribute) | ValueType::Builtin(Builtin::StringAttr) => true,
            ValueType::Implementing(id) => self.model[*id].kind == Kind::Attribute,
            ValueType::Definition(id) => {
                let inner = &self.model[*id];
                inner.kind == Kind::Attribute
                    && (member.qualified || matches!(inner.syntax, Syntax::Bare))
                    && inner.self_type().is_none_or(|at| inner.parameters[at].is_optional())
            }
            _ => false,
        }
    }

    /// Whether the parameter's parser goes on after a comma.
    fn takes_commas(self, member: &Member) -> bool {
        let parameter = self.parameter(member);
        match parameter.apparent_ty().present() {
            _ if parameter.notation == Notation::Hook || member.custom.is_some() => false,
            ValueType::List(_) => true,
            ValueType::Enum(id) => self.model[*id].flags.as_ref().is_some_and(|flags| {
                !flags.separator.contains('|')
                    && (!flags.quoted || parameter.notation == Notation::Keywords)
            }),
            ValueType::Definition(id) if !member.qualified && self.depth < DEEPEST => {
                let definition = &self.model[*id];
                let Syntax::Format(format) = &definition.syntax else {
                    return false;
                };
                let inner = Self { definition, depth: self.depth + 1, sure: None, ..self };
                matches!(format.elements.last().map(|last| &last.value),
                    Some(Piece::Parameter(last)) if inner.takes_commas(last))
            }
            _ => false,
        }
    }
}

struct Checker<'a, 'd> {
    starts: Starts<'a>,
    definition: &'a Definition,
    diagnostics: &'d mut Diagnostics,
}

impl<'a> Checker<'a, '_> {
    fn ambiguous(&mut self, span: Span, message: String) -> &mut Report {
        let statement = self.definition.item.statement;
        self.diagnostics.lint(code::AMBIGUOUS_FORMAT, span, message).within(statement)
    }

    fn sequence(&mut self, elements: &'a [Element], mut next: Next<'a>) {
        for element in elements.iter().rev() {
            match &element.value {
                Piece::Parameter(member) => self.member(member, &next, false),
                Piece::Params(members) => self.params(members, &next),
                Piece::Struct(members) => self.structure(members, element.span, &next),
                Piece::Group(group) => self.group(group, &next),
                _ => {}
            }
            next = self.starts.of_element(element, next);
        }
    }

    /// `is_announced` says that a key or a comma before the value tells the parser that it is there.
    fn member(&mut self, member: &Member, next: &Next<'a>, is_announced: bool) {
        let parameter = self.starts.parameter(member);
        let (name, statement) = (&parameter.item.name, self.definition.item.statement);
        if member.custom.is_some() || parameter.notation == Notation::Hook {
            return;
        }
        if parameter.notation == Notation::UnquotedInCpp {
            let message =
                format!("MLIR prints `{name}` without quotes, and cannot parse that back");
            self.diagnostics
                .lint(code::UNQUOTED_STRING, parameter.span(), message)
                .help("make it a `StringRefParameter`")
                .within(statement);
        }
        if let (Notation::Keywords, ValueType::Enum(id)) =
            (parameter.notation, parameter.apparent_ty().present())
            && let Some(case) =
                self.starts.model[*id].cases.iter().find(|case| !is_keyword(&case.keyword))
        {
            self.ambiguous(
                member.span,
                format!("`{}` is printed without quotes, and is no bare word", case.keyword),
            )
            .label(case.item.span, "this case")
            .help("an enum that is no `EnumAttrInfo`, such as an `I32Enum`, is printed with them");
        }
        if let Some(comma) = find(next, |token| token == Token::Exactly(","))
            && self.starts.takes_commas(member)
        {
            self.ambiguous(
                member.span,
                format!("`{name}` is a list, and takes the comma that follows it"),
            )
            .label(comma, "never reached")
            .help("put the list last, or in brackets");
        }
        if let Some(colon) = find(next, |token| token == Token::Exactly(":"))
            && self.starts.takes_type(member)
        {
            let message =
                format!("`{name}` is an attribute, and takes the `: type` that follows it");
            self.ambiguous(member.span, message)
                .label(colon, "never reached")
                .help("put the attribute in brackets, or use another mark than `:`");
        }
        match parameter.apparent_ty() {
            ValueType::List(_) if !parameter.is_optional() => {
                let message = format!("`{name}` cannot be parsed back when it is empty");
                self.diagnostics.lint(code::EMPTY_LIST, member.span, message).within(statement);
            }
            _ if is_announced || !self.starts.may_be_absent(member) => {}
            ValueType::Optional(inner) => {
                let own = self.starts.of_member(member);
                let is_enum = matches!(**inner, ValueType::Enum(_));
                if let Some(other) =
                    find(next, |token| own.contains(&token) || is_enum && token.is_keyword())
                {
                    self.ambiguous(
                        member.span,
                        format!("without `{name}`, what follows is parsed in its place"),
                    )
                    .label(other, "this may start alike");
                }
            }
            // These bring their own parser, which may look before it reads.
            ValueType::Rust(_) | ValueType::Chosen(..) | ValueType::Opaque => {}
            _ => {
                self.ambiguous(
                    member.span,
                    format!("`{name}` is not always printed, but the parser always wants it"),
                )
                .help(format!(
                    "make it the anchor of a group that starts with a literal: (`{name}` ${name}^)?"
                ));
            }
        }
    }

    fn params(&mut self, members: &'a [Member], next: &Next<'a>) {
        for (at, member) in members.iter().enumerate() {
            let is_last = at + 1 == members.len();
            let parameter = self.starts.parameter(member);
            let mut after = self.starts.of_members(&members[at + 1..], next.clone());
            if !is_last {
                after.push((Token::Exactly(","), member.span));
            }
            // The comma before the last one tells whether it is there.
            let follows_comma = is_last && at > 0;
            self.member(member, &after, follows_comma);
            if follows_comma && parameter.is_optional() {
                self.open_ended(member.span, "`params`", next);
            }
        }
    }

    fn structure(&mut self, members: &[Member], span: Span, next: &Next<'a>) {
        for (at, member) in members.iter().enumerate() {
            match members.get(at + 1) {
                Some(later) => self.member(member, &vec![(Token::Exactly(","), later.span)], true),
                None => self.member(member, next, true),
            }
        }
        let starts = self.starts;
        let optional =
            members.iter().filter(|member| starts.parameter(member).is_optional()).count();
        if optional > 0 {
            self.open_ended(span, "`struct`", next);
        }
        if let Some(word) = find(next, Token::is_keyword)
            && optional == members.len()
        {
            self.ambiguous(
                span,
                "when this `struct` is empty, the next word is taken for a key".into(),
            )
            .label(word, "this word");
        }
    }

    fn open_ended(&mut self, span: Span, directive: &str, next: &Next<'a>) {
        if let Some(comma) = find(next, |token| token == Token::Exactly(",")) {
            self.ambiguous(
                span,
                format!("{directive} has optional parameters, and takes the comma that follows it"),
            )
            .label(comma, "never reached");
        }
    }

    fn group(&mut self, group: &'a Group, next: &Next<'a>) {
        let Some((lead, _)) = group.lead() else {
            return;
        };
        let (outer, [then, otherwise]) = (self.starts, self.starts.branches(group));
        let instead = otherwise.of_sequence(&group.otherwise, next.clone());
        if let Piece::Literal(text) = &lead.value
            && let Some(other) = find(&instead, |token| token == Token::Exactly(text))
        {
            self.ambiguous(
                lead.span,
                format!("this group starts with `{text}`, and so may what stands in its place"),
            )
            .here("the parser enters the group here")
            .label(other, "even when this was printed");
        }
        // A parameter that leads the group is parsed whether or not the group is there.
        let is_led = matches!(lead.value, Piece::Parameter(_) | Piece::Params(_));
        if is_led {
            self.sequence(std::slice::from_ref(lead), instead);
        }
        for (starts, branch) in [(then, &group.then), (otherwise, &group.otherwise)] {
            self.starts = starts;
            self.sequence(branch, next.clone());
        }
        self.starts = outer;

        let elements = group.then.iter().chain(&group.otherwise);
        for (index, span) in elements.flat_map(|element| element.value.bound()) {
            if !group.anchor.contains(&index) {
                let name = |index: usize| &self.definition.parameters[index].item.name;
                let message = format!(
                    "whether `{}` is printed depends on `{}`",
                    name(index),
                    name(group.anchor[0])
                );
                self.diagnostics
                    .lint(code::UNPRINTED_PARAMETER, span, message)
                    .help("give it a group of its own")
                    .within(self.definition.item.statement);
            }
        }
    }

    /// Finds two words that have the space between them taken away.
    fn glued_words(&mut self, elements: &'a [Element], mut after_word: bool) {
        let is_word = |token: Token| token.is_keyword() || token == Token::Number;
        for (at, element) in elements.iter().enumerate() {
            match &element.value {
                Piece::NoSpace if after_word => {
                    let rest = &elements[at + 1..];
                    let is_spaced = rest.first().is_some_and(|next| next.value.is_spacing());
                    if let Some(word) = find(&self.starts.of_sequence(rest, Next::new()), is_word)
                        && !is_spaced
                    {
                        self.ambiguous(
                            element.span,
                            "without a space here, two words are read as one".into(),
                        )
                        .label(word, "this joins the word before it");
                    }
                }
                Piece::Group(group) => {
                    self.glued_words(&group.then, after_word);
                    self.glued_words(&group.otherwise, after_word);
                }
                _ => {}
            }
            after_word = matches!(&element.value, Piece::Literal(text) if is_keyword(text));
        }
    }
}

fn find<'a>(next: &Next<'a>, test: impl Fn(Token<'a>) -> bool) -> Option<Span> {
    next.iter().find(|(token, _)| test(*token)).map(|(_, span)| *span)
}
