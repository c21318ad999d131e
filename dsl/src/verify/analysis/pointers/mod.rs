//! Where each value of one function comes from, and what each piece of memory may hold.
//!
//! The order of instructions is ignored, and so are the fields of an object: a load gives all that
//! is stored anywhere in the object. Integers have origins too, so an address is followed through
//! casts, arithmetic and copies of its bytes.

mod calls;
mod memory;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::calls::Resolve;
pub(super) use self::calls::{Callee, Edge, Passed};
use super::instance::{Given, Instance, Known};
use super::origin::Certainty::{self, Maybe, Sure, Trace};
use super::origin::{ByOrigin, Origin, Origins, Root};
use crate::module::{Cast, Instruction, Opcode, Operand, Shape, ValueId};
use crate::verify::program::Entity;

pub(super) struct Pointers<'p> {
    pub(super) instance: Rc<Instance<'p>>,
    pointer_bits: u32,
    values: Vec<Origins>,
    /// What is stored in each piece of memory during the call.
    pub(super) contents: ByOrigin,
    /// For new memory that others can reach, the older memory in which they find it.
    homes: ByOrigin,
    pub(super) returned: Origins,
    /// Where each call may lead.
    callees: BTreeMap<ValueId, Vec<Edge>>,
    /// No set will get more members, so a set of one tells where a pointer surely comes from.
    is_settled: bool,
    has_changed: bool,
}

impl<'p> Pointers<'p> {
    pub(super) fn of(instance: Rc<Instance<'p>>, pointer_bits: u32, resolve: Resolve<'_>) -> Self {
        let mut pointers = Self {
            instance: instance.clone(),
            pointer_bits,
            values: vec![Origins::default(); instance.body.instructions.len()],
            contents: ByOrigin::default(),
            homes: ByOrigin::default(),
            returned: Origins::default(),
            callees: BTreeMap::new(),
            is_settled: false,
            has_changed: false,
        };
        for is_settled in [false, true] {
            (pointers.is_settled, pointers.has_changed) = (is_settled, true);
            while std::mem::take(&mut pointers.has_changed) {
                for (value, instruction) in instance.instructions() {
                    let origins = pointers.step(value, instruction, resolve);
                    if origins != pointers.values[value.index()] {
                        pointers.grow(|all| &mut all.values[value.index()], origins);
                    }
                }
                pointers.settle_homes();
            }
        }
        pointers
    }

    /// The origins of an instruction's value, once its stores are noted.
    fn step(
        &mut self,
        value: ValueId,
        instruction: &'p Instruction,
        resolve: Resolve<'_>,
    ) -> Origins {
        let (shape, unknown) = (instruction.shape, Origins::of(Root::Unknown, Maybe));
        match (&instruction.opcode, &instruction.operands[..]) {
            (Opcode::Parameter { is_byval }, _) => self.parameter(value, shape, *is_byval),
            (Opcode::Alloca, _) => Origins::of(Root::Local(value), Sure),
            (Opcode::Load { notes, .. }, _) if notes.gives_vtable => {
                Origins::of(Root::Vtable, Sure)
            }
            (Opcode::Load { .. }, &[address]) => self.load_as(shape, &self.address(address)),
            (Opcode::Store(_), &[stored, address]) => {
                self.store(&self.address(address), &self.origins(stored));
                Origins::default()
            }
            (Opcode::Update { .. }, &[address, .., stored]) => {
                self.store(&self.address(address), &self.origins(stored));
                self.load_as(shape, &self.address(address))
            }
            (Opcode::Offset { .. }, [Operand::Null, indices @ ..]) => {
                self.as_pointer(self.union(indices))
            }
            (Opcode::Cast(Cast::ToPointer), &[number]) => self.as_pointer(self.origins(number)),
            (Opcode::Offset { .. } | Opcode::Copy | Opcode::Cast(_), &[source, ..]) => {
                self.origins(source)
            }
            (Opcode::Arithmetic { .. }, &[left, right]) => self.arithmetic(left, right),
            (Opcode::Phi | Opcode::Select, _) => {
                self.instance.choices(instruction).flat_map(|(_, it)| self.origins(it)).collect()
            }
            (Opcode::Insert, parts) => self.union(&parts[..2]),
            (Opcode::Extract, &[whole, ..]) if shape == Shape::Pointer => {
                self.pick(&self.origins(whole))
            }
            (Opcode::Extract, &[whole, ..]) => self.as_bits(shape, &self.origins(whole)),
            (Opcode::Call(call), _) => self.call(value, (instruction, call), resolve),
            (Opcode::Return, &[result]) => {
                self.grow(|all| &mut all.returned, self.origins(result));
                Origins::default()
            }
            (Opcode::Resume, &[exception]) => {
                self.store(&unknown, &self.origins(exception));
                Origins::default()
            }
            (Opcode::Pad(_), places) => {
                places.iter().for_each(|&place| self.store(&self.origins(place), &unknown));
                unknown
            }
            (Opcode::VaArg, _) => unknown,
            (Opcode::Compare(_), _) => Origins::of(Root::Number, Sure),
            _ => Origins::default(),
        }
    }

