//! From a function's types and attributes to its declaration on a target.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use crate::abi::{self, Offsets};
use crate::ir::convention::{C, SYSTEM_V, WIN64};
use crate::ir::{
    Attribute, Attributes, DEFAULT_LLVM, Declaration, Error, Fault, Kind, Lint, LlvmType, Rule,
    Signature, Slot, Type,
};
use crate::rules;
use crate::targets::{DataModel, Target};

/// The rules that a row follows beside C's, and the risks that its author has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// It is extended as LLVM's OpenMP builder does it, where that differs from clang.
    pub is_openmp: bool,
    /// An OpenMP integer without a sign is left unextended, as the builder leaves it.
    pub allows_missing_extension: bool,
    /// A union is passed as clang passes it, even if that loses bytes.
    pub allows_lossy_union: bool,
    /// One of LLVM's structs or arrays is passed as it is, even if C would pass it otherwise.
    pub allows_llvm_aggregate: bool,
}

/// A function as a table has it under one choice of profiles.
#[derive(Clone, Copy)]
pub struct Prototype<'a> {
    /// Its symbol.
    pub symbol: &'a str,
    /// Its types.
    pub signature: &'a Signature,
    /// The merged attributes, in the order of [`Slot::all`].
    pub slots: &'a [Attributes],
    /// What it may do that another function may not.
    pub policy: Policy,
}

