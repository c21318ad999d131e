//! Where each value of one function comes from, and what each piece of memory may hold.
//!
//! The order of instructions is ignored, and so are the fields of an object: a load gives all that
//! is stored anywhere in the object. Integers have origins too, so an address is followed through
//! casts, arithmetic and copies of its bytes.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::instance::{Given, Instance, Known};
use super::origin::Certainty::{self, Maybe, Sure, Trace};
use super::origin::{DEEPEST, Origin, Origins, Root};
use super::summary::{Flows, NodeId};
use crate::module::{Call, Cast, Instruction, Opcode, Operand, Shape, ValueId};
use crate::verify::program::{Entity, FunctionId};

/// A set with more origins than this lets the further ones escape, which keeps the work linear.
const MOST_ORIGINS: usize = 32;

/// Gives the node that a call leads to, for one function that it may call or for an unknown one.
pub(super) type Resolve<'a> = &'a mut dyn FnMut(&Instruction, &Call, Option<FunctionId>) -> Callee;

pub(super) struct Callee {
    pub(super) node: NodeId,
    pub(super) flows: Flows,
    /// How many arguments its summary speaks of.
    pub(super) named: usize,
}

/// One way that a call can go.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub(super) callee: NodeId,
    pub(super) certainty: Certainty,
    /// The first operand that the callee's summary does not speak of. From there on, those in
    /// place of `...` and those of bundles go to unknown code.
    pub(super) unnamed: usize,
}

