//! The summary of a callee whose body cannot be read. It comes from the library's table, or else
//! from the attributes of its declaration. With neither, the callee may do anything.

use attrgen_runtime::function::{Access, Captures, Kind, Location, Memory, Slot, Value};

use super::library::{Deed, deeds_of};
use super::origin::Certainty::{self, Always, Maybe, Sure, Trace};
use super::origin::{DEEPEST, Origin, Root};
use super::summary::{Effect, Effects, Evidence, Exits, Flows, Place, Returned};
use crate::module::{Declared, Shape};
use crate::verify::program::{Code, FunctionId, Program, attribute};

/// Why there is no body to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Obstacle {
    /// No module defines it.
    Declared(FunctionId),
    /// It is called through a pointer.
    Pointer,
    /// With whether it may unwind.
    Assembly(bool),
    /// The call has other arguments than the definition has parameters.
    Mismatch(FunctionId),
    /// It is `naked`, or has an instruction that attrgen does not know.
    Unreadable(FunctionId),
}

impl Obstacle {
    pub(crate) fn function(self) -> Option<FunctionId> {
        match self {
            Self::Declared(id) | Self::Mismatch(id) | Self::Unreadable(id) => Some(id),
            Self::Pointer | Self::Assembly(_) => None,
        }
    }
}

pub(super) struct Outside {
    pub(super) obstacle: Obstacle,
    /// The library's table has it.
    pub(super) is_modelled: bool,
    pub(super) returns_twice: bool,
    /// How many arguments its summary covers. One from the library's table covers all.
    pub(super) named: usize,
    pub(super) flows: Flows,
    pub(super) exits: Exits,
    pub(super) effects: Effects,
}

impl Outside {
    pub(super) fn new(
        program: &Program<'_>,
        obstacle: Obstacle,
        arguments: &[Shape],
        result: Shape,
    ) -> Self {
        let (symbol, header) = match obstacle.function().map(|id| &program[id]) {
            Some(function) => match &function.code {
                Code::Declared(header) => (&*function.symbol, Some(&**header)),
                Code::Defined(_) => ("", None),
            },
            None => ("", None),
        };
        let (flows, effects) = Default::default();
        let exits = Exits::RETURNS;
        let mut model = Model { header, arguments, result, flows, exits, effects };
        let deeds = deeds_of(symbol);
        match deeds {
            Some(deeds) => model.follow_library(deeds),
            None => model.follow_attributes(symbol.starts_with("llvm.")),
        }
        if obstacle == Obstacle::Assembly(false) {
            model.exits.remove(Exits::UNWIND);
        }
        // Only an intrinsic's declaration may leave the attribute out.
        let returns_twice = model.has(Kind::ReturnsTwice) || symbol == "llvm.eh.sjlj.setjmp";
        let (effects, Model { flows, exits, .. }) = (model.effects(), model);
        let named = if deeds.is_some() { usize::MAX } else { arguments.len() };
        Self { obstacle, is_modelled: deeds.is_some(), returns_twice, named, flows, exits, effects }
    }
}

struct Model<'a> {
    header: Option<&'a Declared>,
    arguments: &'a [Shape],
    result: Shape,
    flows: Flows,
    exits: Exits,
    effects: Vec<(Effect, Certainty)>,
}

fn argument(index: usize, depth: u8) -> Place {
    Place::Argument { index: index as u32, depth }
}

