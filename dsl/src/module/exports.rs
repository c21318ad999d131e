//! The symbols that a module defines for other code to use.

use attrgen_functions::front::ll::{Found, Module};
use rustc_hash::FxHashMap;

use super::constant::Symbols;
use super::cursor::Cursor;
use super::global::{Global, symbol_versions};

/// A symbol of these linkages is hidden from other modules, or may be dropped from its own.
const NOT_EXPORTED: &[&str] =
    &["private", "internal", "available_externally", "linkonce", "linkonce_odr", "appending"];

pub(crate) struct Export<'m> {
    pub(crate) symbol: &'m str,
    /// Where the module names it.
    pub(crate) at: usize,
    /// The symbol's own definition or, for an alias, that of its target.
    pub(crate) definition: &'m Found,
    pub(crate) is_function: bool,
    pub(crate) is_alias: bool,
}

/// In the order of the module. An ifunc has no one definition, so it is not among them.
pub(crate) fn exports<'m>(module: &'m Module<'m>) -> Vec<Export<'m>> {
    let functions = module.functions.iter().map(|found| (found, true));
    let defined = functions
        .chain(module.globals.iter().map(|found| (found, false)))
        .filter(|it| it.0.is_definition);
    let defined: FxHashMap<&str, (&Found, bool)> =
        defined.filter_map(|it| Some((it.0.symbol.as_deref()?, it))).collect();
    let export = |symbol: &'m str, own: &str| {
        let mut seen = vec![own.to_owned()];
        loop {
            let (definition, is_function) = *defined.get(seen.last()?.as_str())?;
            match if is_function { Storage::Own } else { storage(module, definition) } {
                Storage::Alias(other) if !seen.contains(&other) => seen.push(other),
                Storage::Own => {
                    let is_alias = definition.symbol.as_deref() != Some(symbol);
                    return Some(Export {
                        symbol,
                        at: defined[own].0.range.start,
                        definition,
                        is_function,
                        is_alias,
                    });
                }
                _ => return None,
            }
        }
    };
    let own = defined
        .iter()
        .filter(|(_, it)| is_exported(module, it.0, it.1))
        .map(|(symbol, _)| (*symbol, *symbol));
    let versions = symbol_versions(module).filter(|(_, symbol)| !defined.contains_key(symbol));
    let mut all: Vec<_> =
        own.chain(versions).filter_map(|(own, symbol)| export(symbol, own)).collect();
    all.sort_by_key(|it| (it.at, it.symbol));
    all
}

enum Storage {
    Own,
    Alias(String),
    Unknown,
}

fn storage(module: &Module<'_>, found: &Found) -> Storage {
    let mut symbols = Symbols::default();
    let Ok(global) = Global::read(module, found, &mut symbols) else { return Storage::Own };
    match global.value.as_ref().map(|value| &value.symbols[..]) {
        Some([target]) if global.has("alias") => {
            Storage::Alias(symbols.names[target.0 as usize].0.clone())
        }
        _ if global.has("alias") || global.has("ifunc") => Storage::Unknown,
        _ => Storage::Own,
    }
}

fn is_exported(module: &Module<'_>, found: &Found, is_function: bool) -> bool {
    let mut cursor =
        Cursor::new(module.text, if is_function { found.range.start } else { found.content });
    cursor.eat("define");
    !NOT_EXPORTED.contains(&cursor.peek())
}
