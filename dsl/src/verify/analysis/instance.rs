//! A body as it runs with some of its arguments known.
//!
//! A helper such as `visit(object, /* mark */ false)` writes only for some callers, and one such as
//! `each(list, callback)` calls what it is given. So a function is analysed once for each set of
//! constants that decide a branch or a callee in it.

use std::cmp::Ordering;

use super::fixed_point::{Summary, solve};
use crate::module::{
    BlockId, Body, Cast, Instruction, Opcode, Operand, Operator, Predicate, Shape, ValueId,
};
use crate::verify::program::{Definition, Entity, Function, FunctionId, Graph, Program};

/// What is known of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Given {
    /// Only what its type says. An integer may be a number or an address.
    Anything,
    /// The table says that it holds no pointer.
    Number,
    /// The table says that it holds pointers, though its type may be an integer.
    Pointers,
    Constant(Known),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Known {
    /// Null counts as 0.
    Integer(u64),
    Function(FunctionId),
}

pub(super) struct Instance<'p> {
    pub(super) program: &'p Program<'p>,
    pub(super) id: FunctionId,
    pub(super) function: &'p Function<'p>,
    pub(super) definition: &'p Definition,
    pub(super) body: &'p Body,
    pub(super) given: Vec<Given>,
    known: Vec<Option<Known>>,
    /// It has only the edges that these arguments can take.
    pub(super) graph: Graph,
}

impl<'p> Instance<'p> {
    pub(super) fn new(program: &'p Program<'p>, id: FunctionId, given: Vec<Given>) -> Option<Self> {
        let (function, definition) = (&program[id], program[id].readable()?);
        let body = &definition.body;
        let (known, graph) = (vec![None; body.instructions.len()], Graph::new(1, []));
        let mut instance = Self { program, id, function, definition, body, given, known, graph };
        instance.graph = Graph::new(body.blocks.len(), instance.fold_constants());
        Some(instance)
    }

    /// Works out what it can of each block that is reached, and gives the edges between those.
    fn fold_constants(&mut self) -> Vec<(BlockId, BlockId)> {
        let (mut edges, mut pending) = (Vec::new(), vec![BlockId::ENTRY]);
        let mut is_seen = vec![false; self.body.blocks.len()];
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut is_seen[block.index()], true) {
                continue;
            }
            for &value in &self.body[block] {
                self.known[value.index()] = self.fold(value);
            }
            for &next in self.taken(self.body.terminator(block)) {
                edges.push((block, next));
                pending.push(next);
            }
        }
        edges
    }

    pub(super) fn known(&self, operand: Operand) -> Option<Known> {
        match operand {
            Operand::Value(value) => self.known[value.index()],
            Operand::Integer(number) => Some(Known::Integer(number)),
            Operand::Null => Some(Known::Integer(0)),
            Operand::Symbol(symbol) => match self.program.entity(self.function, symbol) {
                // One that is only declared may be weak, and then null.
                Entity::Function(id) => self.program[id].definition().map(|_| Known::Function(id)),
                _ => None,
            },
            Operand::Undefined | Operand::Constant(_) => None,
        }
    }

    /// The definition that a call names, or that these arguments give it.
    pub(super) fn callee(&self, call: &Instruction) -> Option<FunctionId> {
        if let Known::Function(id) = self.known(*call.operands.first()?)? { Some(id) } else { None }
    }

    fn integer(&self, operand: Operand) -> Option<u64> {
        if let Known::Integer(number) = self.known(operand)? { Some(number) } else { None }
    }

    fn fold(&self, value: ValueId) -> Option<Known> {
        let Instruction { opcode, operands, shape, .. } = &self.body[value];
        let number = match (opcode, &operands[..]) {
            (Opcode::Parameter { .. }, _) => match self.given[value.index()] {
                Given::Constant(known) => return Some(known),
                _ => return None,
            },
            (Opcode::Copy, &[operand]) => return self.known(operand),
            (Opcode::Cast(Cast::Resize), &[operand]) => self.integer(operand)?,
            (Opcode::Arithmetic { operator, .. }, &[left, right]) => {
                calculate(*operator, self.integer(left)?, self.integer(right)?)?
            }
            (Opcode::Compare(predicate), &[left, right]) => {
                let holds = compare(*predicate, *shape, self.known(left)?, self.known(right)?)?;
                return Some(Known::Integer(holds.into()));
            }
            _ => return None,
        };
        matches!(shape, Shape::Integer(..=64)).then(|| Known::Integer(shape.truncate(number)))
    }

    /// The successors that a terminator can go on to.
    fn taken(&self, terminator: &'p Instruction) -> &'p [BlockId] {
        let decider = terminator.operands.first().and_then(|&it| self.integer(it));
        let is_number = |case: &Operand| matches!(case, Operand::Integer(_));
        let position = match (&terminator.opcode, decider) {
            (Opcode::Branch, Some(condition)) => usize::from(condition == 0),
            (Opcode::Switch, Some(number)) if terminator.operands[1..].iter().all(is_number) => {
                let is_case = |case: &Operand| *case == Operand::Integer(number);
                terminator.operands[1..].iter().position(is_case).map_or(0, |case| case + 1)
            }
            _ => return &terminator.blocks,
        };
        &terminator.blocks[position..=position]
    }

    /// The instructions of the blocks that are reached, in the order of those.
    pub(super) fn instructions(&self) -> impl Iterator<Item = (ValueId, &'p Instruction)> {
        let (body, blocks) = (self.body, self.graph.order.iter());
        blocks.flat_map(move |&block| &body[block]).map(move |&value| (value, &body[value]))
    }

    /// The values that a `phi` or a `select` can choose, each with its position among the operands.
    pub(super) fn choices(
        &self,
        chooser: &'p Instruction,
    ) -> impl Iterator<Item = (usize, Operand)> {
        let is_possible = move |&(position, _): &(usize, Operand)| match chooser.opcode {
            Opcode::Phi => self.graph.has_edge(chooser.blocks[position], chooser.block),
            _ => match self.integer(chooser.operands[0]) {
                Some(condition) => position == if condition == 0 { 2 } else { 1 },
                None => position > 0,
            },
        };
        chooser.operands.iter().copied().enumerate().filter(is_possible)
    }
}

