//! Collects the effects of one function from its instructions and the summaries of its callees.

mod calls;

use std::collections::BTreeSet;

use super::facts::Facts;
use super::fixed_point::Summaries;
use super::loops::is_counted;
use super::marks::Mark;
use super::origin::Certainty::{self, Always, Maybe, Sure};
use super::origin::{Origin, Origins, Root};
use super::paths::Paths;
use super::pointers::{Edge, Pointers};
use super::results;
use super::summary::{Effect, Effects, Evidence, Exit, Exits, Fact, NodeId, Place};
use crate::module::{BlockId, Instruction, Opcode, Operand, Ordering, ValueId};

pub(super) fn collect(
    facts: &Facts<'_>,
    pointers: &Pointers<'_>,
    paths: &Paths<'_>,
    summaries: &mut Summaries<Effects>,
) -> Effects {
    pointers.edges().for_each(|(_, edge)| _ = summaries.get(edge.callee.0));
    if summaries.is_waiting() {
        return Effects::default();
    }
    let instance = &*pointers.instance;
    let (effects, written) = Default::default();
    let again = if facts.returns_twice(pointers) { paths.exits() } else { Exits::empty() };
    let mut collector = Collector { facts, pointers, paths, effects, written, again };
    let certainties = paths.certainties();
    let site_of = |at: ValueId| Site {
        exits: paths.after(at, Exit::Return),
        certainty: certainties[instance.body[at].block.index()],
        at,
        inside: None,
    };
    let mut resumes = Vec::new();
    for (value, instruction) in instance.instructions().filter(|it| paths.can_run(it.0)) {
        let Mark { is_trusted, watched } = facts.marks.inlined(instance.function, instruction);
        let site = site_of(value);
        watched.iter().for_each(|&name| collector.record(site, Effect::Reach(name), Always));
        match &instruction.opcode {
            Opcode::Return => collector.ret(site, instruction, summaries),
            _ if is_trusted => continue,
            Opcode::Call(_) => collector.call(site, instruction, summaries),
            Opcode::Resume => {
                let exception = pointers.union(&instruction.operands);
                collector.keep(site, &exception, &Origins::of(Root::Unknown, Maybe));
                resumes.push(site);
            }
            _ => collector.instruction(site, instruction),
        }
        collector.loops(site, instruction);
    }
    // These come last, so that a witness shows the throw or the call where there is one.
    for site in resumes {
        let certainty = if paths.may_start_unwinding(site.at) { Sure } else { Maybe };
        collector.record(site, Effect::Unwind, certainty);
    }
    let first =
        instance.body[BlockId::ENTRY].iter().find(|it| it.index() >= instance.body.parameters);
    if let Some(&first) = first {
        collector.entry(Site { exits: paths.exits(), ..site_of(first) });
    }
    collector.effects
}

/// An instruction, or an effect inside the callee of one.
#[derive(Clone, Copy)]
struct Site {
    at: ValueId,
    inside: Option<(NodeId, Fact)>,
    /// How the function can end afterwards.
    exits: Exits,
    certainty: Certainty,
}

struct Collector<'a> {
    facts: &'a Facts<'a>,
    pointers: &'a Pointers<'a>,
    paths: &'a Paths<'a>,
    effects: Effects,
    /// What the instructions so far have written.
    written: BTreeSet<Place>,
    /// The exits that any instruction may lead to, because a `longjmp` can restart the function.
    again: Exits,
}

