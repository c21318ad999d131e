//! The functions that the table names in `trust` and after `reaches`, called or inlined.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::Instruction;
use crate::verify::demangle::demangled;
use crate::verify::program::{Entity, Function, FunctionId, Program};

/// What the table says of one function.
#[derive(Clone, Default)]
pub(super) struct Mark {
    pub(super) is_trusted: bool,
    /// Its numbers among the watched names.
    pub(super) watched: Vec<usize>,
}

pub(super) struct Marks<'p> {
    program: &'p Program<'p>,
    by_symbol: FxHashMap<String, Mark>,
    /// The watched names that the optimiser may have inlined without a trace. Each comes with the
    /// module in which that can have happened, or `None` for any module.
    untraceable: Vec<(usize, Option<usize>)>,
    /// The names that stand for no function.
    pub(super) unmatched: Vec<String>,
}

impl<'p> Marks<'p> {
    pub(super) fn new(program: &'p Program<'p>, trusted: &[String], watched: &[String]) -> Self {
        let (by_symbol, untraceable, unmatched) = Default::default();
        let mut marks = Self { program, by_symbol, untraceable, unmatched };
        let symbols = symbols_by_name(program, trusted.iter().chain(watched));
        let in_line_tables = bare_names(program, watched);
        let trusted = trusted.iter().map(|name| (None, name));
        for (number, name) in trusted.chain(watched.iter().enumerate().map(|it| (Some(it.0), it.1)))
        {
            let bare = number.and_then(|number| in_line_tables[number].as_ref());
            if symbols[&**name].is_empty() && bare.is_none() {
                marks.unmatched.push(name.clone());
                marks.untraceable.extend(number.map(|number| (number, None)));
            }
            for symbol in symbols[&**name].iter().chain(bare) {
                let mark = marks.by_symbol.entry(symbol.clone()).or_default();
                mark.is_trusted |= number.is_none();
                mark.watched.extend(number);
            }
        }
        for function in &program.functions {
            if function
                .definition()
                .is_some_and(|it| !it.is_noinline && it.body.subprogram.is_none())
            {
                let watched = marks.of(function).watched;
                marks.untraceable.extend(watched.iter().map(|&it| (it, Some(function.unit))));
            }
        }
        marks
    }

    pub(super) fn of(&self, function: &Function<'_>) -> Mark {
        self.by_symbol.get(&function.symbol).cloned().unwrap_or_default()
    }

    pub(super) fn trusts(&self, function: Option<FunctionId>) -> bool {
        let mark = function.and_then(|id| self.by_symbol.get(&self.program[id].symbol));
        mark.is_some_and(|it| it.is_trusted)
    }

    /// The marks of the functions that an instruction was inlined from. What a trusted one has
    /// inlined in its turn does not count.
    pub(super) fn inlined(&self, function: &Function<'_>, instruction: &Instruction) -> Mark {
        let mut all = Mark::default();
        let Some(location) = instruction.location.filter(|_| !self.by_symbol.is_empty()) else {
            return all;
        };
        let frames = self.program.units[function.unit].debug.frames(location);
        let symbols = frames.iter().rev().skip(1).filter_map(|frame| frame.scope.symbol.as_ref());
        for mark in symbols.filter_map(|symbol| self.by_symbol.get(symbol)) {
            if mark.is_trusted {
                all.is_trusted = true;
                break;
            }
            all.watched.extend(&mark.watched);
        }
        all
    }

    /// The watched names that may be inlined in a function with no debug information to show it.
    pub(super) fn hidden_in(&self, function: &Function<'_>) -> impl Iterator<Item = usize> {
        // A module that names no compiler was not optimised by one.
        let is_compiled =
            self.program.units[function.unit].module.metadata.contains_key("!llvm.ident");
        let is_blind =
            is_compiled && function.definition().is_some_and(|it| it.body.subprogram.is_none());
        let unit = function.unit;
        let here =
            self.untraceable.iter().filter(move |it| is_blind && it.1.is_none_or(|it| it == unit));
        here.map(|&(number, _)| number)
    }
}

/// A name stands for the functions that have it as their symbol, as an alias, or as their
/// demangled name. Those that are inlined everywhere are only in the debug information.
fn symbols_by_name<'n>(
    program: &Program<'_>,
    names: impl Iterator<Item = &'n String>,
) -> FxHashMap<&'n str, FxHashSet<String>> {
    let mut symbols: FxHashMap<&str, FxHashSet<String>> = FxHashMap::default();
    for name in names {
        let found = symbols.entry(name).or_default();
        if let Some(Entity::Function(id)) = program.named(name) {
            found.insert(program[id].symbol.clone());
        }
    }
    if symbols.is_empty() {
        return symbols;
    }
    let described = program.units.iter().flat_map(|unit| unit.debug.symbols());
    for symbol in program.functions.iter().map(|it| it.symbol.clone()).chain(described) {
        for name in [&symbol, &demangled(&symbol)] {
            if let Some(found) = symbols.get_mut(&**name) {
                found.insert(symbol.clone());
            }
        }
    }
    symbols
}

/// Under `-gline-tables-only`, clang calls an inlined `heap::collect` just `collect`. For each
/// watched name this gives such a word, if the debug information has it and it is no symbol.
fn bare_names(program: &Program<'_>, watched: &[String]) -> Vec<Option<String>> {
    let bare = |name: &String| {
        let path = demangled(name);
        let word = path.rsplit("::").next().filter(|word| word != name)?;
        let is_symbol = program.functions.iter().any(|function| function.symbol == word);
        let mut described = program.units.iter().flat_map(|unit| unit.debug.symbols());
        described.find(|symbol| symbol == word).filter(|_| !is_symbol)
    };
    watched.iter().map(bare).collect()
}