impl Prototype<'_> {
    /// Its own types and attributes as they are on x86-64 Linux, with nothing added or lowered, and
    /// the faults that it has on every target.
    pub fn portable(&self) -> (Declaration, Vec<Fault>) {
        let (declaration, mut faults) = self.completed(self.symbol, &DataModel::usual(64));
        faults.extend(rules::verify(&declaration));
        if faults.is_empty() {
            faults.extend(abi::lacks_rule(&declaration, self.signature));
        }
        (declaration, faults)
    }

    /// Whether a target may find a fault in it that [`portable`](Self::portable) does not.
    pub fn may_fail_on(&self, target: &Target) -> bool {
        let is_plain =
            |ty: &Type| ty.is_basic() && !matches!(ty, Type::Llvm(inner) if inner.is_aggregate());
        let is_settled = |slot: &Attributes| {
            !slot.has_deferred() && !slot.has(Kind::ByRef) && !slot.are_past_default()
        };
        (target.llvm(), target.pointer_bits()) != (DEFAULT_LLVM, 64)
            || !self.signature.types().all(|(_, ty)| is_plain(ty))
            || !self.slots.iter().all(is_settled)
    }

    /// Its declaration in the spellings of the target's LLVM. A fault is at one of its own slots.
    pub fn declaration(&self, target: &Target) -> Result<Declaration, Fault> {
        self.lowered(target)?.spelt_for(target)
    }

    /// As [`declaration`](Self::declaration), in LLVM 22's spellings and with its private
    /// attributes.
    pub fn lowered(&self, target: &Target) -> Result<Declaration, Fault> {
        let symbol = symbol_on(self.symbol, target);
        let (mut source, mut faults) = self.completed(&symbol, &DataModel::of(target));
        let is_basic = self.signature.types().all(|(_, ty)| ty.is_basic())
            && !self.slots.iter().any(Attributes::has_deferred);
        if !is_basic {
            // What held for x86-64 Linux may not hold here.
            faults.extend(rules::verify(&source));
        }
        faults.into_iter().next().map_or(Ok(()), Err)?;
        // An intrinsic is never called, so it has no C ABI.
        if source.is_intrinsic() {
            return Ok(source);
        }
        self.extend(&mut source, target)?;
        let lowered = abi::lower(source, self.signature, target)?;
        if !is_basic {
            lowered.verify()?;
        }
        self.lossy_union(&lowered, target)
            .or_else(|| self.llvm_aggregate(&lowered, target))
            .map_or(Ok(lowered), Err)
    }

    /// Works out the types and the attribute values that depend on the target, such as
    /// `size_of(Span)`.
    fn completed(&self, symbol: &str, model: &DataModel) -> (Declaration, Vec<Fault>) {
        let mut faults = Vec::new();
        let slots = Slot::all(self.signature.parameters.len()).zip(self.slots);
        let slots = slots
            .map(|(slot, attributes)| complete(slot, attributes, model, &mut faults))
            .collect();
        let mut types = self.signature.types().map(|(slot, ty)| {
            model.llvm_type(ty).unwrap_or_else(|error| {
                faults.push(Fault::at(Rule::Lowering, slot, error.to_string()));
                LlvmType::Pointer(0)
            })
        });
        let result = types.next().unwrap_or(LlvmType::Void);
        let bare = Declaration::new(symbol, types.collect(), result, self.signature.is_variadic);
        (bare.with_slots(slots), faults)
    }

    /// Gives each integer the extension that it has on the target.
    fn extend(&self, source: &mut Declaration, target: &Target) -> Result<(), Fault> {
        let convention = source.attributes(Slot::Function).convention();
        for (slot, ty) in self.signature.types() {
            let of = |ty: &Type| match self.policy.is_openmp {
                true => target.openmp_extension(convention, ty, slot),
                false => target.extension_under(convention, ty, slot),
            };
            let extension = match self.signless_integer(slot).map(|types| types.map(|ty| of(&ty))) {
                None => of(ty),
                Some([signed, unsigned]) if signed == unsigned => signed,
                // LLVM reads only the low bits of a result that has no extension.
                Some(_) if slot == Slot::Result => None,
                Some(_) => {
                    let message = format!(
                        "on {}, `{ty}` needs the extension of its sign, and has none",
                        target.triple()
                    );
                    return Err(Fault::at(Rule::Lint(Lint::MissingExtension), slot, message));
                }
            };
            extension
                .into_iter()
                .for_each(|kind| source.attributes_mut(slot).set(Attribute::flag(kind)));
        }
        Ok(())
    }

    /// For an OpenMP integer whose sign the table does not give, the two types that it may be.
    fn signless_integer(&self, slot: Slot) -> Option<[Type; 2]> {
        let attributes = &self.slots[slot.position()];
        let is_stated =
            [Kind::SignExt, Kind::ZeroExt, Kind::NoExt].iter().any(|&kind| attributes.has(kind));
        match self.signature.ty(slot)? {
            _ if is_stated || !self.policy.is_openmp || self.policy.allows_missing_extension => {
                None
            }
            Type::Llvm(LlvmType::Integer(1)) => Some([Type::Bool, Type::Bool]),
            Type::Llvm(LlvmType::Integer(8)) => Some([Type::I8, Type::U8]),
            Type::Llvm(LlvmType::Integer(16)) => Some([Type::I16, Type::U16]),
            Type::Llvm(LlvmType::Integer(32)) => Some([Type::I32, Type::U32]),
            _ => None,
        }
    }

    fn lossy_union(&self, lowered: &Declaration, target: &Target) -> Option<Fault> {
        let is_lossy = |&(slot, ty): &(Slot, &Type)| {
            ty.is_composite()
                && lowered.passing(slot).is_some_and(|it| abi::loses_bytes(ty, &it, target))
        };
        let (slot, ty) =
            self.signature.types().find(is_lossy).filter(|_| !self.policy.allows_lossy_union)?;
        let message = format!("on {}, clang leaves a part of `{ty}` behind", target.triple());
        let help = Some("give the union a first field that fills it, such as an array");
        Some(Fault { help, ..Fault::at(Rule::Lint(Lint::LossyUnion), slot, message) })
    }

    /// The first of LLVM's structs and arrays, unless all travel as C's structs of their fields
    /// would.
    fn llvm_aggregate(&self, lowered: &Declaration, target: &Target) -> Option<Fault> {
        let aggregate = |ty: &Type| match ty {
            Type::Llvm(_) | Type::Deferred(_) => {
                ty.llvm_type(target).ok().filter(LlvmType::is_aggregate)
            }
            _ => None,
        };
        let is_c = [C, SYSTEM_V, WIN64].contains(&lowered.attributes(Slot::Function).convention());
        let (slot, ty) = self.signature.types().find(|(_, ty)| aggregate(ty).is_some())?;
        let travels_as_in_c = || {
            let in_c = |(_, ty): (Slot, &Type)| {
                aggregate(ty).map_or(Some(ty.clone()), |it| abi::struct_like(&it))
            };
            let mut types = self.signature.types().map(in_c).collect::<Option<Vec<Type>>>()?;
            let result = types.remove(0);
            let signature = Signature::new(types, result).variadic(self.signature.is_variadic);
            let in_c = Prototype { signature: &signature, ..*self }.lowered(target).ok()?;
            abi::regrouped(&in_c, lowered, target, Offsets::Kept)
        };
        (is_c && !self.policy.allows_llvm_aggregate && travels_as_in_c().is_none()).then(|| {
            let message =
                format!("on {}, C does not pass a struct as LLVM passes `{ty}`", target.triple());
            Fault::at(Rule::Lint(Lint::LlvmAggregate), slot, message)
        })
    }
}

