//! Runs a random program, and notes each promise that a call breaks. It shares nothing with
//! attrgen.

use std::collections::BTreeSet;

use attrgen_runtime::function::{Access, Location, Memory, Slot};
use fastrand::Rng;

use super::program::{GLOBALS, Operation, PARAMETERS, Program};

/// How many cells of memory the caller owns.
const CALLERS_CELLS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
struct Pointer {
    cell: usize,
    /// The parameter of the outermost call that it is a copy of.
    parameter: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Caller,
    Runtime,
    Stack,
    /// It was freed, or its function has returned.
    Nobody,
}

struct Cell {
    owner: Owner,
    content: Pointer,
    /// The outermost call has made it, or written it.
    is_new: bool,
    is_written: bool,
}

enum Stop {
    Abort,
    Undefined,
}

/// What one call did.
#[derive(Default)]
pub struct Conduct {
    pub has_returned: bool,
    /// It ended in undefined behaviour, so it says nothing against a proof.
    pub is_undefined: bool,
    /// All but `memory`.
    pub broken: BTreeSet<(Slot, &'static str)>,
    /// Each access, with the locations that it can count as.
    accesses: Vec<(&'static [Location], Access)>,
}

impl Conduct {
    pub fn keeps(&self, memory: Memory) -> bool {
        self.accesses.iter().all(|&(locations, access)| {
            locations.iter().any(|&it| [access, Access::ReadWrite].contains(&memory.at(it)))
        })
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    rng: &'a mut Rng,
    /// The globals, the caller's cells, and then all others.
    cells: Vec<Cell>,
    /// What the function without a body has been given.
    kept_outside: Vec<Pointer>,
    conduct: Conduct,
    outermost: usize,
}

fn plain(cell: usize) -> Pointer {
    Pointer { cell, parameter: None }
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, rng: &'a mut Rng) -> Self {
        let cell = |index: usize| Cell {
            owner: if index + 1 < GLOBALS { Owner::Runtime } else { Owner::Caller },
            content: plain(if index < GLOBALS {
                index
            } else {
                GLOBALS + rng.usize(..CALLERS_CELLS)
            }),
            is_new: false,
            is_written: false,
        };
        let cells = (0..GLOBALS + CALLERS_CELLS).map(cell).collect();
        Self {
            program,
            rng,
            cells,
            kept_outside: Vec::new(),
            conduct: Conduct::default(),
            outermost: 0,
        }
    }

    /// The memory stays for the next call.
    pub fn call(&mut self, function: usize) -> Conduct {
        for cell in &mut self.cells {
            (cell.is_new, cell.is_written, cell.content.parameter) = (false, false, None);
        }
        self.kept_outside.iter_mut().for_each(|it| it.parameter = None);
        let arguments = [0, 1].map(|index| Pointer {
            cell: GLOBALS + self.rng.usize(..CALLERS_CELLS),
            parameter: Some(index),
        });
        let bits = self.rng.u64(..);
        self.outermost = function;
        match self.run(function, arguments, bits) {
            Ok(result) => self.judge(result, arguments),
            Err(Stop::Abort) => self.breaks(Slot::Function, &["willreturn"]),
            Err(Stop::Undefined) => self.conduct.is_undefined = true,
        }
        std::mem::take(&mut self.conduct)
    }

    fn breaks(&mut self, slot: Slot, promises: &[&'static str]) {
        self.conduct.broken.extend(promises.iter().map(|&promise| (slot, promise)));
    }

    fn judge(&mut self, result: Pointer, arguments: [Pointer; PARAMETERS]) {
        self.conduct.has_returned = true;
        self.breaks(Slot::Function, &["noreturn"]);
        let lasting =
            self.reachable((0..self.cells.len()).filter(|&it| !self.cells[it].is_new).map(plain));
        let behind_result = self.reachable([result].into_iter());
        if lasting.iter().any(|it| it.cell == result.cell) {
            self.breaks(Slot::Result, &["noalias"]);
        }
        for (index, argument) in arguments.into_iter().enumerate() {
            let (slot, has_copy) =
                (Slot::Parameter(index), |all: &[Pointer]| all.contains(&argument));
            if has_copy(&lasting) || has_copy(&behind_result[1..]) {
                self.breaks(slot, &["captures(none)", "captures(ret: address, provenance)"]);
            }
            if result == argument {
                self.breaks(slot, &["captures(none)"]);
            } else if result.cell != argument.cell {
                self.breaks(slot, &["returned"]);
            }
        }
    }

    /// The roots, what the outside has kept, and each pointer that lies behind any of those.
    fn reachable(&self, roots: impl Iterator<Item = Pointer>) -> Vec<Pointer> {
        let mut all: Vec<Pointer> = roots.chain(self.kept_outside.iter().copied()).collect();
        let mut next = 0;
        while let Some(pointer) = all.get(next) {
            let cell = &self.cells[pointer.cell];
            if cell.owner != Owner::Nobody && !all[1..].contains(&cell.content) {
                all.push(cell.content);
            }
            next += 1;
        }
        all
    }

    fn run(
        &mut self,
        function: usize,
        arguments: [Pointer; PARAMETERS],
        bits: u64,
    ) -> Result<Pointer, Stop> {
        let (function, first_cell) = (&self.program.0[function], self.cells.len());
        let mut values: Vec<Pointer> =
            arguments.into_iter().chain((0..GLOBALS).map(plain)).collect();
        for statement in &function.statements {
            let value = match statement.guard {
                Some((bit, otherwise)) if bits >> bit & 1 == 0 => values[otherwise],
                _ => self.step(statement.operation, &values, bits & statement.mask())?,
            };
            values.push(value);
        }
        let slots = self.cells[first_cell..].iter_mut().filter(|cell| cell.owner == Owner::Stack);
        slots.for_each(|cell| cell.owner = Owner::Nobody);
        let result = values[function.result];
        if self.cells[result.cell].owner == Owner::Nobody {
            Err(Stop::Undefined)
        } else {
            Ok(result)
        }
    }

    fn step(
        &mut self,
        operation: Operation,
        values: &[Pointer],
        bits: u64,
    ) -> Result<Pointer, Stop> {
        let side = |bit: u32| usize::from(bits >> bit & 1 == 0);
        match operation {
            Operation::Slot(content) => Ok(self.allocate(Owner::Stack, values[content])),
            Operation::Allocate(content) => {
                self.conduct.accesses.push((OWN, Access::Write));
                Ok(self.allocate(Owner::Runtime, values[content]))
            }
            Operation::Load(from) => self.load(values[from]),
            Operation::Store { value, to } => self.store(values[value], values[to]),
            Operation::Copy { from, to, .. } => {
                self.load(values[from]).and_then(|it| self.store(it, values[to]))
            }
            Operation::Disguise(it) => Ok(values[it]),
            Operation::Choose(bit, one, other) => Ok(values[[one, other][side(bit)]]),
            Operation::Call { bit, callees, arguments } => {
                if callees[side(bit)] == self.outermost {
                    self.breaks(Slot::Function, &["norecurse"]);
                }
                self.run(callees[side(bit)], arguments.map(|it| values[it]), bits)
            }
            Operation::Outside(argument) => self.outside(values[argument]),
            Operation::Free(it) => self.free(values[it]),
            Operation::Abort => Err(Stop::Abort),
        }
    }

    /// It does what it likes with all that it has ever been given.
    fn outside(&mut self, argument: Pointer) -> Result<Pointer, Stop> {
        self.kept_outside.push(argument);
        self.kept_outside.retain(|it| self.cells[it.cell].owner != Owner::Nobody);
        let mut any = || self.rng.choice(&self.kept_outside).copied().ok_or(Stop::Undefined);
        let (one, other) = (any()?, any()?);
        match self.rng.u8(..3) {
            0 => self.load(one).inspect(|&loaded| self.kept_outside.push(loaded)),
            1 => self.store(one, other),
            _ => Ok(one),
        }
    }

    fn allocate(&mut self, owner: Owner, content: Pointer) -> Pointer {
        self.cells.push(Cell { owner, content, is_new: true, is_written: true });
        plain(self.cells.len() - 1)
    }

    fn load(&mut self, from: Pointer) -> Result<Pointer, Stop> {
        let Cell { owner, content, is_written, .. } = self.cells[from.cell];
        // Reading back what the call has written breaks no promise.
        if !is_written || owner == Owner::Nobody {
            self.access(from, Access::Read, &["readnone", "writeonly"])?;
        }
        Ok(content)
    }

    fn store(&mut self, value: Pointer, to: Pointer) -> Result<Pointer, Stop> {
        self.access(to, Access::Write, &["readnone", "readonly"])?;
        (self.cells[to.cell].content, self.cells[to.cell].is_written) = (value, true);
        Ok(value)
    }

    fn free(&mut self, pointer: Pointer) -> Result<Pointer, Stop> {
        self.conduct.accesses.push((OWN, Access::Write));
        self.access(pointer, Access::Write, &["readnone", "readonly", "nofree"])?;
        if !self.cells[pointer.cell].is_new {
            self.breaks(Slot::Function, &["nofree"]);
        }
        let owner = std::mem::replace(&mut self.cells[pointer.cell].owner, Owner::Nobody);
        if pointer.cell < GLOBALS || owner == Owner::Stack {
            Err(Stop::Undefined)
        } else {
            Ok(pointer)
        }
    }

    fn access(
        &mut self,
        through: Pointer,
        access: Access,
        breaks: &[&'static str],
    ) -> Result<(), Stop> {
        let locations: &[Location] = match (self.cells[through.cell].owner, through.parameter) {
            (Owner::Nobody, _) => return Err(Stop::Undefined),
            (Owner::Stack, _) => return Ok(()),
            (_, Some(index)) => {
                self.breaks(Slot::Parameter(index), breaks);
                &[Location::Arguments]
            }
            (Owner::Runtime, None) => OWN,
            (Owner::Caller, None) => &[Location::Other],
        };
        self.conduct.accesses.push((locations, access));
        Ok(())
    }
}

/// The runtime's own memory passes as either.
const OWN: &[Location] = &[Location::Inaccessible, Location::Other];