impl Model<'_> {
    fn value(&self, slot: Slot, kind: Kind) -> Option<Value> {
        Some(attribute(self.header?, slot, kind)?.value().clone())
    }

    fn has(&self, kind: Kind) -> bool {
        self.value(Slot::Function, kind).is_some()
    }

    fn memory(&self) -> Memory {
        match self.value(Slot::Function, Kind::Memory) {
            Some(Value::Memory(memory)) => memory,
            _ => Memory::everywhere(Access::ReadWrite),
        }
    }

    fn add(&mut self, effect: Effect, certainty: Certainty) {
        self.effects.push((effect, certainty));
    }

    fn give(&mut self, origin: impl Into<Origin>, certainty: Certainty) {
        self.flows.returned.insert(origin.into(), certainty);
    }

    fn store(&mut self, into: impl Into<Origin>, value: impl Into<Origin>, certainty: Certainty) {
        self.flows.stored.entry(into.into()).or_default().insert(value.into(), certainty);
    }

    /// Its effects, with those that follow from where it puts pointers and from how it ends.
    fn effects(&self) -> Effects {
        let place = |origin: Origin| match origin.root {
            Root::Argument(index) => Place::Argument { index, depth: origin.depth },
            Root::Made => Place::Made,
            _ => Place::Elsewhere,
        };
        let is_argument = |(origin, _): &(Origin, _)| matches!(origin.root, Root::Argument(_));
        let kept = self.flows.stored.iter().flat_map(|(&into, values)| {
            let keep = move |value| Effect::Keep { value: place(value), into: place(into) };
            values.iter().filter(is_argument).map(move |(value, it)| (keep(value), it))
        });
        let given = self.flows.returned.iter().filter(|(origin, _)| origin.root != Root::Made);
        let given = given.map(|(origin, _)| (Effect::Give(place(origin)), Maybe));
        let mut effects = Effects::default();
        let mut record = |effect, exits, certainty| {
            effects.record(effect, exits, Evidence { certainty, at: None, inside: None });
        };
        for (effect, certainty) in self.effects.iter().copied().chain(kept).chain(given) {
            record(effect, self.exits, certainty);
        }
        record(Effect::Unwind, self.exits & Exits::THROW, Sure);
        record(Effect::Unwind, self.exits & Exits::UNWIND, Maybe);
        if self.exits.is_empty() {
            record(Effect::Stall, self.exits, Sure);
        }
        effects
    }

    fn follow_library(&mut self, deeds: &[Deed]) {
        deeds.iter().for_each(|&deed| self.follow(deed));
        if self.result != Shape::Pointer {
            self.give(Root::Number, Sure);
        } else if self.flows.returned.len() == 0 {
            self.give(Root::Unknown, Maybe);
        }
        if !deeds.iter().any(|deed| matches!(deed, Deed::Returns(_))) {
            self.add(Effect::Returns(Returned::Other), Maybe);
            if !deeds.contains(&Deed::NeverNull) {
                let certainty = if deeds.contains(&Deed::Allocates) { Sure } else { Maybe };
                self.add(Effect::Returns(Returned::Null), certainty);
            }
        }
    }

    fn follow(&mut self, deed: Deed) {
        let at = |index: usize| Origin::argument(index, 0);
        let behind = |index: usize| Origin::argument(index, 1);
        match deed {
            Deed::Reads(index) => {
                self.add(Effect::Read(argument(index, 0)), Sure);
                self.add(Effect::Observe(argument(index, 1)), Maybe);
            }
            Deed::Writes(index) => {
                self.add(Effect::Write(argument(index, 0)), Sure);
                self.store(at(index), Root::Null, Maybe);
            }
            Deed::Copies(to, from) => {
                self.store(at(to), behind(from), Maybe);
                // A copy follows the pointers in the memory, and does not act on them.
                self.effects.retain(|it| it.0 != Effect::Observe(argument(from, 1)));
            }
            Deed::Formats(first) => {
                for index in first..self.arguments.len() {
                    self.add(Effect::Observe(argument(index, 0)), Maybe);
                    if self.arguments[index] == Shape::Pointer {
                        self.add(Effect::Read(argument(index, 0)), Maybe);
                        self.add(Effect::Observe(argument(index, 1)), Maybe);
                    }
                }
            }
            Deed::Returns(index) => {
                self.give(at(index), Sure);
                self.add(Effect::Returns(Returned::Argument(index as u32)), Sure);
                self.add(Effect::Returns(Returned::NullLike(index as u32)), Sure);
            }
            Deed::Finds(index) => self.give(at(index), Sure),
            Deed::Loads(index) => self.give(behind(index), Maybe),
            Deed::PointsInto(to, target) => {
                self.add(Effect::Write(argument(to, 0)), Sure);
                self.store(at(to), at(target), Sure);
            }
            Deed::Allocates => self.give(Root::Made, Sure),
            Deed::AllocatesInto(index) => self.store(at(index), Root::Made, Sure),
            Deed::Moves(index) => self.store(Root::Made, behind(index), Maybe),
            Deed::Frees(index) => {
                self.add(Effect::Free(argument(index, 0)), Sure);
                self.add(Effect::Write(argument(index, 0)), Sure);
                self.add(Effect::Read(argument(index, 0)), Maybe);
            }
            Deed::Shares(index) => self.store(Root::Unknown, at(index), Maybe),
            Deed::Fills(index) => self.store(at(index), Root::Unknown, Maybe),
            Deed::HasState => {
                self.add(Effect::Write(Place::Own), Always);
                self.add(Effect::Read(Place::Own), Maybe);
            }
            Deed::ReadsState => self.add(Effect::Read(Place::Own), Maybe),
            // Under `-fno-math-errno`, the declaration says that it does not.
            Deed::SetsErrno if self.memory().at(Location::Errno).writes() => {
                self.add(Effect::Write(Place::Errno), Maybe);
            }
            Deed::LocatesErrno => self.give(Root::Errno, Sure),
            Deed::Synchronises => self.add(Effect::Synchronise, Always),
            Deed::Waits => {
                self.add(Effect::Synchronise, Maybe);
                self.add(Effect::Stall, Maybe);
            }
            Deed::Throws => self.exits |= Exits::THROW,
            Deed::MayThrow if !self.has(Kind::NoUnwind) => self.exits |= Exits::UNWIND,
            Deed::NeverReturns => self.exits -= Exits::RETURNS,
            Deed::SetsErrno | Deed::MayThrow | Deed::NeverNull => {}
        }
    }

    fn follow_attributes(&mut self, is_intrinsic: bool) {
        self.ending();
        let memory = self.memory();
        for location in [Location::Inaccessible, Location::Target0, Location::Target1] {
            self.access(Place::Own, memory.at(location));
        }
        self.access(Place::Errno, memory.at(Location::Errno));
        self.access(Place::Elsewhere, memory.at(Location::Other));
        (0..self.arguments.len()).for_each(|index| self.argument(index, memory));
        self.result(memory);
        let is_inert = memory.anywhere() == Access::None && !self.has(Kind::Convergent);
        if !self.has(Kind::NoSync) && !is_inert {
            self.add(Effect::Synchronise, Maybe);
        }
        // An intrinsic can only call what it is given.
        let has_no_callee = is_intrinsic && !self.arguments.contains(&Shape::Pointer);
        if !self.has(Kind::NoCallback) && !has_no_callee {
            self.add(Effect::CallBack, Maybe);
        }
    }

    fn ending(&mut self) {
        if !self.has(Kind::WillReturn) {
            self.exits.remove(Exits::KNOWN_RETURN);
            self.add(Effect::Stall, Maybe);
        }
        self.exits.set(Exits::UNWIND, !self.has(Kind::NoUnwind));
        if self.has(Kind::NoReturn) {
            self.exits -= Exits::RETURNS;
        } else {
            self.add(Effect::Return, Maybe);
        }
    }

    fn access(&mut self, place: Place, access: Access) {
        if access.reads() {
            self.add(Effect::Read(place), Maybe);
        }
        if access.writes() {
            self.add(Effect::Write(place), Maybe);
            if !self.has(Kind::NoFree) {
                self.add(Effect::Free(place), Maybe);
            }
        }
    }

    fn argument(&mut self, index: usize, memory: Memory) {
        let value = |kind: Kind| self.value(Slot::Parameter(index), kind);
        let has = |kind: Kind| value(kind).is_some();
        let (shape, other) = (self.arguments[index], memory.at(Location::Other));
        let direct = match shape {
            Shape::Pointer => memory.at(Location::Arguments),
            Shape::Aggregate => memory.anywhere(),
            _ => other,
        };
        let reads = direct.reads() && !has(Kind::ReadNone) && !has(Kind::WriteOnly);
        let writes = direct.writes() && !has(Kind::ReadNone) && !has(Kind::ReadOnly);
        let is_captured = value(Kind::Captures) != Some(Value::Captures(Captures::NONE));
        let is_freed = has(Kind::AllocPtr) && !self.has(Kind::NoFree);
        let may_free = writes && !has(Kind::NoFree) && !self.has(Kind::NoFree);
        if has(Kind::Returned) {
            self.follow(Deed::Returns(index));
        }
        if is_freed {
            self.follow(Deed::Frees(index));
        }
        let place = argument(index, 0);
        let direct = [(reads, Effect::Read(place)), (writes, Effect::Write(place))];
        let direct = direct.into_iter().chain([(may_free, Effect::Free(place))]);
        direct.filter(|it| it.0).for_each(|(_, effect)| self.add(effect, Maybe));
        if writes {
            self.store(Origin::argument(index, 0), Root::Unknown, Maybe);
        }
        // What it can read, it can follow, keep and return.
        for depth in u8::from(!is_captured)..=if reads { DEEPEST } else { 0 } {
            let origin = Origin::argument(index, depth);
            if depth > 0 {
                self.access(argument(index, depth), other);
            }
            if memory.anywhere().writes() {
                self.store(Root::Unknown, origin, Maybe);
            }
            if self.result != Shape::Void && self.value(Slot::Result, Kind::NoAlias).is_none() {
                self.give(origin, if self.result == Shape::Pointer { Maybe } else { Trace });
            }
            // Whether it comes back may depend on an address.
            if self.exits != Exits::RETURNS {
                self.add(Effect::Observe(argument(index, depth)), Maybe);
            }
        }
    }

    fn result(&mut self, memory: Memory) {
        if self.effects.iter().any(|(effect, _)| matches!(effect, Effect::Returns(_))) {
            return;
        }
        self.add(Effect::Returns(Returned::Other), Maybe);
        let has = |kind: Kind| self.value(Slot::Result, kind).is_some();
        let is_new = has(Kind::NoAlias);
        if !has(Kind::NonNull) && !has(Kind::Dereferenceable) {
            self.add(Effect::Returns(Returned::Null), Maybe);
        }
        match self.result {
            Shape::Void => {}
            Shape::Pointer if is_new => {
                self.give(Root::Made, Sure);
                self.store(Root::Made, Root::Unknown, Maybe);
            }
            Shape::Pointer => self.give(Root::Unknown, Maybe),
            shape => {
                self.give(Root::Number, Sure);
                if memory.anywhere().reads() {
                    self.give(Root::Unknown, if shape == Shape::Aggregate { Maybe } else { Trace });
                }
            }
        }
    }
}
