//! Holds each decision of a format's parser against the tokens that may come next.

use attrgen_tablegen::source::Span;

use super::tokens::{Next, Starts, Token};
use super::{Cause, Finding, Verdict, joins};
use crate::model::{
    Builtin, Definition, Dialects, Element, Enum, Group, Kind, Member, Notation, Parameter, Piece,
    Syntax, Value, ValueType, is_keyword, walk,
};

pub(super) fn check<'a>(model: &'a Dialects, definition: &'a Definition) -> Vec<Finding<'a>> {
    let mut end = Next::of(Token::End, definition.item.span);
    if let Some(index) = definition.self_type() {
        end.add(Token::Exactly(":"), definition.parameters[index].span());
    }
    Checker::run(Starts::new(model, definition), &end)
}

struct Checker<'a> {
    starts: Starts<'a>,
    findings: Vec<Finding<'a>>,
}

/// How the parser learns that a parameter is there.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    /// It has to look at the value itself.
    None,
    Comma,
    Key,
}

impl<'a> Checker<'a> {
    fn run(starts: Starts<'a>, next: &Next<'a>) -> Vec<Finding<'a>> {
        let mut checker = Self { starts, findings: Vec::new() };
        let Definition { syntax, parameters, .. } = starts.definition;
        let elements = match syntax {
            Syntax::Format(format) => &format.elements[..],
            Syntax::Bare if starts.definition.mnemonic.is_some() => &[],
            _ => return Vec::new(),
        };
        checker.sequence(elements, next.clone());
        let mut is_printed = vec![false; parameters.len()];
        bound_in(elements).for_each(|(index, _)| is_printed[index] = true);
        for (parameter, is_printed) in parameters.iter().zip(is_printed) {
            if !is_printed && (!parameter.is_self_type || loses_self_type(parameter)) {
                checker.report(Cause::Unproved, parameter.span(), None);
            }
        }
        checker.findings
    }

    fn report(&mut self, cause: Cause<'a>, span: Span, other: Option<Span>) {
        self.findings.push(Finding { cause, span, other });
    }

    /// Reports the cause if a token that may come next passes the test.
    fn clash(
        &mut self,
        cause: Cause<'a>,
        span: Span,
        next: &Next<'a>,
        test: impl Fn(Token<'a>) -> bool,
    ) {
        if let Some(other) = next.find(|token| token != Token::Foreign && test(token)) {
            self.report(cause, span, Some(other));
        } else if next.find(|token| token == Token::Foreign).is_some() {
            self.report(Cause::Foreign, span, None);
        }
    }

    fn sequence(&mut self, elements: &'a [Element], mut next: Next<'a>) {
        for element in elements.iter().rev() {
            match &element.value {
                Piece::Parameter(member) => self.member(member, &next, Cue::None),
                Piece::Params(members) => self.params(members, &next),
                Piece::Struct(members) => self.structure(members, element.span, &next),
                Piece::Group(group) => self.group(group, &next),
                Piece::Custom(_) => self.foreign(element.span, &next),
                _ => {}
            }
            next = self.starts.of_element(element, next);
        }
    }

    /// The user's code is trusted to read what it prints, and to stop at a closing bracket.
    fn foreign(&mut self, span: Span, next: &Next<'a>) {
        self.clash(Cause::Foreign, span, next, |token| !token.is_closer());
    }

    fn member(&mut self, member: &'a Member, next: &Next<'a>, cue: Cue) {
        let (starts, span) = (self.starts, member.span);
        let (parameter, may_be_missing) =
            (starts.parameter(member), starts.may_be_absent(member) && cue == Cue::None);
        if member.custom.is_some() || parameter.notation == Notation::Hook {
            return self.foreign(span, next);
        }
        let ty = parameter.apparent_ty();
        let (is_list, leaf) = (matches!(ty, ValueType::List(_)), ty.leaf());
        let is_foreign = matches!(leaf, ValueType::Rust(_) | ValueType::Chosen(..));
        let has_empty_value = leaf != ty;
        let nests = matches!(ty, ValueType::List(inner) | ValueType::Optional(inner)
            | ValueType::Nullable(inner) if **inner != *leaf);
        if nests
            || has_empty_value && parameter.default.as_ref().is_some_and(|it| *it != Value::Absent)
        {
            self.report(Cause::Unproved, span, None);
        }
        if !parameter.looks_first() {
            if may_be_missing {
                let cause =
                    if is_foreign { Cause::Unproved } else { Cause::AlwaysWanted(parameter) };
                self.report(cause, span, None);
            }
        } else if starts.of_value(member).iter().any(|token| token.is_delimiter()) {
            self.report(Cause::Unproved, span, None);
        } else if may_be_missing || !parameter.is_optional() {
            let (probed, is_enum) = (starts.probed(leaf), matches!(leaf, ValueType::Enum(_)));
            let cause = if is_foreign { Cause::Foreign } else { Cause::Mistaken(parameter) };
            self.clash(cause, span, next, |token| {
                probed.iter().any(|each| each.overlaps(token, starts.model))
                    || is_enum && token.may_be_word()
            });
        }
        if is_list {
            self.list(member, next, cue);
            self.value(member, &Next::of(Token::Exactly(","), span).or(next));
        } else {
            self.value(member, next);
        }
    }

    fn list(&mut self, member: &Member, next: &Next<'a>, cue: Cue) {
        let starts = self.starts;
        let is_key = |token: &Token| {
            let mut names = starts.definition.parameters.iter().map(|each| &each.item.name);
            matches!(token, Token::Exactly(word) if names.any(|name| name == word))
        };
        let stops_at_keys = cue == Cue::Key && !starts.is_nested;
        if stops_at_keys && starts.of_value(member).iter().any(is_key) {
            self.report(Cause::Unproved, member.span, None);
        }
        self.takes_comma(member, next, stops_at_keys);
    }

    /// Checks that the parser of one value stops where its text ends.
    fn value(&mut self, member: &'a Member, next: &Next<'a>) {
        let (model, span, parameter) =
            (self.starts.model, member.span, self.starts.parameter(member));
        match parameter.apparent_ty().leaf() {
            ValueType::Enum(id) => self.keywords(member, &model[*id], next),
            ValueType::Opaque => self.clash(Cause::Unproved, span, next, |it| !it.is_delimiter()),
            ValueType::Rust(_) | ValueType::Chosen(..) | ValueType::Pair(_) => {
                self.foreign(span, next)
            }
            ValueType::Definition(id) => {
                let inner = &model[*id];
                let is_in_full = member.qualified || matches!(inner.syntax, Syntax::Bare);
                if !is_in_full && !inner.is_bracketed() {
                    self.body(member, inner, next);
                }
                if inner.kind == Kind::Attribute && is_in_full {
                    self.takes_type(Cause::TakesType(parameter), span, next);
                }
            }
            ty if ends_before_type(model, ty) => {
                self.takes_type(Cause::TakesType(parameter), span, next);
            }
            _ => {}
        }
    }

    fn takes_type(&mut self, cause: Cause<'a>, span: Span, next: &Next<'a>) {
        self.clash(cause, span, next, |token| matches!(token, Token::Exactly(":") | Token::Text));
    }

    /// Checks what follows a value whose parser reads on at each comma, or at each one that no key
    /// of a `struct` follows.
    fn takes_comma(&mut self, member: &Member, next: &Next<'a>, stops_at_keys: bool) {
        let parameter = self.starts.parameter(member);
        if let Some(key) = next.find(|token| token == Token::NextKey).filter(|_| stops_at_keys) {
            self.report(Cause::TakesKey(parameter), member.span, Some(key));
        }
        self.clash(Cause::TakesComma(parameter), member.span, next, |token| {
            token == Token::Exactly(",") || token == Token::NextKey && !stops_at_keys
        });
    }

    fn keywords(&mut self, member: &Member, each: &'a Enum, next: &Next<'a>) {
        let (starts, parameter) = (self.starts, self.starts.parameter(member));
        let is_unquoted = parameter.notation == Notation::Keywords;
        if let Some(case) = each.cases.iter().find(|it| is_unquoted && !is_keyword(&it.keyword)) {
            self.report(Cause::Unquoted(case), member.span, Some(case.item.span));
        }
        let flags = each.flags.as_ref();
        if !flags.is_some_and(|it| it.separator.contains(',') && (!it.quoted || is_unquoted)) {
            return;
        }
        let mut keys = starts.definition.parameters.iter().map(|each| &each.item.name);
        let stops_at_keys =
            !starts.is_nested && keys.all(|key| each.cases.iter().all(|it| it.keyword != *key));
        self.takes_comma(member, next, stops_at_keys);
    }

    /// A body without brackets around it is a part of the text that it stands in.
    fn body(&mut self, member: &'a Member, inner: &'a Definition, next: &Next<'a>) {
        let (starts, span) = (self.starts, member.span);
        let format = match &inner.syntax {
            Syntax::Format(format) if starts.looks_into(inner) => format,
            Syntax::Format(_) => return self.report(Cause::Unproved, span, None),
            Syntax::Opaque if inner.item.home.is_none() => {
                return self.clash(Cause::Unproved, span, next, |token| !token.is_delimiter());
            }
            _ => return self.foreign(span, next),
        };
        // The printer writes the `#dialect.name` too where the body alone would be misread.
        if inner.kind == Kind::Attribute {
            self.takes_type(Cause::Unproved, span, next);
        }
        let mut findings = Self::run(starts.inside(inner), next);
        findings.extend(joins::check(starts.model, inner, format));
        for Finding { cause, other, .. } in findings {
            let is_outer_comma = other.is_some() && other == next.find(Token::is_comma);
            match (cause, cause.verdict()) {
                (Cause::TakesComma(_), _) if is_outer_comma => {
                    self.report(Cause::TakesComma(starts.parameter(member)), span, other);
                }
                (_, Verdict::Ambiguous) => self.report(Cause::Unproved, span, None),
                (_, Verdict::Unknown) => self.report(Cause::Foreign, span, None),
                (_, Verdict::Sure) => {}
            }
        }
    }

    fn params(&mut self, members: &'a [Member], next: &Next<'a>) {
        let starts = self.starts;
        // What the members after this one start with, and whether they may all be absent.
        let (mut later, mut may_end) = (next.clone(), true);
        for (at, member) in members.iter().enumerate().rev() {
            let is_last = at + 1 == members.len();
            let mut after = if may_end { next.clone() } else { Next::default() };
            if !is_last {
                after.add(Token::Exactly(","), members[at + 1].span);
                if may_end {
                    self.clash(Cause::OpenEnded("`params`"), member.span, next, Token::is_comma);
                }
            }
            if starts.may_be_absent(member) {
                let follows_comma = is_last && at > 0 && !starts.may_be_empty(&members[at - 1]);
                let cue = if follows_comma { Cue::Comma } else { Cue::None };
                self.member(member, &after.or(&later), cue);
            } else {
                self.member(member, &after, Cue::None);
                (later, may_end) = (Next::default(), false);
            }
            later = starts.of_member(member, later);
        }
    }

    fn structure(&mut self, members: &'a [Member], span: Span, next: &Next<'a>) {
        let starts = self.starts;
        let (mut after, mut may_be_empty) = (next.clone(), true);
        for member in members.iter().rev() {
            self.member(member, &after, Cue::Key);
            if !starts.may_be_absent(member) {
                (after, may_be_empty) = (Next::default(), false);
            }
            after.add(Token::NextKey, member.span);
        }
        if members.iter().any(|member| starts.parameter(member).is_optional()) {
            self.clash(Cause::OpenEnded("`struct`"), span, next, Token::is_comma);
        }
        if may_be_empty && !members.is_empty() {
            self.clash(Cause::EmptyStruct, span, next, Token::may_be_word);
        }
    }

    fn group(&mut self, group: &'a Group, next: &Next<'a>) {
        let Some((lead, _)) = group.lead() else {
            return;
        };
        let (outer, [then, otherwise]) = (self.starts, self.starts.branches(group));
        let instead = otherwise.of_sequence(&group.otherwise, next);
        match &lead.value {
            Piece::Literal(text) => {
                let is_like = |token| Token::Exactly(text).overlaps(token, outer.model);
                self.clash(Cause::LikeLead(text), lead.span, &instead, is_like);
            }
            // Any other lead is parsed whether or not the group is there.
            _ => self.sequence(std::slice::from_ref(lead), instead),
        }
        for (starts, branch) in [(then, &group.then), (otherwise, &group.otherwise)] {
            self.starts = starts;
            self.sequence(branch, next.clone());
        }
        self.starts = outer;

        let parameters = &outer.definition.parameters;
        for (index, span) in bound_in(&group.then).chain(bound_in(&group.otherwise)) {
            if !group.anchor.contains(&index) {
                let cause = Cause::Rides(&parameters[index], &parameters[group.anchor[0]]);
                self.report(cause, span, None);
            }
        }
    }
}

fn bound_in(elements: &[Element]) -> impl Iterator<Item = (usize, Span)> {
    walk(elements).into_iter().flat_map(|element| element.value.bound())
}

/// Whether a value may be printed without the `: type` that its parser looks for.
fn ends_before_type(model: &Dialects, ty: &ValueType) -> bool {
    match ty {
        ValueType::Builtin(builtin) => matches!(builtin, Builtin::StringAttr | Builtin::OpaqueAttr),
        _ => model.kind_of(ty) == Some(Kind::Attribute),
    }
}

/// A self type that is `none` or `None` is not printed, and is then read as the default.
fn loses_self_type(parameter: &Parameter) -> bool {
    let ty = parameter.ty.present();
    let may_be_none = matches!(ty, ValueType::Any(_) | ValueType::Builtin(Builtin::NoneType));
    let may_be_absent = *ty != parameter.ty;
    match parameter.default {
        Some(Value::NoneType) => may_be_absent,
        Some(Value::Absent) => may_be_none,
        _ => may_be_none || may_be_absent,
    }
}
