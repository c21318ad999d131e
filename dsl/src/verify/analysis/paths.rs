//! Which instructions of a function can run, and how the call can end after each.

use std::rc::Rc;

use super::instance::Instance;
use super::origin::Certainty;
use super::summary::{Exit, Exits};
use crate::module::{BlockId, Catches, Instruction, Opcode, Transfer, ValueId};
use crate::verify::program::Graph;

pub(super) struct Paths<'p> {
    instance: Rc<Instance<'p>>,
    /// For each instruction, how it can end. All but calls simply return.
    own: Vec<Exits>,
    /// For each block, how control gets there: as after a return, or with an exception.
    arrivals: Vec<Exits>,
    /// For each block, whether it is sure to be reachable, whatever unknown code does and whatever
    /// type an exception has.
    is_sure: Vec<bool>,
    /// For each block, whether it can run with no exception on its way: none was thrown, or a pad
    /// that takes all of them has stopped it.
    is_past_handling: Vec<bool>,
    /// For each instruction that can run, how the call can end once the instruction has returned.
    after: Vec<Option<Exits>>,
    /// For each block, how the call can end from its start.
    from: Vec<Exits>,
    /// The ways of unwinding that can leave the function.
    escaping: Exits,
}

impl<'p> Paths<'p> {
    pub(super) fn new(instance: Rc<Instance<'p>>, own: Vec<Exits>) -> Self {
        let blocks = instance.body.blocks.len();
        // The front end knows that unknown code does not unwind through a `nounwind` function. A
        // `resume` shows that it expected otherwise.
        let has_resume = instance.instructions().any(|(_, it)| it.opcode == Opcode::Resume);
        let is_nounwind = instance.definition.is_nounwind && !has_resume;
        let mut paths = Self {
            after: vec![None; own.len()],
            own,
            arrivals: vec![Exits::empty(); blocks],
            is_sure: vec![false; blocks],
            is_past_handling: vec![false; blocks],
            from: vec![Exits::empty(); blocks],
            escaping: if is_nounwind { Exits::THROW } else { Exits::UNWINDS },
            instance,
        };
        paths.go_forward();
        paths.go_past_handlers();
        paths.go_backward();
        paths
    }

    fn go_forward(&mut self) {
        let instance = self.instance.clone();
        let mut pending = vec![(BlockId::ENTRY, Exits::RETURN, true)];
        while let Some((block, arrival, is_sure)) = pending.pop() {
            let index = block.index();
            if self.arrivals[index].contains(arrival) && self.is_sure[index] >= is_sure {
                continue;
            }
            self.arrivals[index] |= arrival;
            self.is_sure[index] |= is_sure;
            for &value in &instance.body[block] {
                self.after[value.index()] = Some(Exits::empty());
                let (instruction, own) = (&instance.body[value], self.own[value.index()]);
                if let Some(pad) = pad_of(instruction) {
                    let is_sure = own.contains(Exits::THROW) && self.catches(pad) != Catches::Some;
                    pending.push((pad, own & Exits::UNWINDS, self.is_sure[index] && is_sure));
                }
                if !own.contains(Exits::RETURN) {
                    break;
                }
                let next = self.next_blocks(instruction);
                pending.extend(next.map(|next| (next, self.arrivals[index], self.is_sure[index])));
            }
        }
    }