impl Collector<'_> {
    fn record(&mut self, site: Site, effect: Effect, certainty: Certainty) {
        let Site { at, inside, exits, .. } = site;
        let evidence = Evidence { certainty: certainty.min(site.certainty), at: Some(at), inside };
        let again = if effect == Effect::Unwind { Exits::empty() } else { self.again };
        self.effects.record(effect, exits | again, evidence);
    }

    /// What holds of the function as a whole.
    fn entry(&mut self, site: Site) {
        let function = self.pointers.instance.function;
        for name in self.facts.marks.of(function).watched {
            self.record(site, Effect::Reach(name), Always);
        }
        for name in self.facts.marks.hidden_in(function) {
            self.record(site, Effect::MayHaveInlined(name), Maybe);
        }
    }

    fn instruction(&mut self, site: Site, instruction: &Instruction) {
        let pointers = self.pointers;
        match (&instruction.opcode, &instruction.operands[..]) {
            (Opcode::Parameter { is_byval: true }, _) => {
                let original = Place::Argument { index: site.at.0, depth: 0 };
                self.record(site, Effect::Read(original), Sure);
            }
            (Opcode::Load { ordering: Ordering::Plain, notes }, _) if notes.is_invariant => {}
            (Opcode::Load { ordering, .. }, &[address]) => {
                if *ordering != Ordering::Plain || !self.reads_back(site.at, instruction) {
                    self.read(site, &pointers.address(address));
                }
                self.ordering(site, *ordering, address, true);
            }
            (Opcode::Store(ordering), &[stored, address]) => {
                self.write(site, &pointers.address(address));
                self.keep(site, &pointers.origins(stored), &pointers.address(address));
                self.ordering(site, *ordering, address, false);
            }
            (Opcode::Update { ordering, is_conditional }, &[address, ref tested @ .., stored]) => {
                self.read(site, &pointers.address(address));
                let most = if *is_conditional { Sure } else { Always };
                let writing = Site { certainty: site.certainty.min(most), ..site };
                self.write(writing, &pointers.address(address));
                self.keep(site, &pointers.origins(stored), &pointers.address(address));
                self.ordering(site, *ordering, address, false);
                self.observe(site, tested);
            }
            (Opcode::Fence(ordering), _) => {
                if *ordering == Ordering::Synchronising {
                    self.record(site, Effect::Synchronise, Always);
                }
                // No access may be moved across it.
                self.record(site, Effect::Read(Place::Elsewhere), Maybe);
                self.record(site, Effect::Write(Place::Elsewhere), Maybe);
            }
            (Opcode::VaArg, &[list]) => {
                self.read(site, &pointers.address(list));
                self.write(site, &pointers.address(list));
            }
            (Opcode::Compare(_), &[pointer, Operand::Null] | &[Operand::Null, pointer]) => {
                self.on_arguments(site, Effect::TestNull, &pointers.origins(pointer));
            }
            (Opcode::Compare(_), &[left, right]) if self.is_within_one_object(left, right) => {}
            (Opcode::Compare(_) | Opcode::Alloca, operands) => self.observe(site, operands),
            (Opcode::Offset { .. } | Opcode::Extract, [_, indices @ ..]) => {
                self.observe(site, indices)
            }
            (Opcode::Insert, [_, _, index @ ..]) => self.observe(site, index),
            (Opcode::Branch | Opcode::Switch | Opcode::Select | Opcode::Jump, &[decider, ..]) => {
                self.observe(site, &[decider]);
            }
            _ => {}
        }
    }

    /// Whether a load only gives what the same block has just stored there.
    fn reads_back(&self, at: ValueId, load: &Instruction) -> bool {
        /// Looking further back would make a long block quadratic.
        const NEARBY: u32 = 16;
        let body = self.pointers.instance.body;
        let earlier = (at.0.saturating_sub(NEARBY)..at.0).map(|value| &body[ValueId(value)]);
        load.shape.has_known_size()
            && earlier.filter(|it| it.block == load.block).any(|it| {
                matches!(it.opcode, Opcode::Store(_))
                    && (it.operands[1], it.shape) == (load.operands[0], load.shape)
            })
    }

    /// A comparison of two pointers into one object, as in a loop, reveals nothing of the object's
    /// address.
    fn is_within_one_object(&self, left: Operand, right: Operand) -> bool {
        let [left, right] = [left, right].map(|it| self.pointers.origins(it));
        let is_argument = |(origin, it)| it >= Sure && self.pointers.is_pointer_argument(origin);
        left == right && left.len() == 1 && left.iter().all(is_argument)
    }

    /// A device may act on a volatile access, and a load that synchronises may see other threads'
    /// work. So neither may be merged with another, as calls that only read are.
    fn ordering(&mut self, site: Site, ordering: Ordering, address: Operand, is_load: bool) {
        let origins = self.pointers.address(address);
        let is_private = |(origin, _): (Origin, _)| {
            matches!(origin.root, Root::Local(_)) && self.pointers.homes(origin).next().is_none()
        };
        match ordering {
            _ if origins.iter().all(is_private) => {}
            Ordering::Plain | Ordering::Relaxed => {}
            Ordering::Volatile => {
                let effects = [Effect::Write(Place::Own), Effect::Synchronise];
                effects.into_iter().for_each(|effect| self.record(site, effect, Maybe));
                self.observe(site, &[address]);
            }
            Ordering::Synchronising => {
                self.record(site, Effect::Synchronise, Always);
                if is_load {
                    self.record(site, Effect::Write(Place::Own), Maybe);
                }
            }
        }
    }

    /// Whose memory a pointer may point to, and how certain each is.
    fn places(&self, origins: &Origins) -> Vec<(Place, Certainty)> {
        let is_alone = origins.objects().count() == 1;
        let place = |(origin, certainty): (Origin, Certainty)| {
            let certainty = match origin.root {
                Root::Unknown | Root::Number => Maybe,
                _ if is_alone && certainty == Sure => Always,
                _ => certainty,
            };
            Some((self.facts.ownership.place(origin)?, certainty))
        };
        origins.iter().filter_map(place).collect()
    }

    /// The places that an access through a pointer counts as. What the runtime allocates is its
    /// own.
    fn accessed(&self, origins: &Origins) -> impl Iterator<Item = (Place, Certainty)> + use<> {
        let places = self.places(origins).into_iter().filter(|it| it.0 != Place::Constant);
        places.map(|(place, it)| (if place == Place::Made { Place::Own } else { place }, it))
    }

    fn read(&mut self, site: Site, origins: &Origins) {
        for (place, certainty) in self.accessed(origins) {
            // It may only read what the function has written, which no promise forbids.
            let most = if self.written.contains(&place) { Maybe } else { Always };
            self.record(site, Effect::Read(place), certainty.min(most));
        }
    }

    fn write(&mut self, site: Site, origins: &Origins) {
        for (place, certainty) in self.accessed(origins) {
            self.record(site, Effect::Write(place), certainty);
            self.written.extend(site.exits.contains(Exits::RETURN).then_some(place));
        }
    }

    /// `nofree` allows a function to free what it has allocated itself.
    fn free(&mut self, site: Site, origins: &Origins) {
        for (place, certainty) in self.places(origins) {
            if !matches!(place, Place::Made | Place::Constant) {
                self.record(site, Effect::Free(place), certainty.min(Sure));
            }
        }
    }

    fn observe(&mut self, site: Site, operands: &[Operand]) {
        self.on_arguments(site, Effect::Observe, &self.pointers.union(operands));
    }

    fn on_arguments(&mut self, site: Site, effect: fn(Place) -> Effect, origins: &Origins) {
        for (place, _) in self.places(origins) {
            if let Place::Argument { .. } = place {
                self.record(site, effect(place), Maybe);
            }
        }
    }

    /// Notes the arguments among stored values, if the memory outlives the call.
    fn keep(&mut self, site: Site, stored: &Origins, address: &Origins) {
        let mut lasting = Origins::default();
        for (object, certainty) in address.objects() {
            if !object.is_new() {
                lasting.insert(object, certainty);
            }
            // A stack slot is gone afterwards, but others may copy from it until then.
            let most = if let Root::Local(_) = object.root { Maybe } else { certainty };
            lasting.add(self.pointers.homes(object).map(|(home, it)| (home, it.min(most))));
        }
        for (value, certainty) in self.places(stored) {
            let Place::Argument { .. } = value else { continue };
            for (object, most) in lasting.iter() {
                if let Some(into) = self.facts.ownership.place(object) {
                    self.record(site, Effect::Keep { value, into }, certainty.min(most).min(Sure));
                }
            }
        }
    }

    fn loops(&mut self, site: Site, instruction: &Instruction) {
        let (instance, from) = (&*self.pointers.instance, instruction.block);
        let is_endless =
            |to| instance.graph.leads_back(from, to) && !is_counted(instance, from, to);
        if instruction.is_terminator() && instance.graph.successors(from).any(is_endless) {
            let exits = self.paths.before(site.at);
            self.record(
                Site { exits, ..site },
                Effect::Stall,
                if exits.is_empty() { Sure } else { Maybe },
            );
        }
    }

    fn ret(&mut self, site: Site, ret: &Instruction, summaries: &mut Summaries<Effects>) {
        let (pointers, is_known) =
            (self.pointers, self.paths.exits().contains(Exits::KNOWN_RETURN));
        let certainty = if is_known { Always } else { Maybe };
        self.record(Site { certainty, ..site }, Effect::Return, certainty);
        let Some(&result) = ret.operands.first() else { return };
        let origins = pointers.exported(&pointers.origins(result));
        for (place, certainty) in self.places(&origins).into_iter().filter(|it| it.0 != Place::Made)
        {
            self.record(site, Effect::Give(place), certainty.min(Sure));
        }
        let mut of_call = |call: ValueId| {
            let mut results = Vec::new();
            for &Edge { callee, certainty: most, .. } in pointers.callees(call) {
                for ((effect, _), evidence) in summaries.get(callee.0).iter() {
                    if let Effect::Returns(returned) = effect {
                        results.push((returned, evidence.certainty.min(most)));
                    }
                }
            }
            results
        };
        for (returned, certainty, doubt) in
            results::returned(&pointers.instance, self.paths, ret, &mut of_call)
        {
            let at =
                doubt.filter(|it| !pointers.instance.body[*it].range.is_empty()).unwrap_or(site.at);
            self.record(Site { at, ..site }, Effect::Returns(returned), certainty);
        }
    }
}