/// A slot's attributes, each with its value. One that can have none is left out.
pub(super) fn complete(
    slot: Slot,
    attributes: &Attributes,
    model: &DataModel,
    faults: &mut Vec<Fault>,
) -> Attributes {
    if !attributes.has_deferred() {
        return attributes.clone();
    }
    let mut all = Vec::new();
    for attribute in attributes {
        if let Err(error) = model.complete(attribute.kind, &attribute.value, &mut all) {
            faults.push(Fault::new(Rule::Value, slot, attribute, error.to_string()));
        }
    }
    let (merged, clashes) = rules::merge(slot, &all.iter().collect::<Vec<_>>());
    faults.extend(clashes);
    merged
}

impl Declaration {
    /// What the target and its LLVM version make of a lowered declaration.
    #[doc(hidden)]
    pub fn spelt_for(mut self, target: &Target) -> Result<Self, Fault> {
        self.slots.iter_mut().for_each(|attributes| attributes.remove(Kind::Private));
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
}

impl Signature {
    /// The declaration of a C function of these types, lowered as a row of a table is.
    ///
    /// # Errors
    ///
    /// If C could not have such a function, or attrgen has no rule for it on the target.
    pub fn declaration(&self, symbol: &str, target: &Target) -> Result<Declaration, Error> {
        for (slot, ty) in self.types() {
            let is_void = *ty == Type::Void && slot != Slot::Result;
            let unfit = ty.excess().or_else(|| ty.unfit_for_value());
            if let Some(reason) =
                unfit.or_else(|| is_void.then(|| "a parameter cannot be `void`".into()))
            {
                return Err(Error::invalid(symbol, slot, reason));
            }
        }
        let slots = alloc::vec![Attributes::default(); self.parameters.len() + 2];
        let prototype =
            Prototype { symbol, signature: self, slots: &slots, policy: Policy::default() };
        let fault = prototype.portable().1.into_iter().next();
        let declaration = fault.map_or_else(|| prototype.declaration(target), Err);
        declaration.map_err(|fault| Error::invalid(symbol, fault.slot, fault.message))
    }
}

/// A table's symbol on a target. An intrinsic's has `usize` where its suffix is as wide as a
/// pointer.
pub fn symbol_on<'a>(symbol: &'a str, target: &Target) -> Cow<'a, str> {
    match symbol.starts_with("llvm.") && symbol.contains("usize") {
        true => symbol.replace("usize", &format!("i{}", target.pointer_bits())).into(),
        false => symbol.into(),
    }
}
