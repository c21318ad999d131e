//! The effects of a call: those of each callee, translated to the caller's memory.

use super::{Collector, Site};
use crate::module::{Catches, Instruction, Operand, Ordering};
use crate::verify::analysis::fixed_point::Summaries;
use crate::verify::analysis::library::volatile_flag;
use crate::verify::analysis::origin::Certainty::{Always, Maybe, Sure};
use crate::verify::analysis::origin::{Origins, Root};
use crate::verify::analysis::pointers::{Edge, Passed};
use crate::verify::analysis::summary::{Effect, Effects, Exits, Fact, NodeId, Place};

impl Collector<'_> {
    pub(super) fn call(
        &mut self,
        site: Site,
        instruction: &Instruction,
        summaries: &mut Summaries<Effects>,
    ) {
        let callees = self.pointers.callees(site.at);
        let catches = self.paths.catches_of(instruction);
        // The call may go elsewhere, or the function may return after the callee has thrown.
        let is_avoidable = callees.len() > 1 || catches != Catches::Nothing;
        let most = site.certainty.min(if is_avoidable { Sure } else { Always });
        let mut passed = Passed::to(site.at);
        for &Edge { callee, certainty, unnamed } in callees {
            if self.facts.is_trusted(callee) {
                continue;
            }
            let certainty = if certainty == Sure { most } else { Maybe };
            let site = Site { certainty, exits: self.paths.before(site.at), ..site };
            self.edge(site, callee);
            // Reads come first, so that the callee's own writes do not excuse them.
            let all = summaries.get(callee.0).iter();
            let read_back = self.read_back(all.clone().map(|((effect, _), _)| effect), &mut passed);
            let is_read = |((effect, _), _): &(Fact, _)| matches!(effect, Effect::Read(_));
            for (fact, evidence) in all.clone().filter(is_read).chain(all.filter(|it| !is_read(it)))
            {
                let most = if read_back.contains(&fact.0) { Maybe } else { certainty };
                let inside = Site {
                    at: site.at,
                    inside: Some((callee, fact)),
                    exits: self.paths.after(site.at, fact.1),
                    certainty: most.min(evidence.certainty),
                };
                self.inherit(inside, fact.0, catches, &mut passed);
            }
            let unnamed = self.pointers.union(&instruction.operands[unnamed..]);
            self.keep(site, &unnamed, &Origins::of(Root::Unknown, Maybe));
        }
    }

    /// Finds the reads of a callee that may see only its own writes, because this call passes the
    /// same memory for two parameters.
    fn read_back(&self, effects: impl Iterator<Item = Effect>, passed: &mut Passed) -> Vec<Effect> {
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for effect in effects {
            let (list, theirs) = match effect {
                Effect::Read(place) => (&mut reads, place),
                Effect::Write(place) => (&mut writes, place),
                _ => continue,
            };
            match theirs {
                Place::Argument { index, depth: 0 } => {
                    let ours = self.accessed(passed.get(self.pointers, index, 0));
                    list.extend(ours.map(|(ours, _)| (theirs, ours)));
                }
                Place::Argument { .. } => {}
                _ => list.push((theirs, theirs)),
            }
        }
        reads.retain(|read| writes.iter().any(|write| write.0 != read.0 && write.1 == read.1));
        reads.into_iter().map(|(theirs, _)| Effect::Read(theirs)).collect()
    }

    /// The effects of the call itself.
    fn edge(&mut self, site: Site, callee: NodeId) {
        let Some(function) = self.facts.nodes[callee.0].function() else { return };
        let operands = &self.pointers.instance.body[site.at].operands;
        let flag =
            volatile_flag(&self.facts.program[function].symbol).and_then(|it| operands.get(it + 1));
        if flag.is_some_and(|&it| it != Operand::Integer(0)) {
            operands[1..3]
                .iter()
                .for_each(|&it| self.ordering(site, Ordering::Volatile, it, false));
        }
        for name in self.facts.marks.of(&self.facts.program[function]).watched {
            self.record(site, Effect::Reach(name), Always);
        }
        let this = self.pointers.instance.id;
        if self.facts.cycles.joins(this, function) {
            self.record(site, Effect::Stall, Maybe);
            self.record(site, Effect::Reenter(this), Maybe);
            if self.facts.traced.contains(&function) {
                self.record(site, Effect::Reenter(function), Sure);
            }
        }
    }

    /// Takes over an effect of a callee, translated to this function's memory.
    fn inherit(&mut self, site: Site, effect: Effect, catches: Catches, passed: &mut Passed) {
        let pointers = self.pointers;
        let mut passed = |place: Place| match place {
            Place::Argument { index, depth } => Some(passed.get(pointers, index, depth).clone()),
            Place::Made => Some(Origins::of(Root::Fresh(site.at), Sure)),
            _ => None,
        };
        match (effect, effect.place().and_then(&mut passed)) {
            (Effect::Read(_), Some(origins)) => self.read(site, &origins),
            (Effect::Write(_), Some(origins)) => self.write(site, &origins),
            (Effect::Free(_), Some(origins)) => self.free(site, &origins),
            (Effect::Observe(_), Some(origins)) => {
                self.on_arguments(site, Effect::Observe, &origins)
            }
            (Effect::TestNull(_), Some(origins)) => {
                self.on_arguments(site, Effect::TestNull, &origins)
            }
            (Effect::Keep { into, .. }, Some(stored)) => {
                let address = passed(into).unwrap_or_else(|| Origins::of(Root::Unknown, Sure));
                self.keep(site, &stored, &address);
            }
            (Effect::Read(place), None) if self.written.contains(&place) => {
                self.record(site, effect, Maybe)
            }
            (Effect::Write(place), None) => {
                self.record(site, effect, Always);
                self.written.extend(site.exits.contains(Exits::RETURN).then_some(place));
            }
            (Effect::Unwind, _) => match catches {
                Catches::Nothing => self.record(site, effect, Sure),
                Catches::Some => self.record(site, effect, Maybe),
                Catches::All => {}
            },
            (Effect::Reenter(function), _) => {
                let is_traced = self.facts.traced.contains(&function);
                if is_traced && self.facts.cycles.joins(pointers.instance.id, function) {
                    self.record(site, effect, Sure);
                }
            }
            (Effect::Give(_) | Effect::Return | Effect::Returns(_), _) => {}
            _ => self.record(site, effect, Always),
        }
    }
}
