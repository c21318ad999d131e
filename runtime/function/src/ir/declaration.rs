//! A function as LLVM sees it: LLVM's types, and the attributes of each slot.

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::attributes::Attributes;
use super::llvm_type::LlvmType;
use super::passing::Passing;
use super::slot::Slot;

/// A function declaration of LLVM IR. `Display` gives its `declare` line.
///
/// It parses from such a line too, which the attribute groups and named types that it uses may
/// stand around. Two are equal if their lines are.
#[derive(Clone, Debug)]
pub struct Declaration {
    symbol: String,
    result: LlvmType,
    parameters: Vec<LlvmType>,
    is_variadic: bool,
    pub(crate) slots: Vec<Attributes>,
    /// For the result and each parameter of the table's function; empty if none needs a rule.
    pub(crate) lowering: Vec<Passing>,
}

impl Declaration {
    /// A declaration without attributes.
    pub fn new(
        symbol: impl Into<String>,
        parameters: Vec<LlvmType>,
        result: LlvmType,
        is_variadic: bool,
    ) -> Self {
        let slots = alloc::vec![Attributes::default(); parameters.len() + 2];
        Self { symbol: symbol.into(), result, parameters, is_variadic, slots, lowering: Vec::new() }
    }

    /// The function's name in the module.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// The type of the result.
    pub fn result(&self) -> &LlvmType {
        &self.result
    }

    /// The types of the fixed parameters.
    pub fn parameters(&self) -> &[LlvmType] {
        &self.parameters
    }

    /// Whether more arguments may follow.
    pub fn is_variadic(&self) -> bool {
        self.is_variadic
    }

    /// The attributes of a slot; none if it is past the last parameter.
    pub fn attributes(&self, slot: Slot) -> &Attributes {
        static NONE: Attributes = Attributes::NONE;
        self.slots.get(slot.position()).unwrap_or(&NONE)
    }

    /// Each slot and its attributes.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, &Attributes)> {
        Slot::all(self.parameters.len()).zip(&self.slots)
    }

    /// How the result or a parameter of the table's function travels. The slot is the table's, and
    /// those in the answer are this declaration's.
    ///
    /// A declaration that was parsed or made by hand passes each value as it is.
    pub fn passing(&self, source: Slot) -> Option<Passing> {
        match self.lowering.is_empty() {
            true => self.ty(source).map(|_| Passing::Direct(source)),
            false => self.lowering.get(source.position().checked_sub(1)?).cloned(),
        }
    }

    /// The slot of the table's function that a slot of this declaration carries.
    pub fn source_slot(&self, slot: Slot) -> Slot {
        let mut sources = Slot::all(self.lowering.len()).skip(1).zip(&self.lowering);
        let found = sources.find(|(_, passing)| passing.slots().any(|each| each == slot));
        found.map_or(slot, |(source, _)| source)
    }

    /// The same prototype, with no attribute.
    pub(crate) fn bare(&self) -> Self {
        let (parameters, result) = (self.parameters.clone(), self.result.clone());
        let bare = Self::new(&*self.symbol, parameters, result, self.is_variadic);
        Self { lowering: self.lowering.clone(), ..bare }
    }

    pub(crate) fn ty(&self, slot: Slot) -> Option<&LlvmType> {
        match slot {
            Slot::Function => None,
            Slot::Result => Some(&self.result),
            Slot::Parameter(index) => self.parameters.get(index),
        }
    }

    /// Whether LLVM knows the function by its name, and never calls it.
    pub(crate) fn is_intrinsic(&self) -> bool {
        self.symbol.starts_with("llvm.")
    }

    pub(crate) fn attributes_mut(&mut self, slot: Slot) -> &mut Attributes {
        &mut self.slots[slot.position()]
    }

    /// All that LLVM sees of it.
    fn line(&self) -> (&str, &LlvmType, &[LlvmType], bool, &[Attributes]) {
        (&self.symbol, &self.result, &self.parameters, self.is_variadic, &self.slots)
    }

    /// The same declaration with these attributes, in the order of [`Slot::all`].
    #[doc(hidden)]
    pub fn with_slots(self, slots: Vec<Attributes>) -> Self {
        Self { slots, ..self }
    }

    #[doc(hidden)]
    pub fn into_slots(self) -> Vec<Attributes> {
        self.slots
    }
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        self.line() == other.line()
    }
}

impl Eq for Declaration {}

impl Hash for Declaration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.line().hash(state);
    }
}
