//! Which functions can call each other in a circle.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::verify::program::FunctionId;

/// How many functions are traced round one cycle of calls. Each costs a fact in every function on
/// that cycle.
const MOST_TRACED: usize = 32;

pub(super) struct Cycles {
    /// For each function, a number that it shares with those on its cycles.
    components: Vec<usize>,
}

impl Cycles {
    pub(super) fn new(
        functions: usize,
        calls: impl Iterator<Item = (FunctionId, FunctionId)>,
    ) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        (0..functions).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(
            calls.map(|(from, to)| (NodeIndex::from(from.0), NodeIndex::from(to.0))),
        );
        let mut components = vec![0; functions];
        // petgraph's other algorithm for this recurses.
        for (number, members) in kosaraju_scc(&graph).into_iter().enumerate() {
            members.into_iter().for_each(|member| components[member.index()] = number);
        }
        Self { components }
    }

    /// These functions, without those that come after [`MOST_TRACED`] others on their cycle.
    pub(super) fn few_on_each(&self, functions: &[FunctionId]) -> impl Iterator<Item = FunctionId> {
        let mut counts = vec![0; self.components.len()];
        functions.iter().copied().filter(move |function| {
            let count = &mut counts[self.components[function.0 as usize]];
            *count += 1;
            *count <= MOST_TRACED
        })
    }

    /// Whether a call from one function to another lies on a cycle.
    pub(super) fn joins(&self, caller: FunctionId, callee: FunctionId) -> bool {
        self.components[caller.0 as usize] == self.components[callee.0 as usize]
    }
}
