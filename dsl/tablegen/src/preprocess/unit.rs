//! A root file with all that it includes, parsed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::source::{FileId, Span};
use crate::syntax::ast::Statement;
use crate::syntax::{Node, Tree};

/// The position of a tree in a [`Unit`].
#[derive(Clone, Copy, Debug)]
pub(super) struct TreeId(usize);

/// The syntax trees of a root file and of all that it includes.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// Each tree comes after those that it includes, which are listed in the order of its
    /// `include` statements. So the root is the last.
    trees: Vec<(Arc<Tree>, Vec<TreeId>)>,
    by_file: FxHashMap<FileId, Vec<TreeId>>,
    /// The string after each `include`, and the file that it names.
    pub includes: Vec<(Span, FileId)>,
    /// Included files in another language, which were left unread. Each is listed once.
    pub foreign: Vec<FileId>,
    /// Text is missing after an error, so any name may be undefined for that reason alone.
    pub has_gaps: bool,
}

impl Unit {
    pub(super) fn add(&mut self, tree: Tree, included: Vec<TreeId>) -> TreeId {
        let id = TreeId(self.trees.len());
        for part in tree.comments() {
            let holders = self.by_file.entry(part.file()).or_default();
            if holders.last().is_none_or(|last| last.0 != id.0) {
                holders.push(id);
            }
        }
        self.trees.push((Arc::new(tree), included));
        id
    }

    /// The number of nodes in all trees.
    pub fn size(&self) -> usize {
        self.trees.iter().map(|(tree, _)| tree.size()).sum()
    }

    /// The top-level statements, with those of each included file in the place of its `include`.
    pub fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        let open = |index: usize| (self.trees[index].0.statements(), self.trees[index].1.iter());
        let mut stack: Vec<_> = self.trees.len().checked_sub(1).map(open).into_iter().collect();
        std::iter::from_fn(move || {
            loop {
                let (statements, included) = stack.last_mut()?;
                match statements.next() {
                    Some(statement) if !statement.is_include() => return Some(statement),
                    Some(_) => {
                        let next = open(included.next()?.0);
                        stack.push(next);
                    }
                    None => _ = stack.pop(),
                }
            }
        })
    }

    /// How many of the first statements are as in another unit, with all the text before them.
    pub fn statements_in_common(&self, other: &Self) -> usize {
        let mut unchanged = FxHashMap::default();
        let pairs = self.statements().zip(other.statements());
        pairs
            .take_while(|(one, other)| one.node().is_unchanged(other.node(), &mut unchanged))
            .count()
    }

    /// The nodes that start within a span, outer ones before inner ones. Of a file that was read
    /// more than once, they come from the first reading that has any.
    pub fn nodes_from(&self, span: Span) -> impl Iterator<Item = Node<'_>> {
        let holders = self.by_file.get(&span.file).into_iter().flatten();
        let mut trees = holders.map(|id| &self.trees[id.0].0);
        let tree = trees.find(|tree| tree.nodes_from(span).next().is_some());
        tree.into_iter().flat_map(move |tree| tree.nodes_from(span))
    }
}
