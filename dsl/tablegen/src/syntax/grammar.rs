//! The parser that pest makes of `grammar.pest`, and its `Rule`s, which name the kinds of node.

pub(super) struct Grammar;

include!("grammar.pest.rs");