    pub(super) fn origins(&self, operand: Operand) -> Origins {
        let Instance { program, function, body, .. } = *self.instance;
        let named = || {
            let symbols = body.symbols_in(&operand).iter();
            symbols.map(|&symbol| (self.root_of(program.entity(function, symbol)).into(), Sure))
        };
        let numbers = |roots: &'static [Root]| roots.iter().map(|&root| (root.into(), Sure));
        match operand {
            Operand::Value(value) => self.values[value.index()].clone(),
            Operand::Undefined => Origins::default(),
            Operand::Null => Origins::of(Root::Null, Sure),
            Operand::Integer(0) => numbers(&[Root::Number, Root::Null]).collect(),
            Operand::Integer(_) => Origins::of(Root::Number, Sure),
            Operand::Constant(index) if body.constants[index as usize].has_cast_number => {
                named().chain([(Root::Unknown.into(), Maybe)]).collect()
            }
            _ if body.symbols_in(&operand).is_empty() => {
                numbers(&[Root::Number, Root::Null]).collect()
            }
            Operand::Symbol(_) | Operand::Constant(_) => named().collect(),
        }
    }

    pub(super) fn union(&self, operands: &[Operand]) -> Origins {
        operands.iter().flat_map(|&operand| self.origins(operand)).collect()
    }

    /// The memory that an operand points to when it is used as an address.
    pub(super) fn address(&self, operand: Operand) -> Origins {
        let origins: Origins = self.origins(operand).objects().collect();
        if self.is_settled && origins.len() == 0 {
            Origins::of(Root::Unknown, Maybe)
        } else {
            origins
        }
    }

    fn root_of(&self, entity: Entity) -> Root {
        match entity {
            Entity::Function(function) => Root::Function(function),
            Entity::Variable(id) if self.instance.program[id].is_literal() => Root::Literal,
            Entity::Variable(id) => Root::Variable(id),
            Entity::Unknown => Root::Unknown,
        }
    }

    fn parameter(&mut self, value: ValueId, shape: Shape, is_byval: bool) -> Origins {
        let mut origins = Origins::of(Origin::argument(value.index(), 0), Sure);
        if is_byval {
            let copy = Origins::of(Root::Local(value), Sure);
            self.store(&copy, &Origins::of(Origin::argument(value.index(), 1), Sure));
            return copy;
        }
        match self.instance.given[value.index()] {
            Given::Constant(Known::Function(id)) => Origins::of(Root::Function(id), Sure),
            Given::Constant(Known::Integer(_)) if shape == Shape::Pointer => {
                Origins::of(Root::Null, Sure)
            }
            Given::Constant(Known::Integer(number)) => self.origins(Operand::Integer(number)),
            // The table does not count a pointer here as an argument's.
            Given::Number if matches!(shape, Shape::Pointer | Shape::Aggregate) => {
                [(Root::Number.into(), Sure), (Root::Unknown.into(), Maybe)].into_iter().collect()
            }
            // It may be an address all the same, which a union can turn into a pointer.
            Given::Number if matches!(shape, Shape::Integer(bits) if bits >= self.pointer_bits) => {
                [(Root::Number.into(), Sure), (Root::Unknown.into(), Trace)].into_iter().collect()
            }
            Given::Number => Origins::of(Root::Number, Sure),
            Given::Anything if shape != Shape::Pointer => {
                origins.insert(Root::Number.into(), Sure);
                origins
            }
            Given::Anything | Given::Pointers => origins,
        }
    }

