//! Carries origins across a call: from the callee's summary to its caller, and into a summary.

use std::collections::BTreeMap;

use super::Pointers;
use crate::module::{Call, Instruction, Opcode, Shape, ValueId};
use crate::verify::analysis::origin::Certainty::{self, Maybe};
use crate::verify::analysis::origin::{DEEPEST, Origin, Origins, Root};
use crate::verify::analysis::summary::{Flows, NodeId};
use crate::verify::program::FunctionId;

/// The search for all that lies behind an argument stops after this many origins, and takes the
/// rest to be anything. That keeps the work linear.
const MOST_REACHED: usize = 64;

/// Gives the node that a call leads to, for one function that it may call or for an unknown one.
pub(super) type Resolve<'a> = &'a mut dyn FnMut(&Instruction, &Call, Option<FunctionId>) -> Callee;

pub(crate) struct Callee {
    pub(crate) node: NodeId,
    pub(crate) flows: Flows,
    /// How many arguments its summary covers.
    pub(crate) named: usize,
}

/// One way that a call can go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Edge {
    pub(crate) callee: NodeId,
    pub(crate) certainty: Certainty,
    /// The first operand that the callee's summary does not cover. It and those after it, which are
    /// variadic or in bundles, go to unknown code.
    pub(crate) unnamed: usize,
}

/// A cache of what the arguments of one call point to, since a summary names each of them many
/// times.
pub(crate) struct Passed {
    call: ValueId,
    known: BTreeMap<(u32, u8), Origins>,
}

impl Passed {
    pub(crate) fn to(call: ValueId) -> Self {
        Self { call, known: BTreeMap::new() }
    }

    /// What an argument points to, or what lies `depth` loads behind that.
    pub(crate) fn get(&mut self, pointers: &Pointers<'_>, index: u32, depth: u8) -> &Origins {
        self.known.entry((index, depth)).or_insert_with(|| pointers.passed(self.call, index, depth))
    }

    /// Translates origins in the callee's summary into the caller's.
    fn translate(&mut self, pointers: &Pointers<'_>, theirs: &Origins) -> Origins {
        let mut ours = Origins::default();
        for (origin, certainty) in theirs.iter() {
            match origin.root {
                Root::Argument(index) => {
                    ours.add(self.get(pointers, index, origin.depth).at_most(certainty))
                }
                Root::Made => ours.insert(Root::Fresh(self.call).into(), certainty),
                _ => ours.insert(origin, certainty),
            };
        }
        ours
    }
}

impl Pointers<'_> {
    /// The edges of all its calls.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (ValueId, Edge)> {
        self.callees.iter().flat_map(|(&call, edges)| edges.iter().map(move |&edge| (call, edge)))
    }

    pub(crate) fn callees(&self, call: ValueId) -> &[Edge] {
        self.callees.get(&call).map_or(&[], Vec::as_slice)
    }

    pub(super) fn call(
        &mut self,
        value: ValueId,
        (instruction, call): (&Instruction, &Call),
        resolve: Resolve<'_>,
    ) -> Origins {
        let (mut result, mut resolved) = (Origins::default(), Vec::new());
        // What the call itself stores is seen in the next pass, which follows any change.
        let mut passed = Passed::to(value);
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
                let address = passed.translate(self, &Origins::of(into, certainty));
                let stored = passed.translate(self, stored);
                self.store(&address, &stored);
            }
            result.add(passed.translate(self, &flows.returned).at_most(certainty.max(Maybe)));
        }
        // What the search left out lies behind these, so it escapes with them.
        let cut_short = passed.known.values().filter(|reached| reached.len() > MOST_REACHED);
        let new: Origins = cut_short.flat_map(Origins::iter).filter(|it| it.0.is_new()).collect();
        self.store(&Origins::of(Root::Unknown, Maybe), &new);
        resolved.dedup();
        self.callees.insert(value, resolved);
        result
    }

    fn passed(&self, at: ValueId, index: u32, depth: u8) -> Origins {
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
        // The greatest depth stands for all beyond it too, so only an origin that is as deep stays
        // sure.
        let doubt = |(origin, it): (Origin, Certainty)| {
            (origin, if origin.depth == DEEPEST { it } else { it.min(Maybe) })
        };
        let mut all: Origins = origins.into_iter().map(doubt).collect();
        let mut pending: Vec<_> = all.iter().collect();
        while let Some((object, certainty)) = pending.pop() {
            if all.len() > MOST_REACHED {
                all.add(self.anything_lasting());
                break;
            }
            let held = self.held_by(object);
            let held = held.at_most(certainty.max(Maybe)).map(doubt);
            pending.extend(held.filter(|&(origin, certainty)| all.insert(origin, certainty)));
        }
        all
    }

    /// All memory that is older than the call.
    fn anything_lasting(&self) -> impl Iterator<Item = (Origin, Certainty)> {
        let at_each_depth = |index| (0..=DEEPEST).map(move |depth| Origin::argument(index, depth));
        let arguments = (0..self.instance.body.parameters).flat_map(at_each_depth);
        arguments.chain([Root::Unknown.into()]).map(|origin| (origin, Maybe))
    }

    /// Where the function puts pointers, in terms that its callers know.
    pub(crate) fn flows(&self) -> Flows {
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

    /// Renames the origins of new memory to the names by which callers know it.
    pub(crate) fn exported(&self, origins: &Origins) -> Origins {
        let mut exported = Origins::default();
        for (origin, certainty) in origins.iter() {
            exported.insert(if origin.is_new() { Root::Made.into() } else { origin }, certainty);
            exported.add(self.homes(origin).map(|(home, _)| (home, certainty.min(Maybe))));
        }
        exported
    }
}
