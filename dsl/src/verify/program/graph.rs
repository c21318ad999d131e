//! The blocks of a body as a graph.

use std::cell::OnceCell;

use petgraph::Direction;
use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, Walker};

use crate::module::BlockId;

pub(crate) struct Graph {
    edges: DiGraph<(), ()>,
    /// The blocks that the entry leads to. Each comes before its successors, but for loops.
    pub(crate) order: Vec<BlockId>,
    /// The position of each block in `order`.
    positions: Vec<Option<u32>>,
    dominators: OnceCell<Dominators<NodeIndex>>,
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
        let all = self.dominators.get_or_init(|| simple_fast(&self.edges, node(BlockId::ENTRY)));
        all.immediate_dominator(node(of)).map(block)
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
