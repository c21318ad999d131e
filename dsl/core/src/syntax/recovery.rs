//! Words a syntax error, and finds where to read on.

use super::parser::{Parser, Rule};
use super::token;
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;

/// A token that is not what the grammar expects.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    pub(super) at: usize,
    pub(super) expected: &'static str,
}

const STATEMENT_WORDS: &[&str] = &[
    "assert",
    "attribute",
    "attrs",
    "class",
    "conflict",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "extend",
    "fn",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
    "profile",
    "runtime",
];

const FIELD_WORDS: &[&str] = &["bit", "bits", "code", "dag", "field", "int", "list", "string"];

/// The user's words for a rule that marks something as lacking.
pub(super) fn expectation(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_angle => "`>`",
        Rule::no_attribute => "an attribute",
        Rule::no_body_item => "a field, `let` or `}`",
        Rule::no_class => "the name of a class",
        Rule::no_colon => "`:`",
        Rule::no_comma => "`,`",
        Rule::no_comma_or_angle => "`,` or `>`",
        Rule::no_comma_or_brace => "`,` or `}`",
        Rule::no_comma_or_bracket => "`,` or `]`",
        Rule::no_comma_or_parenthesis => "`,` or `)`",
        Rule::no_comma_or_semicolon => "`,` or `;`",
        Rule::no_equals => "`=`",
        Rule::no_field => "the name of a field",
        Rule::no_function => "`fn` or `}`",
        Rule::no_in => "`in`",
        Rule::no_int_or_choices => "`int` or choices in braces",
        Rule::no_label => "a name that starts with `$`",
        Rule::no_name => "a name",
        Rule::no_on => "`on`",
        Rule::no_opening_angle => "`<`",
        Rule::no_opening_brace => "`{`",
        Rule::no_opening_bracket => "attributes in `[` and `]`",
        Rule::no_opening_parenthesis => "`(`",
        Rule::no_operator => "the name of an operator",
        Rule::no_parenthesis => "`)`",
        Rule::no_place => "`fn`, `param` or `ret`",
        Rule::no_profile => "a profile",
        Rule::no_semicolon => "`;`",
        Rule::no_statement => "a statement",
        Rule::no_string => "a string",
        Rule::no_symbol => "the symbol, as a string",
        Rule::no_then => "`then`",
        Rule::no_type => "a type",
        Rule::no_value => "a value",
        Rule::no_width => "the number of bits",
        _ => return None,
    })
}

/// Whether the token at `at` can only stand outside this block, whose `}` must then be lacking.
pub(super) fn ends_block(context: Rule, kinds: &[u8], at: usize) -> bool {
    let is = |word: &str| kinds[at] == token::of_word(word.as_bytes());
    kinds[at].is_ascii_uppercase()
        && matches!(context, Rule::body_item)
        && (is("def") || is("defm") || is("class") || is("multiclass"))
}

impl Parser<'_> {
    fn token_text(&self, at: usize) -> &str {
        self.tree.tokens.spans.get(at).map_or("", |&span| self.tree.sources.slice(span))
    }

    fn starts_statement(&self, at: usize) -> bool {
        let word = self.token_text(at);
        STATEMENT_WORDS.contains(&word) || FIELD_WORDS.contains(&word)
    }

    fn starts_line(&self, at: usize) -> bool {
        let (spans, sources) = (&self.tree.tokens.spans, self.tree.sources);
        at > 0
            && spans.get(at).is_none_or(|&span| {
                span.file != spans[at - 1].file || sources.line(span) != sources.line(spans[at - 1])
            })
    }

    /// Reports the mistake in the statement that begins at token `start`, and moves past its end.
    pub(super) fn recover(
        &mut self,
        start: usize,
        mistake: Mistake,
        diagnostics: &mut Diagnostics,
    ) {
        if !self.has_stopped && self.kinds().get(mistake.at) != Some(&token::INVALID) {
            self.report(start, mistake, diagnostics);
        }
        // With only its end lacking, the statement stops where the next one begins.
        let lacks_end = mistake.at > start && mistake.expected.contains(['{', ';', '}']);
        self.at =
            match lacks_end && self.starts_statement(mistake.at) && self.starts_line(mistake.at) {
                true => mistake.at,
                false => self.end_of_statement(start, mistake.at),
            };
        self.has_stopped |= self.at == self.kinds().len();
    }

    fn report(
        &self,
        start: usize,
        Mistake { at, expected }: Mistake,
        diagnostics: &mut Diagnostics,
    ) {
        let text = self.token_text(at);
        let found = match self.kinds().get(at) {
            None => "the end of the file".to_owned(),
            Some(&token::STRING) => "a string".to_owned(),
            Some(&token::CODE_BLOCK) => "a code block".to_owned(),
            Some(kind) if kind.is_ascii_uppercase() => format!("the keyword `{text}`"),
            Some(_) => format!("`{text:.40}`"),
        };
        let message = format!("expected {expected}, found {found}");
        let spans = &self.tree.tokens.spans;
        // What is lacking at the end of a line belongs to that line.
        if at > start && self.starts_line(at) {
            diagnostics.error(language::SYNTAX, spans[at - 1], message).here("after this");
            return;
        }
        let report = diagnostics.error(language::SYNTAX, spans[at], message);
        match text {
            _ if at > start => report,
            "fn" => report.help("a function stands in a `runtime` block"),
            "include" => report.help("the file's name must follow, as a string"),
            _ if self.starts_statement(at) => report,
            _ => report.suggest(text, STATEMENT_WORDS.iter().copied()),
        };
    }

    pub(super) fn report_unclosed(&mut self, opening: usize, diagnostics: &mut Diagnostics) {
        if !self.has_stopped {
            let spans = &self.tree.tokens.spans;
            let report = diagnostics.error(language::SYNTAX, spans[opening], "this `{` has no `}`");
            if let Some(&next) = spans.get(self.at) {
                report.label(next, "it is still open here");
            }
        }
        self.has_stopped |= self.at == self.kinds().len();
    }

    /// The token after a statement that has a mistake at token `fault`.
    fn end_of_statement(&self, start: usize, fault: usize) -> usize {
        let kinds = self.kinds();

        let count = |wanted| kinds[start..fault].iter().filter(|&&kind| kind == wanted).count();
        // Braces from before the mistake are part of a value or a set, and cannot hold a `;`.
        let mut earlier = count(b'{').saturating_sub(count(b'}'));
        let mut later = 0usize;
        for (at, &kind) in kinds.iter().enumerate().skip(fault) {
            match kind {
                b';' if later == 0 => return at + 1,
                b'{' => later += 1,
                b'}' if later + earlier == 0 => return at.max(start + 1),
                b'}' => {
                    *(if later > 0 { &mut later } else { &mut earlier }) -= 1;
                    let next = self.token_text(at + 1);
                    if later + earlier == 0 && (next == "}" || self.starts_statement(at + 1)) {
                        return at + 1;
                    }
                }
                _ => {}
            }
        }
        kinds.len()
    }
}
