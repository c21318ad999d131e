//! Reads an `assemblyFormat` and resolves its parameters.

use std::ops::Range;

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::{dialect as code, language};
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::{Span, Spanned};
use pest::Parser;

use crate::model::{
    Argument, Custom, Element, Format, Group, Member, Parameter, Piece, ValueType, is_keyword,
};

struct Grammar;

include!("format.pest.rs");

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

const PUNCTUATION: &[&str] =
    &["->", "...", ":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*"];
const DIRECTIVES: [&str; 5] = ["custom", "params", "qualified", "ref", "struct"];
const MAX_NESTING: usize = 32;
const MAX_BYTES: usize = 1 << 16;

/// The format, or `None` after a mistake. `locate` finds a range of the text in the source.
pub(crate) fn parse(
    text: Spanned<String>,
    locate: &dyn Fn(Range<usize>) -> Span,
    parameters: &[Parameter],
    diagnostics: &mut Diagnostics,
) -> Option<Format> {
    if text.value.len() > MAX_BYTES || nesting(&text.value) > MAX_NESTING {
        let message = format!("this format is past the limit of 64 KB and {MAX_NESTING} levels");
        diagnostics.error(language::LIMIT, text.span, message);
        return None;
    }
    let errors = diagnostics.error_count();
    let Ok(pairs) = Grammar::parse(Rule::format, &text.value) else {
        diagnostics.error(code::FORMAT_SYNTAX, text.span, "cannot read this format");
        return None;
    };
    let mut reader = Reader { locate, parameters, diagnostics, customs: Vec::new() };
    let (elements, anchors) = reader.sequence(pairs.filter(|pair| pair.as_rule() != Rule::EOI));
    if let Some(anchor) = anchors.first() {
        let message = "`^` marks the anchor of an optional group, and this is in none";
        diagnostics.error(code::FORMAT_GROUP, anchor.span, message);
    }
    (diagnostics.error_count() == errors).then_some(Format { text, elements })
}

/// How deep the grammar will recurse.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    let mut rest = text;
    while let Some(at) = rest.find(['(', ')', '`', '"']) {
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'`' => rest = rest.split_once('`').map_or("", |(_, after)| after),
            _ => rest = after_string(rest).unwrap_or(rest),
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// What follows the quote that closes a string, given what follows the one that opens it.
fn after_string(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
}

/// The parameters of an element that is marked with `^`.
type Anchor = Spanned<Vec<usize>>;

/// For each argument of a `custom` directive, whether the hook parses it, and its type.
type Signature<'a> = Vec<(bool, Option<&'a ValueType>)>;

struct Reader<'a> {
    locate: &'a dyn Fn(Range<usize>) -> Span,
    parameters: &'a [Parameter],
    diagnostics: &'a mut Diagnostics,
    /// The distinct `custom` directives so far.
    customs: Vec<(String, Signature<'a>)>,
}

