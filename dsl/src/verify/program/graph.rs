//! The blocks of a body as a graph.

use std::cell::OnceCell;
use std::collections::BinaryHeap;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, Walker};

use crate::module::BlockId;

pub(crate) struct Graph {
    edges: DiGraph<(), ()>,
    /// The blocks that the entry leads to. Each comes before its successors, but for loops.
    pub(crate) order: Vec<BlockId>,
    /// The position of each block in `order`.
    positions: Vec<Option<u32>>,
    /// For each position in `order`, that of its immediate dominator.
    dominators: OnceCell<Vec<u32>>,
}

impl Graph {
    pub(crate) fn new(blocks: usize, edges: impl IntoIterator<Item = (BlockId, BlockId)>) -> Self {
        let mut graph = DiGraph::with_capacity(blocks, blocks);
        (0..blocks).for_each(|_| _ = graph.add_node(()));
        edges.into_iter().for_each(|(from, to)| _ = graph.add_edge(node(from), node(to), ()));
        let walk = DfsPostOrder::new(&graph, node(BlockId::ENTRY)).iter(&graph);
        let mut order: Vec<BlockId> = walk.map(block).collect();
        order.reverse();
        let mut positions = vec![None; blocks];
        (0..).zip(&order).for_each(|(position, block)| positions[block.index()] = Some(position));
        Self { edges: graph, order, positions, dominators: OnceCell::new() }
    }

    pub(crate) fn successors(&self, of: BlockId) -> impl Iterator<Item = BlockId> {
        self.edges.neighbors(node(of)).map(block)
    }

    /// Those that the entry leads to.
    pub(crate) fn predecessors(&self, of: BlockId) -> impl Iterator<Item = BlockId> {
        let all = self.edges.neighbors_directed(node(of), Direction::Incoming).map(block);
        all.filter(|&each| self.contains(each))
    }

    pub(crate) fn contains(&self, block: BlockId) -> bool {
        self.positions[block.index()].is_some()
    }

    pub(crate) fn has_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.contains(from) && self.edges.contains_edge(node(from), node(to))
    }

    /// Whether an edge closes a loop. Every loop has at least one such edge.
    pub(crate) fn leads_back(&self, from: BlockId, to: BlockId) -> bool {
        self.positions[to.index()] <= self.positions[from.index()]
    }

    /// The last block that every path to this one passes.
    pub(crate) fn dominator(&self, of: BlockId) -> Option<BlockId> {
        let position = self.positions[of.index()].filter(|_| of != BlockId::ENTRY)?;
        let dominators = self.dominators.get_or_init(|| self.find_dominators());
        Some(self.order[dominators[position as usize] as usize])
    }

    /// The algorithm of Cooper, Harvey and Kennedy. It meets the predecessors of a block from the
    /// last to the first, so a block with many predecessors takes linear time, unlike in petgraph.
    fn find_dominators(&self) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let mut above = vec![UNSEEN; self.order.len()];
        above[0] = 0;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (position, &block) in self.order.iter().enumerate().skip(1) {
                let all = self.predecessors(block).filter_map(|it| self.positions[it.index()]);
                let mut heads: BinaryHeap<u32> =
                    all.filter(|&it| above[it as usize] != UNSEEN).collect();
                let common = loop {
                    let last = heads.pop().expect("a predecessor comes earlier in the order");
                    match heads.peek() {
                        None => break last,
                        Some(&next) if next == last => {}
                        Some(_) => heads.push(above[last as usize]),
                    }
                };
                has_changed |= std::mem::replace(&mut above[position], common) != common;
            }
        }
        above
    }

    /// A block, and then each that every path to it passes, up to the entry.
    pub(crate) fn dominators(&self, of: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(of), |&each| self.dominator(each))
    }
}

fn node(block: BlockId) -> NodeIndex {
    NodeIndex::new(block.index())
}

fn block(node: NodeIndex) -> BlockId {
    BlockId(node.index() as u32)
}

#[cfg(test)]
mod tests {
    use petgraph::algo::dominators::simple_fast;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{BlockId, Graph, block, node};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn dominators_are_those_of_petgraph(edges in prop::collection::vec((0..12_u32, 1..12_u32), 0..40)) {
            let graph = Graph::new(12, edges.into_iter().map(|(from, to)| (BlockId(from), BlockId(to))));
            let expected = simple_fast(&graph.edges, node(BlockId::ENTRY));
            for each in (0..12).map(BlockId) {
                prop_assert_eq!(graph.dominator(each), expected.immediate_dominator(node(each)).map(block));
            }
        }
    }
}
