//! Turns stack slots that are only loaded and stored into values, as LLVM's `mem2reg` does. An
//! unoptimised body keeps every variable in such a slot.

use rustc_hash::FxHashMap;

use super::Graph;
use crate::module::{BlockId, Body, Instruction, Opcode, Operand, Ordering, Shape, ValueId};

/// The body without the loads and stores of such slots.
pub(super) fn promote(mut body: Body) -> Body {
    let slots = if body.unknown.is_none() { plain_slots(&body) } else { Vec::new() };
    if slots.iter().all(Option::is_none) {
        return body;
    }
    let blocks = (0..body.blocks.len() as u32).map(BlockId);
    let edges =
        blocks.flat_map(|from| body.terminator(from).blocks.iter().map(move |&to| (from, to)));
    let graph = Graph::new(body.blocks.len(), edges);
    let mut renamer =
        Renamer { graph: &graph, slots, held: FxHashMap::default(), phis: Vec::new() };
    renamer.place_phis(&mut body);
    renamer.rename(&mut body);
    body
}

/// For each instruction that is such a slot, the type that it holds.
fn plain_slots(body: &Body) -> Vec<Option<Shape>> {
    let is_slot = |it: &Instruction| it.opcode == Opcode::Alloca && it.block == BlockId::ENTRY;
    let mut slots: Vec<_> =
        body.instructions.iter().map(|it| is_slot(it).then_some(Shape::Void)).collect();
    for instruction in &body.instructions {
        for (position, operand) in instruction.operands.iter().enumerate() {
            let Some(slot) = operand.value().map(|value| &mut slots[value.index()]) else {
                continue;
            };
            let fits = instruction.shape.has_known_size()
                && slot.is_some_and(|held| held == Shape::Void || held == instruction.shape);
            let is_plain = address_position(instruction) == Some(position);
            *slot = (fits && is_plain).then_some(instruction.shape);
        }
    }
    slots
}

/// Which operand is the address, if this is a plain load or store.
fn address_position(instruction: &Instruction) -> Option<usize> {
    match instruction.opcode {
        Opcode::Load { ordering: Ordering::Plain, .. } => Some(0),
        Opcode::Store(Ordering::Plain) => Some(1),
        _ => None,
    }
}

struct Renamer<'g> {
    graph: &'g Graph,
    slots: Vec<Option<Shape>>,
    /// What a slot holds at the end of a block, or so far in the block that is being renamed.
    held: FxHashMap<(ValueId, BlockId), Operand>,
    /// Each new `phi`, with its slot.
    phis: Vec<(ValueId, ValueId)>,
}

impl Renamer<'_> {
    /// The slot that an instruction loads or stores.
    fn slot_of(&self, instruction: &Instruction) -> Option<ValueId> {
        let address = instruction.operands[address_position(instruction)?].value()?;
        self.slots.get(address.index())?.map(|_| address)
    }

    /// Puts a `phi` wherever two stores to a slot can meet.
    fn place_phis(&mut self, body: &mut Body) {
        let frontiers = self.frontiers(body.blocks.len());
        let stores = body.instructions.iter().filter(|it| matches!(it.opcode, Opcode::Store(_)));
        let mut pending: Vec<_> =
            stores.filter_map(|it| Some((self.slot_of(it)?, it.block))).collect();
        while let Some((slot, stored_in)) = pending.pop() {
            for &block in &frontiers[stored_in.index()] {
                if self.held.contains_key(&(slot, block)) {
                    continue;
                }
                let phi = ValueId(body.instructions.len() as u32);
                let shape = self.slots[slot.index()].unwrap_or(Shape::Void);
                body.instructions
                    .push(Instruction { block, ..Instruction::new(Opcode::Phi, shape) });
                body.blocks[block.index()].insert(0, phi);
                self.held.insert((slot, block), Operand::Value(phi));
                self.phis.push((phi, slot));
                pending.push((slot, block));
            }
        }
    }

    /// For each block, the joins where its dominance ends.
    fn frontiers(&self, blocks: usize) -> Vec<Vec<BlockId>> {
        let mut frontiers = vec![Vec::new(); blocks];
        for &join in &self.graph.order {
            let above = self.graph.dominator(join);
            for predecessor in self.graph.predecessors(join) {
                for block in self.graph.dominators(predecessor) {
                    let frontier: &mut Vec<BlockId> = &mut frontiers[block.index()];
                    if Some(block) == above || frontier.last() == Some(&join) {
                        break;
                    }
                    frontier.push(join);
                }
            }
        }
        frontiers
    }

    /// Replaces each load by what the slot holds there, and drops the loads and the stores.
    fn rename(&mut self, body: &mut Body) {
        let mut loaded = FxHashMap::default();
        let replaced = |loaded: &FxHashMap<ValueId, Operand>, operand: Operand| {
            operand.value().and_then(|value| loaded.get(&value)).copied().unwrap_or(operand)
        };
        for &block in &self.graph.order {
            body.blocks[block.index()].retain(|&value| {
                let instruction = &body.instructions[value.index()];
                let Some(slot) = self.slot_of(instruction) else { return true };
                if let Opcode::Store(_) = instruction.opcode {
                    self.held.insert((slot, block), replaced(&loaded, instruction.operands[0]));
                } else {
                    loaded.insert(value, self.held_in(slot, block));
                }
                false
            });
        }
        for (phi, slot) in std::mem::take(&mut self.phis) {
            let phi = &mut body.instructions[phi.index()];
            phi.blocks = self.graph.predecessors(phi.block).collect();
            phi.operands = phi.blocks.iter().map(|&from| self.held_in(slot, from)).collect();
        }
        for operand in body.instructions.iter_mut().flat_map(|it| &mut it.operands) {
            *operand = replaced(&loaded, *operand);
        }
    }

    fn held_in(&mut self, slot: ValueId, block: BlockId) -> Operand {
        let held = self.graph.dominators(block).find_map(|it| self.held.get(&(slot, it)).copied());
        let held = held.unwrap_or(Operand::Undefined);
        // Later blocks mostly lie below this one, so their search can stop here.
        self.held.insert((slot, block), held);
        held
    }
}
