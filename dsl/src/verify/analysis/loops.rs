//! Recognises loops that must end, because each round steps a counter and tests it.

use rustc_hash::FxHashSet;

use super::instance::Instance;
use crate::module::{BlockId, Instruction, Opcode, Operand, Operator, Predicate, Shape, ValueId};

/// A header with more predecessors is that of an interpreter or the like. Looking at its loop once
/// for each of them would take quadratic time.
const MOST_WAYS_IN: usize = 16;

/// Whether the loop that an edge closes has a counter that bounds its iterations.
pub(super) fn is_counted(instance: &Instance<'_>, latch: BlockId, header: BlockId) -> bool {
    if instance.graph.predecessors(header).nth(MOST_WAYS_IN).is_some() {
        return false;
    }
    let Some(blocks) = blocks_of(instance, header) else { return false };
    let this = Loop { instance, header, blocks };
    // These run in every round that takes the edge.
    let each_round = instance.graph.dominators(latch).take_while(|it| this.blocks.contains(it));
    each_round.into_iter().any(|block| this.tests_counter(instance.body.terminator(block)))
}

/// The blocks of a loop, unless it has another entrance than its header.
fn blocks_of(instance: &Instance<'_>, header: BlockId) -> Option<FxHashSet<BlockId>> {
    let graph = &instance.graph;
    let mut blocks = FxHashSet::from_iter([header]);
    let mut pending: Vec<_> =
        graph.predecessors(header).filter(|&from| graph.leads_back(from, header)).collect();
    while let Some(block) = pending.pop() {
        if blocks.insert(block) {
            graph.leads_back(block, header).then_some(())?;
            pending.extend(graph.predecessors(block));
        }
    }
    Some(blocks)
}

struct Loop<'a> {
    instance: &'a Instance<'a>,
    header: BlockId,
    blocks: FxHashSet<BlockId>,
}

enum Step {
    /// It would be undefined for the counter to wrap around.
    Bounded,
    /// The step is odd, so the counter takes every value in turn.
    Exhaustive,
}

impl Loop<'_> {
    fn tests_counter(&self, branch: &Instruction) -> bool {
        let body = self.instance.body;
        let test = branch.operands.first().and_then(|&condition| body.definition(condition));
        let (
            Opcode::Branch,
            Some(Instruction { opcode: Opcode::Compare(predicate), operands, .. }),
        ) = (&branch.opcode, test)
        else {
            return false;
        };
        let leaves = |side: usize| !self.blocks.contains(&branch.blocks[side]);
        let leaves_when_equal = match predicate {
            Predicate::Equal => leaves(0),
            Predicate::NotEqual => leaves(1),
            _ => false,
        };
        let is_fixed = |it| body.definition(it).is_none_or(|it| !self.blocks.contains(&it.block));
        [(operands[0], operands[1]), (operands[1], operands[0])].into_iter().any(
            |(counter, bound)| match self.step_of(counter) {
                Some(Step::Bounded) => leaves(0) || leaves(1),
                Some(Step::Exhaustive) => leaves_when_equal && is_fixed(bound),
                None => false,
            },
        )
    }

    /// How a counter moves, given its value before or after its step.
    fn step_of(&self, counter: Operand) -> Option<Step> {
        let first = self.instance.body.definition(counter)?;
        let phi = if first.opcode == Opcode::Phi { counter } else { *first.operands.first()? };
        let next =
            self.next_value(phi.value()?).filter(|&next| counter == phi || counter == next)?;
        let next = self.instance.body.definition(next)?;
        let &[from, Operand::Integer(step @ 1..)] = &next.operands[..] else { return None };
        match next.opcode {
            _ if from != phi => None,
            // An aggregate may have no size.
            Opcode::Offset { element, is_inbounds: true } if element != Shape::Aggregate => {
                Some(Step::Bounded)
            }
            Opcode::Arithmetic { operator: Operator::Add | Operator::Subtract, may_wrap } => {
                if may_wrap {
                    (step % 2 == 1).then_some(Step::Exhaustive)
                } else {
                    Some(Step::Bounded)
                }
            }
            _ => None,
        }
    }

    /// What a `phi` of the header is in the next round, if every edge back agrees on that.
    fn next_value(&self, phi: ValueId) -> Option<Operand> {
        let phi = &self.instance.body[phi];
        (phi.opcode == Opcode::Phi && phi.block == self.header).then_some(())?;
        let incoming = phi.operands.iter().zip(&phi.blocks);
        let mut inside = incoming.filter(|(_, from)| self.blocks.contains(from)).map(|it| *it.0);
        inside.next().filter(|&first| inside.all(|other| other == first))
    }
}
