//! Makes a signature, and finds the type on each slot.

use super::{Signature, Type};
use crate::ir::slot::Slot;

impl Signature {
    /// A function with just these parameters. A result of [`Type::Void`] is none.
    pub fn new(parameters: impl IntoIterator<Item = Type>, result: Type) -> Self {
        Self { parameters: parameters.into_iter().collect(), result, is_variadic: false }
    }

    /// The same, with `...` after the parameters if `is_variadic`.
    #[must_use]
    pub fn variadic(self, is_variadic: bool) -> Self {
        Self { is_variadic, ..self }
    }

    /// The result's type and each parameter's, after their slots.
    pub fn types(&self) -> impl Iterator<Item = (Slot, &Type)> + Clone {
        Slot::all(self.parameters.len())
            .skip(1)
            .zip([&self.result].into_iter().chain(&self.parameters))
    }

    /// The type on a slot, unless that is the function or past the last parameter.
    pub fn ty(&self, slot: Slot) -> Option<&Type> {
        match slot {
            Slot::Function => None,
            Slot::Result => Some(&self.result),
            Slot::Parameter(index) => self.parameters.get(index),
        }
    }
}
