//! Reads a file one statement at a time, and puts blocks together.

use super::grammar::Rule;
use super::recovery::{self, Expected, Mistake, Segment};
use super::shapes::{Mismatch, Shape, Shapes};
use super::tokens::{Tally, Tokens};
use super::tree::{Entry, Tree};
use super::{MAX_NESTING, MOST_ERRORS, token};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;

/// The most tokens in a statement, not counting its block. pest needs some 200 bytes for each.
const MAX_STATEMENT_TOKENS: usize = 4 << 20;

/// The tree of a file. Where a statement has an error, at any depth, a `broken` node stands.
pub(crate) fn parse(
    tokens: Tokens,
    shapes: &mut Shapes,
    tally: &mut Tally,
    diagnostics: &mut Diagnostics,
) -> Tree {
    let mut parser = Parser {
        segment: Segment { tokens: &tokens, kinds: "" },
        tally,
        diagnostics,
        // A file has fewer nodes than tokens, as a rule.
        entries: Vec::with_capacity(tokens.len()),
        shapes,
        at: 0,
        depth: 0,
        is_quiet: false,
    };
    // No statement reaches across an `include` of whole statements, not even a broken one.
    for (end, _) in tokens.kinds.match_indices(char::from(token::INCLUDED)) {
        parser.statements_up_to(end);
        parser.single_token(Rule::include);
    }
    parser.statements_up_to(tokens.len());
    Tree::new(parser.entries, tokens.parts)
}

struct Parser<'a> {
    segment: Segment<'a>,
    tally: &'a mut Tally,
    diagnostics: &'a mut Diagnostics,
    entries: Vec<Entry>,
    shapes: &'a mut Shapes,
    /// The next token.
    at: usize,
    depth: usize,
    /// An error has led to the end of the segment, so the blocks around it report no more.
    is_quiet: bool,
}

/// A node whose end is still to come.
#[derive(Clone, Copy)]
struct Begun {
    entry: usize,
    first_token: usize,
}

