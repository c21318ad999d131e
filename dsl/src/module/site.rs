//! A place where a module says what a function takes and returns.

use attrgen_functions::front::ll::Declared;
use attrgen_runtime::function::__compiler::{Side, merge};
use attrgen_runtime::function::{Attribute, Declaration, Slot};
use attrgen_tablegen::source::{FileId, Span};

/// A declaration, a definition or a call in the module.
pub(crate) struct Site {
    pub(crate) side: Side,
    pub(crate) file: FileId,
    pub(crate) declared: Declared,
    /// Its types, and its attributes as far as they can stand together.
    pub(crate) header: Declaration,
}

impl Site {
    pub(crate) fn new(side: Side, file: FileId, declared: Declared) -> Self {
        let bare = declared.written.bare();
        let merged = |slot: Slot| {
            let on_slot = declared.attributes().filter(|each| each.slot == slot);
            merge(slot, &on_slot.map(|each| &each.attribute).collect::<Vec<_>>()).0
        };
        let slots = Slot::all(bare.parameters().len()).map(merged).collect();
        Self { side, file, header: bare.with_slots(slots), declared }
    }

    /// What a message calls it.
    pub(crate) fn noun(&self) -> &'static str {
        match self.side {
            Side::Declaration => "declaration",
            Side::Definition => "definition",
            Side::Call => "call",
        }
    }

    pub(crate) fn symbol_span(&self) -> Span {
        Span::new(self.file, self.declared.written.symbol_range.clone())
    }

    /// Where an attribute of this kind stands, or else the slot's type or the symbol.
    pub(crate) fn span(&self, slot: Slot, attribute: Option<&Attribute>) -> Span {
        let written = &self.declared.written;
        let found = self.declared.attributes().find(|each| {
            let upgraded = each.attribute.upgraded(slot);
            let key = upgraded.as_ref().unwrap_or(&each.attribute).key();
            each.slot == slot && Some(key) == attribute.map(Attribute::key)
        });
        let range = match (found, slot) {
            (Some(found), _) => &found.range,
            (None, Slot::Function) => &written.symbol_range,
            (None, Slot::Result) => &written.result.range,
            (None, Slot::Parameter(index)) => &written.parameters[index].range,
        };
        Span::new(self.file, range.clone())
    }
}