pub(super) struct Pointers<'p> {
    pub(super) instance: Rc<Instance<'p>>,
    pointer_bits: u32,
    values: Vec<Origins>,
    /// What is stored in each piece of memory during the call.
    pub(super) contents: BTreeMap<Origin, Origins>,
    /// For new memory that others can reach, the names that they know it by.
    homes: BTreeMap<Origin, Origins>,
    returned: Origins,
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
            contents: BTreeMap::new(),
            homes: BTreeMap::new(),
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
                    pointers.grow(|all| &mut all.values[value.index()], origins);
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
        whole.at_most(if may_be_copy { Maybe } else { Trace }).collect()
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
            return pointers;
        }
        let mut bits = self.as_bits(shape, &pointers);
        bits.insert(Root::Number.into(), Sure);
        bits
    }

    /// The pointers that memory may hold.
    fn load(&self, address: &Origins) -> Origins {
        let mut loaded = Origins::default();
        for (object, certainty) in address.iter() {
            loaded.add(self.held_by(object).at_most(certainty.max(Maybe)));
        }
        loaded
    }

    fn held_by(&self, object: Origin) -> Origins {
        let stored = &self.stored_in(object);
        match object.root {
            Root::Local(_) | Root::Fresh(_) => self.pick(stored),
            Root::Literal | Root::Function(_) | Root::Errno | Root::Null => Origins::default(),
            Root::Unknown | Root::Number | Root::Made => Origins::of(Root::Unknown, Maybe),
            Root::Variable(id) if object.depth == 0 && self.instance.program[id].is_constant => {
                let named = self.instance.program[id].initialiser.as_deref();
                let named = named.unwrap_or(&[Entity::Unknown]).iter();
                self.pick(&named.map(|&entity| (self.root_of(entity).into(), Sure)).collect())
            }
            Root::Variable(_) | Root::Argument(_) => {
                // What is loaded may be a pointer that this call has put there.
                let is_ours = |each: (Origin, Certainty)| {
                    let is_argument =
                        matches!(each.0, Origin { root: Root::Argument(_), depth: 0 });
                    let is_unknown = each.0.root == Root::Unknown && self.has_escaped(object);
                    self.is_pointer(each) && (each.0.is_new() || is_argument || is_unknown)
                };
                let is_sure = self.is_settled && !stored.iter().any(is_ours);
                let before = (object.deeper(), if is_sure { Sure } else { Maybe });
                stored.at_most(Maybe).chain([before]).collect()
            }
        }
    }

    fn store(&mut self, address: &Origins, stored: &Origins) {
        for (object, certainty) in address.objects() {
            let object = if object.root == Root::Number { Root::Unknown.into() } else { object };
            // A load that is not of a pointer gives a number anyway.
            let stored =
                stored.at_most(certainty.max(Maybe)).filter(|it| it.0.root != Root::Number);
            if object.root == Root::Unknown {
                self.escape(stored);
            } else if self.has_escaped(object) {
                let unknown = Origins::of(Root::Unknown, Maybe);
                self.grow(|all| all.contents.entry(object).or_default(), unknown);
                self.escape(stored);
            } else {
                self.grow(|all| all.contents.entry(object).or_default(), stored);
            }
        }
    }

    fn escape(&mut self, origins: impl Iterator<Item = (Origin, Certainty)>) {
        self.has_changed |= self.contents.entry(Root::Unknown.into()).or_default().add(origins);
    }

    fn grow(
        &mut self,
        set: impl FnOnce(&mut Self) -> &mut Origins,
        more: impl IntoIterator<Item = (Origin, Certainty)>,
    ) {
        let (set, mut is_new, mut excess) = (set(self), false, Vec::new());
        for (origin, certainty) in more {
            if set.len() < MOST_ORIGINS || set.contains(origin) {
                is_new |= set.insert(origin, certainty);
            } else {
                is_new |= set.insert(Root::Unknown.into(), Maybe);
                excess.push((origin, certainty.min(Maybe)));
            }
        }
        self.has_changed |= is_new;
        if !excess.is_empty() {
            self.escape(excess.into_iter());
        }
    }

    fn settle_homes(&mut self) {
        let mut has_changed = self.has_changed;
        while std::mem::take(&mut self.has_changed) {
            self.expose();
            has_changed |= self.has_changed;
        }
        self.has_changed = has_changed;
    }

    /// New memory that is stored in older memory, or returned, becomes a part of what lies there.
    /// Others can then take what it holds, and put their own pointers in it.
    fn expose(&mut self) {
        let loose = self.contents.iter().filter(|(object, _)| self.has_escaped(**object));
        let loose: Vec<_> = loose.flat_map(|(_, stored)| stored.iter()).collect();
        self.escape(loose.into_iter());
        let older = self.contents.iter().filter(|(object, _)| !object.is_new());
        let exposed: Vec<_> = (older.map(|(object, stored)| (object.deeper(), stored)))
            .chain([(Root::Made.into(), &self.returned)])
            .flat_map(|(home, all)| all.iter().filter(|it| it.0.is_new()).map(move |it| (it, home)))
            .collect();
        for ((object, certainty), home) in exposed {
            self.has_changed |= self.homes.entry(object).or_default().insert(home, certainty);
            self.store(&Origins::of(home, certainty), &self.stored_in(object));
            if home.root != Root::Made {
                self.store(&Origins::of(object, Sure), &Origins::of(home.deeper(), Maybe));
            }
        }
    }

    /// Whether unknown code may have the address of new memory or of an argument's.
    fn has_escaped(&self, object: Origin) -> bool {
        let escaped = self.contents.get(&Root::Unknown.into());
        (object.is_new() || matches!(object.root, Root::Argument(_)))
            && escaped.and_then(|all| all.certainty(object)).is_some_and(|it| it > Trace)
    }

    /// What the call has stored in some memory. All that is stored in memory that has escaped
    /// escapes too, so the unknown origin stands for it. That keeps tangled objects from making
    /// each set as large as the function.
    fn stored_in(&self, object: Origin) -> Origins {
        match self.contents.get(&object) {
            Some(_) if self.has_escaped(object) => Origins::of(Root::Unknown, Maybe),
            stored => stored.cloned().unwrap_or_default(),
        }
    }

    pub(super) fn homes(&self, object: Origin) -> impl Iterator<Item = (Origin, Certainty)> {
        self.homes.get(&object).into_iter().flat_map(Origins::iter)
    }

    /// The edges of all its calls.
    pub(super) fn edges(&self) -> impl Iterator<Item = (ValueId, Edge)> {
        self.callees.iter().flat_map(|(&call, edges)| edges.iter().map(move |&edge| (call, edge)))
    }

    pub(super) fn callees(&self, call: ValueId) -> &[Edge] {
        self.callees.get(&call).map_or(&[], Vec::as_slice)
    }

    fn call(
        &mut self,
        value: ValueId,
        (instruction, call): (&Instruction, &Call),
        resolve: Resolve<'_>,
    ) -> Origins {
        let (mut result, mut resolved) = (Origins::default(), Vec::new());
        for (target, certainty) in self.address(instruction.operands[0]).iter() {
            let function = if let Root::Function(id) = target.root { Some(id) } else { None };
            let Callee { node, flows, named } = resolve(instruction, call, function);
            let unnamed = instruction.operands.len().min(named.saturating_add(1));
            resolved.push(Edge { callee: node, certainty: certainty.max(Maybe), unnamed });
            self.store(
                &Origins::of(Root::Unknown, Maybe),
                &self.union(&instruction.operands[unnamed..]),
            );
            for (&into, stored) in &flows.stored {
                let address = self.translate(value, &Origins::of(into, certainty));
                self.store(&address, &self.translate(value, stored));
            }
            result.add(self.translate(value, &flows.returned).at_most(certainty.max(Maybe)));
        }
        resolved.dedup();
        self.callees.insert(value, resolved);
        result
    }

    /// What origins in the summary of a callee are to this function.
    fn translate(&self, call: ValueId, theirs: &Origins) -> Origins {
        let mut ours = Origins::default();
        for (origin, certainty) in theirs.iter() {
            match origin.root {
                Root::Argument(index) => {
                    ours.add(self.passed(call, index, origin.depth).at_most(certainty))
                }
                Root::Made => ours.insert(Root::Fresh(call).into(), certainty),
                _ => ours.insert(origin, certainty),
            };
        }
        ours
    }

    /// What an argument of a call points to, or what lies so many loads behind that.
    pub(super) fn passed(&self, at: ValueId, index: u32, depth: u8) -> Origins {
        let (instruction, index) = (&self.instance.body[at], index as usize);
        let Some(&operand) = instruction.operands.get(index + 1) else { return Origins::default() };
        let mut origins = self.origins(operand);
        if let Opcode::Call(call) = &instruction.opcode
            && call.arguments.get(index) == Some(&Shape::Aggregate)
        {
            // The callee does not tell the fields apart.
            origins = origins.at_most(Maybe).chain(self.pick(&origins)).collect();
        }
        (0..depth).for_each(|_| origins = self.load(&origins));
        if depth < DEEPEST {
            return origins;
        }
        // This depth stands for any from here on, so only what is as deep can stay sure.
        let doubt = |(origin, it): (Origin, Certainty)| {
            (origin, if origin.depth == DEEPEST { it } else { it.min(Maybe) })
        };
        let mut all: Origins = origins.into_iter().map(doubt).collect();
        let mut pending: Vec<_> = all.iter().collect();
        while let Some((object, certainty)) = pending.pop() {
            let held = self.held_by(object);
            let held = held.at_most(certainty.max(Maybe)).map(doubt);
            pending.extend(held.filter(|&(origin, certainty)| all.insert(origin, certainty)));
        }
        all
    }

    /// Where the function puts pointers, in terms that its callers know.
    pub(super) fn flows(&self) -> Flows {
        let mut flows = Flows { returned: self.exported(&self.returned), ..Flows::default() };
        for &object in self.contents.keys().filter(|object| !object.is_new()) {
            let mut stored = self.exported(&self.stored_in(object));
            let object = match object.root {
                Root::Argument(_) | Root::Made => object,
                // To a caller it only matters that its own pointers get there.
                Root::Variable(_) | Root::Unknown => {
                    stored =
                        stored.iter().filter(|it| matches!(it.0.root, Root::Argument(_))).collect();
                    Root::Unknown.into()
                }
                _ => continue,
            };
            flows.stored.entry(object).or_default().add(stored);
        }
        flows
    }

    /// Origins with new memory under the names that outlive the call.
    pub(super) fn exported(&self, origins: &Origins) -> Origins {
        let mut exported = Origins::default();
        for (origin, certainty) in origins.iter() {
            exported.insert(if origin.is_new() { Root::Made.into() } else { origin }, certainty);
            exported.add(self.homes(origin).map(|(home, _)| (home, certainty.min(Maybe))));
        }
        exported
    }
}
