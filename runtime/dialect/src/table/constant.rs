//! Picks the `ConstantLike` operation for an attribute and a type.

use core::fmt;

use crate::{Attribute, Dialect, Operation, Type};

/// A `ConstantLike` operation with its attribute and the type of its result.
#[derive(Clone, Debug)]
pub struct Constant {
    operation: &'static Operation,
    value: Attribute,
    ty: Type,
}

impl Constant {
    /// The operation that was picked.
    pub fn operation(&self) -> &'static Operation {
        self.operation
    }

    /// The type of its result.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// The attribute that it holds.
    pub fn fold(&self) -> Attribute {
        self.value.clone()
    }
}

/// Why no operation can hold a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaterializeError {
    /// The attribute has a type, and another was asked for.
    #[non_exhaustive]
    TypeMismatch {
        /// The attribute.
        attribute: Attribute,
        /// Its own type.
        actual: Type,
        /// The type asked for.
        requested: Type,
    },
    /// No `ConstantLike` operation holds this kind of attribute.
    #[non_exhaustive]
    NoOperation {
        /// The attribute.
        attribute: Attribute,
    },
    /// An operation holds the attribute, but none has a result of this type.
    #[non_exhaustive]
    ResultType {
        /// The name of the first operation that holds the attribute.
        operation: &'static str,
        /// The type asked for.
        requested: Type,
    },
    /// No operation is sure to hold the constant, and one has a constraint that only C++ can test.
    #[non_exhaustive]
    Untested {
        /// The name of the first such operation.
        operation: &'static str,
    },
}

impl fmt::Display for MaterializeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TypeMismatch { attribute, actual, requested } => {
                write!(
                    f,
                    "`{attribute:.200}` has the type `{actual:.200}`, but `{requested:.200}` was asked for"
                )
            }
            Self::NoOperation { attribute } => {
                write!(f, "no `ConstantLike` operation holds `{attribute:.200}`")
            }
            Self::Untested { operation } => {
                write!(f, "only C++ can test whether `{operation}` holds this constant")
            }
            Self::ResultType { operation, requested } => {
                write!(f, "`{operation}` cannot have a result of the type `{requested:.200}`")
            }
        }
    }
}

impl core::error::Error for MaterializeError {}

impl Dialect {
    /// Picks the first `ConstantLike` operation that holds `attribute` and gives a `ty`.
    ///
    /// An attribute without a type takes the one asked for. One with a type must match it.
    pub fn materialize_constant(
        &self,
        attribute: &Attribute,
        ty: &Type,
    ) -> Result<Constant, MaterializeError> {
        self.materialize_constant_with(attribute, ty, |_| None)
    }

    /// As [`materialize_constant`](Self::materialize_constant). Where only C++ can test whether an
    /// operation holds the constant, `judge` says so, or gives `None` if it does not know either.
    pub fn materialize_constant_with(
        &self,
        attribute: &Attribute,
        ty: &Type,
        mut judge: impl FnMut(&Operation) -> Option<bool>,
    ) -> Result<Constant, MaterializeError> {
        materialize(&mut self.operations().iter(), attribute, ty, &mut judge)
    }
}

pub(crate) fn materialize(
    operations: &mut dyn Iterator<Item = &'static Operation>,
    attribute: &Attribute,
    ty: &Type,
    judge: &mut dyn FnMut(&Operation) -> Option<bool>,
) -> Result<Constant, MaterializeError> {
    let (attribute, requested) = (attribute.clone(), ty.clone());
    if let Some(actual) = attribute.ty().filter(|actual| actual != ty) {
        return Err(MaterializeError::TypeMismatch { attribute, actual, requested });
    }
    let (mut holder, mut untested) = (None, None);
    for operation in operations {
        let Some(rule) = operation.constant.filter(|rule| (rule.necessary.holds)(&attribute))
        else {
            continue;
        };
        if !(rule.necessary.gives)(ty) {
            holder.get_or_insert(operation.name());
            continue;
        }
        let is_sure = (rule.sufficient.holds)(&attribute) && (rule.sufficient.gives)(ty);
        match if is_sure { Some(true) } else { judge(operation) } {
            Some(true) => return Ok(Constant { operation, value: attribute, ty: requested }),
            Some(false) => {}
            None => _ = untested.get_or_insert(operation.name()),
        }
    }
    Err(match (untested, holder) {
        (Some(operation), _) => MaterializeError::Untested { operation },
        (None, Some(operation)) => MaterializeError::ResultType { operation, requested },
        (None, None) => MaterializeError::NoOperation { attribute },
    })
}
