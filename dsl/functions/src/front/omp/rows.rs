//! Splits a file of X-macros into rows of terms, without the parts that `#if 0` turns off.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::source::{Comments, FileId, Span, Text};
use pest::Parser as _;
use pest::iterators::Pair;

use super::directives::{active_code, without_comments};

struct Parser;

include!("rows.pest.rs");

/// A word or a mark, and the arguments in the brackets after it.
#[derive(Debug)]
pub(super) struct Term<'a> {
    pub(super) word: &'a str,
    pub(super) arguments: Vec<Argument<'a>>,
    pub(super) span: Span,
    /// The `///` lines above a row.
    pub(super) docs: String,
}

/// Never empty.
pub(super) type Argument<'a> = Vec<Term<'a>>;

pub(super) fn rows<'a>(
    decoded: &'a Text,
    file: FileId,
    diagnostics: &mut Diagnostics,
) -> Vec<Term<'a>> {
    let (text, mut comments) = (&**decoded.string, Comments::new(file, decoded.string.clone()));
    let code = match without_comments(text, &mut comments).and_then(|code| active_code(&code)) {
        Ok(code) => code,
        Err((at, message)) => {
            diagnostics.error(language::SYNTAX, Span::new(file, at..at + 1), message);
            return Vec::new();
        }
    };
    diagnostics.obey(&comments);
    let mut rows = Vec::new();
    for pair in Parser::parse(Rule::file, &code).into_iter().flatten().flat_map(Pair::into_inner) {
        if pair.as_rule() == Rule::stray {
            let span = Span::new(file, pair.as_span().start()..pair.as_span().end());
            diagnostics.error(
                language::SYNTAX,
                span,
                "expected a row, `NAME(…)`, with its brackets closed",
            );
        } else {
            let with_docs =
                |row: Term<'a>| Term { docs: comments.docs_above(row.span.start), ..row };
            rows.extend(terms(pair, text, file).into_iter().map(with_docs));
        }
    }
    rows
}

fn terms<'a>(sequence: Pair<'_, Rule>, text: &'a str, file: FileId) -> Vec<Term<'a>> {
    let mut found: Vec<Term<'a>> = Vec::new();
    let mut follows_word = false;
    for pair in sequence.into_inner() {
        let (rule, range) = (pair.as_rule(), pair.as_span().start()..pair.as_span().end());
        let span = Span::new(file, range.clone());
        if rule != Rule::group {
            found.push(Term {
                word: &text[range],
                arguments: Vec::new(),
                span,
                docs: String::new(),
            });
        } else {
            let inner = pair.into_inner().map(|argument| terms(argument, text, file));
            let arguments = inner.filter(|argument| !argument.is_empty()).collect();
            match found.last_mut().filter(|_| follows_word) {
                Some(call) => (call.arguments, call.span.end) = (arguments, span.end),
                None => found.push(Term { word: "", arguments, span, docs: String::new() }),
            }
        }
        follows_word = rule == Rule::word;
    }
    found
}
