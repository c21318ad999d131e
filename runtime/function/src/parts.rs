//! Counts the types inside a type, by which the compiler bounds its work.

use super::deferred::Part;
use super::{Deferred, LlvmType, Type};

impl LlvmType {
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        match self {
            Self::Array(_, element) => 1 + element.parts(),
            Self::Struct(fields) | Self::PackedStruct(fields) => {
                fields.iter().map(|field| 1 + field.parts()).sum()
            }
            _ => 0,
        }
    }
}

impl Type {
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        match self {
            Self::Llvm(ty) => ty.parts(),
            Self::Deferred(deferred) => deferred.parts(),
            Self::Array(element, _) => 1 + element.parts(),
            Self::Aggregate(inner) => inner.fields().iter().map(|(_, ty)| 1 + ty.parts()).sum(),
            _ => 0,
        }
    }
}

impl Deferred {
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        let of = |part: &Part| match part {
            Part::Text(text) => text.matches(',').count(),
            Part::Type(ty) | Part::SizeOf(ty) | Part::AlignOf(ty) => ty.parts(),
        };
        self.0.iter().map(of).sum()
    }
}
