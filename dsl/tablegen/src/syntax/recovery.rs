//! Puts a syntax error into words, and finds where to read on.

use super::grammar::Rule;
use super::token;
use super::tokens::Tokens;
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::LINE_ENDS;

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
    "extern",
    "fn",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
    "private",
    "profile",
    "runtime",
    "static",
    "struct",
    "trust",
    "type",
    "union",
];

const FIELD_WORDS: &[&str] = &["bit", "bits", "code", "dag", "field", "int", "list", "string"];

/// A token that is not what the grammar expects.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    pub(super) at: usize,
    pub(super) expected: Expected,
}

/// What the grammar expects at some token.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    words: &'static str,
    /// It would have ended the statement or begun its block, so the next statement may follow.
    is_end: bool,
}

impl Expected {
    pub(super) const BLOCK: Self = Self::end("`{`");
    pub(super) const BODY: Self = Self::end("`;` or `{`");
    pub(super) const STATEMENT: Self = Self::part("a statement");

    const fn part(words: &'static str) -> Self {
        Self { words, is_end: false }
    }

    const fn end(words: &'static str) -> Self {
        Self { words, is_end: true }
    }

    /// For a rule that marks something as lacking.
    #[inline]
    pub(super) fn of(rule: Rule) -> Option<Self> {
        Some(match rule {
            Rule::no_alias => Self::part("the name of a `type` that stands for this callback"),
            Rule::no_angle => Self::part("`>`"),
            Rule::no_attribute => Self::part("an attribute"),
            Rule::no_body_item => Self::end("a field, `let` or `}`"),
            Rule::no_bracket => Self::part("`]`"),
            Rule::no_class => Self::part("the name of a class"),
            Rule::no_colon => Self::part("`:`"),
            Rule::no_comma => Self::part("`,`"),
            Rule::no_comma_or_angle => Self::part("`,` or `>`"),
            Rule::no_comma_or_brace => Self::end("`,` or `}`"),
            Rule::no_comma_or_bracket => Self::part("`,` or `]`"),
            Rule::no_comma_or_parenthesis => Self::part("`,` or `)`"),
            Rule::no_comma_or_semicolon => Self::end("`,` or `;`"),
            Rule::no_equals => Self::part("`=`"),
            Rule::no_field => Self::part("the name of a field"),
            Rule::no_fn => Self::part("`fn`"),
            Rule::no_function => Self::end("`fn`, `static` or `}`"),
            Rule::no_in => Self::part("`in`"),
            Rule::no_int_or_choices => Self::part("`int`, `string`, or choices in `{ }` or `[ ]`"),
            Rule::no_label => Self::part("a name that starts with `$`"),
            Rule::no_length => Self::part("the length of the array"),
            Rule::no_name => Self::part("a name"),
            Rule::no_on => Self::part("`on`"),
            Rule::no_opening_angle => Self::part("`<`"),
            Rule::no_opening_brace => Self::BLOCK,
            Rule::no_opening_bracket => Self::part("attributes in `[` and `]`"),
            Rule::no_opening_parenthesis => Self::part("`(`"),
            Rule::no_operator => Self::part("the name of an operator"),
            Rule::no_parenthesis => Self::part("`)`"),
            Rule::no_place => Self::part("`fn`, `param` or `ret`"),
            Rule::no_profile => Self::part("a profile"),
            Rule::no_semicolon => Self::end("`;`"),
            Rule::no_statement => Self::STATEMENT,
            Rule::no_string => Self::part("a string"),
            Rule::no_symbol => Self::part("the symbol, as a string"),
            Rule::no_then => Self::part("`then`"),
            Rule::no_type => Self::part("a type"),
            Rule::no_value => Self::part("a value"),
            Rule::no_width => Self::part("the number of bits"),
            _ => return None,
        })
    }
}

/// Whether the token `next` can only stand outside this block, whose `}` must then be lacking.
pub(super) fn ends_block(context: Rule, next: u8) -> bool {
    let top_level = [b"def".as_slice(), b"defm", b"class", b"multiclass"];
    context == Rule::body_item && top_level.map(token::of_word).contains(&next)
}

/// The tokens up to the end of the file, or up to the next `include` that is a statement.
pub(super) struct Segment<'a> {
    pub(super) tokens: &'a Tokens,
    /// The kinds of the tokens, from the start of the file to the end of the segment.
    pub(super) kinds: &'a str,
}

