//! A function as LLVM sees it: LLVM's types, and the attributes of each slot.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::rules::{self, Fault};
use super::value::Quoted;
use super::{Attribute, Attributes, Error, Kind, LlvmType, Signature, Slot, Target};

/// A function declaration of LLVM IR. `Display` gives its `declare` line.
///
/// It parses from such a line too, which the attribute groups and named types that it uses may
/// stand around.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Declaration {
    symbol: String,
    result: LlvmType,
    parameters: Vec<LlvmType>,
    is_variadic: bool,
    pub(super) slots: Vec<Attributes>,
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
        Self { symbol: symbol.into(), result, parameters, is_variadic, slots }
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

    /// Adds an attribute by the rules of [`append`](Self::append). `optnone` needs its `noinline`
    /// first.
    pub fn add(&mut self, slot: Slot, attribute: Attribute) -> Result<(), Error> {
        let mut added = self.bare();
        let Some(attributes) = added.slots.get_mut(slot.position()) else {
            return Err(self.invalid(slot, "there is no such parameter".into()));
        };
        attributes.set(attribute);
        rules::append(self, &added, &[])
    }

    /// Merges another declaration's attributes into this one's, and keeps what is here.
    ///
    /// It is all or nothing: if the symbol, the types or the calling convention differ, or the
    /// result would break a rule, this one stays as it was.
    pub fn append(&mut self, other: &Self) -> Result<(), Error> {
        rules::same_prototype(self, other)?;
        rules::append(self, other, &[])
    }

    pub(super) fn bare(&self) -> Self {
        Self::new(&*self.symbol, self.parameters.clone(), self.result.clone(), self.is_variadic)
    }

    pub(super) fn ty(&self, slot: Slot) -> Option<&LlvmType> {
        match slot {
            Slot::Function => None,
            Slot::Result => Some(&self.result),
            Slot::Parameter(index) => self.parameters.get(index),
        }
    }

    pub(super) fn invalid(&self, slot: Slot, reason: String) -> Error {
        Error::Invalid { function: self.symbol.clone(), slot, reason }
    }

    /// A definition's types where pointers are so wide, with these attributes and no others.
    #[doc(hidden)]
    pub fn portable(
        symbol: &str,
        signature: &Signature,
        slots: Vec<Attributes>,
        pointer_bits: u32,
    ) -> Self {
        Self {
            symbol: symbol.to_string(),
            result: signature.result.to_llvm(pointer_bits),
            parameters: signature.parameters.iter().map(|ty| ty.to_llvm(pointer_bits)).collect(),
            is_variadic: signature.is_variadic,
            slots,
        }
    }

    /// A checked definition on a target, in LLVM 22's spellings.
    #[doc(hidden)]
    pub fn on_target(
        symbol: &str,
        signature: &Signature,
        slots: Vec<Attributes>,
        target: &Target,
    ) -> Self {
        let mut declaration = Self::portable(symbol, signature, slots, target.pointer_bits());
        target.extend(symbol, signature, &mut declaration.slots);
        declaration
    }

    /// What the target and its LLVM version make of the result of `on_target`.
    #[doc(hidden)]
    pub fn spelt_for(mut self, target: &Target) -> Result<Self, Fault> {
        // Definitions are checked for 64 bits; `returned` may tie `usize` to `u64`.
        if target.pointer_bits() != 64
            && let Some(fault) = rules::verify(&self).into_iter().next()
        {
            return Err(fault);
        }
        rules::weaken(&mut self, target.llvm())?;
        Ok(self)
    }

    #[doc(hidden)]
    pub fn into_slots(self) -> Vec<Attributes> {
        self.slots
    }
}

impl FromStr for Declaration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut declaration, written) = super::syntax::read_module(text)?;
        let mut slots = Vec::new();
        for slot in Slot::all(declaration.parameters.len()) {
            let on_slot = written.iter().filter(|each| each.0 == slot).map(|each| &each.1);
            let (attributes, faults) = rules::merge(slot, &on_slot.collect::<Vec<_>>());
            if let Some(fault) = faults.into_iter().next() {
                return Err(fault.into_error(&declaration));
            }
            slots.push(attributes);
        }
        declaration.slots = slots;
        Ok(declaration)
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaced = |f: &mut fmt::Formatter<'_>, slot: Slot, keep: &dyn Fn(Kind) -> bool| {
            let mut kept = self.attributes(slot).iter().filter(|each| keep(each.kind));
            kept.try_for_each(|attribute| write!(f, " {attribute}"))
        };
        f.write_str("declare")?;
        spaced(f, Slot::Function, &|kind| kind <= Kind::Convention)?;
        spaced(f, Slot::Result, &|_| true)?;
        write!(f, " {} @{}(", self.result, Symbol(&self.symbol))?;
        for (index, ty) in self.parameters.iter().enumerate() {
            write!(f, "{}{ty}", if index == 0 { "" } else { ", " })?;
            spaced(f, Slot::Parameter(index), &|_| true)?;
        }
        f.write_str(match (self.is_variadic, self.parameters.is_empty()) {
            (true, true) => "...)",
            (true, false) => ", ...)",
            (false, _) => ")",
        })?;
        spaced(f, Slot::Function, &|kind| kind > Kind::Convention)
    }
}

/// A global's name, quoted if need be.
struct Symbol<'a>(&'a str);

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain =
            self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
                && self.0.starts_with(|first: char| !first.is_ascii_digit());
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}
