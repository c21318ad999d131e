//! Splits a file of X-macros into rows of terms, without the parts that `#if 0` turns off.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::source::{Comments, FileId, LINE_ENDS, Span, Text};
use pest::Parser as _;
use pest::iterators::Pair;

struct Parser;

include!("rows.pest.rs");

const MOST_NESTING: usize = 256;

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

/// The text with spaces for directives and what they turn off, so that offsets hold.
/// No macro counts as defined.
fn active_code(text: &str) -> Result<String, (usize, &'static str)> {
    let mut code = String::with_capacity(text.len());
    // For each open `#if`: where it is, whether it is on, and whether a branch has been.
    let mut conditions: Vec<(usize, bool, bool)> = Vec::new();
    let (mut is_continued, mut depth) = (false, 0_usize);
    for line in text.split_inclusive('\n') {
        let at = code.len() + line.len() - line.trim_start().len();
        let directive = line.trim().strip_prefix('#').filter(|_| !is_continued);
        let mut words = directive.unwrap_or_default().split_whitespace();
        let (keyword, is_true) = (words.next(), words.next() != Some("0"));
        match (keyword, conditions.last_mut()) {
            (Some("if"), _) => conditions.push((at, is_true, is_true)),
            (Some(word @ ("ifdef" | "ifndef")), _) => {
                conditions.push((at, word == "ifndef", word == "ifndef"))
            }
            (Some("else" | "elif"), Some((_, is_on, was_on))) => {
                *is_on = is_true && !*was_on;
                *was_on |= *is_on;
            }
            (Some("endif"), Some(_)) => _ = conditions.pop(),
            (Some("else" | "elif" | "endif"), None) => return Err((at, "this has no `#if`")),
            _ => {}
        }
        let is_directive = is_continued || directive.is_some();
        is_continued = is_directive && line.trim_end().ends_with('\\');
        let is_code = !is_directive && conditions.iter().all(|condition| condition.1);
        for byte in line.bytes().filter(|_| is_code) {
            depth = (depth + usize::from(b"({".contains(&byte)))
                .saturating_sub(b")}".contains(&byte).into());
            if depth > MOST_NESTING {
                return Err((at, "brackets are nested more than 256 deep"));
            }
        }
        if conditions.len() > MOST_NESTING {
            return Err((at, "`#if` is nested more than 256 deep"));
        }
        if is_code { code += line } else { blank(&mut code, line) }
    }
    conditions.last().map_or(Ok(code), |open| Err((open.0, "this has no `#endif`")))
}

/// The text with spaces for comments, and with `\n` at the end of each line.
fn without_comments(text: &str, comments: &mut Comments) -> Result<String, (usize, &'static str)> {
    let text = text.replace("\r\n", " \n").replace(LINE_ENDS, "\n");
    let mut code = String::with_capacity(text.len());
    while let Some(found) = text[code.len()..].find(['/', '"']) {
        code += &text[code.len()..code.len() + found];
        let (start, rest) = (code.len(), &text[code.len()..]);
        if rest.starts_with("//") {
            blank(&mut code, rest.split('\n').next().unwrap_or(rest));
            comments.push(start..code.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let end = comment.find("*/").ok_or((code.len(), "this comment has no `*/`"))?;
            blank(&mut code, &rest[..end + 4]);
            comments.push(start..code.len());
        } else {
            let string = rest.strip_prefix('"').and_then(|inner| inner.find(['"', '\n']));
            code += &rest[..string.map_or(1, |length| length + 2)];
        }
    }
    code += &text[code.len()..];
    Ok(code)
}

fn blank(code: &mut String, text: &str) {
    code.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
}
