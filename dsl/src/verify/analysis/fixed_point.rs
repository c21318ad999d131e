//! Finds a summary for each node of a call graph, where each depends on those of its callees.
//!
//! The graph is found on the way, from the summaries that are asked for. Callees are summarised
//! before their callers, and the members of a cycle again until none of them changes. The work
//! lists are on the heap, so a call graph may have any depth.

use std::collections::BTreeSet;

/// What is known of one node. The default claims nothing, and a summary only ever grows.
pub(super) trait Summary: Default {
    /// Adds what another has, and says whether that was anything new.
    fn absorb(&mut self, other: Self) -> bool;
}

/// The summaries so far, as the function that summarises a node sees them.
pub(super) struct Summaries<S> {
    nodes: Vec<Node<S>>,
    /// The nodes that the current one has asked for.
    asked: Vec<usize>,
}

#[derive(Default)]
struct Node<S> {
    summary: S,
    is_started: bool,
    /// Its position in the order in which the nodes were first summarised.
    rank: Option<usize>,
    dependents: Vec<usize>,
}

impl<S: Summary> Summaries<S> {
    /// The summary of a callee. The caller is summarised again if that changes.
    pub(super) fn get(&mut self, node: usize) -> &S {
        self.asked.push(node);
        &self.node(node).summary
    }

    /// Whether the current node has asked for a callee that has no summary yet. Its own summary
    /// will then be thrown away, so it need not be finished.
    pub(super) fn is_waiting(&self) -> bool {
        self.asked.iter().any(|&callee| !self.nodes[callee].is_started)
    }

    fn node(&mut self, node: usize) -> &mut Node<S> {
        if node >= self.nodes.len() {
            self.nodes.resize_with(node + 1, Node::default);
        }
        &mut self.nodes[node]
    }
}

/// The summaries of the roots and of all that they lead to, by the numbers of the nodes.
pub(super) fn solve<S: Summary>(
    roots: impl IntoIterator<Item = usize>,
    mut summarise: impl FnMut(usize, &mut Summaries<S>) -> S,
) -> Vec<S> {
    let mut all = Summaries::<S> { nodes: Vec::new(), asked: Vec::new() };
    let mut stack: Vec<usize> = roots.into_iter().collect();
    // The nodes whose callees have changed, each after its rank. Low ranks are callees.
    let mut stale = BTreeSet::<(usize, usize)>::new();
    let mut ranked = 0;
    while let Some(node) = stack.pop().or_else(|| stale.first().map(|&(_, node)| node)) {
        if all.node(node).rank.is_some_and(|rank| !stale.contains(&(rank, node))) {
            continue;
        }
        all.node(node).is_started = true;
        let summary = summarise(node, &mut all);
        let mut callees = std::mem::take(&mut all.asked);
        callees.sort_unstable();
        callees.dedup();
        if callees.iter().any(|&callee| !all.nodes[callee].is_started) {
            stack.push(node);
            stack.extend(callees.iter().filter(|&&callee| !all.nodes[callee].is_started));
            continue;
        }
        let rank = *all.nodes[node].rank.get_or_insert(ranked);
        ranked += 1;
        stale.remove(&(rank, node));
        callees.iter().for_each(|&callee| all.nodes[callee].dependents.push(node));
        if all.nodes[node].summary.absorb(summary) {
            // Each of them asks again when it is summarised again.
            let dependents = std::mem::take(&mut all.nodes[node].dependents);
            stale.extend(dependents.into_iter().filter_map(|it| Some((all.nodes[it].rank?, it))));
        }
    }
    all.nodes.into_iter().map(|node| node.summary).collect()
}

#[cfg(test)]
mod tests {
    use super::{Summary, solve};

    impl Summary for u128 {
        fn absorb(&mut self, other: Self) -> bool {
            let is_new = other & !*self != 0;
            *self |= other;
            is_new
        }
    }

    #[test]
    fn each_node_learns_all_that_it_leads_to() {
        let callees: [&[usize]; 5] = [&[1, 3], &[2], &[1, 4], &[3], &[]];
        let reached = solve([0], |node, summaries| {
            callees[node].iter().fold(1_u128 << node, |all, &callee| all | *summaries.get(callee))
        });
        assert_eq!(reached, [0b11111, 0b10110, 0b10110, 0b01000, 0b10000]);
    }

    #[test]
    fn a_hub_is_not_summarised_once_for_each_callee_that_calls_it_back() {
        let mut visits = 0;
        solve([0], |node, summaries| {
            visits += usize::from(node == 0);
            let callees = if node == 0 { 1..100 } else { 0..1 };
            callees.fold(1_u128 << node, |all, callee| all | *summaries.get(callee))
        });
        assert!(visits <= 3, "{visits} visits");
    }
}
