//! Runs the grammar one statement at a time, and puts blocks together.

use pest::Parser as _;

use super::grammar::{Grammar, Rule};
use super::recovery::{self, Expected, Mistake, Segment};
use super::tokens::{Tally, Tokens};
use super::tree::{Entry, Tree};
use super::{MAX_NESTING, MOST_ERRORS, token};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;

/// The most tokens in a statement, not counting its block. pest needs some 200 bytes for each.
const MAX_STATEMENT_TOKENS: usize = 4 << 20;

/// The tree of a file. Where a statement has an error, at any depth, a `broken` node stands.
pub(crate) fn parse(tokens: Tokens, tally: &mut Tally, diagnostics: &mut Diagnostics) -> Tree {
    let mut parser = Parser {
        segment: Segment { tokens: &tokens, kinds: "" },
        tally,
        diagnostics,
        entries: Vec::new(),
        unfinished: Vec::new(),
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
    /// The nodes that the grammar has begun and not yet ended.
    unfinished: Vec<Begun>,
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

    #[inline(always)]
    fn begin(&mut self, rule: Rule, first_token: usize) -> Begun {
        let tokens = self.segment.tokens;
        // An empty list of attributes may stand after the last token.
        let first = first_token.min(tokens.len() - 1);
        let place = tokens.places[first];
        self.entries.push(Entry {
            rule,
            first_token: tokens.kinds.as_bytes()[first],
            part: place.part,
            start: place.start,
            end: place.end,
            size: 1,
        });
        Begun { entry: self.entries.len() - 1, first_token }
    }

    #[inline(always)]
    fn finish(&mut self, begun: Begun, end_token: usize) {
        let size = (self.entries.len() - begun.entry) as u32;
        let (entry, last) =
            (&mut self.entries[begun.entry], self.segment.tokens.places[end_token - 1]);
        entry.size = size;
        if end_token == begun.first_token {
            entry.end = entry.start;
        } else if last.part == entry.part {
            entry.end = last.end;
        }
        // These rules join several nodes, and say nothing if there is only one.
        let joins = matches!(entry.rule, Rule::text | Rule::any | Rule::all);
        if joins && self.entries[begun.entry + 1].size == size - 1 {
            self.entries.remove(begun.entry);
        }
    }

    fn single_token(&mut self, rule: Rule) {
        self.begin(rule, self.at);
        self.at += 1;
    }

    /// Matches a statement up to its block.
    fn head(&mut self, context: Rule) -> Result<Rule, Mistake> {
        let (start, index, kinds) = (self.at, self.entries.len(), self.segment.kinds);
        let window = &kinds[start..kinds.len().min(start + MAX_STATEMENT_TOKENS)];
        let Ok(pairs) = Grammar::parse(context, window) else {
            return Err(self.stop("this statement nests too deeply"));
        };
        let (mut end, mut previous) = (start, Begun { entry: index, first_token: start });
        self.unfinished.clear();
        for token in pairs.tokens() {
            match token {
                pest::Token::Start { rule, pos } => match Expected::of(rule) {
                    Some(_) if pos.pos() == MAX_STATEMENT_TOKENS => {
                        return Err(self.stop("this statement has more than 4 million tokens"));
                    }
                    Some(expected) => return Err(Mistake { at: start + pos.pos(), expected }),
                    None if rule == Rule::chain => {
                        let head = self.entries[previous.entry];
                        self.entries.insert(previous.entry, Entry { rule, ..head });
                        self.unfinished.push(previous);
                    }
                    None => {
                        let begun = self.begin(rule, start + pos.pos());
                        self.unfinished.push(begun);
                    }
                },
                pest::Token::End { pos, .. } => {
                    end = start + pos.pos();
                    if let Some(begun) = self.unfinished.pop() {
                        self.finish(begun, end);
                        previous = begun;
                    }
                }
            }
        }
        self.at = end;
        Ok(self.entries[index].rule)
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