    /// An address with a constant added or masked off is still that address. Of any other sum it
    /// is not known which side is the address, or whether one is.
    fn arithmetic(&self, left: Operand, right: Operand) -> Origins {
        match (left, right) {
            (Operand::Integer(_), other) | (other, Operand::Integer(_)) => {
                let weaken = |(origin, it)| (origin, if it == Sure { Sure } else { Trace });
                self.origins(other).into_iter().map(weaken).collect()
            }
            _ => self
                .origins(left)
                .at_most(Trace)
                .chain(self.origins(right).at_most(Trace))
                .collect(),
        }
    }

    /// The result of `inttoptr`.
    fn as_pointer(&self, number: Origins) -> Origins {
        let least = if self.is_settled && number.len() == 1 { Sure } else { Maybe };
        let convert = |(origin, certainty): (Origin, Certainty)| match origin.root {
            Root::Number | Root::Unknown => (Root::Unknown.into(), Maybe),
            _ => (origin, certainty.max(least)),
        };
        number.into_iter().map(convert).collect()
    }

    /// A part of an object or an aggregate that is not read as a pointer. It may be a copy of one
    /// if it is as wide, or if it is a byte, as in a loop that copies memory.
    fn as_bits(&self, shape: Shape, whole: &Origins) -> Origins {
        let may_be_copy = match shape {
            Shape::Integer(bits) => bits == 8 || bits >= self.pointer_bits,
            _ => shape == Shape::Aggregate,
        };
        let part = |(origin, _): (Origin, _)| match origin.root {
            // Every counter in a global would otherwise be an origin of its own.
            Root::Variable(_) | Root::Function(_) | Root::Literal => (Root::Unknown.into(), Trace),
            _ => (origin, Trace),
        };
        if may_be_copy { whole.at_most(Maybe).collect() } else { whole.iter().map(part).collect() }
    }

    /// One pointer out of an object or an aggregate. It is only sure if there is no other.
    fn pick(&self, whole: &Origins) -> Origins {
        let is_alone =
            self.is_settled && whole.iter().filter(|&it| self.is_pointer(it)).count() == 1;
        let pointers = whole.iter().filter(|(origin, _)| origin.root != Root::Number);
        let most = |each| if is_alone && self.is_pointer(each) { Sure } else { Maybe };
        pointers.map(|each| (each.0, each.1.min(most(each)))).collect()
    }

    /// Whether an origin stands for a whole pointer, and not for what is likely a number.
    fn is_pointer(&self, (origin, certainty): (Origin, Certainty)) -> bool {
        match origin.root {
            Root::Number => false,
            Root::Argument(index) if origin.depth == 0 => {
                let shape = self.instance.body[ValueId(index)].shape;
                certainty > Trace && matches!(shape, Shape::Pointer | Shape::Aggregate)
            }
            _ => certainty > Trace,
        }
    }

    /// Whether an origin is an argument of the type `ptr`.
    pub(super) fn is_pointer_argument(&self, origin: Origin) -> bool {
        let Origin { root: Root::Argument(index), depth: 0 } = origin else { return false };
        self.instance.body[ValueId(index)].shape == Shape::Pointer
    }

    fn load_as(&self, shape: Shape, address: &Origins) -> Origins {
        let pointers = self.load(address);
        if shape == Shape::Pointer {
            // Memory that holds no pointer can still be read as one.
            let is_made_up = self.is_settled && pointers.len() == 0;
            return if is_made_up { Origins::of(Root::Unknown, Maybe) } else { pointers };
        }
        let mut bits = self.as_bits(shape, &pointers);
        bits.insert(Root::Number.into(), Sure);
        bits
    }
}
