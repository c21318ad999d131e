//! Caches parses: two statements with the same sequence of token kinds share one run of pest.
//!
//! The grammar sees only the kinds of tokens, so `let a = 1;` and `let b = 2;` are one input to it.
//! Most statements of a real file have the shape of an earlier one.

use std::ops::Range;

use pest::Parser as _;
use rustc_hash::FxHashMap;

use super::grammar::{Grammar, Rule};
use super::recovery::{Expected, Mistake};
use super::token;

/// A longer statement is unlikely to come again.
const LONGEST_KEY: usize = 128;
/// This bounds the memory, to 4 MB.
const MOST_KEPT_NODES: usize = 1 << 18;

/// A node whose tokens are counted from the start of its statement.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) rule: Rule,
    pub(super) first_token: u32,
    pub(super) end_token: u32,
    /// The number of nodes in the subtree, this one included.
    pub(super) size: u32,
}

pub(super) enum Mismatch {
    /// Its position is counted from the start of the statement.
    Mistake(Mistake),
    TooDeep,
}

type NodesByKey = FxHashMap<Box<str>, Range<usize>>;

/// What the grammar has made of statements so far. It holds for any file.
#[derive(Default)]
pub struct Shapes {
    /// A cache for each rule that a statement may be read under.
    known: Vec<(Rule, NodesByKey)>,
    /// The nodes of the cached statements, and then those of the last statement if it was not
    /// cached.
    nodes: Vec<Shape>,
    kept_nodes: usize,
    /// The positions of the nodes that the grammar has begun and not yet ended.
    unfinished: Vec<usize>,
}

impl Shapes {
    /// The nodes of the statement that `kinds` starts with, up to its block, in preorder.
    pub(super) fn of(&mut self, context: Rule, kinds: &str) -> Result<&[Shape], Mismatch> {
        let table = self.known.iter().position(|known| known.0 == context).unwrap_or_else(|| {
            self.known.push((context, FxHashMap::default()));
            self.known.len() - 1
        });
        let key = key(kinds);
        if let Some(range) = key.and_then(|key| self.known[table].1.get(key)) {
            return Ok(&self.nodes[range.clone()]);
        }
        let start = self.kept_nodes;
        self.nodes.truncate(start);
        self.parse(context, kinds)?;
        let length = self.nodes[start].end_token as usize;
        if let Some(key) = key.filter(|key| length <= key.len() && start < MOST_KEPT_NODES) {
            self.kept_nodes = self.nodes.len();
            self.known[table].1.insert(key.into(), start..self.kept_nodes);
        }
        Ok(&self.nodes[start..])
    }

    fn parse(&mut self, context: Rule, kinds: &str) -> Result<(), Mismatch> {
        let pairs = Grammar::parse(context, kinds).map_err(|_| Mismatch::TooDeep)?;
        let Self { nodes, unfinished, .. } = self;
        let mut previous = nodes.len();
        unfinished.clear();
        for token in pairs.tokens() {
            match token {
                pest::Token::Start { rule, pos } => match Expected::of(rule) {
                    Some(expected) => {
                        return Err(Mismatch::Mistake(Mistake { at: pos.pos(), expected }));
                    }
                    None if rule == Rule::chain => {
                        nodes.insert(previous, Shape { rule, ..nodes[previous] });
                        unfinished.push(previous);
                    }
                    None => {
                        unfinished.push(nodes.len());
                        nodes.push(Shape {
                            rule,
                            first_token: pos.pos() as u32,
                            end_token: 0,
                            size: 1,
                        });
                    }
                },
                pest::Token::End { rule, pos } => {
                    previous = unfinished.pop().unwrap_or(previous);
                    let size = (nodes.len() - previous) as u32;
                    nodes[previous] =
                        Shape { end_token: pos.pos() as u32, size, ..nodes[previous] };
                    // These rules join several nodes, and say nothing if there is only one.
                    let joins = matches!(rule, Rule::text | Rule::any | Rule::all);
                    if joins && nodes[previous + 1].size == size - 1 {
                        nodes.remove(previous);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The tokens up to the first that may end the statement or begin its block. If that is where the
/// grammar stops, it has looked no further, so these alone decide the shape.
fn key(kinds: &str) -> Option<&str> {
    let ends = match *kinds.as_bytes().first()? {
        token::DEF | token::CLASS => [b';', b'{'],
        token::LET | token::FOREACH => [b';', token::IN],
        _ => [b';'; 2],
    };
    let last =
        kinds.bytes().take(LONGEST_KEY).position(|kind| kind == ends[0] || kind == ends[1])?;
    Some(&kinds[..=last])
}