    fn go_past_handlers(&mut self) {
        let instance = self.instance.clone();
        let stops_all = |block: &BlockId| self.catches(*block) == Catches::All;
        let mut pending: Vec<_> = instance.graph.order.iter().copied().filter(stops_all).collect();
        pending.push(BlockId::ENTRY);
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut self.is_past_handling[block.index()], true) {
                pending.extend(self.next_blocks(instance.body.terminator(block)));
            }
        }
    }

    fn go_backward(&mut self) {
        let instance = self.instance.clone();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &block in instance.graph.order.iter().rev() {
                let mut exits = self.leaving(instance.body.terminator(block));
                for &value in instance.body[block].iter().rev() {
                    let Some(after) = &mut self.after[value.index()] else { continue };
                    *after = exits;
                    exits = self.before(value);
                }
                has_changed |= std::mem::replace(&mut self.from[block.index()], exits) != exits;
            }
        }
    }

    /// The blocks that follow a terminator, unless it unwinds.
    fn next_blocks(&self, instruction: &Instruction) -> impl Iterator<Item = BlockId> {
        let all =
            instruction.is_terminator().then(|| self.instance.graph.successors(instruction.block));
        all.into_iter().flatten().filter(|&next| Some(next) != pad_of(instruction))
    }

    /// How the call can end after a terminator.
    fn leaving(&self, terminator: &Instruction) -> Exits {
        let here = match terminator.opcode {
            Opcode::Return => Exits::RETURNS,
            // With no exception on its way, a `resume` starts one.
            Opcode::Resume => match self.arrivals[terminator.block.index()] {
                arrival if arrival.contains(Exits::RETURN) => {
                    arrival & Exits::UNWINDS | Exits::THROW
                }
                arrival => arrival,
            },
            _ => Exits::empty(),
        };
        self.next_blocks(terminator).fold(here, |all, next| all | self.from[next.index()])
    }

    /// How the call can end from the start of an instruction.
    pub(super) fn before(&self, value: ValueId) -> Exits {
        let own = self.own[value.index()];
        let mut exits = own.each().fold(Exits::empty(), |all, exit| all | self.after(value, exit));
        if !own.contains(Exits::KNOWN_RETURN) && !own.contains(Exits::THROW) {
            exits.remove(Exits::KNOWN_RETURN);
        }
        exits
    }

    /// How the call can end after an instruction has ended in one way.
    pub(super) fn after(&self, value: ValueId, exit: Exit) -> Exits {
        let unwinding = match exit {
            Exit::Return => return self.after[value.index()].unwrap_or_default(),
            Exit::Never => return Exits::empty(),
            Exit::Throw => Exits::THROW,
            Exit::Unwind => Exits::UNWIND & self.escaping,
        };
        match pad_of(&self.instance.body[value]) {
            // An exception of another type passes the pad by.
            Some(pad) if self.catches(pad) == Catches::Some => self.from[pad.index()] | unwinding,
            Some(pad) => self.from[pad.index()],
            None => unwinding,
        }
    }

    pub(super) fn exits(&self) -> Exits {
        self.from[BlockId::ENTRY.index()]
    }

    pub(super) fn can_run(&self, value: ValueId) -> bool {
        self.after[value.index()].is_some()
    }

    /// Whether a `resume` may do more than carry on after a clean-up.
    pub(super) fn may_start_unwinding(&self, resume: ValueId) -> bool {
        self.is_past_handling[self.instance.body[resume].block.index()]
    }

    /// Which exceptions of a call stop in this function.
    pub(super) fn catches_of(&self, call: &Instruction) -> Catches {
        pad_of(call).map_or(Catches::Nothing, |pad| self.catches(pad))
    }

    fn catches(&self, pad: BlockId) -> Catches {
        let body = self.instance.body;
        match body[pad].iter().map(|&value| &body[value].opcode).find(|it| **it != Opcode::Phi) {
            Some(Opcode::Pad(catches)) => *catches,
            _ => Catches::Some,
        }
    }

    /// For each block, how certain it is to run. Every call that returns runs the `Always` ones.
    pub(super) fn certainties(&self) -> Vec<Certainty> {
        let of_block = |&is_sure: &bool| if is_sure { Certainty::Sure } else { Certainty::Maybe };
        let mut certainties: Vec<Certainty> = self.is_sure.iter().map(of_block).collect();
        let Instance { graph, body, .. } = &*self.instance;
        let end = BlockId(body.blocks.len() as u32);
        let returning =
            graph.order.iter().filter(|it| self.from[it.index()].contains(Exits::RETURN));
        let edges = returning.flat_map(|&block| {
            let last = (body.terminator(block).opcode == Opcode::Return).then_some(end);
            graph.successors(block).chain(last).map(move |next| (block, next))
        });
        for block in Graph::new(end.index() + 1, edges).dominators(end).skip(1) {
            if self.is_sure[block.index()] {
                certainties[block.index()] = Certainty::Always;
            }
        }
        certainties
    }
}

/// Where an `invoke` unwinds to.
fn pad_of(instruction: &Instruction) -> Option<BlockId> {
    match &instruction.opcode {
        Opcode::Call(call) if call.transfer == Transfer::Invoke => Some(instruction.blocks[1]),
        _ => None,
    }
}