impl Parser<'_> {
    fn statements_up_to(&mut self, end: usize) {
        (self.segment.kinds, self.is_quiet) = (&self.segment.tokens.kinds[..end], false);
        while self.at < end {
            self.statement(Rule::statement);
        }
    }

    fn peek(&self) -> Option<u8> {
        self.segment.kind(self.at)
    }

    fn eat(&mut self, kind: u8) -> bool {
        let is_next = self.peek() == Some(kind);
        self.at += usize::from(is_next);
        is_next
    }

    /// Adds one node. `context` is the grammar's rule for what may stand here.
    fn statement(&mut self, context: Rule) {
        let begun = Begun { entry: self.entries.len(), first_token: self.at };
        if let Err(mistake) = self.head(context).and_then(|rule| self.tail(rule, context)) {
            self.recover(begun, mistake);
        }
        self.finish(begun, self.at);
    }

    /// Reports a mistake, and makes a `broken` node of the statement that has it.
    fn recover(&mut self, statement: Begun, mistake: Mistake) {
        let start = statement.first_token;
        if !self.is_quiet {
            self.segment.report(start, mistake, self.diagnostics);
        }
        self.entries.truncate(statement.entry);
        self.begin(Rule::broken, start);
        let end = self.segment.end_of_statement(start, mistake);
        if self.tally.has_stopped || self.diagnostics.error_count() > MOST_ERRORS {
            (self.at, self.tally.has_gaps) = (self.segment.kinds.len(), true);
        } else {
            self.at = start;
            while self.at < end {
                self.single_token(Rule::skipped);
            }
        }
        self.is_quiet |= self.peek().is_none();
    }

    fn begin(&mut self, rule: Rule, first_token: usize) -> Begun {
        let shape = Shape { rule, first_token: 0, end_token: 1, size: 1 };
        self.entries.push(entry(self.segment.tokens, first_token, shape));
        Begun { entry: self.entries.len() - 1, first_token }
    }

    fn finish(&mut self, begun: Begun, end_token: usize) {
        let size = (self.entries.len() - begun.entry) as u32;
        let (rule, end_token) =
            (self.entries[begun.entry].rule, (end_token - begun.first_token) as u32);
        let shape = Shape { rule, first_token: 0, end_token, size };
        self.entries[begun.entry] = entry(self.segment.tokens, begun.first_token, shape);
    }

    fn single_token(&mut self, rule: Rule) {
        self.begin(rule, self.at);
        self.at += 1;
    }

    /// Matches a statement up to its block.
    fn head(&mut self, context: Rule) -> Result<Rule, Mistake> {
        let (start, Segment { tokens, kinds }) = (self.at, &self.segment);
        let window = &kinds[start..kinds.len().min(start + MAX_STATEMENT_TOKENS)];
        match self.shapes.of(context, window) {
            Ok(shapes) => {
                self.entries.extend(shapes.iter().map(|&shape| entry(tokens, start, shape)));
                self.at += shapes[0].end_token as usize;
                Ok(shapes[0].rule)
            }
            Err(Mismatch::TooDeep) => Err(self.stop("this statement nests too deeply")),
            Err(Mismatch::Mistake(Mistake { at: MAX_STATEMENT_TOKENS, .. })) => {
                Err(self.stop("this statement has more than 4 million tokens"))
            }
            Err(Mismatch::Mistake(mistake)) => Err(Mistake { at: start + mistake.at, ..mistake }),
        }
    }

    /// Reads what follows the part of a statement that the grammar matches.
    fn tail(&mut self, rule: Rule, context: Rule) -> Result<(), Mistake> {
        match rule {
            Rule::def | Rule::class => self.body(Rule::body_item),
            Rule::multiclass => self.body(Rule::statement),
            Rule::defset => self.braces(Rule::statement, Expected::BLOCK),
            Rule::runtime => self.braces(Rule::runtime_statement, Expected::BLOCK),
            Rule::let_in | Rule::foreach => self.block(context),
            Rule::if_then => {
                self.block(context)?;
                if self.eat(token::ELSE) { self.block(context) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn body(&mut self, context: Rule) -> Result<(), Mistake> {
        if self.eat(b';') {
            return Ok(());
        }
        self.braces(context, Expected::BODY)?;
        if self.eat(b';') {
            let span = self.segment.tokens.span(self.at - 1);
            let message = "a body ends without `;`";
            self.diagnostics.error(language::SYNTAX, span, message).help("remove it");
        }
        Ok(())
    }

    /// Statements in braces, or a single one.
    fn block(&mut self, context: Rule) -> Result<(), Mistake> {
        match self.peek() {
            Some(b'{') => self.braces(context, Expected::BLOCK),
            None | Some(b'}') => Err(Mistake { at: self.at, expected: Expected::STATEMENT }),
            Some(_) => self.nested(|this| this.statement(context)),
        }
    }

    fn braces(&mut self, context: Rule, expected: Expected) -> Result<(), Mistake> {
        let opening = self.at;
        if self.peek() != Some(b'{') {
            return Err(Mistake { at: opening, expected });
        }
        self.nested(|this| {
            this.at += 1;
            while !this.eat(b'}') {
                if this.peek().is_none_or(|next| recovery::ends_block(context, next)) {
                    if !this.is_quiet {
                        this.segment.report_unclosed(opening, this.at, this.diagnostics);
                    }
                    this.is_quiet |= this.peek().is_none();
                    break;
                }
                this.statement(context);
            }
        })
    }

    /// Makes a `block` node of the statements that `read` adds.
    fn nested(&mut self, read: impl FnOnce(&mut Self)) -> Result<(), Mistake> {
        if self.depth >= MAX_NESTING {
            let message = format!("statements nest deeper than the limit of {MAX_NESTING}");
            return Err(self.stop(&message));
        }
        let block = self.begin(Rule::block, self.at);
        self.depth += 1;
        read(self);
        self.depth -= 1;
        self.finish(block, self.at);
        Ok(())
    }

    /// Reports a limit, after which the rest of the segment is skipped.
    fn stop(&mut self, message: &str) -> Mistake {
        self.diagnostics.error(language::LIMIT, self.segment.tokens.span(self.at), message);
        (self.is_quiet, self.tally.has_stopped) = (true, true);
        Mistake { at: self.at, expected: Expected::STATEMENT }
    }
}

/// A node of the statement that begins at the token `start`.
#[inline(always)]
fn entry(
    tokens: &Tokens,
    start: usize,
    Shape { rule, first_token, end_token, size }: Shape,
) -> Entry {
    // An empty list of attributes may stand after the last token.
    let index = (start + first_token as usize).min(tokens.len() - 1);
    let first = tokens.places[index];
    let end = if end_token == first_token {
        first.start
    } else {
        let last = tokens.places[start + end_token as usize - 1];
        if last.part == first.part { last.end } else { first.end }
    };
    Entry {
        rule,
        first_token: tokens.kinds.as_bytes()[index],
        part: first.part,
        start: first.start,
        end,
        size,
    }
}
