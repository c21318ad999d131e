//! Several modules as one program: each symbol resolved as a linker would, and each body read.

mod graph;
mod link;
mod promote;

use std::ops::Index;

use attrgen_runtime::function::{Attribute, Kind, Slot};
use rustc_hash::FxHashMap;

pub(super) use self::graph::Graph;
use crate::module::{Body, DebugInfo, Declared, Found, Module, SymbolId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FunctionId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct VariableId(pub(super) u32);

/// What a symbol stands for, past any aliases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entity {
    Function(FunctionId),
    Variable(VariableId),
    /// An ifunc, which is chosen at run time.
    Unknown,
}

pub(crate) struct Program<'a> {
    pub(super) units: Vec<Unit<'a>>,
    pub(super) functions: Vec<Function<'a>>,
    pub(super) variables: Vec<Variable>,
    /// The symbols that code outside the modules can name, each with whether a module defines it.
    shared: FxHashMap<String, (Entity, bool)>,
}

/// One of the modules.
pub(super) struct Unit<'a> {
    pub(super) module: &'a Module<'a>,
    pub(super) debug: DebugInfo<'a>,
    /// For each [`SymbolId`].
    entities: Vec<Entity>,
}

pub(crate) struct Function<'a> {
    pub(super) unit: usize,
    pub(super) symbol: String,
    pub(super) found: &'a Found,
    pub(super) code: Code,
}

pub(super) enum Code {
    Declared(Box<Declared>),
    Defined(Definition),
}

/// A body, and the few attributes of a definition that come from the front end and not from an
/// analysis or an annotation.
pub(super) struct Definition {
    pub(super) body: Body,
    pub(super) is_variadic: bool,
    pub(super) is_nounwind: bool,
    pub(super) is_noinline: bool,
    /// Its body is assembly, which does not end where the IR says.
    pub(super) is_naked: bool,
}

pub(super) struct Variable {
    pub(super) is_constant: bool,
    /// What its initialiser has the addresses of. It is `None` if no module defines the variable.
    pub(super) initialiser: Option<Vec<Entity>>,
}

impl Program<'_> {
    /// What the modules define for outside code under a symbol.
    pub(super) fn exported(&self, symbol: &str) -> Option<Entity> {
        self.shared.get(symbol).filter(|it| it.1).map(|it| it.0)
    }

    pub(super) fn exports(&self) -> impl Iterator<Item = Entity> {
        self.shared.values().map(|it| it.0)
    }

    /// What a symbol stands for, even if the modules only declare it.
    pub(super) fn named(&self, symbol: &str) -> Option<Entity> {
        self.shared.get(symbol).map(|it| it.0)
    }

    /// Whether any module has a body under a symbol, even one that it keeps to itself.
    pub(super) fn has_local(&self, symbol: &str) -> bool {
        self.functions.iter().any(|it| it.symbol == symbol && it.definition().is_some())
    }

    /// How many functions have a body.
    pub(super) fn size(&self) -> usize {
        self.functions.iter().filter(|it| it.definition().is_some()).count()
    }

    pub(super) fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// What a symbol in the body of a function stands for.
    pub(super) fn entity(&self, function: &Function<'_>, symbol: SymbolId) -> Entity {
        self.units[function.unit].entities[symbol.0 as usize]
    }
}

impl<'a> Index<FunctionId> for Program<'a> {
    type Output = Function<'a>;

    fn index(&self, function: FunctionId) -> &Function<'a> {
        &self.functions[function.0 as usize]
    }
}

impl Index<VariableId> for Program<'_> {
    type Output = Variable;

    fn index(&self, variable: VariableId) -> &Variable {
        &self.variables[variable.0 as usize]
    }
}

impl Variable {
    /// Whether it is a constant that holds no address.
    pub(super) fn is_literal(&self) -> bool {
        self.is_constant && self.initialiser.as_ref().is_some_and(Vec::is_empty)
    }
}

impl Function<'_> {
    pub(super) fn definition(&self) -> Option<&Definition> {
        if let Code::Defined(definition) = &self.code { Some(definition) } else { None }
    }

    /// Its definition, if each instruction there means what it says.
    pub(super) fn readable(&self) -> Option<&Definition> {
        self.definition().filter(|it| it.body.unknown.is_none() && !it.is_naked)
    }
}

/// The attribute of a kind on one slot of a header, in LLVM 22's spelling.
pub(super) fn attribute(header: &Declared, slot: Slot, kind: Kind) -> Option<Attribute> {
    header.attributes().filter(|each| each.slot == slot).find_map(|each| {
        let upgraded = each.attribute.upgraded(slot);
        let attribute = upgraded.as_ref().unwrap_or(&each.attribute);
        (attribute.kind() == kind).then(|| attribute.clone())
    })
}
