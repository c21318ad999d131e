//! Follows a returned value back to see which argument it is, and whether it can be null.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::instance::Instance;
use super::origin::Certainty::{self, Maybe, Sure};
use super::paths::Paths;
use super::summary::Returned;
use crate::module::{BlockId, Instruction, Opcode, Operand, Predicate, Shape, ValueId};
use crate::verify::program::Entity;

/// A test for null is looked for in this many blocks above a use, which keeps the work linear.
const FARTHEST_GUARD: usize = 64;

/// Something that may be returned, and the instruction that leaves it in doubt.
pub(super) type Finding = (Returned, Certainty, Option<ValueId>);

/// What the callees of a call may return.
pub(super) type OfCall<'a> = &'a mut dyn FnMut(ValueId) -> Vec<(Returned, Certainty)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Identity,
    Nullness,
}

/// A value on its way to the result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trail {
    question: Question,
    operand: Operand,
    /// The block that it passes through, and the next block if that is known.
    edge: (BlockId, Option<BlockId>),
    is_sure: bool,
}

pub(super) fn returned(
    instance: &Instance<'_>,
    paths: &Paths<'_>,
    ret: &Instruction,
    of_call: OfCall<'_>,
) -> Vec<Finding> {
    let Some(&operand) = ret.operands.first() else { return Vec::new() };
    let trail = |question| Trail { question, operand, edge: (ret.block, None), is_sure: true };
    let mut pending = vec![trail(Question::Identity)];
    pending.extend((ret.shape == Shape::Pointer).then(|| trail(Question::Nullness)));
    let compared =
        instance.instructions().filter(|(_, it)| matches!(it.opcode, Opcode::Compare(_)));
    let compared =
        compared.flat_map(|(_, it)| it.operands.iter().filter_map(|it| it.value())).collect();
    let mut tracer = Tracer { instance, paths, compared, pending, findings: Vec::new() };
    let mut seen = FxHashSet::default();
    while let Some(trail) = tracer.pending.pop() {
        if seen.insert(trail) {
            tracer.follow(trail, of_call);
        }
    }
    tracer.findings
}

struct Tracer<'a> {
    instance: &'a Instance<'a>,
    paths: &'a Paths<'a>,
    compared: BTreeSet<ValueId>,
    pending: Vec<Trail>,
    findings: Vec<Finding>,
}

