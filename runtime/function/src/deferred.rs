//! Text of LLVM IR that only a target can complete, such as `{ ptr, usize }`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::abi::DataModel;
use super::rules::{self, Fault, Rule};
use super::syntax::Reader;
use super::{Attribute, Attributes, Error, Kind, LlvmType, Slot, Type, Value};

/// An LLVM type or attribute that depends on the target, such as `llvm({ ptr, usize })` or
/// `dereferenceable(size_of(Span))`. No [`Declaration`](super::Declaration) holds one.
///
/// It prints as a definition has it; `{:#}` writes the structs in it out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deferred(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Text(String),
    Type(Type),
    SizeOf(Type),
    AlignOf(Type),
}

impl Deferred {
    /// Reads text, unless nothing in it depends on the target.
    pub(super) fn read(text: &str) -> Result<Option<Self>, Error> {
        let parts = Reader::whole(text, Reader::parts)?;
        Ok(parts.iter().any(|part| !matches!(part, Part::Text(_))).then_some(Self(parts)))
    }

    /// Reads an attribute as a definition or a table has it.
    #[doc(hidden)]
    pub fn attribute(text: &str) -> Result<Attribute, Error> {
        Reader::whole(text, Reader::stored_attribute).or_else(|error| {
            let deferred = Self::read(text)?.ok_or(error)?;
            let kind = deferred.attributes(&DataModel::usual(64))?[0].kind;
            Ok(Attribute { kind, value: Value::Deferred(deferred) })
        })
    }

    /// Two attributes of one kind, which are merged once they have their values.
    pub(super) fn both(one: &Attribute, other: &Attribute) -> Option<Value> {
        let is_deferred = |each: &Attribute| matches!(each.value, Value::Deferred(_));
        if !is_deferred(one) && !is_deferred(other) {
            return None;
        }
        let pair = if one.to_string() <= other.to_string() { [one, other] } else { [other, one] };
        let [first, second] = pair.map(|each| match &each.value {
            Value::Deferred(deferred) => deferred.0.clone(),
            _ => alloc::vec![Part::Text(each.to_string())],
        });
        Some(Value::Deferred(Self([first, alloc::vec![Part::Text(" ".into())], second].concat())))
    }

    /// A slot's attributes, each with its value. One that can have none is left out.
    pub(super) fn complete(
        slot: Slot,
        attributes: &Attributes,
        model: &DataModel,
        faults: &mut Vec<Fault>,
    ) -> Attributes {
        let mut all = Vec::new();
        for attribute in attributes {
            match &attribute.value {
                Value::Deferred(deferred) => match deferred.attributes(model) {
                    Ok(completed) => all.extend(completed),
                    Err(error) => {
                        let fault = Fault::at(Rule::Lowering, slot, error.to_string());
                        faults.push(Fault { attribute: Some(attribute.clone().into()), ..fault });
                    }
                },
                _ => all.push(attribute.clone()),
            }
        }
        let (merged, clashes) = rules::merge(slot, &all.iter().collect::<Vec<_>>());
        faults.extend(clashes);
        merged
    }

    fn text(&self, model: &DataModel) -> Result<String, Error> {
        let complete = |part: &Part| {
            Ok(match part {
                Part::Text(text) => text.clone(),
                Part::Type(ty) => model.llvm_type(ty)?.to_string(),
                Part::SizeOf(ty) => model.shape(ty)?.size.to_string(),
                Part::AlignOf(ty) => model.shape(ty)?.align.to_string(),
            })
        };
        self.0.iter().map(complete).collect()
    }

    pub(super) fn llvm_type(&self, model: &DataModel) -> Result<LlvmType, Error> {
        self.text(model)?.parse()
    }

    /// At least one, and all of one kind.
    fn attributes(&self, model: &DataModel) -> Result<Vec<Attribute>, Error> {
        let text = self.text(model)?;
        let attributes = Reader::whole(&text, Reader::attributes)?;
        match attributes[0].kind {
            // The table holds these for all targets at once.
            Kind::Convention | Kind::AllocSize => {
                Err(Error::Syntax(format!("`{self}` cannot depend on the target")))
            }
            _ => Ok(attributes),
        }
    }
}

impl fmt::Display for Deferred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| {
            let (before, ty, after) = match part {
                Part::Text(text) => return f.write_str(text),
                Part::Type(ty) => ("", ty, ""),
                Part::SizeOf(ty) => ("size_of(", ty, ")"),
                Part::AlignOf(ty) => ("align_of(", ty, ")"),
            };
            f.write_str(before)?;
            ty.fmt(f)?;
            f.write_str(after)
        })
    }
}
