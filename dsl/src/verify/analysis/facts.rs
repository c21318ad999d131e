//! What is known of the whole program before effects are collected: the call graph, where pointers
//! go, and how each call can end.

use rustc_hash::FxHashSet;

use super::Assumptions;
use super::cycles::Cycles;
use super::fixed_point::{Summaries, solve};
use super::instance::Given;
use super::marks::Marks;
use super::nodes::{Node, Nodes};
use super::origin::{Origin, Root};
use super::ownership::Ownership;
use super::paths::Paths;
use super::pointers::{Callee, Pointers};
use super::summary::{Exits, Flows, NodeId};
use crate::module::{Call, Instruction, Opcode};
use crate::verify::program::{FunctionId, Program};

pub(super) struct Facts<'p> {
    pub(super) program: &'p Program<'p>,
    pub(super) marks: Marks<'p>,
    pub(super) nodes: Vec<Node<'p>>,
    /// For each node that has a body.
    pub(super) pointers: Vec<Option<Pointers<'p>>>,
    pub(super) ownership: Ownership<'p>,
    pub(super) cycles: Cycles,
    /// The functions whose cycles are followed all the way round, for a witness.
    pub(super) traced: FxHashSet<FunctionId>,
}

impl<'p> Facts<'p> {
    /// Follows the pointers in every function, since any of them may store one in a global. It
    /// gives the node of each entry too.
    pub(super) fn new(
        program: &'p Program<'p>,
        assumptions: &Assumptions,
        entries: Vec<(FunctionId, Vec<Given>)>,
    ) -> (Self, Vec<NodeId>) {
        let marks = Marks::new(program, &assumptions.trusted, &assumptions.watched);
        let mut nodes = Nodes::new(program);
        let is_entry: FxHashSet<FunctionId> = entries.iter().map(|entry| entry.0).collect();
        let entries: Vec<_> =
            entries.into_iter().map(|(id, given)| nodes.entry(id, given)).collect();
        for id in program.function_ids().filter(|id| !is_entry.contains(id)) {
            if let Some(definition) = program[id].readable() {
                nodes.entry(id, vec![Given::Anything; definition.body.parameters]);
            }
        }
        let pointers = follow_pointers(&mut nodes, &marks, assumptions.pointer_bits);
        let (nodes, bodies) = (nodes.all, || pointers.iter().flatten());
        let ownership = Ownership::new(program, &assumptions.variables, bodies());
        let calls = bodies().flat_map(|caller| {
            let callees = caller.edges().map(|(_, edge)| &nodes[edge.callee.0]);
            let callees = callees.filter(|callee| !marks.trusts(callee.function()));
            callees.filter_map(|callee| Some((caller.instance.id, callee.function()?)))
        });
        let cycles = Cycles::new(program.functions.len(), calls);
        let traced = cycles.few_on_each(&assumptions.traced).collect();
        (Self { program, marks, nodes, pointers, ownership, cycles, traced }, entries)
    }

    pub(super) fn is_trusted(&self, node: NodeId) -> bool {
        self.marks.trusts(self.nodes[node.0].function())
    }

    /// Whether a function calls `setjmp` or its kin.
    pub(super) fn returns_twice(&self, caller: &Pointers<'_>) -> bool {
        let mut callees = caller.edges().map(|(_, edge)| &self.nodes[edge.callee.0]);
        callees.any(|callee| matches!(callee, Node::Outside(outside) if outside.returns_twice))
    }

    /// The paths of each node with a body that the entries lead to.
    pub(super) fn paths(&self, entries: &[NodeId]) -> Vec<Option<Paths<'p>>> {
        let mut all: Vec<Option<Paths<'p>>> = self.nodes.iter().map(|_| None).collect();
        solve(entries.iter().map(|entry| entry.0), |node, summaries| {
            match (&self.nodes[node], &self.pointers[node]) {
                (_, Some(pointers)) => all[node].insert(self.paths_of(pointers, summaries)).exits(),
                (Node::Outside(outside), None) => outside.exits,
                (Node::Body(_), None) => unreachable!("the pointers of each body were followed"),
            }
        });
        all
    }

    fn paths_of(&self, pointers: &Pointers<'p>, summaries: &mut Summaries<Exits>) -> Paths<'p> {
        let instance = &pointers.instance;
        let mut own = vec![Exits::RETURNS; instance.body.instructions.len()];
        pointers.edges().for_each(|(call, _)| own[call.index()] = Exits::empty());
        for (call, edge) in pointers.edges() {
            let exits = *summaries.get(edge.callee.0);
            let is_trusted = self.is_trusted(edge.callee)
                || self.marks.inlined(instance.function, &instance.body[call]).is_trusted;
            own[call.index()] |= match is_trusted {
                true if exits.contains(Exits::RETURN) => Exits::RETURNS,
                true => Exits::empty(),
                false => exits,
            };
        }
        Paths::new(instance.clone(), own)
    }
}

/// Analyses each node, and adds the nodes that their calls lead to.
fn follow_pointers<'p>(
    nodes: &mut Nodes<'p>,
    marks: &Marks<'_>,
    pointer_bits: u32,
) -> Vec<Option<Pointers<'p>>> {
    let mut all = Vec::new();
    solve(0..nodes.all.len(), |node, summaries: &mut Summaries<Flows>| {
        let instance = match nodes.all[node].clone() {
            Node::Body(instance) => instance,
            Node::Outside(outside) => return outside.flows.clone(),
        };
        for (_, instruction) in instance.instructions() {
            if let (Opcode::Call(call), Some(callee)) =
                (&instruction.opcode, instance.callee(instruction))
            {
                summaries.get(nodes.callee(&instance, instruction, call, Some(callee)).0);
            }
        }
        if summaries.is_waiting() {
            return Flows::default();
        }
        let mut resolve = |instruction: &Instruction, call: &Call, to: Option<FunctionId>| {
            let node = nodes.callee(&instance, instruction, call, to);
            let mut flows = summaries.get(node.0).clone();
            let mut named = match &nodes.all[node.0] {
                Node::Body(callee) => callee.body.parameters,
                Node::Outside(outside) => outside.named,
            };
            // What a trusted callee returns or fills in is still used.
            if marks.trusts(to) {
                flows.stored.shift_remove(&Origin::from(Root::Unknown));
                named = usize::MAX;
            }
            Callee { node, flows, named }
        };
        let pointers = Pointers::of(instance.clone(), pointer_bits, &mut resolve);
        all.resize_with(nodes.all.len(), || None);
        all[node].insert(pointers).flows()
    });
    all.resize_with(nodes.all.len(), || None);
    all
}