impl Segment<'_> {
    #[inline]
    pub(super) fn kind(&self, at: usize) -> Option<u8> {
        self.kinds.as_bytes().get(at).copied()
    }

    fn starts_statement(&self, at: usize) -> bool {
        let word = self.tokens.text(at);
        STATEMENT_WORDS.contains(&word) || FIELD_WORDS.contains(&word)
    }

    /// For a token that is not the first. The end of the segment counts as a new line.
    fn starts_line(&self, at: usize) -> bool {
        if at == self.kinds.len() {
            return true;
        }
        let (before, this) = (self.tokens.places[at - 1], self.tokens.places[at]);
        let text = self.tokens.parts[usize::from(this.part)].text();
        before.part != this.part
            || text[before.start as usize..this.start as usize].contains(LINE_ENDS)
    }

    /// Reports the mistake in the statement that begins at token `start`.
    pub(super) fn report(&self, start: usize, mistake: Mistake, diagnostics: &mut Diagnostics) {
        let (at, text) = (mistake.at, self.tokens.text(mistake.at));
        let found = match self.kind(at) {
            // The lexer has said what is wrong with it.
            Some(token::INVALID) => return,
            None if at < self.tokens.len() => "an `include`".to_owned(),
            None => "the end of the file".to_owned(),
            Some(token::STRING) => "a string".to_owned(),
            Some(token::CODE_BLOCK) => "a code block".to_owned(),
            Some(kind) if kind.is_ascii_uppercase() => format!("the keyword `{text}`"),
            Some(_) => format!("`{text:.40}`"),
        };
        let message = format!("expected {}, found {found}", mistake.expected.words);
        // What is lacking at the end of a line belongs to that line.
        if at > start && self.starts_line(at) {
            let span = self.tokens.span(at - 1);
            diagnostics.error(language::SYNTAX, span, message).here("after this");
            return;
        }
        let report = diagnostics.error(language::SYNTAX, self.tokens.span(at), message);
        match text {
            _ if at > start => report,
            "fn" | "extern" => report.help("a function stands in a `runtime` block"),
            "static" => report.help("a variable stands in a `runtime` block"),
            "include" => report.help("the file's name must follow, as a string"),
            _ if self.starts_statement(at) => report,
            _ => report.suggest(text, STATEMENT_WORDS.iter().copied()),
        };
    }

    pub(super) fn report_unclosed(&self, opening: usize, at: usize, diagnostics: &mut Diagnostics) {
        let message = "this `{` has no `}`";
        let report = diagnostics.error(language::SYNTAX, self.tokens.span(opening), message);
        if at < self.tokens.len() {
            report.label(self.tokens.span(at), "it is still open here");
        }
    }

    /// The token after the statement that begins at token `start` and has this mistake.
    pub(super) fn end_of_statement(&self, start: usize, mistake: Mistake) -> usize {
        let (kinds, fault) = (self.kinds.as_bytes(), mistake.at);
        // A field of a struct may be named `type` or `list`.
        let is_next_statement = |at: usize| {
            self.starts_statement(at) && self.starts_line(at) && self.kind(at + 1) != Some(b':')
        };
        // With only its end lacking, the statement stops where the next one begins.
        if fault > start && mistake.expected.is_end && is_next_statement(fault) {
            return fault;
        }
        let count = |wanted| kinds[start..fault].iter().filter(|&&kind| kind == wanted).count();
        // Braces from before the mistake belong to a value, a set or a struct, not to a block.
        let mut earlier = count(b'{').saturating_sub(count(b'}'));
        let mut later = 0usize;
        for (at, &kind) in kinds.iter().enumerate().skip(fault) {
            // Among a struct's fields, a `;` stands in an array or is a slip for `,`.
            let is_in_struct = kinds[start] == token::STRUCT && earlier > 0;
            match kind {
                _ if is_in_struct && at > start && is_next_statement(at) => return at,
                b';' if later == 0 && !is_in_struct => return at + 1,
                b'{' => later += 1,
                b'}' if later + earlier == 0 => return at.max(start + 1),
                b'}' => {
                    *(if later > 0 { &mut later } else { &mut earlier }) -= 1;
                    let is_last = self.kind(at + 1) == Some(b'}') || self.starts_statement(at + 1);
                    if later + earlier == 0 && is_last {
                        return at + 1;
                    }
                }
                _ => {}
            }
        }
        kinds.len()
    }
}
