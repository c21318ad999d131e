//! What a module does with each global: whether it calls it, stores to it or takes its address.

use attrgen_functions::front::ll::{Found, Module};
use attrgen_tablegen::diagnostic::Diagnostics;
use rustc_hash::FxHashSet;

use super::body::{Body, Opcode, Operand};
use super::call::DirectCall;
use super::constant::{Constant, SymbolId, Symbols};
use super::cursor::{Cursor, Read};
use super::global::Global;
use super::reader::read_unresolved;

#[derive(Default)]
pub(crate) struct Uses {
    /// In the order of the text.
    pub(crate) calls: Vec<DirectCall>,
    /// Each symbol that stands anywhere but in its own header.
    pub(crate) named: FxHashSet<String>,
    /// The symbols that code or an initialiser uses other than as a callee.
    pub(crate) escaping: FxHashSet<String>,
    pub(crate) stored_to: FxHashSet<String>,
}

impl Uses {
    /// The uses of the symbols that are wanted. What cannot be read is reported.
    pub(crate) fn of(
        module: &Module<'_>,
        is_wanted: &dyn Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut finder =
            Finder { module, is_wanted, symbols: Symbols::default(), uses: Self::default() };
        let mut check =
            |read: Read<()>| read.unwrap_or_else(|error| module.report(error, diagnostics));
        module
            .functions
            .iter()
            .filter(|it| it.is_definition)
            .for_each(|it| check(finder.function(it)));
        module.globals.iter().for_each(|found| check(finder.global(found)));
        module.metadata.values().for_each(|&at| finder.metadata(at));
        let named = finder.symbols.names.into_iter().map(|(name, _)| name);
        Self { named: named.filter(|name| is_wanted(name)).collect(), ..finder.uses }
    }
}

struct Finder<'m, 'a> {
    module: &'m Module<'a>,
    is_wanted: &'m dyn Fn(&str) -> bool,
    symbols: Symbols<'a>,
    uses: Uses,
}

impl Finder<'_, '_> {
    fn function(&mut self, found: &Found) -> Read<()> {
        let (body, _) = read_unresolved(self.module, found, &mut self.symbols)?;
        self.uses.escaping.extend(self.wanted(&body.attached.symbols));
        for instruction in &body.instructions {
            match (&instruction.opcode, &instruction.operands[..]) {
                (Opcode::Call(call), [Operand::Symbol(callee), arguments @ ..]) => {
                    let symbol = self.wanted(&[*callee]).pop();
                    self.uses.calls.extend(symbol.map(|symbol| DirectCall::new(symbol, call)));
                    self.escape(&body, arguments);
                }
                (opcode, operands) => {
                    if let (Opcode::Store(_), [_, address])
                    | (Opcode::Update { .. }, [address, ..]) = (opcode, operands)
                    {
                        self.uses.stored_to.extend(self.wanted(body.symbols_in(address)));
                    }
                    self.escape(&body, operands);
                }
            }
        }
        Ok(())
    }

    fn escape(&mut self, body: &Body, operands: &[Operand]) {
        for operand in operands {
            self.uses.escaping.extend(self.wanted(body.symbols_in(operand)));
        }
    }

    fn global(&mut self, found: &Found) -> Read<()> {
        let value = Global::read(self.module, found, &mut self.symbols)?.value;
        self.uses.escaping.extend(self.wanted(&value.unwrap_or_default().symbols));
        Ok(())
    }

    /// Only a tuple holds globals. One that cannot be read counts as absent, as all metadata does.
    fn metadata(&mut self, at: usize) {
        let mut cursor = Cursor::new(self.module.text, at);
        cursor.eat("distinct");
        if cursor.eat("!") {
            _ = Constant::default().add_group(&mut cursor, &mut self.symbols);
        }
    }

    fn wanted(&self, symbols: &[SymbolId]) -> Vec<String> {
        let names = symbols.iter().map(|symbol| &self.symbols.names[symbol.0 as usize].0);
        names.filter(|name| (self.is_wanted)(name)).cloned().collect()
    }
}
