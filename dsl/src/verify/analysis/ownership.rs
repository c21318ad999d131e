//! Which of the memory behind the runtime's globals may be its caller's.
//!
//! Each variable has a region for each depth. Two regions are united when a pointer to one is
//! stored where pointers to the other are, as in Steensgaard's analysis. One more region stands
//! for all that callers can see, and what is united with that is not the runtime's own.

use petgraph::unionfind::UnionFind;

use super::origin::{Certainty, DEEPEST, Origin, Root};
use super::pointers::Pointers;
use super::summary::Place;
use crate::verify::program::{Entity, Function, Program, VariableId};

const DEPTHS: usize = DEEPEST as usize + 1;

pub(super) struct Ownership<'p> {
    program: &'p Program<'p>,
    regions: UnionFind<usize>,
    is_declared: Vec<bool>,
}

impl<'p> Ownership<'p> {
    /// `declared` has the symbols of the variables in the table.
    pub(super) fn new<'a>(
        program: &'p Program<'p>,
        declared: &[String],
        functions: impl Iterator<Item = &'a Pointers<'p>> + Clone,
    ) -> Self
    where
        'p: 'a,
    {
        let count = program.variables.len();
        let regions = UnionFind::new(count * DEPTHS + 1);
        let mut ownership = Self { program, regions, is_declared: vec![false; count] };
        for symbol in declared {
            if let Some(Entity::Variable(id)) = program.named(symbol) {
                ownership.is_declared[id.0 as usize] = true;
            }
        }
        (0..count as u32).for_each(|id| ownership.add_variable(VariableId(id)));
        program.functions.iter().for_each(|function| ownership.add_unreadable(function));
        let is_open = open_to_outside(program, functions.clone());
        for pointers in functions {
            ownership.add_stores(pointers);
            if is_open[pointers.instance.id.0 as usize] {
                ownership.add_gifts(pointers);
            }
        }
        ownership
    }

    fn add_variable(&mut self, id: VariableId) {
        let (variable, itself) = (&self.program[id], Origin::from(Root::Variable(id)));
        if variable.initialiser.is_none() || self.is_declared[id.0 as usize] {
            self.unite(itself, Root::Unknown.into());
        }
        for &entity in variable.initialiser.iter().flatten() {
            match entity {
                Entity::Variable(other) if !self.program[other].is_literal() => {
                    self.unite(itself.deeper(), Root::Variable(other).into());
                }
                Entity::Unknown => self.unite(itself.deeper(), Root::Unknown.into()),
                _ => {}
            }
        }
    }

    /// A body that cannot be read may store anything in each variable that it names.
    fn add_unreadable(&mut self, function: &Function<'_>) {
        let Some(definition) = function.definition().filter(|_| function.readable().is_none())
        else {
            return;
        };
        let operands = definition.body.instructions.iter().flat_map(|it| &it.operands);
        for &symbol in operands.flat_map(|operand| definition.body.symbols_in(operand)) {
            if let Entity::Variable(id) = self.program.entity(function, symbol) {
                self.unite(Origin::from(Root::Variable(id)).deeper(), Root::Unknown.into());
            }
        }
    }

    fn add_stores(&mut self, pointers: &Pointers<'_>) {
        for (&object, stored) in &pointers.contents {
            for (origin, certainty) in stored.iter() {
                let is_pointer =
                    certainty > Certainty::Trace || pointers.is_pointer_argument(origin);
                match (object.root, origin.root) {
                    _ if !is_pointer => {}
                    (Root::Variable(_), Root::Variable(_) | Root::Argument(_) | Root::Unknown) => {
                        self.unite(object.deeper(), origin);
                    }
                    // Whoever gets the pointer may store through it.
                    (Root::Unknown, Root::Variable(_)) => self.unite(origin.deeper(), object),
                    _ => {}
                }
            }
        }
    }

    /// A caller that is handed a pointer to the runtime's memory may have its own pointers stored
    /// there.
    fn add_gifts(&mut self, pointers: &Pointers<'_>) {
        let is_callers = |object: &Origin| matches!(object.root, Root::Argument(_) | Root::Made);
        let stored = pointers.contents.iter().filter(|it| is_callers(it.0)).map(|it| it.1);
        for given in stored.chain([&pointers.returned]) {
            for (origin, certainty) in pointers.exported(given).iter() {
                if certainty > Certainty::Trace && matches!(origin.root, Root::Variable(_)) {
                    self.unite(origin.deeper(), Root::Unknown.into());
                }
            }
        }
    }

    fn region(&self, origin: Origin) -> usize {
        match origin.root {
            Root::Variable(id) => id.0 as usize * DEPTHS + usize::from(origin.depth),
            _ => self.regions.len() - 1,
        }
    }

    /// What the pointers in one region point to is one region, so those are united too.
    fn unite(&mut self, mut one: Origin, mut other: Origin) {
        while self.regions.union(self.region(one), self.region(other)) {
            (one, other) = (one.deeper(), other.deeper());
        }
    }

    /// Whose memory an origin is. A stack slot is nobody's.
    pub(super) fn place(&self, origin: Origin) -> Option<Place> {
        Some(match origin.root {
            Root::Local(_) | Root::Null => return None,
            Root::Argument(index) => Place::Argument { index, depth: origin.depth },
            Root::Fresh(_) | Root::Made => Place::Made,
            Root::Literal | Root::Vtable | Root::Function(_) => Place::Constant,
            Root::Errno => Place::Errno,
            Root::Number | Root::Unknown => Place::Elsewhere,
            Root::Variable(id) if origin.depth == 0 => match &self.program[id] {
                variable if variable.is_constant => Place::Constant,
                _ if self.is_declared[id.0 as usize] => Place::Declared,
                variable if variable.initialiser.is_some() => Place::Own,
                _ => Place::Elsewhere,
            },
            Root::Variable(_) => {
                let outside = self.region(Root::Unknown.into());
                if self.regions.equiv(self.region(origin), outside) {
                    Place::Elsewhere
                } else {
                    Place::Own
                }
            }
        })
    }
}

/// For each function, whether it can be called other than by name from within the modules.
fn open_to_outside<'a, 'p: 'a>(
    program: &Program<'_>,
    functions: impl Iterator<Item = &'a Pointers<'p>>,
) -> Vec<bool> {
    let mut is_open = vec![false; program.functions.len()];
    let in_variables = program.variables.iter().filter_map(|it| it.initialiser.as_ref()).flatten();
    for entity in program.exports().chain(in_variables.copied()) {
        if let Entity::Function(id) = entity {
            is_open[id.0 as usize] = true;
        }
    }
    let sets =
        functions.flat_map(|pointers| pointers.contents.values().chain([&pointers.returned]));
    for (origin, _) in sets.flat_map(|origins| origins.iter()) {
        if let Root::Function(id) = origin.root {
            is_open[id.0 as usize] = true;
        }
    }
    is_open
}