impl Reader<'_> {
    fn span(&self, pair: &Pair) -> Span {
        let start = pair.as_span().start();
        (self.locate)(start..start + pair.as_str().trim_end().len())
    }

    fn error(&mut self, pair: &Pair, message: impl Into<String>) -> &mut Report {
        self.diagnostics.error(code::FORMAT_SYNTAX, self.span(pair), message)
    }

    fn fail<T>(&mut self, pair: &Pair, message: impl Into<String>) -> Option<T> {
        self.error(pair, message);
        None
    }

    fn sequence<'i>(
        &mut self,
        pairs: impl Iterator<Item = Pair<'i>>,
    ) -> (Vec<Element>, Vec<Anchor>) {
        let (mut elements, mut anchors) = (Vec::<Element>::new(), Vec::new());
        let mut is_sound = true;
        for pair in pairs {
            let span = self.span(&pair);
            if pair.as_rule() == Rule::anchor {
                let bound = elements.last().map(|last| last.value.bound()).unwrap_or_default();
                if bound.is_empty() && is_sound {
                    let message = "`^` must follow a parameter, or a directive that parses one";
                    self.diagnostics.error(code::FORMAT_GROUP, span, message);
                }
                let value = bound.into_iter().map(|(parameter, _)| parameter).collect();
                anchors.push(Spanned { value, span });
            } else if let Some(value) = self.piece(&pair) {
                elements.push(Spanned { value, span });
            } else {
                is_sound = false;
            }
        }
        (elements, anchors)
    }

    fn piece(&mut self, pair: &Pair) -> Option<Piece> {
        match pair.as_rule() {
            Rule::literal => self.literal(pair),
            Rule::variable => self.member(pair).map(Piece::Parameter),
            Rule::group => self.group(pair).map(Piece::Group),
            Rule::directive => match self.word(pair)? {
                "params" => Some(Piece::Params(self.all_members(pair))),
                "struct" => self.structure(pair).map(Piece::Struct),
                "custom" => self.custom(pair).map(Piece::Custom),
                "qualified" => self.member(pair).map(Piece::Parameter),
                _ => self.fail(pair, "`ref` can only be an argument of `custom`"),
            },
            Rule::string => self.fail(pair, "a string can only be an argument of `custom`"),
            _ => {
                let text = pair.as_str();
                let report = self.error(pair, format!("unexpected `{text}` in the format"));
                if PUNCTUATION.contains(&text) {
                    report.help("a literal stands between backticks");
                }
                None
            }
        }
    }

    fn literal(&mut self, pair: &Pair) -> Option<Piece> {
        if child(pair, Rule::backtick).is_none() {
            return self.fail(pair, "this literal has no closing backtick");
        }
        match child(pair, Rule::content)?.as_str() {
            "" => Some(Piece::NoSpace),
            " " => Some(Piece::Space),
            "\\n" | "\n" => Some(Piece::Newline),
            text if is_keyword(text) || PUNCTUATION.contains(&text) => {
                Some(Piece::Literal(text.to_owned()))
            }
            text => {
                self.error(pair, format!("`{text}` is not one keyword or one punctuation mark"))
                    .note(format!("the punctuation marks are {}", PUNCTUATION.join(" ")))
                    .help("give each word and each mark its own backticks");
                None
            }
        }
    }

    /// The name of a directive, if there is such a one.
    fn word<'i>(&mut self, pair: &Pair<'i>) -> Option<&'i str> {
        let word = child(pair, Rule::word)?;
        let text = word.as_str();
        if text != "custom" && child(pair, Rule::name).is_some() {
            return self.fail(pair, "only `custom` takes a name in `<…>`");
        } else if DIRECTIVES.contains(&text) {
            return Some(text);
        }
        let is_parameter = self.parameters.iter().any(|each| each.item.name == text);
        let report = self.error(&word, format!("`{text}` is no directive of attributes and types"));
        if is_parameter {
            report.help(format!("the parameter is written `${text}`"));
        } else {
            report.help("a keyword stands between backticks").suggest(text, DIRECTIVES);
        }
        None
    }

    fn parameter(&mut self, pair: &Pair) -> Option<usize> {
        if pair.as_rule() != Rule::variable {
            return self.fail(pair, "expected a parameter, such as `$value`");
        }
        let name = &pair.as_str()[1..];
        let names = || self.parameters.iter().map(|each| each.item.name.as_str());
        let found = names().position(|each| each == name);
        if found.is_none() {
            let message = format!("there is no parameter named `{name}`");
            self.diagnostics
                .error(code::FORMAT_PARAMETERS, self.span(pair), message)
                .suggest(name, names());
        }
        found
    }

    /// The parameter of `qualified(…)` or `ref(…)`.
    fn only_parameter(&mut self, pair: &Pair) -> Option<usize> {
        match self.arguments(pair)?.as_slice() {
            [only] => self.parameter(only),
            _ => self.fail(pair, "expected exactly one parameter in the parentheses"),
        }
    }

    fn member(&mut self, pair: &Pair) -> Option<Member> {
        let (mut qualified, mut custom) = (false, None);
        let parameter = match directive(pair) {
            Some("qualified") => {
                qualified = true;
                self.only_parameter(pair)?
            }
            Some("custom") => match custom.insert(self.custom(pair)?).arguments.as_slice() {
                [Spanned { value: Argument::Bound(parameter), .. }] => *parameter,
                _ => return self.fail(pair, "in a `struct`, `custom` takes exactly one parameter"),
            },
            _ => self.parameter(pair)?,
        };
        Some(Member { parameter, span: self.span(pair), qualified, custom })
    }

    fn all_members(&self, pair: &Pair) -> Vec<Member> {
        let span = self.span(pair);
        (0..self.parameters.len())
            .filter(|&parameter| !self.parameters[parameter].is_self_type)
            .map(|parameter| Member { parameter, span, qualified: false, custom: None })
            .collect()
    }

    fn arguments<'i>(&mut self, pair: &Pair<'i>) -> Option<Vec<Pair<'i>>> {
        let Some(list) = child(pair, Rule::arguments) else {
            return self.fail(pair, "expected arguments in parentheses after this directive");
        };
        if child(&list, Rule::close).is_none() {
            return self.fail(&list, "these arguments have no closing `)`");
        }
        let mut arguments = Vec::new();
        for (at, each) in list.into_inner().enumerate() {
            let is_mark = matches!(each.as_rule(), Rule::comma | Rule::close);
            match (at % 2 == 0, is_mark) {
                (true, true) => return self.fail(&each, "expected an argument"),
                (true, false) => arguments.push(each),
                (false, true) => {}
                (false, false) => return self.fail(&each, "expected `,` or `)` after an argument"),
            }
        }
        Some(arguments)
    }

    fn structure(&mut self, pair: &Pair) -> Option<Vec<Member>> {
        match self.arguments(pair)?.as_slice() {
            [only] if directive(only) == Some("params") => Some(self.all_members(only)),
            arguments => all(arguments.iter().map(|each| self.member(each))),
        }
    }

    fn custom(&mut self, pair: &Pair) -> Option<Custom> {
        let Some(name) = child(pair, Rule::name) else {
            return self.fail(pair, "expected a name, as in `custom<Name>($value)`");
        };
        let arguments = self.arguments(pair)?;
        let arguments = all(arguments.iter().map(|each| {
            let text = each.as_str();
            let value = match each.as_rule() {
                Rule::string => {
                    let code = text[1..text.len() - 1].replace("\\\"", "\"");
                    Argument::Text(super::cpp::string(code.trim()).unwrap_or(code))
                }
                _ if directive(each) == Some("ref") => Argument::Ref(self.only_parameter(each)?),
                _ => Argument::Bound(self.parameter(each)?),
            };
            Some(Spanned { value, span: self.span(each) })
        }))?;
        let (earlier_overloads, is_repeat) = self.overload(name.as_str(), &arguments);
        let (span, name) = (self.span(&name), name.as_str().to_owned());
        Some(Custom { name, span, arguments, earlier_overloads, is_repeat })
    }

    /// C++ overloads a directive by its argument types. Gives the index of this overload, and
    /// whether it was met before.
    fn overload(&mut self, name: &str, arguments: &[Spanned<Argument>]) -> (usize, bool) {
        let (parameters, name) = (self.parameters, names::snake(name));
        let mut signature = Signature::new();
        for argument in arguments {
            signature.push(match argument.value {
                Argument::Bound(index) => (true, Some(parameters[index].apparent_ty())),
                Argument::Ref(index) => (false, Some(parameters[index].apparent_ty())),
                Argument::Text(_) => (false, None),
            });
        }
        let mut index = 0;
        for (_, earlier) in self.customs.iter().filter(|(each, _)| *each == name) {
            if *earlier == signature {
                return (index, true);
            }
            index += 1;
        }
        self.customs.push((name, signature));
        (index, false)
    }

    fn group(&mut self, pair: &Pair) -> Option<Group> {
        let mut branches = Vec::new();
        for branch in pair.clone().into_inner().filter(|each| each.as_rule() == Rule::branch) {
            if child(&branch, Rule::close).is_none() {
                return self.fail(&branch, "this optional group has no closing `)?`");
            }
            branches.push(
                self.sequence(branch.into_inner().filter(|each| each.as_rule() != Rule::close)),
            );
        }
        if child(pair, Rule::question).is_none() {
            self.error(pair, "expected `?` after an optional group")
                .help("a parenthesis that is printed stands between backticks");
            return None;
        }
        let mut branches = branches.into_iter();
        let (then, mut anchors) = branches.next()?;
        let (otherwise, later_anchors) = branches.next().unwrap_or_default();
        let inverted = anchors.is_empty();
        anchors.extend(later_anchors);
        if let [first, second, ..] = anchors.as_slice() {
            self.diagnostics
                .error(code::FORMAT_GROUP, second.span, "this optional group has two anchors")
                .label(first.span, "the first");
        }
        let Some(anchor) = anchors.into_iter().next() else {
            self.diagnostics
                .error(code::FORMAT_GROUP, self.span(pair), "this optional group has no anchor")
                .help("put `^` after the parameter whose presence has the group printed");
            return None;
        };
        Some(Group { then, otherwise, anchor: anchor.value, inverted })
    }
}

fn child<'i>(pair: &Pair<'i>, rule: Rule) -> Option<Pair<'i>> {
    pair.clone().into_inner().find(|each| each.as_rule() == rule)
}

fn directive<'i>(pair: &Pair<'i>) -> Option<&'i str> {
    Some(child(pair, Rule::word)?.as_str())
}

/// Like `collect`, but goes on after a failure, so that each is reported.
fn all<T>(results: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}
