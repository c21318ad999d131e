//! The nodes of the call graph, and which one a call leads to.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::instance::{Given, Instance, Parameters, decisive_parameters};
use super::outside::{Obstacle, Outside};
use super::summary::NodeId;
use crate::module::{Call, Instruction, Shape};
use crate::verify::program::{Code, Definition, FunctionId, Program};

/// A function is analysed for at most this many sets of constant arguments, which keeps the work
/// linear. Further calls use the analysis for unknown arguments.
const MOST_INSTANCES: usize = 16;

#[derive(Clone)]
pub(super) enum Node<'p> {
    Body(Rc<Instance<'p>>),
    Outside(Rc<Outside>),
}

impl Node<'_> {
    pub(super) fn function(&self) -> Option<FunctionId> {
        match self {
            Self::Body(instance) => Some(instance.id),
            Self::Outside(outside) => outside.obstacle.function(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Body(FunctionId, Vec<Given>),
    /// With the arguments and the result of the call.
    Outside(Obstacle, Vec<Shape>, Shape),
}

pub(super) struct Nodes<'p> {
    program: &'p Program<'p>,
    pub(super) all: Vec<Node<'p>>,
    by_key: FxHashMap<Key, NodeId>,
    decisive: Vec<Parameters>,
    /// How many nodes each function has.
    instances: Vec<usize>,
}

impl<'p> Nodes<'p> {
    pub(super) fn new(program: &'p Program<'p>) -> Self {
        let (decisive, instances) =
            (decisive_parameters(program), vec![0; program.functions.len()]);
        Self { program, all: Vec::new(), by_key: FxHashMap::default(), decisive, instances }
    }

    /// The node of a definition that is called from outside the modules.
    pub(super) fn entry(&mut self, function: FunctionId, given: Vec<Given>) -> NodeId {
        self.intern(Key::Body(function, given))
    }

    /// The node that a call leads to. `callee` is `None` if that is not known.
    pub(super) fn callee(
        &mut self,
        caller: &Instance<'_>,
        instruction: &Instruction,
        call: &Call,
        callee: Option<FunctionId>,
    ) -> NodeId {
        let obstacle = match callee.map(|id| (id, &self.program[id].code)) {
            None if call.is_assembly => Obstacle::Assembly(call.may_unwind_from_assembly),
            None => Obstacle::Pointer,
            Some((id, Code::Declared(_))) => Obstacle::Declared(id),
            Some((id, Code::Defined(definition))) if !fits(call, definition) => {
                Obstacle::Mismatch(id)
            }
            Some((id, Code::Defined(definition))) => {
                let arguments = instruction.operands[1..=definition.body.parameters].iter();
                let given = arguments.enumerate().map(|(index, &argument)| {
                    let is_decisive = self.decisive[id.0 as usize].contains(index);
                    let known = caller.known(argument).filter(|_| is_decisive);
                    known.map_or(Given::Anything, Given::Constant)
                });
                return self.instance(id, given.collect());
            }
        };
        self.intern(Key::Outside(obstacle, call.arguments.clone(), instruction.shape))
    }

    fn instance(&mut self, function: FunctionId, given: Vec<Given>) -> NodeId {
        let count = given.len();
        let mut key = Key::Body(function, given);
        if self.instances[function.0 as usize] >= MOST_INSTANCES && !self.by_key.contains_key(&key)
        {
            key = Key::Body(function, vec![Given::Anything; count]);
        }
        self.intern(key)
    }

    fn intern(&mut self, key: Key) -> NodeId {
        if let Some(&node) = self.by_key.get(&key) {
            return node;
        }
        let outside = |obstacle: Obstacle, arguments: &[Shape], result: Shape| {
            Node::Outside(Rc::new(Outside::new(self.program, obstacle, arguments, result)))
        };
        self.all.push(match &key {
            Key::Outside(obstacle, arguments, result) => outside(*obstacle, arguments, *result),
            Key::Body(function, given) => {
                self.instances[function.0 as usize] += 1;
                match Instance::new(self.program, *function, given.clone()) {
                    Some(instance) => Node::Body(Rc::new(instance)),
                    None => {
                        let arguments = vec![Shape::Pointer; given.len()];
                        outside(Obstacle::Unreadable(*function), &arguments, Shape::Pointer)
                    }
                }
            }
        });
        *self.by_key.entry(key).or_insert(NodeId(self.all.len() - 1))
    }
}

/// Whether each parameter gets the argument in its position. Two compilers may spell one struct
/// as an aggregate and as several scalars.
fn fits(call: &Call, Definition { body, is_variadic, .. }: &Definition) -> bool {
    let kind = |shape: Shape| (shape == Shape::Aggregate, shape == Shape::Float);
    let mut pairs = call.arguments.iter().zip(&body.instructions[..body.parameters]);
    let count = call.arguments.len();
    (count == body.parameters || (count > body.parameters && *is_variadic))
        && pairs.all(|(&argument, parameter)| kind(argument) == kind(parameter.shape))
}
