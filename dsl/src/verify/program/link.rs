//! Reads every entity of the modules, and resolves each symbol.

use std::collections::hash_map::Entry;

use attrgen_runtime::function::{Kind, Slot};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::verify as code;
use attrgen_tablegen::source::Span;
use rustc_hash::FxHashMap;

use super::promote::promote;
use super::{
    Code, Definition, Entity, Function, FunctionId, Program, Unit, Variable, VariableId, attribute,
};
use crate::module::{
    Constant, DebugInfo, Found, Global, Module, Symbols, read_body, symbol_versions,
};

/// An alias that leads through more than this is taken to lead in a circle.
const LONGEST_ALIAS_CHAIN: usize = 64;

/// Of two globals with one name, the later one in this order wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Linkage {
    Declared,
    /// A copy for inlining, of a definition that lies elsewhere.
    Borrowed,
    Weak,
    Strong,
    /// Only its own module sees it.
    Local,
}

impl Linkage {
    fn of(found: &Found, word: &str) -> Self {
        match word {
            _ if !found.is_definition => Self::Declared,
            "private" | "internal" => Self::Local,
            "available_externally" => Self::Borrowed,
            "weak" | "weak_odr" | "linkonce" | "linkonce_odr" | "common" | "appending" => {
                Self::Weak
            }
            _ => Self::Strong,
        }
    }
}

#[derive(Clone)]
enum Meaning {
    Entity(Entity),
    /// A unit, and a name in it.
    Alias(usize, String),
}

#[derive(Clone)]
struct Binding {
    linkage: Linkage,
    meaning: Meaning,
    span: Span,
}

#[derive(Default)]
struct Linker<'a> {
    functions: Vec<Function<'a>>,
    /// Each with its unit, whether it is constant, and its initialiser.
    variables: Vec<(usize, bool, Option<Constant>)>,
    /// For each unit, what it declares and defines.
    own: Vec<FxHashMap<String, Binding>>,
    shared: FxHashMap<String, Binding>,
}

impl<'a> Program<'a> {
    /// `None` if `diagnostics` has got an error.
    pub(crate) fn link(modules: &'a [Module<'a>], diagnostics: &mut Diagnostics) -> Option<Self> {
        let mut linker = Linker::default();
        let symbols: Vec<_> = modules.iter().map(|it| linker.add(it, diagnostics)).collect();
        if diagnostics.error_count() > 0 {
            return None;
        }
        let units: Vec<Unit<'a>> = (modules.iter().zip(&symbols).enumerate())
            .map(|(index, (module, symbols))| linker.unit(index, module, symbols, diagnostics))
            .collect();
        let variables = linker.variables.iter().map(|(unit, is_constant, value)| Variable {
            is_constant: *is_constant,
            initialiser: value.as_ref().map(|value| {
                let named = value.symbols.iter().map(|it| units[*unit].entities[it.0 as usize]);
                named.chain(value.has_cast_number.then_some(Entity::Unknown)).collect()
            }),
        });
        let variables = variables.collect();
        let resolve = |it: &Binding| (linker.follow(it), it.linkage >= Linkage::Weak);
        let shared = linker.shared.iter().map(|(name, it)| (name.clone(), resolve(it))).collect();
        let program = Self { units, functions: linker.functions, variables, shared };
        (diagnostics.error_count() == 0).then_some(program)
    }
}