fn calculate(operator: Operator, left: u64, right: u64) -> Option<u64> {
    match operator {
        Operator::Add => Some(left.wrapping_add(right)),
        Operator::Subtract => Some(left.wrapping_sub(right)),
        Operator::And => Some(left & right),
        Operator::Or => Some(left | right),
        Operator::Xor => Some(left ^ right),
        Operator::Other => None,
    }
}

fn compare(predicate: Predicate, shape: Shape, left: Known, right: Known) -> Option<bool> {
    let order = match (left, right, predicate, shape) {
        (Known::Function(_), Known::Integer(0), Predicate::Equal | Predicate::NotEqual, _) => {
            Ordering::Greater
        }
        (Known::Integer(left), Known::Integer(right), ..) => match (predicate, shape) {
            (Predicate::Order { is_signed: true, .. }, Shape::Integer(bits @ 1..=64)) => {
                (left << (64 - bits)).cast_signed().cmp(&(right << (64 - bits)).cast_signed())
            }
            _ => left.cmp(&right),
        },
        _ => return None,
    };
    match predicate {
        Predicate::Equal => Some(order.is_eq()),
        Predicate::NotEqual => Some(order.is_ne()),
        Predicate::Order { wanted, or_equal, .. } => {
            Some(order == wanted || (or_equal && order.is_eq()))
        }
        Predicate::Float => None,
    }
}

/// A set of a function's first 64 parameters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parameters(u64);

impl Parameters {
    fn only(index: usize) -> Option<Self> {
        1_u64.checked_shl(index.try_into().ok()?).map(Self)
    }

    pub(crate) fn contains(self, index: usize) -> bool {
        Self::only(index).is_some_and(|one| self.0 & one.0 != 0)
    }
}

impl FromIterator<usize> for Parameters {
    fn from_iter<T: IntoIterator<Item = usize>>(indices: T) -> Self {
        Self(indices.into_iter().filter_map(Self::only).fold(0, |all, one| all | one.0))
    }
}

impl Summary for Parameters {
    fn absorb(&mut self, other: Self) -> bool {
        let before = self.0;
        self.0 |= other.0;
        self.0 != before
    }
}

/// For each function, the parameters that decide a branch or a callee, there or further down.
pub(super) fn decisive_parameters(program: &Program<'_>) -> Vec<Parameters> {
    solve(0..program.functions.len(), |node, summaries| {
        let function = &program.functions[node];
        let mut decisive = Parameters::default();
        let Some(Definition { body, .. }) = function.readable() else { return decisive };
        let inputs = foldable_inputs(body);
        let mut decides = |operand: Operand| {
            decisive.absorb(operand.value().and_then(|it| inputs[it.index()]).unwrap_or_default());
        };
        for Instruction { opcode, operands, .. } in &body.instructions {
            match (opcode, &operands[..]) {
                (Opcode::Call(_), &[Operand::Symbol(symbol), ref arguments @ ..]) => {
                    if let Entity::Function(callee) = program.entity(function, symbol) {
                        let theirs: Parameters = *summaries.get(callee.0 as usize);
                        let passed =
                            arguments.iter().enumerate().filter(|it| theirs.contains(it.0));
                        passed.for_each(|(_, &argument)| decides(argument));
                    }
                }
                (Opcode::Branch | Opcode::Switch | Opcode::Select | Opcode::Call(_), _) => {
                    decides(operands[0]);
                }
                _ => {}
            }
        }
        decisive
    })
}

/// For each value that depends on constants and parameters alone, those parameters.
fn foldable_inputs(body: &Body) -> Vec<Option<Parameters>> {
    let mut inputs = vec![None; body.instructions.len()];
    for (value, instruction) in body.values() {
        inputs[value.index()] = match instruction.opcode {
            Opcode::Parameter { .. } => Parameters::only(value.index()),
            Opcode::Copy | Opcode::Cast(_) | Opcode::Arithmetic { .. } | Opcode::Compare(_) => {
                let mut values = instruction.operands.iter().filter_map(|it| it.value());
                values.try_fold(Parameters::default(), |all, value| {
                    inputs[value.index()].map(|it: Parameters| Parameters(all.0 | it.0))
                })
            }
            _ => None,
        };
    }
    inputs
}