impl Tracer<'_> {
    fn follow(&mut self, mut trail: Trail, of_call: OfCall<'_>) {
        let Some(value) = trail.operand.value() else { return self.constant(trail) };
        let (instruction, is_nullness) =
            (&self.instance.body[value], trail.question == Question::Nullness);
        if !self.paths.can_run(value) || (is_nullness && self.is_guarded(trail)) {
            return;
        }
        // A test that is not understood may still rule the value out.
        trail.is_sure &= !self.compared.contains(&value);
        match (&instruction.opcode, trail.question) {
            (Opcode::Parameter { .. }, Question::Identity) => {
                self.find(trail, Returned::Argument(value.0), Sure);
            }
            (Opcode::Parameter { .. }, Question::Nullness) => {
                self.find(trail, Returned::NullLike(value.0), Sure);
            }
            (Opcode::Phi | Opcode::Select, _) => self.choices(trail, instruction),
            (Opcode::Call(_), _) => self.call(trail, instruction, of_call(value)),
            (Opcode::Copy, _) => {
                self.pending.push(Trail { operand: instruction.operands[0], ..trail })
            }
            (Opcode::Offset { is_inbounds: true, .. }, Question::Nullness) => {
                self.pending.push(Trail {
                    operand: instruction.operands[0],
                    is_sure: false,
                    ..trail
                });
            }
            (Opcode::Alloca, Question::Nullness) => {}
            (Opcode::Load { notes, .. }, Question::Nullness) if notes.is_never_null => {}
            (_, Question::Nullness) => self.find(trail, Returned::Null, Maybe),
            (Opcode::Offset { element, .. }, Question::Identity) => {
                let is_moved = *element != Shape::Aggregate
                    && matches!(instruction.operands[..], [_, Operand::Integer(1..)]);
                self.find(trail, Returned::Other, if is_moved { Sure } else { Maybe });
            }
            (_, Question::Identity) => self.find(trail, Returned::Other, Maybe),
        }
    }

    fn find(&mut self, trail: Trail, returned: Returned, certainty: Certainty) {
        let certainty = if trail.is_sure { certainty } else { Maybe };
        self.findings.push((
            returned,
            certainty,
            trail.operand.value().filter(|_| certainty < Sure),
        ));
    }

    fn constant(&mut self, trail: Trail) {
        let Instance { program, function, body, .. } = *self.instance;
        // A symbol that is only declared may be weak, and then null.
        let is_defined = |symbol| match program.entity(function, symbol) {
            Entity::Function(id) => program[id].definition().is_some(),
            Entity::Variable(id) => program[id].initialiser.is_some(),
            Entity::Unknown => false,
        };
        let is_cast = |index: u32| body.constants[index as usize].has_cast_number;
        match (trail.question, trail.operand, body.symbols_in(&trail.operand)) {
            (_, Operand::Undefined, _) => {}
            (Question::Identity, ..) => self.find(trail, Returned::Other, Sure),
            (_, Operand::Null, _) => self.find(trail, Returned::Null, Sure),
            (_, Operand::Constant(index), _) if is_cast(index) => {
                self.find(trail, Returned::Null, Maybe)
            }
            (_, _, &[symbol]) if is_defined(symbol) => {}
            _ => self.find(trail, Returned::Null, Maybe),
        }
    }

    fn choices(&mut self, trail: Trail, chooser: &Instruction) {
        // After `if (p == NULL)`, a null is that argument all the same.
        let parameters = self.instance.body.parameters;
        let may_be_equal = trail.question == Question::Identity
            && self.compared.first().is_some_and(|it| it.index() < parameters);
        let trail = Trail { is_sure: trail.is_sure && !may_be_equal, ..trail };
        for (position, operand) in self.instance.choices(chooser) {
            if chooser.opcode == Opcode::Phi {
                let from = chooser.blocks[position];
                if self.instance.body[from].last().is_some_and(|&end| self.paths.can_run(end)) {
                    self.pending.push(Trail {
                        operand,
                        edge: (from, Some(chooser.block)),
                        ..trail
                    });
                }
            } else if trail.question == Question::Identity
                || self.side_where_not_null(chooser.operands[0], operand) != Some(position - 1)
            {
                self.pending.push(Trail { operand, ..trail });
            }
        }
    }

    fn call(&mut self, trail: Trail, call: &Instruction, results: Vec<(Returned, Certainty)>) {
        for (returned, certainty) in results {
            match (returned, trail.question) {
                (Returned::Argument(index), Question::Identity)
                | (Returned::NullLike(index), Question::Nullness) => {
                    let is_sure = trail.is_sure && certainty >= Sure;
                    let argument = call.operands.get(index as usize + 1);
                    self.pending.extend(argument.map(|&operand| Trail {
                        operand,
                        is_sure,
                        ..trail
                    }));
                }
                (Returned::Other, Question::Identity) | (Returned::Null, Question::Nullness) => {
                    self.find(trail, returned, certainty.min(Sure));
                }
                _ => {}
            }
        }
    }

    /// Whether every path along the trail has found that its value is not null.
    fn is_guarded(&self, Trail { operand, edge: (block, next), .. }: Trail) -> bool {
        let graph = &self.instance.graph;
        let only_way_in = |to: BlockId| {
            let mut predecessors = graph.predecessors(to);
            predecessors.next().filter(|_| predecessors.next().is_none()).map(|from| (from, to))
        };
        let edges = graph.dominators(block).take(FARTHEST_GUARD).filter_map(only_way_in);
        next.map(|next| (block, next)).into_iter().chain(edges).any(|(from, to)| {
            let branch = self.instance.body.terminator(from);
            branch.opcode == Opcode::Branch
                && self
                    .side_where_not_null(branch.operands[0], operand)
                    .is_some_and(|side| branch.blocks[side] == to && branch.blocks[1 - side] != to)
        })
    }

    /// If a condition tests a pointer for null, the successor on which it is not null. The first,
    /// 0, is the one for true.
    fn side_where_not_null(&self, condition: Operand, pointer: Operand) -> Option<usize> {
        let test = self.instance.body.definition(condition)?;
        let is_about_it = [[pointer, Operand::Null], [Operand::Null, pointer]];
        match test.opcode {
            _ if !is_about_it.iter().any(|pair| test.operands[..] == *pair) => None,
            Opcode::Compare(Predicate::NotEqual) => Some(0),
            Opcode::Compare(Predicate::Equal) => Some(1),
            _ => None,
        }
    }
}
