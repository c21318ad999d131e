//! A function as LLVM sees it: LLVM's types, and the attributes of each slot.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use super::abi::{self, DataModel};
use super::rules::{self, Fault, Rule};
use super::value::Quoted;
use super::{
    Attribute, Attributes, Deferred, Error, Kind, LlvmType, Passing, Signature, Slot, Target, Value,
};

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
    pub(super) slots: Vec<Attributes>,
    /// For the result and each parameter of the table's function; empty if none needs a rule.
    pub(super) lowering: Vec<Passing>,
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

    /// Adds an attribute by the rules of [`append`](Self::append). `optnone` needs its `noinline`
    /// first.
    pub fn add(&mut self, slot: Slot, attribute: Attribute) -> Result<(), Error> {
        let mut added = self.bare();
        let Some(attributes) = added.slots.get_mut(slot.position()) else {
            return Err(self.invalid(slot, "there is no such parameter".into()));
        };
        if let Value::Deferred(deferred) = &attribute.value {
            return Err(self.invalid(slot, format!("`{deferred}` has no value without a target")));
        }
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
        let (parameters, result) = (self.parameters.clone(), self.result.clone());
        let bare = Self::new(&*self.symbol, parameters, result, self.is_variadic);
        Self { lowering: self.lowering.clone(), ..bare }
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

    /// All that LLVM sees of it.
    fn line(&self) -> (&str, &LlvmType, &[LlvmType], bool, &[Attributes]) {
        (&self.symbol, &self.result, &self.parameters, self.is_variadic, &self.slots)
    }

    /// A definition's own types and attributes as they are on x86-64 Linux, with nothing added or
    /// lowered. It stands for all targets when a definition is checked.
    #[doc(hidden)]
    pub fn portable(
        symbol: &str,
        signature: &Signature,
        slots: Vec<Attributes>,
        faults: &mut Vec<Fault>,
    ) -> Self {
        Self::completed(symbol, signature, slots, &DataModel::usual(64), faults)
    }

    /// Gives each type and each attribute's value what it waits for.
    fn completed(
        symbol: &str,
        signature: &Signature,
        mut slots: Vec<Attributes>,
        model: &DataModel,
        faults: &mut Vec<Fault>,
    ) -> Self {
        for (slot, attributes) in Slot::all(signature.parameters.len()).zip(&mut slots) {
            if attributes.has_deferred() {
                *attributes = Deferred::complete(slot, attributes, model, faults);
            }
        }
        let mut types = signature.types().map(|(slot, ty)| {
            model.llvm_type(ty).unwrap_or_else(|error| {
                faults.push(Fault::at(Rule::Lowering, slot, error.to_string()));
                LlvmType::Pointer(0)
            })
        });
        let result = types.next().unwrap_or(LlvmType::Void);
        let (symbol, is_variadic) = (symbol.to_string(), signature.is_variadic);
        Self {
            symbol,
            result,
            parameters: types.collect(),
            is_variadic,
            slots,
            lowering: Vec::new(),
        }
    }

    /// A checked definition, lowered for a target, in LLVM 22's spellings. A fault is at a slot of
    /// the definition.
    #[doc(hidden)]
    pub fn on_target(
        symbol: &str,
        signature: &Signature,
        slots: Vec<Attributes>,
        target: &Target,
    ) -> Result<Self, Fault> {
        let symbol = &*symbol_on(symbol, target);
        let is_basic = signature.types().all(|(_, ty)| ty.is_basic())
            && !slots.iter().any(Attributes::has_deferred);
        let mut faults = Vec::new();
        let mut source =
            Self::completed(symbol, signature, slots, &DataModel::of(target), &mut faults);
        if is_basic {
            target.extend(symbol, signature, &mut source.slots);
            return Ok(source);
        }
        // What held for x86-64 Linux may not hold here, and lowering moves parameters.
        faults.extend(rules::verify(&source));
        faults.into_iter().next().map_or(Ok(()), Err)?;
        target.extend(symbol, signature, &mut source.slots);
        let lowered = abi::lower(source, signature, target)?;
        lowered.verify()?;
        Ok(lowered)
    }

    /// What the target and its LLVM version make of the result of `on_target`.
    #[doc(hidden)]
    pub fn spelt_for(mut self, target: &Target) -> Result<Self, Fault> {
        self.slots.iter_mut().for_each(Attributes::drop_private);
        // Definitions are checked for 64 bits; `returned` may tie `usize` to `u64`.
        if target.pointer_bits() != 64 {
            self.verify()?;
        }
        rules::verify_on(&self, target).map_or(Ok(()), |fault| Err(self.at_source(fault)))?;
        rules::weaken(&mut self, target.llvm()).map_err(|fault| self.at_source(fault))?;
        Ok(self)
    }

    fn verify(&self) -> Result<(), Fault> {
        rules::verify(self).into_iter().next().map_or(Ok(()), |fault| Err(self.at_source(fault)))
    }

    fn at_source(&self, mut fault: Fault) -> Fault {
        fault.slot = self.source_slot(fault.slot);
        if let Some(other) = &mut fault.other {
            other.0 = self.source_slot(other.0);
        }
        fault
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

impl Declaration {
    /// Its `declare` line, with other text for the type on each slot.
    #[doc(hidden)]
    pub fn spelt_with(&self, ty: &dyn Fn(Slot) -> String) -> String {
        let mut line = String::new();
        self.write(&mut line, &|f, slot, _| f.write_str(&ty(slot)))
            .expect("a string takes any text");
        line
    }

    fn write(&self, f: &mut dyn fmt::Write, write_type: WriteType<'_>) -> fmt::Result {
        let spaced = |f: &mut dyn fmt::Write, slot: Slot, keep: &dyn Fn(Kind) -> bool| {
            let mut kept = self.attributes(slot).iter().filter(|each| keep(each.kind));
            kept.try_for_each(|attribute| write!(f, " {attribute}"))
        };
        f.write_str("declare")?;
        spaced(f, Slot::Function, &|kind| kind <= Kind::Convention)?;
        spaced(f, Slot::Result, &|_| true)?;
        f.write_str(" ")?;
        write_type(f, Slot::Result, &self.result)?;
        write!(f, " @{}(", Symbol(&self.symbol))?;
        for (index, ty) in self.parameters.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            write_type(f, Slot::Parameter(index), ty)?;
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

type WriteType<'a> = &'a dyn Fn(&mut dyn fmt::Write, Slot, &LlvmType) -> fmt::Result;

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &|f, _, ty| write!(f, "{ty}"))
    }
}

/// A table's symbol on a target. An intrinsic's has `usize` where its suffix is as wide as a pointer.
pub fn symbol_on<'a>(symbol: &'a str, target: &Target) -> Cow<'a, str> {
    match symbol.starts_with("llvm.") && symbol.contains("usize") {
        true => symbol.replace("usize", &format!("i{}", target.pointer_bits())).into(),
        false => symbol.into(),
    }
}

/// A global's name, quoted if need be.
pub struct Symbol<'a>(pub &'a str);

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain =
            self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
                && self.0.starts_with(|first: char| !first.is_ascii_digit());
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}