impl<'a> Linker<'a> {
    fn add(&mut self, module: &'a Module<'a>, diagnostics: &mut Diagnostics) -> Symbols<'a> {
        let mut symbols = Symbols::default();
        self.own.push(FxHashMap::default());
        // Where the entities are cut wrongly, each would give one more error.
        if diagnostics.error_count() > 0 {
            return symbols;
        }
        let functions = module.functions.iter().map(|found| (found, true));
        for (found, is_function) in functions.chain(module.globals.iter().map(|it| (it, false))) {
            let read = if is_function { Self::function } else { Self::global };
            if let Some((linkage, meaning)) = read(self, module, found, &mut symbols, diagnostics) {
                let span = Span::new(module.file, found.range.start..found.content);
                self.bind(name_of(found), Binding { linkage, meaning, span }, diagnostics);
            }
        }
        for (definition, symbol) in symbol_versions(module) {
            let meaning = Meaning::Alias(self.own.len() - 1, definition.to_owned());
            let span = Span::new(module.file, 0..0);
            if definition != symbol {
                self.bind(symbol, Binding { linkage: Linkage::Weak, meaning, span }, diagnostics);
            }
        }
        symbols
    }

    fn function(
        &mut self,
        module: &'a Module<'a>,
        found: &'a Found,
        symbols: &mut Symbols<'a>,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Linkage, Meaning)> {
        let header = module.read(found, diagnostics)?;
        let get = |kind: Kind| attribute(&header, Slot::Function, kind);
        let linkage = get(Kind::Linkage).map(|it| it.to_string()).unwrap_or_default();
        let code = if found.is_definition {
            let body = read_body(module, found, symbols);
            Code::Defined(Definition {
                body: promote(body.map_err(|error| module.report(error, diagnostics)).ok()?),
                is_variadic: header.written.is_variadic,
                is_nounwind: get(Kind::NoUnwind).is_some(),
                is_noinline: get(Kind::NoInline).is_some(),
                is_naked: get(Kind::Naked).is_some(),
            })
        } else {
            Code::Declared(Box::new(header))
        };
        let id = FunctionId(self.functions.len() as u32);
        let (unit, symbol) = (self.own.len() - 1, name_of(found).to_owned());
        self.functions.push(Function { unit, symbol, found, code });
        Some((Linkage::of(found, &linkage), Meaning::Entity(Entity::Function(id))))
    }

    fn global(
        &mut self,
        module: &'a Module<'a>,
        found: &'a Found,
        symbols: &mut Symbols<'a>,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Linkage, Meaning)> {
        let global = Global::read(module, found, symbols);
        let global = global.map_err(|error| module.report(error, diagnostics)).ok()?;
        let (unit, linkage) = (self.own.len() - 1, Linkage::of(found, global.first_word()));
        let meaning = match global.value.as_ref().map(|value| &value.symbols[..]) {
            Some([target]) if global.has("alias") => {
                Meaning::Alias(unit, symbols.names[target.0 as usize].0.clone())
            }
            _ if global.has("alias") || global.has("ifunc") => Meaning::Entity(Entity::Unknown),
            _ => {
                let (is_constant, id) = (global.has("constant"), self.variables.len() as u32);
                self.variables.push((unit, is_constant, global.value));
                Meaning::Entity(Entity::Variable(VariableId(id)))
            }
        };
        Some((linkage, meaning))
    }

    fn bind(&mut self, name: &str, binding: Binding, diagnostics: &mut Diagnostics) {
        let own = self.own.last_mut().expect("a unit is being added");
        own.entry(name.to_owned()).or_insert_with(|| binding.clone());
        if binding.linkage == Linkage::Local {
            return;
        }
        match self.shared.entry(name.to_owned()) {
            Entry::Vacant(entry) => _ = entry.insert(binding),
            Entry::Occupied(mut entry) if entry.get().linkage < binding.linkage => {
                entry.insert(binding);
            }
            Entry::Occupied(entry) if binding.linkage == Linkage::Strong => {
                diagnostics
                    .error(code::UNLINKABLE, binding.span, format!("`{name}` is defined twice"))
                    .label(entry.get().span, "the first definition");
            }
            Entry::Occupied(_) => {}
        }
    }

    fn unit(
        &self,
        index: usize,
        module: &'a Module<'a>,
        symbols: &Symbols<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Unit<'a> {
        let entities = symbols.names.iter().map(|(name, at)| {
            self.look_up(index, name).map(|binding| self.follow(binding)).unwrap_or_else(|| {
                let message = format!("this module neither declares nor defines `{name}`");
                diagnostics.error(code::UNLINKABLE, Span::new(module.file, *at..at + 1), message);
                Entity::Unknown
            })
        });
        Unit { module, debug: DebugInfo::new(module), entities: entities.collect() }
    }

    fn look_up(&self, unit: usize, name: &str) -> Option<&Binding> {
        let name = unescaped(name);
        let own = self.own[unit].get(name)?;
        match self.shared.get(name) {
            _ if own.linkage == Linkage::Local => Some(own),
            // A function that no module defines is known by what its caller's module says of it.
            Some(shared) if shared.linkage == Linkage::Declared && is_function(own) => Some(own),
            shared => shared,
        }
    }

    fn follow(&self, binding: &Binding) -> Entity {
        let mut binding = Some(binding);
        for _ in 0..LONGEST_ALIAS_CHAIN {
            binding = match binding.map(|it| &it.meaning) {
                Some(Meaning::Entity(entity)) => return *entity,
                Some(Meaning::Alias(unit, name)) => self.look_up(*unit, name),
                None => break,
            };
        }
        Entity::Unknown
    }
}

fn is_function(binding: &Binding) -> bool {
    matches!(binding.meaning, Meaning::Entity(Entity::Function(_)))
}

fn name_of(found: &Found) -> &str {
    unescaped(found.symbol.as_deref().unwrap_or_default())
}

/// A leading `\01` only tells LLVM not to decorate the name.
fn unescaped(name: &str) -> &str {
    name.strip_prefix('\u{1}').unwrap_or(name)
}
