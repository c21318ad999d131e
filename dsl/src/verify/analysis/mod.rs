//! Works out what each function does, with no thought of what was promised.
//!
//! Three summaries are found in turn, each by [`fixed_point`] over the call graph:
//!
//! 1. [`pointers`] says where each value comes from, and so which function each call calls. From
//!    all functions together, [`ownership`] then says whose memory lies behind each global.
//! 2. [`paths`] says how a call can end after each instruction.
//! 3. [`effects`] says what each function does on the way, and keeps the evidence.
//!
//! Whatever cannot be ruled out is an effect of at least [`Certainty::Maybe`]. That makes proofs
//! sound, and the higher certainties only decide what is called broken.

mod cycles;
mod effects;
mod facts;
mod fixed_point;
mod instance;
mod library;
mod loops;
mod marks;
mod nodes;
mod origin;
mod outside;
mod ownership;
mod paths;
mod pointers;
mod results;
mod summary;

use self::facts::Facts;
use self::fixed_point::solve;
use self::instance::Given;
pub(super) use self::instance::Parameters;
use self::nodes::Node;
pub(super) use self::origin::Certainty;
pub(super) use self::outside::Obstacle;
pub(super) use self::summary::{Effect, Effects, Exit, Fact, NodeId, Place, Returned};
use super::program::{FunctionId, Program};

/// What the table and the target add to the modules.
#[derive(Default)]
pub(super) struct Assumptions {
    pub(super) pointer_bits: u32,
    /// The symbols of the variables that the table declares.
    pub(super) variables: Vec<String>,
    /// The functions whose calls count as having no effect.
    pub(super) trusted: Vec<String>,
    /// The functions whose calls are an [`Effect::Reach`].
    pub(super) watched: Vec<String>,
    /// The functions for which a sure [`Effect::Reenter`] is wanted. It costs a fact in each
    /// function on their cycles.
    pub(super) traced: Vec<FunctionId>,
}

/// A definition that compiled code calls.
pub(super) struct Entry {
    pub(super) function: FunctionId,
    /// For each of its parameters.
    pub(super) roles: Vec<Role>,
}

/// What a parameter of a definition carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// What its type says.
    Plain,
    /// A value, or a part of one, that holds no pointer.
    Number,
    /// A struct with pointers, or a part of one.
    Pointers,
    /// The address of a copy of a value.
    Copy { has_pointers: bool },
    /// The address of the room for the result.
    Result,
}

pub(super) struct Analysis<'p> {
    facts: Facts<'p>,
    effects: Vec<Effects>,
    /// The node of each entry, and whether it can return or unwind.
    entries: Vec<(NodeId, bool)>,
}

impl<'p> Analysis<'p> {
    pub(super) fn new(
        program: &'p Program<'p>,
        assumptions: &Assumptions,
        entries: &[&Entry],
    ) -> Self {
        let given = |role: &Role| match role {
            Role::Number => Given::Number,
            Role::Pointers => Given::Pointers,
            Role::Plain | Role::Copy { .. } | Role::Result => Given::Anything,
        };
        let entries = entries.iter().map(|it| (it.function, it.roles.iter().map(given).collect()));
        let (facts, entries) = Facts::new(program, assumptions, entries.collect());
        let paths = facts.paths(&entries);
        let effects = solve(entries.iter().map(|entry| entry.0), |node, summaries| {
            match (&facts.nodes[node], &facts.pointers[node], &paths[node]) {
                (_, Some(pointers), Some(paths)) => {
                    effects::collect(&facts, pointers, paths, summaries)
                }
                (Node::Outside(outside), ..) => outside.effects.clone(),
                (Node::Body(_), ..) => unreachable!("each body that an entry leads to has paths"),
            }
        });
        let can_end = |node: NodeId| paths[node.0].as_ref().is_none_or(|it| !it.exits().is_empty());
        let entries = entries.into_iter().map(|node| (node, can_end(node))).collect();
        Self { facts, effects, entries }
    }

    /// The node of the entry in a position, and whether a call of it can return or unwind.
    pub(super) fn entry(&self, position: usize) -> (NodeId, bool) {
        self.entries[position]
    }

    pub(super) fn effects(&self, node: NodeId) -> &Effects {
        &self.effects[node.0]
    }

    pub(super) fn function(&self, node: NodeId) -> Option<FunctionId> {
        self.facts.nodes[node.0].function()
    }

    /// Why a node has no body, unless the library's table says all that it does.
    pub(super) fn obstacle(&self, node: NodeId) -> Option<Obstacle> {
        match &self.facts.nodes[node.0] {
            Node::Outside(outside) if !outside.is_modelled => Some(outside.obstacle),
            _ => None,
        }
    }

    /// Whether a trusted or a watched name stands for any function.
    pub(super) fn knows(&self, name: &str) -> bool {
        !self.facts.marks.unmatched.iter().any(|each| each == name)
    }
}
