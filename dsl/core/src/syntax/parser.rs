//! Runs the grammar one statement at a time, and puts blocks together.

use pest::Parser as _;

use super::MAX_NESTING;
use super::recovery::{self, Mistake};
use super::token::{self, Tokens};
use super::tree::{Entry, Node, Tree};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::Sources;

struct Grammar;

include!("grammar.pest.rs");

/// The most tokens in a statement, not counting its block. pest needs some 200 bytes for each.
const MAX_STATEMENT_TOKENS: usize = 4 << 20;

pub(crate) struct Parser<'a> {
    pub(super) tree: Tree<'a>,
    /// The next token.
    pub(super) at: usize,
    depth: usize,
    /// The entries whose end has not come yet.
    unfinished: Vec<u32>,
    /// The end of the input was reached too early, or a limit was passed.
    pub(super) has_stopped: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(sources: &'a Sources, tokens: &'a Tokens) -> Self {
        let tree = Tree { sources, tokens, entries: Vec::new() };
        Self { tree, at: 0, depth: 0, unfinished: Vec::new(), has_stopped: false }
    }

    /// The next top-level statement. Where one had an error, at any depth, a `broken` node stands.
    pub(crate) fn next_statement(&mut self, diagnostics: &mut Diagnostics) -> Option<Node<'_>> {
        self.peek()?;
        self.tree.entries.clear();
        self.statement(Rule::statement, diagnostics);
        Some(Node { tree: &self.tree, index: 0 })
    }

    pub(super) fn kinds(&self) -> &'a [u8] {
        self.tree.tokens.kinds.as_bytes()
    }

    fn peek(&self) -> Option<u8> {
        self.kinds().get(self.at).copied()
    }

    fn eat(&mut self, kind: u8) -> bool {
        let is_next = self.peek() == Some(kind);
        self.at += usize::from(is_next);
        is_next
    }

    /// Adds one node. `context` is the grammar's rule for what may stand here.
    fn statement(&mut self, context: Rule, diagnostics: &mut Diagnostics) {
        let (start, index) = (self.at, self.tree.entries.len());
        let outcome = self.head(context, diagnostics);
        if let Err(mistake) = outcome.and_then(|rule| self.tail(rule, context, diagnostics)) {
            self.recover(start, mistake, diagnostics);
            self.tree.entries.truncate(index);
            self.begin(Rule::broken, start);
        }
        self.finish(index);
    }

    fn begin(&mut self, rule: Rule, token: usize) -> usize {
        self.tree.entries.push(Entry { rule, first_token: token as u32, end_token: 0, end: 0 });
        self.tree.entries.len() - 1
    }

    fn finish(&mut self, index: usize) {
        let end = self.tree.entries.len() as u32;
        let entry = &mut self.tree.entries[index];
        (entry.end_token, entry.end) = (self.at as u32, end);
    }

    /// Matches a statement up to its block.
    fn head(&mut self, context: Rule, diagnostics: &mut Diagnostics) -> Result<Rule, Mistake> {
        let (start, index) = (self.at, self.tree.entries.len());
        let kinds = &self.tree.tokens.kinds;
        let window = &kinds[start..kinds.len().min(start + MAX_STATEMENT_TOKENS)];
        let Ok(pairs) = Grammar::parse(context, window) else {
            return Err(self.stop("this statement nests too deeply", diagnostics));
        };
        let mut end = start;
        self.unfinished.clear();
        for token in pairs.tokens() {
            match token {
                pest::Token::Start { rule, pos } => {
                    if let Some(expected) = recovery::expectation(rule) {
                        if pos.pos() == MAX_STATEMENT_TOKENS {
                            let message = "this statement has more than 4 million tokens";
                            return Err(self.stop(message, diagnostics));
                        }
                        return Err(Mistake { at: start + pos.pos(), expected });
                    }
                    let begun = self.begin(rule, start + pos.pos());
                    self.unfinished.push(begun as u32);
                }
                pest::Token::End { pos, .. } => {
                    end = start + pos.pos();
                    let after = self.tree.entries.len() as u32;
                    let begun = self.unfinished.pop().unwrap_or_default();
                    let entry = &mut self.tree.entries[begun as usize];
                    (entry.end_token, entry.end) = (end as u32, after);
                }
            }
        }
        self.at = end;
        Ok(self.tree.entries[index].rule)
    }

    /// Reads what follows the part of a statement that the grammar matches.
    fn tail(
        &mut self,
        rule: Rule,
        context: Rule,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Mistake> {
        match rule {
            Rule::def | Rule::class => self.body(Rule::body_item, diagnostics),
            Rule::multiclass => self.body(Rule::statement, diagnostics),
            Rule::defset => self.braces(Rule::statement, "`{`", diagnostics),
            Rule::runtime => self.braces(Rule::runtime_statement, "`{`", diagnostics),
            Rule::let_in | Rule::foreach => self.block(context, diagnostics),
            Rule::if_then => {
                self.block(context, diagnostics)?;
                if self.eat(token::ELSE) { self.block(context, diagnostics) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn body(&mut self, context: Rule, diagnostics: &mut Diagnostics) -> Result<(), Mistake> {
        if self.eat(b';') {
            return Ok(());
        }
        self.braces(context, "`;` or `{`", diagnostics)?;
        if self.eat(b';') {
            let span = self.tree.tokens.spans[self.at - 1];
            diagnostics.error(language::SYNTAX, span, "a body ends without `;`").help("remove it");
        }
        Ok(())
    }

    /// Statements in braces, or a single one.
    fn block(&mut self, context: Rule, diagnostics: &mut Diagnostics) -> Result<(), Mistake> {
        match self.peek() {
            Some(b'{') => return self.braces(context, "`{`", diagnostics),
            None | Some(b'}') => {
                return Err(Mistake { at: self.at, expected: "a statement" });
            }
            Some(_) => {}
        }
        let block = self.enter(diagnostics)?;
        self.statement(context, diagnostics);
        self.leave(block);
        Ok(())
    }

    fn braces(
        &mut self,
        context: Rule,
        expected: &'static str,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Mistake> {
        let opening = self.at;
        if self.peek() != Some(b'{') {
            return Err(Mistake { at: opening, expected });
        }
        let block = self.enter(diagnostics)?;
        self.at += 1;
        while !self.eat(b'}') {
            if self.peek().is_none() || recovery::ends_block(context, self.kinds(), self.at) {
                self.report_unclosed(opening, diagnostics);
                break;
            }
            self.statement(context, diagnostics);
        }
        self.leave(block);
        Ok(())
    }

    fn enter(&mut self, diagnostics: &mut Diagnostics) -> Result<usize, Mistake> {
        if self.depth >= MAX_NESTING {
            let message = format!("statements nest deeper than the limit of {MAX_NESTING}");
            return Err(self.stop(&message, diagnostics));
        }
        self.depth += 1;
        Ok(self.begin(Rule::block, self.at))
    }

    fn leave(&mut self, block: usize) {
        self.depth -= 1;
        self.finish(block);
    }

    /// Reports a limit, and skips the rest of the input.
    fn stop(&mut self, message: &str, diagnostics: &mut Diagnostics) -> Mistake {
        diagnostics.error(language::LIMIT, self.tree.tokens.spans[self.at], message);
        self.has_stopped = true;
        Mistake { at: self.kinds().len(), expected: "" }
    }
}
